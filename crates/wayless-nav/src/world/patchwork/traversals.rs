//! Closes and opens traversals, and adds and removes those that the level did not have.

use wayless_core::data::{Cutter, Effect, Manoeuvre, NONE, Node, Role, Site, Traversal};
use wayless_geom::Aabb;
use wayless_world::{Door, Stance};

use super::Patchwork;
use crate::Area;
use crate::nav::Path;

impl Patchwork {
    /// The leaps that were found among the old solids in `bounds` go, to be looked for again.
    pub(super) fn reconsider_in(&mut self, bounds: &Aabb) {
        let mut unproven = *bounds;
        for id in self.paths.near(bounds) {
            if self.nav.data.traversals[id as usize].is_found {
                unproven = unproven.union(&self.remove_traversal(id));
            } else {
                self.reconsider(id);
            }
        }
        self.overlay_mut().cutters.disprove(&unproven);
    }

    /// Closes a traversal if something is in its way, and else opens it.
    pub(in crate::world) fn reconsider(&mut self, id: u32) {
        let (data, path) = (&self.nav.data, self.paths.get(id));
        let orders = &data.traversals[id as usize];
        let stance = if orders.crouches { Stance::Crouched } else { Stance::Standing };
        // A leap that was found in this world has been tried among its obstacles.
        let is_in_the_way = |(_, cutter): (u32, &Cutter)| {
            let is_known = orders.is_found
                || orders.manoeuvre == Manoeuvre::Voyage && cutter.effect == Effect::Mobile;
            cutter.effect.blocks() && !is_known && path.meets(cutter.planes(stance), &cutter.bounds)
        };
        let is_held = |mover: u32| {
            data.scene.movers.get(mover as usize).is_some_and(|it| it.door != Door::Free)
        };
        let last = orders.then().unwrap_or(id);
        let arrival = data.graph.nodes.get(orders.arrival as usize);
        let is_closed = arrival.is_none_or(|node| (node.role, node.index) != (Role::ARRIVAL, last))
            || orders.from.is_afloat()
                && self
                    .homeless
                    .iter()
                    .any(|node| (node.role, node.index) == (Role::DEPARTURE, id))
            || [orders.mover(), orders.opener()].into_iter().flatten().any(is_held)
            || self.overlay().cutters.touching(path.bounds()).any(is_in_the_way);
        self.nav.data_mut().traversals[id as usize].is_closed = is_closed;
    }

    /// Finds the sectors again for the ends of traversals that have no node to do it for them.
    pub(super) fn relodge_gates(&mut self) {
        for at in 0..self.paths.gates.len() {
            let (id, overlay) = (self.paths.gates[at] as usize, self.overlay());
            let orders = self.nav.data.traversals[id];
            let site = if orders.then().is_none() { orders.from } else { orders.to };
            let is_stale = |sector: u32| {
                let slot = overlay.slots.get(sector as usize);
                slot.is_none_or(|it| it.remade_at == overlay.revision) || orders.is_closed
            };
            if is_stale(site.sector) {
                let footing = self.nav.data.footing_under(site.position, Area::empty());
                let orders = &mut self.nav.data_mut().traversals[id];
                let site = if orders.then().is_none() { &mut orders.from } else { &mut orders.to };
                site.sector = footing.map_or(NONE, |it| it.spot.sector);
            }
        }
    }

    /// It stays closed for as long as its ends have no floor under them.
    pub(in crate::world) fn add_traversal(&mut self, orders: Traversal) -> u32 {
        let (path, data) = (Path::of(&self.nav.data, &orders), self.nav.data_mut());
        let id = self.free_traversals.pop().unwrap_or(data.traversals.len() as u32);
        data.traversals.resize(data.traversals.len().max(id as usize + 1), orders);
        // They are given their sectors with their nodes.
        let [from, to] = [orders.from, orders.to].map(|end| Site::afloat(end.position));
        data.traversals[id as usize] =
            Traversal { from, to, arrival: NONE, is_closed: true, ..orders };
        if orders.outruns(orders.to.position, orders.seconds, &data.header) {
            data.graph.shortcuts.push(id);
        }
        self.paths.set(id, path);
        self.lodge(vec![Node::new(from, Role::DEPARTURE, id), Node::new(to, Role::ARRIVAL, id)]);
        id
    }

    /// Gives a box round its path.
    pub(in crate::world) fn remove_traversal(&mut self, id: u32) -> Aabb {
        let is_kept = |node: &Node| !node.role.is_of_traversal() || node.index != id;
        let (orders, mut nodes) = (self.nav.data.traversals[id as usize], Vec::new());
        for end in [orders.from, orders.to] {
            if (end.sector as usize) < self.pieces.len() {
                self.lift(end.sector, &mut nodes, is_kept);
            }
        }
        self.homeless.retain(is_kept);
        self.lodge(nodes);
        self.nav.data_mut().graph.shortcuts.retain(|&other| other != id);
        self.nav.data_mut().traversals[id as usize].is_closed = true;

        self.free_traversals.push(id);
        let bounds = self.paths.get(id).bounds();
        self.paths.set(id, Path::none());
        bounds
    }

    /// The traversals that have been added, and whose paths come near `bounds`.
    pub(in crate::world) fn added_near(&self, bounds: Aabb) -> impl Iterator<Item = u32> {
        self.paths.added_near(bounds)
    }
}
