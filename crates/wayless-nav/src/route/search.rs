//! A* over the nodes. It can be stopped after any step, and taken up again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::any_angle::Beam;
use super::estimate::Estimate;
use super::pace::Pace;
use super::query::is_hopeless;
use super::{Goal, Step, sight, straight};
use crate::Area;
use crate::data::{Data, NONE, Role, Site};

/// Set in an entry of the queue that is a beam, not a node.
pub(super) const BEAM: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct Visit {
    /// The cheapest way from the start that is known.
    pub(super) cost: f32,
    /// A lower bound on the rest, once the node has been reached.
    rest: f32,
    /// The cost of going straight on to the goal.
    finish: f32,
    pub(super) before: u32,
    /// Of the step from `before`.
    even: Option<Area>,
}

const UNVISITED: Visit =
    Visit { cost: f32::INFINITY, rest: -1.0, finish: f32::INFINITY, before: NONE, even: None };

pub(super) struct Search {
    pub(super) visits: Vec<Visit>,
    touched: Vec<u32>,
    /// The bits of a bound, which sort as it does, and then a node or a beam.
    open: BinaryHeap<Reverse<u64>>,
    pub(super) beams: Vec<Beam>,
    /// Whether it follows beams over the floor, and not the stored sightlines.
    any_angle: bool,
    pub(super) start: Site,
    pub(super) goal: Option<Goal>,
    pub(super) estimate: Estimate,
    /// The cost of the best route so far.
    pub(super) least: f32,
    /// That route's last node, or `NONE` if it is one straight move.
    last: Option<u32>,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            visits: Vec::new(),
            touched: Vec::new(),
            open: BinaryHeap::new(),
            beams: Vec::new(),
            any_angle: false,
            start: Site::afloat(glam::Vec3::ZERO),
            goal: None,
            estimate: Estimate::default(),
            least: f32::INFINITY,
            last: None,
        }
    }
}

impl Search {
    /// Appends the steps of the cheapest route to `steps`, if there is one.
    pub(super) fn run(
        &mut self,
        data: &Data,
        pace: &Pace,
        start: Site,
        goal: Goal,
        steps: &mut Vec<Step>,
    ) -> bool {
        self.begin(data, pace, start, goal);
        self.advance(data, pace, usize::MAX);
        self.trace_back(data, steps)
    }

    /// Whether it finds a route in `steps` steps, heading straight for the goal. It may miss a shortcut.
    pub(super) fn hurry(
        &mut self,
        data: &Data,
        pace: &Pace,
        start: Site,
        goal: Goal,
        steps: usize,
    ) -> bool {
        self.reset(data, pace, start, Some(goal));
        self.set_out(data, pace, goal, Estimate::straight(data, pace, goal));
        self.advance(data, pace, steps);
        self.last.is_some()
    }

    pub(super) fn arrives_within(
        &mut self,
        data: &Data,
        pace: &Pace,
        start: Site,
        goal: Goal,
        limit: f32,
    ) -> bool {
        self.reset(data, pace, start, Some(goal));
        // Beams go no farther than the limit, where a look round from each end would.
        (self.least, self.any_angle) = (limit, true);
        self.set_out(
            data,
            pace,
            goal,
            Estimate::straight(data, pace, goal).with_shortcuts(data, pace, goal),
        );
        while self.last.is_none() && !self.advance(data, pace, 8) {}
        self.last.is_some()
    }

    pub(super) fn begin(&mut self, data: &Data, pace: &Pace, start: Site, goal: Goal) {
        self.reset(data, pace, start, Some(goal));
        self.set_out(
            data,
            pace,
            goal,
            Estimate::straight(data, pace, goal).with_shortcuts(data, pace, goal),
        );
    }

    /// Finds the cheapest way to every node, for [`Search::aim_at`].
    pub(super) fn flood(&mut self, data: &Data, pace: &Pace, start: Site) {
        self.reset(data, pace, start, None);
        (self.estimate, self.any_angle) = (Estimate::default(), false);
        self.leave_start(data, pace);
        self.advance(data, pace, usize::MAX);
    }

    /// After a flood, picks the cheapest way to `goal`.
    pub(super) fn aim_at(&mut self, data: &Data, pace: &Pace, goal: Goal) {
        (self.goal, self.least, self.last) = (Some(goal), f32::INFINITY, None);
        self.go_straight(data, pace, goal);
        sight::lasts(data, pace, goal, |node, cost| {
            self.finish(node, self.visits[node as usize].cost + cost);
        });
    }

    fn reset(&mut self, data: &Data, pace: &Pace, start: Site, goal: Option<Goal>) {
        // It may serve a world and its level in turn.
        self.visits.resize(self.visits.len().max(data.graph.nodes.len()), UNVISITED);
        for node in self.touched.drain(..) {
            self.visits[node as usize] = UNVISITED;
        }
        self.open.clear();
        self.beams.clear();
        self.any_angle = pace.filter.exact || !data.graph.has_sightlines();
        (self.start, self.goal, self.least, self.last) = (start, goal, f32::INFINITY, None);
    }

    fn go_straight(&mut self, data: &Data, pace: &Pace, goal: Goal) {
        if let Goal::Site(goal) = goal
            && let Some(straight) = straight::between(data, pace, self.start, goal)
        {
            self.finish(NONE, straight.cost);
        }
    }

    /// Joins the two ends to the nodes that they see.
    fn set_out(&mut self, data: &Data, pace: &Pace, goal: Goal, estimate: Estimate) {
        self.go_straight(data, pace, goal);
        if self.last.is_some() && estimate.is_met_by(self.start, self.least) {
            return;
        }
        // Beams come upon a goal that is on the floor by themselves.
        if !self.any_angle || !matches!(goal, Goal::Site(site) if !site.is_afloat()) {
            sight::lasts(data, pace, goal, |node, cost| {
                self.visits[node as usize].finish = cost;
                self.touched.push(node);
            });
        }
        let lasts = self.touched.iter().map(|&node| (node, self.visits[node as usize].finish));
        self.estimate =
            if self.any_angle { estimate } else { estimate.by_way_of(data, pace, lasts) };
        self.leave_start(data, pace);
    }

    fn leave_start(&mut self, data: &Data, pace: &Pace) {
        if self.any_angle && !self.start.is_afloat() {
            return self.look_round(data, pace, NONE);
        }
        sight::seen_from(data, pace, self.start, Role::ARRIVAL, |node, cost| {
            self.reach(data, pace, [NONE, node], cost, None);
        });
    }

    /// Takes at most `steps` steps, and says whether the search is over.
    pub(super) fn advance(&mut self, data: &Data, pace: &Pace, steps: usize) -> bool {
        for _ in 0..steps {
            let Some(Reverse(entry)) = self.open.pop() else { break };
            let (bound, index) = (f32::from_bits((entry >> 32) as u32), entry as u32);
            if bound >= self.least {
                self.open.clear();
            } else if index & BEAM != 0 {
                self.follow_beam(data, pace, self.beams[(index & !BEAM) as usize]);
            } else if bound <= self.visits[index as usize].cost + self.visits[index as usize].rest {
                self.expand(data, pace, index);
            }
        }
        self.open.is_empty()
    }

    fn expand(&mut self, data: &Data, pace: &Pace, index: u32) {
        let (graph, Visit { cost, finish, .. }) = (&data.graph, self.visits[index as usize]);
        let node = &graph.nodes[index as usize];
        self.finish(index, cost + finish);
        match node.role {
            Role::TOUCH => {}
            Role::DEPARTURE => {
                let Some(across) = pace.across(data, node.index) else { return };
                let (arrival, site) = data.arrival_of(node.index);
                // Beams have no landmarks to tell them that the goal is out of reach from there.
                let is_in_vain = |goal| self.any_angle && is_hopeless(data, pace, site, goal);
                if !self.goal.is_some_and(is_in_vain) {
                    self.reach(data, pace, [index, arrival], cost + across, None);
                }
            }
            _ if !self.any_angle => {
                let lines = graph.lines_from(index).iter();
                for line in lines.take_while(|line| line.departs == 0 || !pace.filter.walk_only) {
                    if cost + line.length * pace.least < self.visits[line.to as usize].cost
                        && let Some(along) = pace.along(data, index, line)
                    {
                        self.reach(data, pace, [index, line.to], cost + along, line.even());
                    }
                }
            }
            _ if node.site.is_afloat() => {
                for next in graph
                    .nodes_at(node.site)
                    .filter(|&next| graph.nodes[next].role != Role::ARRIVAL)
                {
                    self.reach(data, pace, [index, next as u32], cost, None);
                }
            }
            _ => self.look_round(data, pace, index),
        }
    }

    pub(super) fn finish(&mut self, node: u32, cost: f32) {
        if cost < self.least {
            (self.least, self.last) = (cost, Some(node));
        }
    }

    #[inline]
    pub(super) fn reach(
        &mut self,
        data: &Data,
        pace: &Pace,
        [before, index]: [u32; 2],
        cost: f32,
        even: Option<Area>,
    ) {
        let (visit, node) = (&mut self.visits[index as usize], &data.graph.nodes[index as usize]);
        if cost < visit.cost && !pace.shuns(node) {
            if visit.rest < 0.0 {
                visit.rest = self.estimate.at_node(data, index, node);
                self.touched.push(index);
            }
            (visit.cost, visit.before, visit.even) = (cost, before, even);
            let bound = cost + visit.rest;
            self.enqueue(bound, index);
        }
    }

    #[inline]
    pub(super) fn enqueue(&mut self, bound: f32, entry: u32) {
        if bound < self.least {
            self.open.push(Reverse(u64::from(bound.to_bits()) << 32 | u64::from(entry)));
        }
    }

    /// Appends the steps of the best route so far to `steps`, if there is one.
    pub(super) fn trace_back(&self, data: &Data, steps: &mut Vec<Step>) -> bool {
        let Some((goal, mut at)) = self.goal.zip(self.last) else { return false };
        let first = steps.len();
        steps.extend(goal.last_step(data, at));
        while let Some(node) = data.graph.nodes.get(at as usize) {
            let Visit { before, even, .. } = self.visits[at as usize];
            let departure = data
                .graph
                .nodes
                .get(before as usize)
                .filter(|before| before.role == Role::DEPARTURE);
            steps.push(Step {
                to: node.site,
                traversal: departure.map_or(NONE, |before| before.index),
                even,
            });
            at = before;
        }
        steps[first..].reverse();
        true
    }
}
