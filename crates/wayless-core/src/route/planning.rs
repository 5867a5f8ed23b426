//! The searches that one route takes, in turn. They can be spread over frames.
//!
//! The first pays no heed to harm, and keeps out of hazards. A careful one follows only if that route
//! cannot be borne, or if a mild hazard may be a short cut.

use std::task::Poll;

use smallvec::SmallVec;
use wayless_world::LogicState;

use super::estimate::Estimate;
use super::harm::Harm;
use super::network::PORT_GAP;
use super::pace::{HAZARD_COST, Pace};
use super::{Filter, Goal, RouteError, Router, Step, straight};
use crate::data::{Area, Data, NONE, Site};

/// The most searches for one route.
const ATTEMPTS: u8 = 5;
/// Joining the ends to a search, and making a route of what it finds, count as this many steps.
const ENDS_STEPS: usize = 16;
/// Ports can make a way seem longer by about their gap. On a route shorter than so many gaps, that
/// can hide one that is quicker by more than [`MARGIN`], which is then searched for exactly.
const SHORT_ROUTE: f32 = 4.0;
const MARGIN: f32 = 0.04;
/// That search is given up after so many steps, and one for a way round a queue after so many.
const PATIENCE: [usize; 2] = [48, 600];

/// A careful search with this many labels and no route asks whether there is any.
const SWAMPED: usize = 400;

/// How far the work on one route has got.
#[derive(Clone)]
pub(super) struct Plan {
    start: Site,
    goal: Goal,
    aim: Aim,
    stage: Stage,
    /// How many searches are over.
    attempts: u8,
    /// The cost of the route that the router holds, if that is one to fall back on.
    to_beat: f32,
    /// What a partial route should lead to, once that is known.
    nearest: Option<Site>,
    /// Whether some way is known that can be borne.
    can_be_borne: bool,
    /// As in a [`Pace`].
    futile: SmallVec<[u32; 4]>,
}

/// What the goal of a plan is.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// The caller's.
    Goal,
    /// The nearest point to that which any route leads to.
    Nearest,
    /// The nearest by a route that can be borne.
    Bearable,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Fresh,
    Searching,
    /// The search is over, or a flood stands for it.
    Searched,
    /// The exact search looks for a better route than the one found.
    Checking,
    /// The steps found are copied from this one on, with the way from each button to its door.
    Unfolding(usize),
    /// The way from the button that this step presses is searched for.
    Errand(usize),
    /// A search through mild hazards tells whether a careful one is worth making.
    Fording,
    /// A search for the least harm tells whether a careful one can succeed.
    Probing,
}

/// What a stage leads to: another, or the end of the plan.
type Outcome = Option<Result<(), RouteError>>;

impl Plan {
    #[inline]
    pub(super) fn new(start: Site, goal: Goal) -> Self {
        let (aim, stage, to_beat) = (Aim::Goal, Stage::Fresh, f32::INFINITY);
        Self {
            start,
            goal,
            aim,
            stage,
            attempts: 0,
            to_beat,
            nearest: None,
            can_be_borne: false,
            futile: SmallVec::new(),
        }
    }

    /// For a goal that the router's flood has been aimed at, and has a way to.
    pub(super) fn flooded(start: Site, goal: Goal) -> Self {
        Self { stage: Stage::Searched, ..Self::new(start, goal) }
    }

    pub(super) fn ends(&self) -> (Site, Goal) {
        (self.start, self.goal)
    }

    fn try_again(&mut self, to_beat: f32) -> Outcome {
        (self.stage, self.attempts, self.to_beat) = (Stage::Fresh, self.attempts + 1, to_beat);
        None
    }

    fn enter(&mut self, stage: Stage) -> Outcome {
        self.stage = stage;
        None
    }
}

impl Router {
    /// Goes on with its plan in one `state` while `steps` are left. Once that is over, it holds the route.
    #[inline]
    pub(super) fn pursue_in(
        &mut self,
        (data, state): (&Data, Option<&LogicState>),
        filter: &Filter,
        steps: &mut usize,
    ) -> Poll<Result<(), RouteError>> {
        let mut plan = self.plan.take().ok_or(RouteError::NotBegun)?;
        loop {
            let (futile, level) = (plan.futile.clone(), data.for_route(plan.start, plan.goal));
            let mut pace = Pace::between(filter, level, plan.start, plan.goal).after(plan.attempts);
            (pace.futile, pace.state) = (&futile, state);
            loop {
                if self.must_wait(&pace, plan.stage, steps) {
                    self.plan = Some(plan);
                    return Poll::Pending;
                }
                if let Some(outcome) = self.step(&pace, &mut plan) {
                    self.route.itinerary.revision = data.revision();
                    return Poll::Ready(outcome);
                }
                if plan.stage == Stage::Fresh {
                    break;
                }
            }
        }
    }

    /// Goes on with the search of a stage, and says whether the steps ran out.
    #[inline]
    fn must_wait(&mut self, pace: &Pace, stage: Stage, steps: &mut usize) -> bool {
        match stage {
            Stage::Fresh | Stage::Searched => {
                let had = *steps;
                *steps = had.saturating_sub(ENDS_STEPS);
                had == 0
            }
            Stage::Searching => !self.search.advance(pace, steps),
            Stage::Checking => !self.any_angle.advance(pace, steps),
            Stage::Errand(_) => !self.search.advance(&pace.with_doors_shut(), steps),
            Stage::Fording => !self.search.advance(&pace.fording(), steps),
            Stage::Probing => !self.search.advance(&pace.probing(), steps),
            Stage::Unfolding(_) => false,
        }
    }

    /// Ends a stage whose search is over.
    #[inline]
    fn step(&mut self, pace: &Pace, plan: &mut Plan) -> Outcome {
        let (start, goal) = plan.ends();
        match plan.stage {
            Stage::Fresh if is_hopeless(pace, start, goal) => Some(Err(RouteError::Unreachable)),
            Stage::Fresh => {
                self.search.begin(pace, start, goal, plan.to_beat);
                if pace.is_careful && !plan.can_be_borne && plan.to_beat.is_infinite() {
                    self.search.most_labels = SWAMPED;
                }
                plan.enter(Stage::Searching)
            }
            Stage::Searching if self.search.has_given_up() => {
                self.search.begin(&pace.probing(), start, goal, f32::INFINITY);
                plan.enter(Stage::Probing)
            }
            Stage::Probing if self.search.arrives() => {
                plan.can_be_borne = true;
                plan.enter(Stage::Fresh)
            }
            Stage::Probing => self.fail(pace, plan),
            Stage::Searching if !self.search.arrives() => self.fail(pace, plan),
            Stage::Searching | Stage::Searched => {
                let search = if plan.stage == Stage::Searched { &self.flood } else { &self.search };
                search.trace(pace, &mut self.puller.turns);
                let areas = [pace.data.area_of(start), goal.area(pace.data)];
                let rate = areas.map(|it| pace.cost(it)).into_iter().fold(pace.plain, f32::max);
                let doubt = search.least < SHORT_ROUTE * PORT_GAP * rate
                    && search.may_have_missed((1.0 - MARGIN) * search.least);
                self.pull(pace, start);
                self.check(pace, plan, doubt)
            }
            Stage::Checking => {
                if self.any_angle.arrives() {
                    self.found.clear();
                    self.any_angle.trace(pace.data, &mut self.found);
                }
                plan.enter(Stage::Unfolding(0))
            }
            Stage::Unfolding(first) => self.unfold(pace, plan, first),
            Stage::Errand(index) => self.end_errand(pace, plan, index),
            Stage::Fording if self.search.arrives() => plan.try_again(f32::INFINITY),
            Stage::Fording => self.make_do(pace, plan),
        }
    }

    /// Puts the steps of the traced route in `found`.
    #[inline]
    fn pull(&mut self, pace: &Pace, start: Site) {
        self.found.clear();
        self.puller.pull(pace, true, &mut self.found);
        // A way that costs less may hurt more.
        let damage = |steps| Harm::of_route(pace, start, steps, f32::INFINITY).damage;
        if pace.is_careful && damage(&self.found) > pace.bearable {
            self.found.clear();
            self.puller.pull(pace, false, &mut self.found);
        }
    }

    /// Begins the exact search, if that is called for. A short route may be in doubt.
    #[inline]
    fn check(&mut self, pace: &Pace, plan: &mut Plan, is_in_doubt: bool) -> Outcome {
        let (start, goal) = plan.ends();
        let is_walk = |step: &Step| step.traversal == NONE;
        let snags = |pair: &[Step]| pair.iter().all(is_walk) && pace.shuns(pair[0].to);
        let is_plain = matches!(self.found[..], [Step { even: Some(_), .. }] | []);
        let walks =
            self.found.iter().scan(start, |at, step| Some((std::mem::replace(at, step.to), step)));
        let walks = walks.filter(|(_, step)| pace.filter.caution.delays.is_some() && is_walk(step));
        let delay: f32 = walks.map(|(from, step)| pace.delay_along(from, step.to)).sum();
        let share = match () {
            () if pace.is_careful => 0.0,
            () if self.found.windows(2).any(snags) => f32::INFINITY,
            () if pace.filter.exact => 1.0,
            () if delay > 0.0 || is_in_doubt && !is_plain => 1.0 - MARGIN,
            () => 0.0,
        };
        if share == 0.0 {
            return plan.enter(Stage::Unfolding(0));
        }
        let limit =
            share * (cost_of(pace, start, goal, &self.found) + delay).max(f32::MIN_POSITIVE);
        self.any_angle.begin(pace, (start, goal), Estimate::new(pace, goal), limit);
        if share < 1.0 {
            self.any_angle.patience = PATIENCE[usize::from(delay > 0.0)];
        }
        plan.enter(Stage::Checking)
    }

    #[inline]
    fn unfold(&mut self, pace: &Pace, plan: &mut Plan, first: usize) -> Outcome {
        if first == 0 {
            self.unfolded.clear();
        }
        for (index, &step) in self.found.iter().enumerate().skip(first) {
            let press = pace.data.traversals.get(step.traversal as usize);
            if let Some((press, door)) = press.and_then(|it| Some((it, pace.data.opened_by(it)?))) {
                self.unfolded.push(Step::by(step.traversal, press.to));
                let (shut, door) = (pace.with_doors_shut(), Goal::Site(door.from));
                self.search.begin(&shut, press.to, door, f32::INFINITY);
                return plan.enter(Stage::Errand(index));
            }
            self.unfolded.push(step);
        }
        self.judge(pace, plan)
    }

    fn end_errand(&mut self, pace: &Pace, plan: &mut Plan, index: usize) -> Outcome {
        let (press, traversals) = (self.found[index].traversal, &pace.data.traversals);
        let Some(then) = traversals[press as usize].then().filter(|_| self.search.arrives()) else {
            plan.futile.push(press);
            return plan.enter(Stage::Fresh);
        };
        self.search.trace(pace, &mut self.puller.turns);
        self.puller.pull(pace, true, &mut self.unfolded);
        self.unfolded.push(Step::by(then, traversals[then as usize].to));
        plan.enter(Stage::Unfolding(index + 1))
    }

    /// Makes a route of the steps, and readies `plan` for another search if one is called for.
    #[inline]
    fn judge(&mut self, pace: &Pace, plan: &mut Plan) -> Outcome {
        let (start, goal) = plan.ends();
        self.conclude(pace, start, goal);
        self.route.is_partial = plan.aim != Aim::Goal;
        if self.route.damage > pace.filter.bearable().into() {
            let is_last = plan.attempts + 1 == ATTEMPTS;
            return if is_last { self.make_do(pace, plan) } else { plan.try_again(f32::INFINITY) };
        }
        if pace.is_careful || !pace.may_ford() {
            return Some(Ok(()));
        }
        let (cost, estimate) = (cost_of(pace, start, goal, &self.found), Estimate::new(pace, goal));
        let mut fords =
            pace.data.index.fords.iter().filter_map(|ford| Some((ford.ends, ford.dose?)));
        let may_help =
            fords.any(|(ends, dose)| dose * HAZARD_COST + estimate.by_segment(start, ends) < cost);
        if may_help { plan.try_again(cost) } else { Some(Ok(())) }
    }

    /// Goes on from a search that has found nothing.
    fn fail(&mut self, pace: &Pace, plan: &mut Plan) -> Outcome {
        if plan.to_beat.is_finite() {
            return Some(Ok(()));
        }
        if !pace.is_careful
            && plan.aim == Aim::Goal
            && plan.goal.allows_partial(pace.data, pace.filter)
        {
            plan.nearest = Some(self.search.nearest_reached(pace, plan.goal.position(pace.data)));
        }
        if pace.is_careful || !pace.may_ford() {
            return self.make_do(pace, plan);
        }
        self.search.begin(&pace.fording(), plan.start, plan.goal, f32::INFINITY);
        plan.enter(Stage::Fording)
    }

    /// Does what the filter asks where no route leads to the goal.
    fn make_do(&mut self, pace: &Pace, plan: &mut Plan) -> Outcome {
        let (data, (start, goal)) = (pace.data, plan.ends());
        // A swimmer with no node in sight may still sink to the floor.
        let sinks = start.is_afloat() && !pace.is_careful;
        let below = || data.site_below(start.position, pace.filter.too_low());
        if let Some(floor) = sinks.then(below).flatten() {
            *plan = Plan { aim: plan.aim, ..Plan::new(floor, goal) };
            return None;
        }
        let (aim, site) = match (plan.aim, plan.nearest) {
            (Aim::Goal, _) if !goal.allows_partial(data, pace.filter) => {
                return Some(Err(RouteError::Unreachable));
            }
            (Aim::Bearable, _) => return Some(Err(RouteError::Unreachable)),
            (Aim::Goal, Some(nearest)) => (Aim::Nearest, nearest),
            // The way there cannot be borne, and the search has just tried all that can.
            _ => (Aim::Bearable, self.search.nearest_reached(pace, goal.position(data))),
        };
        *plan = Plan { aim, ..Plan::new(start, Goal::Site(site)) };
        None
    }
}

/// Whether it is plain, with no search, that the filter gets no route.
#[inline]
fn is_hopeless(pace: &Pace, start: Site, goal: Goal) -> bool {
    let (data, filter) = (pace.data, pace.filter);
    let is_apart = |site: Site| data.island_of(site) != data.island_of(start);
    let walks_whole = filter.walk_only && !start.is_afloat() && !goal.allows_partial(data, filter);
    match goal {
        Goal::Site(site) => {
            data.area_of(site).contains(Area::FORBIDDEN) || walks_whole && is_apart(site)
        }
        Goal::Place(place) => {
            walks_whole && data.graph.touching(place).all(|(_, node)| is_apart(node.site))
        }
    }
}

pub(super) fn cost_of(pace: &Pace, mut at: Site, goal: Goal, steps: &[Step]) -> f32 {
    let costs = steps.iter().enumerate().map(|(index, step)| {
        let from = std::mem::replace(&mut at, step.to);
        let length = from.position.truncate().distance(step.to.position.truncate());
        if let Some(area) = step.even.filter(|area| !area.contains(Area::HAZARD)) {
            return length * pace.cost(area);
        }
        let Some(orders) = pace.data.traversals.get(step.traversal as usize) else {
            return straight::between(pace, from, step.to)
                .map_or(length * pace.plain, |it| it.cost);
        };
        let touch = goal.touch_by(orders).filter(|_| index + 1 == steps.len());
        pace.toll(step.traversal).unwrap_or(0.0)
            + touch.map_or(orders.seconds, |touch| touch.seconds)
    });
    costs.sum()
}
