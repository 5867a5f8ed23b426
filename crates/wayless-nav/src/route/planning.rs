//! The searches that one route takes, in turn. They can be spread over frames.
//!
//! The first pays no heed to harm and keeps out of hazards, so the tables can answer it. A careful
//! one follows only if that route cannot be borne, or if a mild hazard may be a short cut.

use std::task::{Poll, ready};

use super::estimate::Estimate;
use super::pace::{HAZARD_COST, Pace};
use super::{Filter, Goal, Query, QueryMemory, Route, RouteError, Target, straight};
use crate::data::{NONE, Site};
use crate::{Area, TraversalId};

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

#[derive(Default)]
pub(super) struct Planning {
    filter: Filter,
    under_way: Option<Plan>,
}

impl Planning {
    #[inline]
    pub(super) fn abandon(&mut self) {
        self.under_way = None;
    }
}

impl Query<'_> {
    /// Starts on the route that [`Query::route`] would give, for [`Query::advance`] to go on with.
    ///
    /// Any other use of this `Query` abandons it.
    ///
    /// ```no_run
    /// # use std::task::Poll;
    /// # let nav = wayless_nav::Nav::load("arena.wnav")?;
    /// let mut query = nav.query();
    /// query.begin([0.0, 0.0, 24.0], [512.0, 256.0, 24.0], &Default::default())?;
    /// // Once a frame:
    /// if let Poll::Ready(route) = query.advance(100) {
    ///     println!("{:.1} s", route?.seconds);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn begin(
        &mut self,
        from: impl Into<Target>,
        to: impl Into<Target>,
        filter: &Filter,
    ) -> Result<(), RouteError> {
        self.memory.planning.abandon();
        let (start, goal) = (self.start(from.into(), filter)?, self.goal(to.into(), filter)?);
        self.memory.planning.filter.clone_from(filter);
        self.memory.planning.under_way = Some(Plan::new(start, goal));
        Ok(())
    }

    /// Goes on with the search for at most `steps` steps, of a fraction of a microsecond each.
    ///
    /// A route that the tables hold is ready at the first call.
    pub fn advance(&mut self, steps: usize) -> Poll<Result<&Route, RouteError>> {
        let Some(mut plan) = self.memory.planning.under_way.take() else {
            return Poll::Ready(Err(RouteError::NotBegun));
        };
        let filter = std::mem::take(&mut self.memory.planning.filter);
        let outcome = self.pursue(&mut plan, &filter, steps);
        self.memory.planning = Planning { filter, under_way: outcome.is_pending().then_some(plan) };
        outcome.map_ok(|()| &self.memory.route)
    }

    /// Takes `plan` to its end.
    #[inline]
    pub(super) fn complete(&mut self, mut plan: Plan, filter: &Filter) -> Result<(), RouteError> {
        loop {
            if let Poll::Ready(outcome) = self.pursue(&mut plan, filter, usize::MAX) {
                return outcome;
            }
        }
    }

    #[inline]
    fn pursue(
        &mut self,
        plan: &mut Plan,
        filter: &Filter,
        steps: usize,
    ) -> Poll<Result<(), RouteError>> {
        let data = &self.nav.data;
        let pace = Pace::between(filter, data, plan.start, plan.goal).after(plan.attempts, data);
        let arrives = ready!(self.find(plan, &pace, steps));
        self.judge(plan, &pace, arrives)
    }

    /// Whether there is a route. Its steps are then in `found`.
    #[inline]
    fn find(&mut self, plan: &mut Plan, pace: &Pace, mut steps: usize) -> Poll<bool> {
        let (data, Plan { start, goal, .. }) = (&self.nav.data, *plan);
        let is_fresh = !std::mem::replace(&mut plan.is_searching, true);
        if is_fresh
            && !pace.is_careful
            && let Some(arrives) = self.look_up(pace, start, goal)
        {
            return Poll::Ready(arrives);
        }
        let QueryMemory { search, flood, found, .. } = &mut self.memory;
        if is_fresh {
            search.begin(data, pace, start, goal, plan.to_beat);
            // Where no table tells that the goal is cut off, a flood does so sooner than beams.
            let patience = data.floor.sectors.len() / 4 + 256;
            if data.tables.reach.is_empty() && steps > patience {
                if !search.advance(data, pace, patience) && !flood.reaches(data, pace, start, goal)
                {
                    return Poll::Ready(false);
                }
                steps -= patience;
            }
        }
        if !search.advance(data, pace, steps) {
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
        let (data, filter, Plan { start, goal, to_beat, .. }) =
            (&self.nav.data, pace.filter, *plan);
        let may_ford = !pace.is_careful && pace.may_ford(data);
        *plan = Plan { attempts: plan.attempts + 1, ..Plan::new(start, goal) };
        if !arrives {
            return match () {
                () if to_beat.is_finite() => Poll::Ready(Ok(())),
                () if may_ford
                    && self.memory.flood.reaches(data, &pace.after(1, data), start, goal) =>
                {
                    Poll::Pending
                }
                () => Poll::Ready(self.make_do(pace, start, goal)),
            };
        }
        let cost = may_ford.then(|| self.cost_of_found(pace, start, goal));
        if let Err(press) = self.conclude(pace, start, goal) {
            let mut filter = filter.clone();
            filter.forbidden.push(TraversalId(press));
            return Poll::Ready(self.complete(Plan::new(start, goal), &filter));
        }
        if self.memory.route.damage > filter.bearable().into() {
            let is_last = plan.attempts == ATTEMPTS;
            return if is_last {
                Poll::Ready(self.make_do(pace, start, goal))
            } else {
                Poll::Pending
            };
        }
        let Some(cost) = cost else { return Poll::Ready(Ok(())) };
        let estimate = Estimate::straight(data, pace, goal).with_shortcuts(data, pace, goal);
        let mut fords = data.index.fords.iter().filter_map(|ford| Some((ford.ends, ford.dose?)));
        plan.to_beat = cost;
        let may_help =
            fords.any(|(ends, dose)| dose * HAZARD_COST + estimate.by_segment(start, ends) < cost);
        if may_help { Poll::Pending } else { Poll::Ready(Ok(())) }
    }

    fn cost_of_found(&self, pace: &Pace, mut at: Site, goal: Goal) -> f32 {
        let (data, steps) = (&self.nav.data, &self.memory.found);
        let costs = steps.iter().enumerate().map(|(index, step)| {
            let from = std::mem::replace(&mut at, step.to);
            if step.traversal == NONE {
                let run = || from.position.distance(step.to.position) * pace.plain;
                return straight::between(data, pace, from, step.to).map_or_else(run, |it| it.cost);
            }
            let orders = &data.traversals[step.traversal as usize];
            let touches =
                index + 1 == steps.len() && matches!(goal, Goal::Place(it) if it == orders.place);
            pace.toll(data, step.traversal).unwrap_or(0.0)
                + if touches { orders.touch_seconds } else { orders.seconds }
        });
        costs.sum()
    }

    /// Does what the filter asks where no route leads to the goal.
    fn make_do(&mut self, pace: &Pace, start: Site, goal: Goal) -> Result<(), RouteError> {
        let (data, filter) = (&self.nav.data, pace.filter);
        // A swimmer with no node in sight may still sink to the floor.
        let sinks = start.is_afloat() && !pace.is_careful;
        if let Some(floor) =
            sinks.then(|| data.footing_below(start.position, filter.too_low())).flatten()
        {
            return self.complete(Plan::new(floor.site(), goal), filter);
        }
        if !filter.partial || goal.area(data).contains(Area::FORBIDDEN) {
            return Err(RouteError::Unreachable);
        }
        let (point, whole) = (goal.position(data), Filter { partial: false, ..filter.clone() });
        let careless = Pace::between(filter, data, start, goal);
        let nearest = self.memory.flood.nearest_to(data, &careless, start, point);
        if self.complete(Plan::new(start, Goal::Site(nearest)), &whole).is_err() {
            // The way there cannot be borne, and the search has just tried all that can.
            let nearest = self.memory.search.nearest_reached(data, point);
            self.complete(Plan::new(start, Goal::Site(nearest)), &whole)?;
        }
        self.memory.route.is_partial = true;
        Ok(())
    }
}
