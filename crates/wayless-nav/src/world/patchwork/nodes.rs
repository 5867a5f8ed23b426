//! Keeps each node in the sector that it stands on, and a node at each corner.

use bytemuck::Zeroable;
use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::{NONE, Node, Role, Run, Site};
use wayless_core::route::{corners_at, crossings_of};
use wayless_geom::Aabb;

use super::{Patchwork, REACH, Work};
use crate::Area;

/// Set in the sector of a node that has lost it. The rest is the panel that it was on.
const EVICTED: u32 = 1 << 31;

/// Whether a node is one of those that a sector's own links give it, and is at no vertex.
fn is_crossing(node: &Node) -> bool {
    node.role == Role::CORNER && node.sides[0] == Vec2::ZERO
}

impl Patchwork {
    /// Takes the nodes out of a sector that is going.
    pub(super) fn evict_nodes(&mut self, sector: u32, nodes: &mut Vec<Node>) {
        let (first, panel) = (nodes.len(), self.overlay().slots[sector as usize].panel);
        self.lift(sector, nodes, |node| !is_crossing(node));
        nodes[first..].iter_mut().for_each(|node| node.site.sector = EVICTED | panel);
    }

    /// Empties a sector of nodes, and adds those that are `kept` to `nodes`.
    pub(super) fn lift(
        &mut self,
        sector: u32,
        nodes: &mut Vec<Node>,
        kept: impl Fn(&Node) -> bool,
    ) {
        self.spoil(sector);
        let run = std::mem::take(&mut self.nav.data_mut().graph.nodes_in[sector as usize]);
        self.clear_run(run, nodes, kept);
    }

    /// Frees a run of nodes, and adds those that are `kept` to `nodes`.
    fn clear_run(&mut self, run: Run, nodes: &mut Vec<Node>, kept: impl Fn(&Node) -> bool) {
        for index in run.range() {
            let node = self.nav.data.graph.nodes[index];
            self.relist(&node, [index as u32, NONE]);
            self.nav.data_mut().graph.nodes[index].role = Role::CORNER;
            nodes.extend(kept(&node).then_some(node));
        }
        self.node_shelves.give_back(run);
    }

    /// `near` are the sectors that touch `changed`.
    pub(super) fn renew_nodes(&mut self, changed: &[Aabb], near: &[u32], work: Work) {
        let Work { fresh, resewn, mut nodes } = work;
        resewn.iter().for_each(|&it| self.lift(it, &mut nodes, |node| !is_crossing(node)));
        let is_in = |point: Vec3, margin: f32| {
            changed.iter().any(|it| it.grown(Vec3::splat(margin)).touches(&point.into()))
        };
        // A corner stands well within half the reach of its vertex.
        let is_old = |node: &Node| {
            node.role == Role::CORNER
                && !is_crossing(node)
                && is_in(node.site.position, -REACH / 2.0)
        };
        for &sector in near {
            let graph = &self.nav.data.graph;
            if graph.nodes[graph.nodes_in[sector as usize].range()].iter().any(is_old) {
                self.lift(sector, &mut nodes, |_| true);
            }
        }
        nodes.retain(|node| !is_old(node));
        nodes.extend(self.homeless.extract_if(.., |node| is_in(node.site.position, 0.0)));

        let data = &self.nav.data;
        fresh.iter().chain(&resewn).for_each(|&sector| crossings_of(data, sector, &mut nodes));
        let mut corners = Vec::new();
        for link in near.iter().flat_map(|&it| data.floor.sectors[it as usize].links.range()) {
            let vertex = data.floor.links[link].from;
            let holds = |it: &Aabb| it.touches(&vertex.extend(it.min.z).into());
            if changed.iter().any(holds) {
                corners_at(data, link as u32, &mut corners);
            }
        }
        nodes.extend(corners.into_iter().filter(is_old));
        self.lodge(nodes);
    }

    /// Puts nodes in their sectors. Those that have none are found one, or wait until there is.
    pub(super) fn lodge(&mut self, mut nodes: Vec<Node>) {
        let mut moved = Vec::new();
        nodes.retain_mut(|node| {
            let sector = node.site.sector;
            if sector & EVICTED == 0 {
                return true;
            }
            let is_home = self.find_home(node);
            if !is_home && node.role != Role::CORNER {
                node.site.sector = NONE;
                self.homeless.push(*node);
                self.relist(node, [NONE; 2]);
            }
            // Only the loss or the gain of a home opens or closes a traversal.
            moved.extend(
                (node.role.is_of_traversal() && is_home == (sector == NONE)).then_some(node.index),
            );
            is_home
        });
        for index in 0..nodes.len() {
            self.lift(nodes[index].site.sector, &mut nodes, |_| true);
        }
        nodes.sort_by_key(|node| (node.site.sector, node.role.is_of_traversal()));
        self.house(&nodes);
        self.relodge_gates();
        // A press ends where what it opens does.
        let gates = if moved.is_empty() { &[][..] } else { &self.paths.gates };
        [&moved, gates].concat().into_iter().for_each(|id| self.reconsider(id));
    }

    /// Puts nodes, which are in order, in sectors that have none.
    pub(super) fn house(&mut self, nodes: &[Node]) {
        for group in nodes.chunk_by(|a, b| a.site.sector == b.site.sector) {
            let run = self.shelve(group);
            self.nav.data_mut().graph.nodes_in[group[0].site.sector as usize] = run;
        }
    }

    fn shelve(&mut self, nodes: &[Node]) -> Run {
        let graph = &mut self.nav.data_mut().graph;
        let before = graph.nodes.len();
        let run = self.node_shelves.put(&mut graph.nodes, nodes, Node::zeroed());
        graph.appended += graph.nodes.len() - before;
        let named = nodes.iter().zip(run.start..).filter(|(node, _)| node.role != Role::CORNER);
        named.for_each(|(node, index)| self.relist(node, [NONE, index]));
        run
    }

    /// At the positions of some nodes in open water, leaves those that are `kept`, and adds `new`.
    pub(super) fn renew_afloat(
        &mut self,
        at: &[Node],
        kept: impl Fn(&Node) -> bool,
        mut new: Vec<Node>,
    ) {
        for position in at.iter().map(|node| node.order().1) {
            let data = self.nav.data_mut();
            data.index.networks.spoil_hub(position);
            let run = data.graph.afloat.remove(&position).unwrap_or_default();
            self.clear_run(run, &mut new, &kept);
        }
        new.sort_by_key(Node::order);
        for group in new.chunk_by(|a, b| a.order() == b.order()) {
            let run = self.shelve(group);
            self.nav.data_mut().graph.afloat.insert(group[0].order().1, run);
        }
    }

    fn find_home(&self, node: &mut Node) -> bool {
        let (data, overlay, position) = (&self.nav.data, self.overlay(), node.site.position);
        let siblings = overlay.pieces.get((node.site.sector & !EVICTED) as usize);
        let holds = |&&sector: &&u32| {
            let bounds = overlay.slots[sector as usize].bounds;
            bounds.grown(Vec3::Z).touches(&position.into())
                && data.floor.holds(sector, position.xy().as_dvec2())
        };
        if let Some(&sector) = siblings.and_then(|pieces| pieces.iter().find(holds)) {
            node.site.sector = sector;
            return true;
        }
        if node.role != Role::TOUCH {
            return data
                .site_again(Site { sector: 0, ..node.site })
                .map(|site| node.site = site)
                .is_some();
        }
        // A place is still touched from a top that is within a step of where it was built to be.
        let Some(level) = data.level_at(position) else { return false };
        let mut built = level.graph.touching(node.index).map(|(_, it)| it.site.position);
        let built = built.find(|it| {
            it.xy() == position.xy() && (it.z - position.z).abs() < 2.0 * data.index.step
        });
        let footing = data
            .footing_under(built.unwrap_or(position) + Vec3::Z * data.index.step, Area::empty());
        footing
            .map(|it| node.site = Site { position: position.with_z(it.position().z), ..it.site() })
            .is_some()
    }

    /// Tells what names a node that it has moved from one index to another. Either may be `NONE`.
    fn relist(&mut self, node: &Node, [from, to]: [u32; 2]) {
        let (data, id) = (self.nav.data_mut(), node.index as usize);
        let place = match node.role {
            Role::TOUCH => node.index,
            Role::DEPARTURE => {
                data.traversals[id].from.sector = node.site.sector;
                data.traversals[id].place()
            }
            Role::ARRIVAL if to != NONE => {
                (data.traversals[id].to.sector, data.traversals[id].arrival) =
                    (node.site.sector, to);
                let press =
                    data.traversals[..id].last_mut().filter(|it| it.then() == Some(node.index));
                press.into_iter().for_each(|press| press.arrival = to);
                NONE
            }
            _ => NONE,
        };
        let graph = &mut data.graph;
        if let Some(run) = graph.touches_of.get_mut(place as usize) {
            // A chunk brings touches that the level did not have.
            if from == NONE && to != NONE && !graph.touches[run.range()].contains(&NONE) {
                let longer = [&graph.touches[run.range()], &[NONE]].concat();
                *run = Run::append(&mut graph.touches, longer);
            }
            let listed = graph.touches[run.range()].iter_mut().find(|listed| **listed == from);
            listed.into_iter().for_each(|listed| *listed = to);
        }
    }
}
