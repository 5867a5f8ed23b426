//! What leads where, with no regard to time: one flood answers for every goal.

use std::collections::BTreeMap;

use wayless_core::data::{Data, HEALTH, NONE, Role, Site, Traversal};
use wayless_core::search::Flood;
use wayless_world::Team;

use super::spawns::Start;
use crate::{Area, Filter, Nav, TraversalKind};

/// Its nodes are the sectors, and then the points in open water at which traversals end.
pub(super) struct Network<'a> {
    pub(super) nav: &'a Nav,
    afloat: BTreeMap<[u32; 3], usize>,
    /// For each node after the sectors.
    swimming: Vec<Site>,
    /// For each node, the traversals that start there.
    leaving: Vec<Vec<&'a Traversal>>,
    /// Each node from which a place is touched, and that place.
    pub(super) touches: Vec<(usize, usize)>,
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) rockets: bool,
    /// Whether mild hazards are crossed, however wide they are.
    pub(super) fords: bool,
    pub(super) barred: Area,
}

impl Rules {
    pub(super) const PLAIN: Self = Self { rockets: false, fords: true, barred: Area::UNSAFE };
}

/// For each node and each place, whether one gets there.
pub(super) struct Reach {
    pub(super) nodes: Vec<bool>,
    pub(super) places: Vec<bool>,
}

impl<'a> Network<'a> {
    pub(super) fn new(nav: &'a Nav) -> Self {
        let (data, (afloat, swimming, touches)) = (&nav.data, Default::default());
        let leaving = vec![Vec::new(); data.floor.sectors.len()];
        let mut network = Self { nav, afloat, swimming, leaving, touches };
        for orders in &data.traversals {
            let [from, _] = [orders.from, orders.to].map(|site| network.add(site));
            network.leaving[from].extend((!orders.is_gated()).then_some(orders));
        }
        for node in data.graph.nodes.iter().filter(|node| node.role == Role::TOUCH) {
            let from = network.add(node.site);
            network.touches.push((from, node.index as usize));
        }
        network
    }

    fn add(&mut self, site: Site) -> usize {
        self.node(site).unwrap_or_else(|| {
            self.afloat.insert(key(site), self.len());
            self.swimming.push(site);
            self.leaving.push(Vec::new());
            self.len() - 1
        })
    }

    pub(super) fn len(&self) -> usize {
        self.leaving.len()
    }

    pub(super) fn node(&self, site: Site) -> Option<usize> {
        if site.is_afloat() {
            self.afloat.get(&key(site)).copied()
        } else {
            Some(site.sector as usize)
        }
    }

    /// The middle of a sector, or the point in the water.
    pub(super) fn site(&self, node: usize) -> Site {
        let (data, floor) = (self.data(), &self.data().floor);
        if let Some(index) = node.checked_sub(floor.sectors.len()) {
            return self.swimming[index];
        }
        let links = floor.links_of(node as u32);
        let sum: glam::DVec2 = links.iter().map(|link| link.from.as_dvec2()).sum();
        data.footing_at(floor.nearest_spot(node as u32, sum / links.len() as f64)).site()
    }

    pub(super) fn area(&self, node: usize) -> Area {
        self.data().floor.sectors.get(node).map_or(Area::WATER, |sector| sector.area)
    }

    /// In plan, in the map's square units. Open water has none.
    pub(super) fn size(&self, node: usize) -> f64 {
        let (data, floor) = (self.data(), &self.data().floor);
        let links = floor.sectors.get(node).map_or(&[][..], |_| floor.links_of(node as u32));
        let twice = links.iter().map(|link| link.leftness(links[0].from.as_dvec2()));
        twice.fold(0.0, |sum, part| sum + part) / 2.0 / data.header.frame.scale().powi(2)
    }

    /// Calls `visit` with each node that one move leads to, and the place touched on the way.
    pub(super) fn moves(
        &self,
        node: usize,
        team: Option<Team>,
        rules: Rules,
        mut visit: impl FnMut(usize, u32),
    ) {
        let (data, floor) = (self.data(), &self.data().floor);
        if node < floor.sectors.len() {
            for link in floor.sectors[node].links.range() {
                if floor.is_open(&floor.links[link], rules.barred)
                    || rules.fords && data.is_ford(link)
                {
                    visit(floor.links[link].right as usize, NONE);
                }
            }
        }
        let allows = |orders: &Traversal| {
            (rules.rockets || orders.kind != TraversalKind::RocketJump)
                && orders.damage < HEALTH
                && orders.is_for(team)
                && !data.area_of(orders.to).intersects(rules.barred)
        };
        for &orders in &self.leaving[node] {
            let last = data.opened_by(orders).unwrap_or(orders);
            if let Some(to) = self.node(last.to).filter(|_| allows(orders) && allows(last)) {
                visit(to, orders.place());
            }
        }
    }

    pub(super) fn reach(&self, start: &Start, rules: Rules) -> Reach {
        // One who starts in an area cannot keep out of it.
        let rules = Rules { barred: rules.barred - self.data().area_of(start.site), ..rules };
        let (mut flood, mut places) = (Flood::default(), vec![false; self.nav.places().len()]);
        flood.extend(self.first_nodes(start.site));
        while let Some(node) = flood.pop() {
            self.moves(node, start.place.team, rules, |to, place| {
                places.get_mut(place as usize).into_iter().for_each(|touched| *touched = true);
                flood.push(to);
            });
        }
        let nodes: Vec<bool> = (0..self.len()).map(|node| flood.has(node)).collect();
        self.touches.iter().for_each(|&(node, place)| places[place] |= nodes[node]);
        Reach { nodes, places }
    }

    /// What a player gets to alive. Only a route tells whether a mild hazard is too wide for that.
    pub(super) fn reach_alive(&self, start: &Start) -> Reach {
        let mut reach = self.reach(start, Rules::PLAIN);
        if !self.data().index.fords.is_empty() {
            let dry = self.reach(start, Rules { fords: false, ..Rules::PLAIN });
            let (mut query, mut filter) = (self.nav.query(), Filter::default());
            filter.team = start.place.team;
            for (index, place) in self.nav.places().iter().enumerate() {
                reach.places[index] = dry.places[index]
                    || reach.places[index] && query.route(start.place, place, &filter).is_ok();
            }
        }
        reach
    }

    fn first_nodes(&self, start: Site) -> Vec<usize> {
        if !start.is_afloat() {
            return vec![start.sector as usize];
        }
        let ends = self.leaving.iter().flatten().map(|orders| orders.from);
        let wet = ends.filter(|&site| self.data().area_of(site).contains(Area::WATER));
        let seen = wet.filter(|site| self.data().swims_to(start.position, site.position));
        seen.filter_map(|site| self.node(site)).collect()
    }

    pub(super) fn data(&self) -> &'a Data {
        &self.nav.data
    }
}

fn key(site: Site) -> [u32; 3] {
    site.position.to_array().map(f32::to_bits)
}
