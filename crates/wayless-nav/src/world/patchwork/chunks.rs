//! Puts chunks in the working copy, and takes them out.
//!
//! A chunk's sectors, links and traversals each take one run of the world's arrays, and its solids
//! and volumes stay where they are. Only the sectors along its border are sewn.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use wayless_core::data::index::Ford;
use wayless_core::data::{Data, Link, NONE, Node, Role, Run, Sector, Site, Slot, Tract, Traversal};
use wayless_core::floor::column;
use wayless_geom::Aabb;

use super::shelves::Shelves;
use super::{Patchwork, REACH, Work};
use crate::Chunk;
use crate::nav::Path;

/// The room that chunks have in the world's arrays. Such a world's level has none.
#[derive(Clone, Default)]
pub(super) struct Berths {
    /// The runs of surfaces and of traversals, for each tract.
    runs: BTreeMap<u32, [Run; 2]>,
    free_tracts: Vec<u32>,
    sectors: Shelves,
    surfaces: Shelves,
    traversals: Shelves,
    volumes: Shelves,
    volume_ids: usize,
}

impl Patchwork {
    /// Its square must be empty.
    pub(in crate::world) fn add_chunk(&mut self, chunk: &Chunk) {
        let (label, cargo) = (&chunk.stored.label, &chunk.cargo);
        let tract = self.berths.free_tracts.pop().unwrap_or(self.overlay().tracts.len() as u32);
        let (sectors, surfaces) = self.add_floor(chunk, tract);
        let traversals = self.add_traversals(chunk);
        self.berths.runs.insert(tract, [surfaces, traversals]);
        Arc::make_mut(&mut self.nav.annex).set_chunk(chunk.index(), Some(chunk.clone()));
        let data = self.nav.data_mut();
        data.index.squares.iter_mut().for_each(|it| _ = it.loaded.insert(chunk.index(), tract));
        for (all, own) in data.scene.collisions_mut().zip(&cargo.collisions) {
            all.set_chunk(tract, Some((label.reach(), own.clone())));
        }
        for &place in &cargo.places {
            data.place_boxes[place as usize] = chunk.stored.nav.data.place_boxes[place as usize];
        }

        let renumbered = |node: &Node| {
            let index = node.index + if node.role.is_of_traversal() { traversals.start } else { 0 };
            let sector =
                if node.site.is_afloat() { NONE } else { sectors.start + node.site.sector };
            Node { site: Site { sector, ..node.site }, index, ..*node }
        };
        self.house(&Vec::from_iter(cargo.nodes.iter().map(renumbered)));
        self.renew_afloat(&cargo.afloat, |_| true, cargo.afloat.iter().map(renumbered).collect());
        let mut work = Work::default();
        work.nodes.extend(cargo.abroad.iter().map(renumbered));
        let reach = column(label.square()).grown(Vec3::ONE);
        work.nodes
            .extend(self.homeless.extract_if(.., |node| reach.touches(&node.site.position.into())));
        let near = self.sew_border(chunk, sectors, &mut work);
        self.write_links(&work);
        self.renew_nodes(&borders(chunk), &near, work);
        self.cut_again(&reach);
        (traversals.start..traversals.end).for_each(|id| self.reconsider(id));
    }

    /// Gives the runs of its sectors and of its surfaces.
    fn add_floor(&mut self, chunk: &Chunk, tract: u32) -> (Run, Run) {
        let (level, berths) = (&chunk.stored.nav.data, &mut self.berths);
        let volumes;
        (volumes, berths.volume_ids) =
            berths.volumes.take(berths.volume_ids, level.volumes.volumes.len());
        let (sectors, count) = berths.sectors.take(self.pieces.len(), level.floor.sectors.len());
        self.grow_to(count);
        let Data { floor, index, overlay, .. } = self.nav.data_mut();
        let overlay = overlay.as_mut().expect("a working copy has an overlay");
        let surfaces = self.berths.surfaces.put(&mut floor.surfaces, &level.floor.surfaces, 0);
        let links = self.link_shelves.put(
            &mut floor.links,
            &level.floor.links,
            bytemuck::Zeroable::zeroed(),
        );
        let moved = |index: u32, by: Run| if index == NONE { NONE } else { by.start + index };
        for link in &mut floor.links[links.range()] {
            let [left, right] = [link.left, link.right].map(|sector| moved(sector, sectors));
            *link = Link { left, right, twin: moved(link.twin, links), ..*link };
        }
        let shifted =
            |run: Run, by: Run| Run { start: by.start + run.start, end: by.start + run.end };
        for ((own, &bounds), panel) in
            level.floor.sectors.iter().zip(&chunk.cargo.boxes).zip(sectors.start..)
        {
            let (links, surfaces) = (shifted(own.links, links), shifted(own.surfaces, surfaces));
            floor.sectors[panel as usize] = Sector { links, surfaces, island: 0, ..*own };
            let slot = &mut overlay.slots[panel as usize];
            *slot = Slot { panel, tract, bounds, remade_at: overlay.revision, ..*slot };
            overlay.pieces[panel as usize].push(panel);
            index.rings.set(floor, panel);
            index.networks.spoil(panel, panel);
        }
        if !level.index.fords.is_empty() {
            index.fords.extend(
                level.index.fords.iter().map(|it| Ford { link: links.start + it.link, ..*it }),
            );
            index.fords.sort_by_key(|ford| ford.link);
        }
        overlay.tracts.resize(overlay.tracts.len().max(tract as usize + 1), None);
        overlay.tracts[tract as usize] =
            Some(Tract { level: level.clone(), sectors, links, volumes });
        overlay.chunks.set(tract, chunk.cargo.bounds);
        overlay.volume_runs.extend(level.has_volumes().then_some((volumes.start, tract)));
        (sectors, surfaces)
    }

    /// They are closed, and have no nodes yet.
    fn add_traversals(&mut self, chunk: &Chunk) -> Run {
        let (own, data) = (&chunk.stored.traversals, self.nav.data_mut());
        let Some(first) = own.first() else { return Run::default() };
        let nowhere = Site::afloat(first.from.position);
        let filler = Traversal { is_closed: true, ..Traversal::new(first.kind, nowhere, nowhere) };
        let run = self.berths.traversals.put(&mut data.traversals, own, filler);
        for (id, path) in (run.start..).zip(&chunk.stored.paths) {
            let orders = &mut data.traversals[id as usize];
            let [from, to] = [orders.from, orders.to].map(|end| Site::afloat(end.position));
            *orders = Traversal {
                from,
                to,
                arrival: NONE,
                is_closed: true,
                ..orders.opening(id as usize + 1)
            };
            self.paths.gates.extend(orders.then().map(|then| [id, then]).into_iter().flatten());
            self.paths.set(id, path.clone());
        }
        for id in run.start..run.end {
            data.graph.shortcuts.extend(data.is_shortcut(id).then_some(id));
        }
        run
    }

    /// Joins a chunk's sectors to those of its neighbours, and gives all that it has joined.
    fn sew_border(&mut self, chunk: &Chunk, sectors: Run, work: &mut Work) -> Vec<u32> {
        let (overlay, mut pairs) = (self.overlay(), Vec::new());
        let ([x, y], step) = (chunk.index(), self.nav.data.index.step);
        for index in [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]] {
            let Some((other, tract)) = self.chunk(index) else { continue };
            let touches = |chunk: &Chunk, other: &Chunk, first: u32| {
                let (column, boxes) = (column(other.stored.label.square()), &chunk.cargo.boxes);
                let rim = chunk.cargo.rim.iter().filter(|&&it| boxes[it as usize].touches(&column));
                let pieces = rim.flat_map(|&it| &overlay.pieces[(first + it) as usize]);
                Vec::from_iter(pieces.map(|&it| (it, overlay.slots[it as usize].bounds)))
            };
            let theirs = touches(other, chunk, overlay.tract(tract).sectors.start);
            for (own, bounds) in touches(chunk, other, sectors.start) {
                let bounds = bounds.grown(Vec3::Z * step);
                pairs
                    .extend(theirs.iter().filter(|it| it.1.touches(&bounds)).map(|it| [own, it.0]));
            }
        }
        let mut seams = Vec::new();
        work.resewn.extend(pairs.into_iter().filter(|&pair| self.join(pair, &mut seams)).flatten());
        work.resewn.sort_unstable();
        work.resewn.dedup();
        work.resewn.clone()
    }

    /// Fits the cutters that touch `bounds`, and their tops, to the floor that is now there.
    fn cut_again(&mut self, bounds: &Aabb) {
        let margin = Vec3::splat(REACH).with_z(REACH + self.nav.data.index.step);
        let near = self.overlay().cutters.touching(*bounds).map(|(_, it)| it.bounds.grown(margin));
        for changed in Vec::from_iter(near) {
            self.remake(&[changed], Work::default());
            self.reconsider_in(&changed);
        }
    }

    /// The chunk with this index, and its tract.
    pub(in crate::world) fn chunk(&self, index: [i32; 2]) -> Option<(&Chunk, u32)> {
        let tract = self.nav.data.index.squares.as_ref()?.loaded.get(&index);
        self.nav.annex.chunks.get(&index).zip(tract.copied())
    }

    /// Gives a box round what it took out, if there was a chunk.
    pub(in crate::world) fn remove_chunk(&mut self, index: [i32; 2]) -> Option<Aabb> {
        let (chunk, tract) = self.chunk(index).map(|(chunk, tract)| (chunk.clone(), tract))?;
        let ([surfaces, traversals], mut work) =
            (self.berths.runs.remove(&tract)?, Work::default());
        let is_kept = |node: &Node| match node.role {
            Role::CORNER => true,
            Role::TOUCH => !chunk.stored.label.holds(node.site.position),
            _ => !traversals.range().contains(&(node.index as usize)),
        };
        self.remove_traversals(&chunk, traversals, is_kept);
        self.remove_floor(tract, &mut work);
        self.berths.surfaces.give_back(surfaces);
        Arc::make_mut(&mut self.nav.annex).set_chunk(index, None);
        let data = self.nav.data_mut();
        data.index.squares.iter_mut().for_each(|it| _ = it.loaded.remove(&index));
        data.scene.collisions_mut().for_each(|all| all.set_chunk(tract, None));

        work.nodes.retain(|node| node.role != Role::CORNER && is_kept(node));
        self.write_links(&work);
        let near = work.resewn.clone();
        self.renew_nodes(&borders(&chunk), &near, work);
        let reach = column(chunk.stored.label.square());
        self.cut_again(&reach);
        let tops = self.overlay().tops.touching(&reach);
        let on_tops =
            Vec::from_iter(tops.iter().flat_map(|&it| self.overlay().pieces[it as usize].clone()));
        self.drop_nodes(on_tops, is_kept);
        self.homeless.retain(is_kept);
        self.reconsider_in(&reach);
        Some(reach)
    }

    fn remove_traversals(
        &mut self,
        chunk: &Chunk,
        run: Run,
        is_kept: impl Fn(&Node) -> bool + Copy,
    ) {
        let (data, is_other) =
            (self.nav.data_mut(), |id: &u32| !run.range().contains(&(*id as usize)));
        data.graph.shortcuts.retain(is_other);
        self.paths.gates.retain(is_other);
        let mut sectors = Vec::new();
        for (orders, id) in data.traversals[run.range()].iter_mut().zip(run.start..) {
            orders.is_closed = true;
            sectors.extend(
                [orders.from, orders.to].iter().filter(|it| !it.is_afloat()).map(|it| it.sector),
            );
            self.paths.set(id, Path::none());
        }
        self.drop_nodes(sectors, is_kept);
        self.renew_afloat(&chunk.cargo.afloat, is_kept, Vec::new());
        self.homeless.retain(is_kept);
        self.berths.traversals.give_back(run);
    }

    /// Leaves in some sectors only the nodes that are `kept`.
    fn drop_nodes(&mut self, mut sectors: Vec<u32>, is_kept: impl Fn(&Node) -> bool + Copy) {
        let mut nodes = Vec::new();
        sectors.sort_unstable();
        sectors.dedup();
        sectors.into_iter().for_each(|sector| self.lift(sector, &mut nodes, is_kept));
        self.house(&nodes);
    }

    fn remove_floor(&mut self, tract: u32, work: &mut Work) {
        let Tract { sectors, links, volumes, level } = self.overlay().tract(tract).clone();
        for panel in sectors.start..sectors.end {
            for sector in self.overlay().pieces[panel as usize].clone() {
                // One that has never been opened is sewn to no other tract.
                let seams = self.pieces[sector as usize].take().map(|piece| piece.seams);
                for beyond in seams.into_iter().flatten().map(|seam| seam.beyond) {
                    let slot = self.overlay().slots[beyond as usize];
                    if self.overlay().slots[slot.panel as usize].tract != tract {
                        self.open_piece(beyond).seams.retain(|seam| seam.beyond != sector);
                        work.resewn.push(beyond);
                    }
                }
                self.vacate(sector, &mut work.nodes);
            }
        }
        work.resewn.sort_unstable();
        work.resewn.dedup();
        self.pieces[sectors.range()].fill(None);
        self.panels[sectors.range()].fill(None);
        self.nav
            .data_mut()
            .index
            .fords
            .retain(|ford| !links.range().contains(&(ford.link as usize)));
        let overlay = self.overlay_mut();
        for slot in &mut overlay.slots[sectors.range()] {
            (slot.tract, slot.generation) = (NONE, slot.generation.wrapping_add(1));
        }
        overlay.tracts[tract as usize] = None;
        overlay.chunks.set(tract, Aabb::EMPTY);
        if level.has_volumes() {
            overlay.volume_runs.remove(&volumes.start);
        }
        self.link_shelves.give_back(links);
        self.berths.sectors.give_back(sectors);
        self.berths.volumes.give_back(volumes);
        self.berths.free_tracts.push(tract);
    }
}

/// A thin box along each side of a chunk.
fn borders(chunk: &Chunk) -> [Aabb; 4] {
    let [min, max] = chunk.stored.label.square();
    let sides = [
        [min, max.with_x(min.x)],
        [min, max.with_y(min.y)],
        [min.with_x(max.x), max],
        [min.with_y(max.y), max],
    ];
    sides.map(|side| column(side).grown(Vec3::new(REACH, REACH, 0.0)))
}
