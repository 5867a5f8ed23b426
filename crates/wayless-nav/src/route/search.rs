//! A* over the nodes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3Swizzles};

use super::filter::Pace;
use super::{Step, sight};
use crate::data::{Areas, Data, NONE, Node, Role, Site};

/// Where a search ends.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    Site(Site),
    /// Any node or traversal that touches the place with this index.
    Place(u32),
}

#[derive(Clone, Copy)]
struct Visit {
    /// The cheapest way from the start that is known.
    cost: f32,
    /// The cost of walking straight on to the goal.
    finish: f32,
    before: u32,
}

const UNVISITED: Visit = Visit { cost: f32::INFINITY, finish: f32::INFINITY, before: NONE };

pub(super) struct Search {
    visits: Vec<Visit>,
    touched: Vec<u32>,
    /// The bits of a positive `f32` sort as it does.
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

/// A lower bound on the cost of getting to the goal.
struct Estimate {
    centre: Vec2,
    radius: f32,
    /// From the start of any shortcut.
    by_shortcut: f32,
    each: f32,
}

impl Estimate {
    fn new(data: &Data, pace: &Pace, goal: Goal) -> Self {
        let (centre, radius) = match goal {
            Goal::Site(site) => (site.position.xy(), 0.0),
            Goal::Place(place) => {
                let (bounds, hull) = (
                    data.place_boxes[place as usize],
                    data.header.local(data.header.profile.standing.radius),
                );
                (bounds.centre().xy(), ((bounds.max - bounds.min).xy() / 2.0 + hull).length())
            }
        };
        let mut estimate = Self { centre, radius, by_shortcut: f32::INFINITY, each: pace.least };
        for orders in data.graph.shortcuts.iter().map(|&id| &data.traversals[id as usize]) {
            let touching = if matches!(goal, Goal::Place(place) if place == orders.place) {
                0.0
            } else {
                f32::INFINITY
            };
            let arriving =
                orders.seconds + estimate.straight(data.graph.nodes[orders.arrival as usize].site);
            estimate.by_shortcut = estimate.by_shortcut.min(arriving).min(touching);
        }
        estimate
    }

    #[inline]
    fn straight(&self, site: Site) -> f32 {
        (site.position.xy().distance(self.centre) - self.radius).max(0.0) * self.each
    }

    #[inline]
    fn from(&self, node: &Node) -> f32 {
        self.straight(node.site).min(node.to_shortcut * self.each + self.by_shortcut)
    }
}

/// One search under way.
struct Run<'r> {
    search: &'r mut Search,
    data: &'r Data,
    pace: &'r Pace<'r>,
    goal: Goal,
    estimate: Estimate,
    /// The cost of the best route so far, and its last node.
    best: (f32, u32),
}

impl Search {
    pub(super) fn new(data: &Data) -> Self {
        Self {
            visits: vec![UNVISITED; data.graph.nodes.len()],
            touched: Vec::new(),
            open: BinaryHeap::new(),
        }
    }

    /// Appends the steps of the cheapest route to `steps`, if there is one.
    pub(super) fn run(
        &mut self,
        data: &Data,
        pace: &Pace,
        start: Site,
        goal: Goal,
        steps: &mut Vec<Step>,
    ) -> bool {
        let (mut best, mut least) = ((f32::INFINITY, NONE), 0.0);
        if let Goal::Site(goal) = goal {
            best.0 = straight(data, pace, start, goal).unwrap_or(f32::INFINITY);
            least = if data.graph.shortcuts.is_empty() {
                pace.least * start.position.distance(goal.position)
            } else {
                0.0
            };
        }
        if best.0 > least {
            let mut run = Run {
                search: self,
                data,
                pace,
                goal,
                estimate: Estimate::new(data, pace, goal),
                best,
            };
            run.begin(start);
            run.expand();
            best = run.best;
        }
        if best.0.is_finite() {
            self.trace_back(data, goal, best.1, steps);
        }
        best.0.is_finite()
    }

    /// The nodes that the last search, which must have failed, could get to.
    pub(super) fn reached(&self) -> impl Iterator<Item = u32> {
        self.touched.iter().copied().filter(|&node| self.visits[node as usize].cost.is_finite())
    }

    fn trace_back(&self, data: &Data, goal: Goal, last: u32, steps: &mut Vec<Step>) {
        let first = steps.len();
        let last_node = data.graph.nodes.get(last as usize);
        match (goal, last_node) {
            (Goal::Site(to), _) => steps.push(Step { to, traversal: NONE }),
            (_, Some(node)) if node.role == Role::DEPARTURE => {
                steps.push(Step {
                    to: data.traversals[node.index as usize].to,
                    traversal: node.index,
                });
            }
            _ => {}
        }
        let mut at = last;
        while let Some(node) = data.graph.nodes.get(at as usize) {
            at = self.visits[at as usize].before;
            let departure =
                data.graph.nodes.get(at as usize).filter(|before| before.role == Role::DEPARTURE);
            steps.push(Step {
                to: node.site,
                traversal: departure.map_or(NONE, |before| before.index),
            });
        }
        steps[first..].reverse();
    }
}

impl Run<'_> {
    /// Joins the two ends to the nodes that they see.
    fn begin(&mut self, start: Site) {
        let (data, pace, search) = (self.data, self.pace, &mut *self.search);
        search.open.clear();
        for node in search.touched.drain(..) {
            search.visits[node as usize] = UNVISITED;
        }
        if let Goal::Site(goal) = self.goal {
            seen_from(data, pace, goal, Role::DEPARTURE, |node, cost| {
                search.visits[node as usize].finish = cost;
                search.touched.push(node);
            });
        }
        seen_from(data, pace, start, Role::ARRIVAL, |node, cost| self.reach(node, NONE, cost));
    }

    fn expand(&mut self) {
        let graph = &self.data.graph;
        while let Some(Reverse((bound, index))) = self.search.open.pop() {
            let (bound, node, visit) = (
                f32::from_bits(bound),
                &graph.nodes[index as usize],
                self.search.visits[index as usize],
            );
            if bound >= self.best.0 {
                break;
            }
            if bound > visit.cost + self.estimate.from(node) {
                continue;
            }
            match node.role {
                Role::DEPARTURE => self.depart(index, node.index, visit.cost),
                Role::TOUCH if self.is_goal(node.index) => self.finish(index, visit.cost),
                Role::TOUCH => {}
                _ => {
                    self.finish(index, visit.cost + visit.finish);
                    self.walk_on(index, visit.cost);
                }
            }
        }
    }

    fn is_goal(&self, place: u32) -> bool {
        matches!(self.goal, Goal::Place(goal) if goal == place)
    }

    fn finish(&mut self, node: u32, cost: f32) {
        if cost < self.best.0 {
            self.best = (cost, node);
        }
    }

    fn depart(&mut self, node: u32, id: u32, cost: f32) {
        let (orders, Some(toll)) =
            (&self.data.traversals[id as usize], self.pace.toll(self.data, id))
        else {
            return;
        };
        if self.is_goal(orders.place) {
            self.finish(node, cost + toll + orders.touch_seconds);
        }
        if orders.then == NONE || self.pace.toll(self.data, orders.then).is_some() {
            self.reach(orders.arrival, node, cost + toll + orders.seconds);
        }
    }

    fn walk_on(&mut self, from: u32, cost: f32) {
        let (data, pace, graph) = (self.data, self.pace, &self.data.graph);
        for line in &graph.sightlines[graph.sightlines_from[from as usize].range()] {
            let may_improve =
                cost + line.length * pace.least < self.search.visits[line.to as usize].cost;
            if may_improve && !line.areas.anywhere.intersects(pace.barred) {
                let ends =
                    || [from, line.to].map(|end| data.footing_of(graph.nodes[end as usize].site));
                self.reach(
                    line.to,
                    from,
                    cost + line.length * pace.cost_along(&data.floor, line.areas, ends),
                );
            }
        }
    }

    #[inline]
    fn reach(&mut self, node: u32, before: u32, cost: f32) {
        let visit = &mut self.search.visits[node as usize];
        if cost < visit.cost && !self.pace.shuns(&self.data.graph.nodes[node as usize]) {
            (visit.cost, visit.before) = (cost, before);
            self.search.touched.push(node);
            let bound = cost + self.estimate.from(&self.data.graph.nodes[node as usize]);
            self.search.open.push(Reverse((bound.to_bits(), node)));
        }
    }
}

/// Visits the nodes that one straight move joins to `end`, with its cost, but for those of one role.
fn seen_from(data: &Data, pace: &Pace, end: Site, skipped: Role, mut visit: impl FnMut(u32, f32)) {
    let nodes = &data.graph.nodes;
    if end.is_afloat() {
        let mut last = (None, false);
        for (index, node) in
            nodes.iter().enumerate().filter(|(_, node)| node.role != skipped && pace.swims())
        {
            let (to, distance) = (node.site.position, node.site.position.distance(end.position));
            if data.area_of(node.site).contains(crate::Area::WATER)
                && node.role != Role::CORNER
                && distance < 512.0
            {
                if last.0 != Some(to) {
                    last = (Some(to), data.swims_to(end.position, to));
                }
                if last.1 {
                    visit(index as u32, distance * pace.swimming);
                }
            }
        }
        return;
    }
    let footing = data.footing_of(end);
    sight::nodes_seen(data, footing.spot, pace.barred, |index, areas| {
        let node = &nodes[index as usize];
        if node.role != skipped {
            let each =
                pace.cost_along(&data.floor, areas, || [footing, data.footing_of(node.site)]);
            visit(index, each * end.position.distance(node.site.position));
        }
    });
}

/// The cost of the one straight move, if there is one.
fn straight(data: &Data, pace: &Pace, start: Site, goal: Site) -> Option<f32> {
    let (floor, distance) = (&data.floor, start.position.distance(goal.position));
    if start.is_afloat() || goal.is_afloat() {
        return (pace.swims() && data.swims_to(start.position, goal.position))
            .then_some(distance * pace.swimming);
    }
    let (ends @ [from, to], mut areas) =
        ([start, goal].map(|site| data.footing_of(site)), Areas::only(data.area_of(start)));
    let walked = floor.walk(from.spot, to.spot.point, |link, _| {
        areas = areas.and(floor.area_beyond(link));
        floor.leads_on(link, pace.barred)
    });
    let arrived = walked.stopped_by.is_none() && walked.sector == goal.sector;
    arrived.then(|| distance * pace.cost_along(floor, areas, || ends))
}
