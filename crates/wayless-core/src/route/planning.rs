//! The searches that one route takes, in turn. They can be spread over frames.
//!
//! The first pays no heed to harm and keeps out of hazards, so the tables can answer it. A careful
//! one follows only if that route cannot be borne, or if a mild hazard may be a short cut.

use std::task::{Poll, ready};

use super::estimate::Estimate;
use super::pace::{HAZARD_COST, Pace};
use super::{Filter, Goal, Route, RouteError, Router, Target, straight};
use crate::data::{Area, Data, NONE, Site, TraversalId};

/// The most searches for one route.
const ATTEMPTS: u8 = 5;

/// How far the work on one route has got.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    start: Site,
    goal: Goal,
    /// How many searches are over.
    attempts: u8,
    is_searching: bool,
    /// The cost of the route that the query holds, if that is one to fall back on.
    to_beat: f32,
}

impl Plan {
    #[inline]
    pub(super) fn new(start: Site, goal: Goal) -> Self {
        Self { start, goal, attempts: 0, is_searching: false, to_beat: f32::INFINITY }
    }
}

impl Router {
    /// Starts on a route, for [`Router::advance`] to go on with. Nothing else may use it in between.
    pub fn begin(
        &mut self,
        data: &Data,
        [from, to]: [Target; 2],
        filter: &Filter,
    ) -> Result<(), RouteError> {
        self.under_way = Some(Plan::new(data.start_at(from, filter)?, data.goal_at(to, filter)?));
        Ok(())
    }

    /// Goes on for at most `steps` steps. `data` and `filter` must be those that it began with.
    pub fn advance(
        &mut self,
        data: &Data,
        filter: &Filter,
        steps: usize,
    ) -> Poll<Result<&Route, RouteError>> {
        let mut plan = self.under_way.take().ok_or(RouteError::NotBegun)?;
        let outcome = self.pursue(data, &mut plan, filter, steps);
        self.under_way = outcome.is_pending().then_some(plan);
        outcome.map_ok(|()| &self.route)
    }

    /// Takes `plan` to its end.
    #[inline]
    pub(super) fn complete(
        &mut self,
        data: &Data,
        mut plan: Plan,
        filter: &Filter,
    ) -> Result<(), RouteError> {
        loop {
            if let Poll::Ready(outcome) = self.pursue(data, &mut plan, filter, usize::MAX) {
                return outcome;
            }
        }
    }

    #[inline]
    fn pursue(
        &mut self,
        data: &Data,
        plan: &mut Plan,
        filter: &Filter,
        steps: usize,
    ) -> Poll<Result<(), RouteError>> {
        let pace = Pace::between(filter, data, plan.start, plan.goal).after(plan.attempts);
        let arrives = ready!(self.find(plan, &pace, steps));
        self.judge(plan, &pace, arrives)
    }

    /// Whether there is a route. Its steps are then in `found`.
    #[inline]
    fn find(&mut self, plan: &mut Plan, pace: &Pace, mut steps: usize) -> Poll<bool> {
        let data = pace.data;
        let Plan { start, goal, .. } = *plan;
        let is_fresh = !std::mem::replace(&mut plan.is_searching, true);
        if is_fresh && let Some(arrives) = self.look_up(pace, start, goal) {
            return Poll::Ready(arrives);
        }
        let Self { search, range, found, .. } = self;
        if is_fresh {
            search.begin(pace, start, goal, plan.to_beat);
            // Where no table tells that the goal is cut off, a flood does so sooner than beams.
            let patience = data.floor.sectors.len() / 4 + 256;
            if data.tables.reach.is_empty() && steps > patience {
                if !search.advance(pace, patience) && !range.reaches(pace, start, goal) {
                    return Poll::Ready(false);
                }
                steps -= patience;
            }
        }
        if !search.advance(pace, steps) {
            return Poll::Pending;
        }
        found.clear();
        Poll::Ready(search.trace_back(data, found))
    }

    /// Makes the route of a search that is over, or else readies `plan` for the next.
    #[inline]
    pub(super) fn judge(
        &mut self,
        plan: &mut Plan,
        pace: &Pace,
        arrives: bool,
    ) -> Poll<Result<(), RouteError>> {
        let (filter, Plan { start, goal, to_beat, .. }) = (pace.filter, *plan);
        let may_ford = !pace.is_careful && pace.may_ford();
        *plan = Plan { attempts: plan.attempts + 1, ..Plan::new(start, goal) };
        if !arrives {
            return match () {
                () if to_beat.is_finite() => Poll::Ready(Ok(())),
                () if may_ford && self.range.reaches(&pace.after(1), start, goal) => Poll::Pending,
                () => Poll::Ready(self.make_do(pace, start, goal)),
            };
        }
        let cost = may_ford.then(|| self.cost_of_found(pace, start, goal));
        if let Err(press) = self.conclude(pace, start, goal) {
            let mut filter = filter.clone();
            filter.forbidden.push(TraversalId(press));
            return Poll::Ready(self.complete(pace.data, Plan::new(start, goal), &filter));
        }
        if self.route.damage > filter.bearable().into() {
            let is_last = plan.attempts == ATTEMPTS;
            return if is_last {
                Poll::Ready(self.make_do(pace, start, goal))
            } else {
                Poll::Pending
            };
        }
        let Some(cost) = cost else { return Poll::Ready(Ok(())) };
        let estimate = Estimate::straight(pace, goal).with_shortcuts(pace, goal);
        let mut fords =
            pace.data.index.fords.iter().filter_map(|ford| Some((ford.ends, ford.dose?)));
        plan.to_beat = cost;
        let may_help =
            fords.any(|(ends, dose)| dose * HAZARD_COST + estimate.by_segment(start, ends) < cost);
        if may_help { Poll::Pending } else { Poll::Ready(Ok(())) }
    }

    fn cost_of_found(&self, pace: &Pace, mut at: Site, goal: Goal) -> f32 {
        let steps = &self.found;
        let costs = steps.iter().enumerate().map(|(index, step)| {
            let from = std::mem::replace(&mut at, step.to);
            if step.traversal == NONE {
                let run = || from.position.distance(step.to.position) * pace.plain;
                return straight::between(pace, from, step.to).map_or_else(run, |it| it.cost);
            }
            let orders = &pace.data.traversals[step.traversal as usize];
            let touch = goal.touch_by(orders).filter(|_| index + 1 == steps.len());
            pace.toll(step.traversal).unwrap_or(0.0)
                + touch.map_or(orders.seconds, |touch| touch.seconds)
        });
        costs.sum()
    }

    /// Does what the filter asks where no route leads to the goal.
    fn make_do(&mut self, pace: &Pace, start: Site, goal: Goal) -> Result<(), RouteError> {
        let data = pace.data;
        let filter = pace.filter;
        // A swimmer with no node in sight may still sink to the floor.
        let sinks = start.is_afloat() && !pace.is_careful;
        if let Some(floor) =
            sinks.then(|| data.footing_below(start.position, filter.too_low())).flatten()
        {
            return self.complete(data, Plan::new(floor.site(), goal), filter);
        }
        if !filter.partial || goal.area(data).contains(Area::FORBIDDEN) {
            return Err(RouteError::Unreachable);
        }
        let (point, whole) = (goal.position(data), Filter { partial: false, ..filter.clone() });
        let careless = Pace::between(filter, data, start, goal);
        let nearest = self.range.nearest_to(&careless, start, point);
        if self.complete(data, Plan::new(start, Goal::Site(nearest)), &whole).is_err() {
            // The way there cannot be borne, and the search has just tried all that can.
            let nearest = self.search.nearest_reached(data, point);
            self.complete(data, Plan::new(start, Goal::Site(nearest)), &whole)?;
        }
        self.route.is_partial = true;
        Ok(())
    }
}
