//! From two ends to a route, by the quickest means that the filter allows.

use super::corridor::Corridor;
use super::harm::Harm;
use super::lookup::Lookup;
use super::margin::Margin;
use super::pace::Pace;
use super::planning::{Plan, Planning};
use super::search::Search;
use super::{Filter, Goal, Route, RouteError, Step, Target, hierarchy, legs, partial, straight};
use crate::data::{Data, NONE, Site};
use crate::floor::Spot;
use crate::{Area, Nav};

/// The memory that routing needs. Keep one for each thread: once warm, it allocates nothing.
pub struct Query<'a> {
    pub(crate) nav: &'a Nav,
    pub(crate) memory: QueryMemory,
}

/// A [`Query`] without its [`Nav`], for what outlives a change of the world.
#[derive(Default)]
pub struct QueryMemory {
    pub(crate) spots: Vec<Spot>,
    pub(super) search: Search,
    /// For the way from a button to its door, which must not disturb the search.
    errand: Search,
    lookup: Lookup,
    corridor: Corridor,
    margin: Margin,
    pub(super) flood: partial::Flood,
    pub(super) planning: Planning,
    pub(super) times: Vec<Option<f64>>,
    /// The steps of the route, before they are made fit to follow.
    pub(super) found: Vec<Step>,
    pub(super) spare: Vec<Step>,
    pub(crate) route: Route,
}

impl Nav {
    /// The quickest way from one position or place to another, under the default [`Filter`].
    ///
    /// A position drops to the floor under it, unless it is in water. One that is too near a wall
    /// for the hull moves to the nearest from which the hull touches it. A route to a place ends
    /// where the agent touches that, which may be in mid-air.
    pub fn route(
        &self,
        from: impl Into<Target>,
        to: impl Into<Target>,
    ) -> Result<Route, RouteError> {
        self.query().route(from, to, &Filter::default()).cloned()
    }

    /// A [`Query`], for many routes or for a [`Filter`].
    pub fn query(&self) -> Query<'_> {
        self.query_with(QueryMemory::default())
    }

    #[doc(hidden)]
    pub fn query_with(&self, mut memory: QueryMemory) -> Query<'_> {
        memory.planning.abandon();
        Query { nav: self, memory }
    }
}

impl Query<'_> {
    /// Like [`Nav::route`], under `filter`.
    #[inline]
    pub fn route(
        &mut self,
        from: impl Into<Target>,
        to: impl Into<Target>,
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        let (start, goal) = (self.start(from.into(), filter)?, self.goal(to.into(), filter)?);
        self.between(start, goal, filter)
    }

    #[doc(hidden)]
    pub fn into_memory(self) -> QueryMemory {
        self.memory
    }

    pub(crate) fn last_route(&self) -> &Route {
        &self.memory.route
    }

    /// The time of the quickest route between two sites.
    #[doc(hidden)]
    pub fn seconds_between(&mut self, start: Site, goal: Site, filter: &Filter) -> Option<f32> {
        self.between(start, Goal::Site(goal), filter).ok().map(|route| route.seconds as f32)
    }

    /// Whether some route between two sites costs no more than `limit`.
    #[doc(hidden)]
    pub fn joins_within(&mut self, start: Site, goal: Site, filter: &Filter, limit: f32) -> bool {
        let (data, goal) = (&self.nav.data, Goal::Site(goal));
        let pace = Pace::between(filter, data, start, goal);
        self.memory.search.arrives_within(data, &pace, start, goal, limit)
    }

    pub(crate) fn between(
        &mut self,
        start: Site,
        goal: Goal,
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        self.memory.planning.abandon();
        self.complete(Plan::new(start, goal), filter)?;
        Ok(&self.memory.route)
    }

    /// The harm that is still to come on `steps`, for an agent at `start`.
    pub(crate) fn harm_of(&self, start: Site, steps: &[Step], filter: &Filter) -> Harm {
        let (data, goal) = (&self.nav.data, Goal::Site(steps.last().map_or(start, |step| step.to)));
        Harm::of_route(data, &Pace::between(filter, data, start, goal), start, steps, f32::INFINITY)
    }

    /// Whether there is a route, if the tables can tell. Its steps are then in `found`.
    #[inline]
    pub(super) fn look_up(&mut self, pace: &Pace, start: Site, goal: Goal) -> Option<bool> {
        let data = &self.nav.data;
        match &data.overlay {
            None => self.look_up_in(data, pace, start, goal),
            Some(overlay) => {
                self.memory.found.clear();
                if is_hopeless(data, pace, start, goal) {
                    return Some(false);
                }
                self.look_up_as_built(overlay, pace, (start, goal))
            }
        }
    }

    #[inline]
    pub(super) fn look_up_in(
        &mut self,
        data: &Data,
        pace: &Pace,
        start: Site,
        goal: Goal,
    ) -> Option<bool> {
        self.memory.found.clear();
        if is_hopeless(data, pace, start, goal) {
            return Some(false);
        }
        if pace.filter.exact {
            return None;
        }
        let steps = &mut self.memory.found;
        let found = if data.graph.has_sightlines() {
            self.memory.lookup.run(data, pace, start, goal, steps)
        } else {
            hierarchy::follow(
                data,
                pace,
                (start, goal),
                &mut self.memory.corridor,
                &mut self.memory.search,
                steps,
            )
            .map(|()| true)
        };
        if found != Some(true) {
            steps.clear();
        }
        found
    }

    /// Makes a route of the steps in `found`, or gives a press from which its door is out of reach.
    #[inline]
    pub(super) fn conclude(&mut self, pace: &Pace, start: Site, goal: Goal) -> Result<(), u32> {
        self.memory.route.is_partial = false;
        (self.memory.route.start, self.memory.route.revision) = (start, self.nav.data.revision());
        self.memory.route.place = if let Goal::Place(place) = goal { place } else { NONE };
        self.unfold(pace)?;
        straight::keep_clear(&self.nav.data, pace.barred, start, &mut self.memory.route.steps);
        if pace.filter.margin > 0.0 && pace.filter.margin.is_finite() {
            self.memory.margin.keep(&self.nav.data, pace, start, &mut self.memory.route.steps);
        }
        legs::write(self.nav, pace, &mut self.memory.route);
        Ok(())
    }

    /// Puts in the way from each button to the door that it opens, or gives a press that has none.
    #[inline]
    fn unfold(&mut self, pace: &Pace) -> Result<(), u32> {
        let (data, steps) = (&self.nav.data, &mut self.memory.route.steps);
        if pace.filter.walk_only {
            std::mem::swap(steps, &mut self.memory.found);
            return Ok(());
        }
        steps.clear();
        for &step in &self.memory.found {
            let press =
                data.traversals.get(step.traversal as usize).filter(|orders| orders.then != NONE);
            let Some(press) = press else {
                steps.push(step);
                continue;
            };
            let door = &data.traversals[press.then as usize];
            steps.push(Step::by(step.traversal, press.to));
            let found = self.memory.errand.run(
                data,
                &pace.with_doors_shut(),
                press.to,
                Goal::Site(door.from),
                steps,
            );
            found.then_some(()).ok_or(step.traversal)?;
            steps.push(Step::by(press.then, door.to));
        }
        Ok(())
    }
}

/// Whether it is plain, with no search, that no route joins two ends.
#[inline]
pub(super) fn is_hopeless(data: &Data, pace: &Pace, start: Site, goal: Goal) -> bool {
    let (walk_only, reach) = (pace.filter.walk_only, &data.tables.reach);
    let from = reach.get(start.sector as usize).filter(|_| pace.is_within_default(data));
    let is_cut_off = |site: Site| match from.zip(reach.get(site.sector as usize)) {
        // One who starts in a forbidden area may leave it for any zone.
        Some((from, _)) if from.zone == NONE => false,
        Some((from, to)) if walk_only => from.zone != to.zone,
        Some((from, &to)) => from.is_cut_off_from(to),
        None => walk_only && data.island_of(site) != data.island_of(start),
    };
    match goal {
        Goal::Site(site) => data.area_of(site).contains(Area::FORBIDDEN) || is_cut_off(site),
        Goal::Place(place) => data.graph.touching(place).all(|(_, node)| is_cut_off(node.site)),
    }
}
