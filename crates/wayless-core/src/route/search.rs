//! A* over the nodes. It can be stopped after any step, and taken up again.
//!
//! A careful search keeps each way to a node that no other beats in cost, damage and air together.

use rustc_hash::FxHashMap;

use super::any_angle::Beam;
use super::estimate::Estimate;
use super::harm::{Assessor, Exposure, Harm};
use super::method::{Method, is_hopeless};
use super::pace::Pace;
use super::{Goal, Step, sight, straight};
use crate::data::{Area, Data, NONE, Role, Site};
use crate::search::Frontier;

/// Set in an entry of the queue that is a beam, not a label.
pub(super) const BEAM: u32 = 1 << 31;

/// What is known of one node.
#[derive(Clone, Copy)]
struct Visit {
    /// Of the cheapest way from the start that is known to do no harm.
    cost: f32,
    /// A lower bound on the rest, once the node has been reached.
    rest: f32,
    /// The cost of going straight on to the goal.
    finish: f32,
    /// The first of its labels.
    label: u32,
}

const UNVISITED: Visit =
    Visit { cost: f32::INFINITY, rest: -1.0, finish: f32::INFINITY, label: NONE };

/// One way from the start to a node.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub(super) node: u32,
    /// The label that it goes on from, or `NONE` for the start.
    pub(super) before: u32,
    pub(super) cost: f32,
    /// Of the step from `before`.
    even: Option<Area>,
    harm: Harm,
    /// The node's next label.
    rival: u32,
    pub(super) is_beaten: bool,
}

pub(super) struct Search {
    visits: Vec<Visit>,
    touched: Vec<u32>,
    pub(super) labels: Vec<Label>,
    /// Of labels and beams.
    open: Frontier,
    pub(super) beams: Vec<Beam>,
    /// Of the steps from node to node that a careful search has tried.
    exposures: FxHashMap<[u32; 2], Exposure>,
    /// Whether it follows beams over the floor, and not the stored sightlines.
    any_angle: bool,
    /// Whether it holds the cheapest way to every node.
    pub(super) is_complete: bool,
    pub(super) start: Site,
    pub(super) goal: Option<Goal>,
    pub(super) estimate: Estimate,
    /// The cost of the best route so far.
    pub(super) least: f32,
    /// That route's last label, or `NONE` if it is one straight move.
    last: Option<u32>,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            visits: Vec::new(),
            touched: Vec::new(),
            labels: Vec::new(),
            open: Frontier::default(),
            beams: Vec::new(),
            exposures: FxHashMap::default(),
            any_angle: false,
            is_complete: false,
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
        pace: &Pace,
        start: Site,
        goal: Goal,
        steps: &mut Vec<Step>,
    ) -> bool {
        self.begin(pace, start, goal, f32::INFINITY);
        self.advance(pace, usize::MAX);
        self.trace_back(pace.data, steps)
    }

    /// Whether it finds a route in `steps` steps, heading straight for the goal. It may miss a shortcut.
    pub(super) fn hurry(&mut self, pace: &Pace, start: Site, goal: Goal, steps: usize) -> bool {
        self.reset(pace, start, Some(goal));
        self.set_out(pace, goal, Estimate::straight(pace, goal));
        self.advance(pace, steps);
        self.last.is_some()
    }

    pub(super) fn arrives_within(
        &mut self,
        pace: &Pace,
        start: Site,
        goal: Goal,
        limit: f32,
    ) -> bool {
        self.reset(pace, start, Some(goal));
        // Beams go no farther than the limit, where a look round from each end would.
        (self.least, self.any_angle) = (limit, true);
        self.set_out(pace, goal, Estimate::straight(pace, goal).with_shortcuts(pace, goal));
        while self.last.is_none() && !self.advance(pace, 8) {}
        self.last.is_some()
    }

    /// Begins to look for a route that costs less than `limit`.
    pub(super) fn begin(&mut self, pace: &Pace, start: Site, goal: Goal, limit: f32) {
        self.reset(pace, start, Some(goal));
        self.least = limit;
        self.set_out(pace, goal, Estimate::straight(pace, goal).with_shortcuts(pace, goal));
    }

    /// Finds the cheapest way to every node, for [`Search::aim_at`].
    pub(super) fn reach_all(&mut self, pace: &Pace, start: Site) {
        self.reset(pace, start, None);
        (self.estimate, self.any_angle) = (Estimate::default(), false);
        self.leave_start(pace);
        self.is_complete = self.advance(pace, usize::MAX);
    }

    /// After [`Search::reach_all`], picks the cheapest way to `goal`.
    pub(super) fn aim_at(&mut self, pace: &Pace, goal: Goal) {
        (self.goal, self.least, self.last) = (Some(goal), f32::INFINITY, None);
        self.go_straight(pace, goal);
        sight::lasts(pace, goal, |node, cost| {
            let visit = self.visits[node as usize];
            self.finish(pace, visit.label, visit.cost + cost);
        });
    }

    /// Of the sites that it has reached with air to breathe, the nearest to `point`.
    pub(super) fn nearest_reached(&self, data: &Data, point: glam::Vec3) -> Site {
        let dry = self.labels.iter().filter(|label| label.harm.under == 0.0);
        let sites = dry.map(|label| data.graph.nodes[label.node as usize].site);
        let distance = |site: &Site| site.position.distance_squared(point);
        sites.fold(
            self.start,
            |best, site| if distance(&site) < distance(&best) { site } else { best },
        )
    }

    fn reset(&mut self, pace: &Pace, start: Site, goal: Option<Goal>) {
        // It may serve a world and its level in turn.
        self.visits.resize(self.visits.len().max(pace.data.graph.nodes.len()), UNVISITED);
        for node in self.touched.drain(..) {
            self.visits[node as usize] = UNVISITED;
        }
        self.open.clear();
        self.labels.clear();
        self.beams.clear();
        self.exposures.clear();
        self.is_complete = false;
        self.any_angle = Method::choose(pace).any_angle;
        (self.start, self.goal, self.least, self.last) = (start, goal, f32::INFINITY, None);
    }

    fn go_straight(&mut self, pace: &Pace, goal: Goal) {
        if let Goal::Site(goal) = goal
            && let Some(straight) = straight::between(pace, self.start, goal)
        {
            self.finish(pace, NONE, straight.cost);
        }
    }

    /// Joins the two ends to the nodes that they see.
    fn set_out(&mut self, pace: &Pace, goal: Goal, estimate: Estimate) {
        self.go_straight(pace, goal);
        if self.last.is_some() && estimate.is_met_by(self.start, self.least) {
            return;
        }
        // Beams come upon a goal that is on the floor by themselves.
        if !self.any_angle || !matches!(goal, Goal::Site(site) if !site.is_afloat()) {
            sight::lasts(pace, goal, |node, cost| {
                self.visits[node as usize].finish = cost;
                self.touched.push(node);
            });
        }
        let lasts = self.touched.iter().map(|&node| (node, self.visits[node as usize].finish));
        self.estimate = if self.any_angle { estimate } else { estimate.by_way_of(pace, lasts) };
        self.leave_start(pace);
    }

    fn leave_start(&mut self, pace: &Pace) {
        if self.any_angle && !self.start.is_afloat() {
            return self.look_round(pace, NONE);
        }
        sight::seen_from(pace, self.start, Role::ARRIVAL, |node, cost| {
            self.reach(pace, [NONE, node], cost, None);
        });
    }

    /// Takes at most `steps` steps, and says whether the search is over.
    pub(super) fn advance(&mut self, pace: &Pace, steps: usize) -> bool {
        for _ in 0..steps {
            let Some((bound, index)) = self.open.pop() else { break };
            if bound >= self.least {
                self.open.clear();
            } else if index & BEAM != 0 {
                self.follow_beam(pace, self.beams[(index & !BEAM) as usize]);
            } else if !self.labels[index as usize].is_beaten {
                self.expand(pace, index);
            }
        }
        self.open.is_empty()
    }

    fn expand(&mut self, pace: &Pace, label: u32) {
        let (graph, Label { node: index, cost, .. }) =
            (&pace.data.graph, self.labels[label as usize]);
        let node = &graph.nodes[index as usize];
        self.finish(pace, label, cost + self.visits[index as usize].finish);
        match node.role {
            Role::TOUCH => {}
            Role::DEPARTURE => {
                let Some(across) = pace.across(node.index) else { return };
                let (arrival, site) = pace.data.arrival_of(node.index);
                // Beams have no landmarks to tell them that the goal is out of reach from there.
                let is_in_vain = |goal| self.any_angle && is_hopeless(pace, site, goal);
                if !self.goal.is_some_and(is_in_vain) {
                    self.reach(pace, [label, arrival], cost + across, None);
                }
            }
            _ if !self.any_angle => {
                let lines = graph.lines_from(index).iter();
                for line in lines.take_while(|line| line.departs == 0 || !pace.filter.walk_only) {
                    if cost + line.length * pace.least < self.visits[line.to as usize].cost
                        && let Some(along) = pace.along(index, line)
                    {
                        self.reach(pace, [label, line.to], cost + along, line.even());
                    }
                }
            }
            _ if node.site.is_afloat() => {
                for next in graph
                    .nodes_at(node.site)
                    .filter(|&next| graph.nodes[next].role != Role::ARRIVAL)
                {
                    self.reach(pace, [label, next as u32], cost, None);
                }
            }
            _ => self.look_round(pace, label),
        }
    }

    /// Offers the route that goes from `label` straight to the goal, and costs `cost` in all.
    #[inline]
    pub(super) fn finish(&mut self, pace: &Pace, label: u32, mut cost: f32) {
        if cost < self.least && pace.is_careful {
            let (node, site, harm) = self.state_at(pace, label);
            if let Some(step) = self.goal.and_then(|goal| goal.last_step(pace.data, node)) {
                let after = harm.after(pace.data, &Assessor::new(pace).exposure(site, &step));
                cost += toll(pace, harm, after);
            }
        }
        if cost < self.least {
            (self.least, self.last) = (cost, Some(label));
        }
    }

    /// Offers the way that goes on from the label `before` to a node, and costs `cost` in all.
    #[inline]
    pub(super) fn reach(
        &mut self,
        pace: &Pace,
        [before, index]: [u32; 2],
        cost: f32,
        even: Option<Area>,
    ) {
        let (visit, node) =
            (&mut self.visits[index as usize], &pace.data.graph.nodes[index as usize]);
        if cost < visit.cost && !pace.shuns(node) {
            if visit.rest < 0.0 {
                visit.rest = self.estimate.at_node(pace.data, index, node);
                self.touched.push(index);
            }
            let (harm, rival, rest) = (Harm::default(), NONE, visit.rest);
            let mut label =
                Label { node: index, before, cost, even, harm, rival, is_beaten: false };
            if !pace.is_careful {
                if let Some(old) = self.labels.get_mut(visit.label as usize) {
                    old.is_beaten = true;
                }
            } else if cost + rest >= self.least || !self.weigh(pace, &mut label) {
                return;
            }
            let visit = &mut self.visits[index as usize];
            visit.label = self.labels.len() as u32;
            if label.harm.damage + label.harm.under == 0.0 {
                visit.cost = label.cost;
            }
            self.enqueue(label.cost + rest, self.labels.len() as u32);
            self.labels.push(label);
        }
    }

    /// Gives a new label its harm and its rivals, and says whether it is worth keeping.
    #[inline(never)]
    fn weigh(&mut self, pace: &Pace, label: &mut Label) -> bool {
        let (from, site, harm) = self.state_at(pace, label.before);
        let step = self.step_of(pace.data, label);
        let expose = || Assessor::new(pace).exposure(site, &step);
        label.harm =
            harm.after(pace.data, self.exposures.entry([from, label.node]).or_insert_with(expose));
        label.cost += toll(pace, harm, label.harm);
        let beats = |a: &Label, b: &Label| a.cost <= b.cost && a.harm.is_no_worse_than(&b.harm);
        let mut next = self.visits[label.node as usize].label;
        let mut rivals = std::iter::successors(self.labels.get(next as usize), |it| {
            self.labels.get(it.rival as usize)
        });
        if !label.cost.is_finite() || rivals.any(|rival| beats(rival, label)) {
            return false;
        }
        while let Some(rival) = self.labels.get_mut(next as usize) {
            let after = rival.rival;
            rival.is_beaten = beats(label, rival);
            if !rival.is_beaten {
                (rival.rival, label.rival) = (label.rival, next);
            }
            next = after;
        }
        true
    }

    /// The node, the site and the harm of a label, or of the start.
    fn state_at(&self, pace: &Pace, label: u32) -> (u32, Site, Harm) {
        match self.labels.get(label as usize) {
            Some(label) => {
                (label.node, pace.data.graph.nodes[label.node as usize].site, label.harm)
            }
            None => (NONE, self.start, Harm::at_start(pace, self.start)),
        }
    }

    /// The step that ends at `label`.
    #[inline]
    fn step_of(&self, data: &Data, label: &Label) -> Step {
        let nodes = &data.graph.nodes;
        let before = self.labels.get(label.before as usize).map(|it| &nodes[it.node as usize]);
        let departure = before.filter(|before| before.role == Role::DEPARTURE);
        let traversal = departure.map_or(NONE, |departure| departure.index);
        Step { to: nodes[label.node as usize].site, traversal, even: label.even }
    }

    #[inline]
    pub(super) fn enqueue(&mut self, bound: f32, entry: u32) {
        if bound < self.least {
            self.open.push(bound, entry);
        }
    }

    /// Appends the steps of the best route so far to `steps`, if there is one.
    pub(super) fn trace_back(&self, data: &Data, steps: &mut Vec<Step>) -> bool {
        let Some((goal, last)) = self.goal.zip(self.last) else { return false };
        let (first, mut at) = (steps.len(), self.labels.get(last as usize));
        steps.extend(goal.last_step(data, at.map_or(NONE, |label| label.node)));
        while let Some(label) = at {
            steps.push(self.step_of(data, label));
            at = self.labels.get(label.before as usize);
        }
        steps[first..].reverse();
        true
    }
}

/// What a step from one harm to another costs for that. It is infinite if it cannot be borne.
fn toll(pace: &Pace, before: Harm, after: Harm) -> f32 {
    let toll = (after.damage - before.damage) * pace.damage_cost();
    if after.damage <= pace.bearable { toll } else { f32::INFINITY }
}
