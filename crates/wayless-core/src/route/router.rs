//! From two ends to a route.

use super::corridor::Corridor;
use super::lookup::Lookup;
use super::margin::Margin;
use super::pace::Pace;
use super::partial::Range;
use super::planning::Plan;
use super::search::Search;
use super::{Filter, Goal, Route, RouteError, Step, Target, legs, straight};
use crate::data::{Data, NONE, Site};
use crate::floor::Spot;

/// Finds routes in any level. Once warm, it allocates nothing.
#[derive(Default)]
pub struct Router {
    pub(super) spots: Vec<Spot>,
    pub(super) search: Search,
    /// For the way from a button to its door, which must not disturb the search.
    errand: Search,
    pub(super) lookup: Lookup,
    pub(super) corridor: Corridor,
    margin: Margin,
    pub(super) range: Range,
    pub(super) under_way: Option<Plan>,
    pub(super) times: Vec<Option<f64>>,
    /// The steps of the route, before they are made fit to follow.
    pub(super) found: Vec<Step>,
    pub(super) spare: Vec<Step>,
    pub(super) route: Route,
}

impl Router {
    /// The quickest route between two ends in the map's coordinates.
    #[inline]
    pub fn route(
        &mut self,
        data: &Data,
        [from, to]: [Target; 2],
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        self.between(data, data.start_at(from, filter)?, data.goal_at(to, filter)?, filter)
    }

    /// The quickest route from a site.
    pub fn between(
        &mut self,
        data: &Data,
        start: Site,
        goal: Goal,
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        self.complete(data, Plan::new(start, goal), filter)?;
        Ok(&self.route)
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

    /// Whether some route between two sites costs no more than `limit`.
    pub fn joins_within(
        &mut self,
        data: &Data,
        [start, goal]: [Site; 2],
        filter: &Filter,
        limit: f32,
    ) -> bool {
        let pace = Pace::between(filter, data, start, Goal::Site(goal));
        self.search.arrives_within(&pace, start, Goal::Site(goal), limit)
    }

    /// Makes a route of the steps in `found`, or gives a press from which its door is out of reach.
    #[inline]
    pub(super) fn conclude(&mut self, pace: &Pace, start: Site, goal: Goal) -> Result<(), u32> {
        self.unfold(pace)?;
        self.route.is_partial = false;
        let plan = &mut self.route.itinerary;
        (plan.start, plan.revision, plan.drift) = (start, pace.data.revision(), 0.0);
        plan.place = if let Goal::Place(place) = goal { place } else { NONE };
        straight::keep_clear(pace.data, pace.barred, start, &mut plan.steps);
        if pace.filter.margin > 0.0 && pace.filter.margin.is_finite() {
            self.margin.keep(pace, start, &mut plan.steps);
        }
        legs::write(pace, &mut self.route);
        Ok(())
    }

    /// Puts in the way from each button to the door that it opens, or gives a press that has none.
    #[inline]
    fn unfold(&mut self, pace: &Pace) -> Result<(), u32> {
        let steps = &mut self.route.itinerary.steps;
        if pace.filter.walk_only {
            std::mem::swap(steps, &mut self.found);
            return Ok(());
        }
        steps.clear();
        for &step in &self.found {
            let press = pace.data.traversals.get(step.traversal as usize);
            let Some((press, then)) = press.and_then(|press| Some((press, press.then()?))) else {
                steps.push(step);
                continue;
            };
            let door = &pace.data.traversals[then as usize];
            steps.push(Step::by(step.traversal, press.to));
            let found =
                self.errand.run(&pace.with_doors_shut(), press.to, Goal::Site(door.from), steps);
            found.then_some(()).ok_or(step.traversal)?;
            steps.push(Step::by(then, door.to));
        }
        Ok(())
    }
}
