//! From two ends to a route.

use std::task::Poll;

use super::any_angle::AnyAngle;
use super::escape::Escape;
use super::estimate::Estimate;
use super::journey::Journey;
use super::margin::Margin;
use super::pace::Pace;
use super::planning::Plan;
use super::pull::Puller;
use super::search::Search;
use super::times::Times;
use super::variety::Variety;
use super::{Filter, Goal, Route, RouteError, Step, Target, legs, straight};
use crate::data::{Data, NONE, Site};

/// Finds routes in any level. Once warm, it allocates nothing.
///
/// It does one job at a time. A job is begun, and then [advanced](Router::advance) until it is over.
#[derive(Default)]
pub struct Router {
    pub(super) search: Search,
    /// From one start to everywhere, which the searches for single goals must not disturb.
    pub(super) flood: Search,
    pub(super) any_angle: AnyAngle,
    pub(super) puller: Puller,
    margin: Margin,
    pub(super) variety: Variety,
    pub(super) job: Job,
    /// The route of the job that is being worked on.
    pub(super) plan: Option<Plan>,
    pub(super) journey: Journey,
    pub(super) times: Times,
    pub(super) escape: Escape,
    /// The steps of the route, as a search gives them.
    pub(super) found: Vec<Step>,
    /// And with the ways from buttons to their doors.
    pub(super) unfolded: Vec<Step>,
    pub(super) route: Route,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Job {
    #[default]
    None,
    Route,
    Times,
    Escape,
}

impl Router {
    /// Starts on the quickest route between two ends in the map's coordinates.
    #[inline]
    pub fn begin(
        &mut self,
        data: &Data,
        [from, to]: [Target; 2],
        filter: &Filter,
    ) -> Result<(), RouteError> {
        self.job = Job::None;
        self.begin_between(data.start_at(from, filter)?, data.goal_at(to, filter)?);
        Ok(())
    }

    /// Starts on the quickest route from a site.
    #[inline]
    pub fn begin_between(&mut self, start: Site, goal: Goal) {
        (self.job, self.plan) = (Job::Route, Some(Plan::new(start, goal)));
        self.journey.abandon();
    }

    /// Goes on with its job while `steps` are left. `data` and `filter` must be those that it began with.
    #[inline]
    pub fn advance(
        &mut self,
        data: &Data,
        filter: &Filter,
        steps: &mut usize,
    ) -> Poll<Result<(), RouteError>> {
        let outcome = match self.job {
            Job::None => Poll::Ready(Err(RouteError::NotBegun)),
            Job::Route => self.pursue(data, filter, steps).map_ok(|()| self.vary(data, filter)),
            Job::Times => self.advance_times(data, filter, steps).map(Ok),
            Job::Escape => self.advance_escape(data, &filter.on_foot(), steps),
        };
        if outcome.is_ready() {
            self.job = Job::None;
        }
        outcome
    }

    /// Goes on with its job for as many steps as the filter allows.
    #[inline]
    pub fn spend_budget(&mut self, data: &Data, filter: &Filter) -> Result<(), RouteError> {
        match self.advance(data, filter, &mut { filter.budget }) {
            Poll::Ready(outcome) => outcome,
            Poll::Pending => Err(RouteError::OutOfBudget),
        }
    }

    /// The quickest route between two ends in the map's coordinates, whatever the filter's budget.
    pub fn route(
        &mut self,
        data: &Data,
        [from, to]: [Target; 2],
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        self.between(data, data.start_at(from, filter)?, data.goal_at(to, filter)?, filter)
    }

    /// Like [`Router::route`], from a site.
    pub fn between(
        &mut self,
        data: &Data,
        start: Site,
        goal: Goal,
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        self.begin_between(start, goal);
        loop {
            if let Poll::Ready(outcome) = self.advance(data, filter, &mut { usize::MAX }) {
                return outcome.map(|()| &self.route);
            }
        }
    }

    /// The route that it last found.
    pub fn last(&self) -> &Route {
        &self.route
    }

    /// The time of the quickest route between two sites.
    pub fn seconds_between(
        &mut self,
        data: &Data,
        [start, goal]: [Site; 2],
        filter: &Filter,
    ) -> Option<f32> {
        self.between(data, start, Goal::Site(goal), filter).ok().map(|route| route.seconds as f32)
    }

    /// Whether some route between two sites costs no more than `limit`. It makes no network.
    pub fn joins_within(
        &mut self,
        data: &Data,
        [start, goal]: [Site; 2],
        filter: &Filter,
        limit: f32,
    ) -> bool {
        let (goal, search) = (Goal::Site(goal), &mut self.any_angle);
        let pace = Pace::between(filter, data, start, goal);
        search.begin(&pace, (start, goal), Estimate::new(&pace, goal), limit);
        while !search.arrives() && !search.advance(&pace, &mut 8) {}
        search.arrives()
    }

    /// Makes a route of the steps in `unfolded`.
    #[inline]
    pub(super) fn conclude(&mut self, pace: &Pace, start: Site, goal: Goal) {
        let plan = &mut self.route.itinerary;
        std::mem::swap(&mut plan.steps, &mut self.unfolded);
        (plan.start, plan.drift) = (start, 0.0);
        plan.place = if let Goal::Place(place) = goal { place } else { NONE };
        straight::keep_clear(pace.data, pace.barred, start, &mut plan.steps);
        super::swims::pull_taut(pace, start, &mut plan.steps);
        if pace.filter.margin > 0.0 && pace.filter.margin.is_finite() {
            self.margin.keep(pace, start, &mut plan.steps);
        }
        legs::write(pace, &mut self.route);
    }
}

impl Data {
    /// What a route between two ends is found in. For a world that is as it was built, that is its level.
    #[inline]
    pub(super) fn for_route(&self, start: Site, goal: Goal) -> &Self {
        let Some(overlay) = self.overlay.as_deref().filter(|it| it.is_as_built) else {
            return self;
        };
        let is_on_top = |site: Site| !site.is_afloat() && overlay.is_on_top(site.sector);
        if is_on_top(start) || matches!(goal, Goal::Site(site) if is_on_top(site)) {
            self
        } else {
            &overlay.base
        }
    }
}
