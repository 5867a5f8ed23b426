//! Routes, in the map's coordinates.

mod flight;

use std::task::Poll;

use wayless_core::data::Data;
use wayless_core::route::{Itinerary, Router};

use crate::nav::Source;
use crate::{Filter, IntoTarget, Nav, Route, RouteError, Target, Vector};

/// With no limit, a search for a goal that is cut off would never end in a world that keeps changing.
const CHANCES: u8 = 2;

/// Finds routes. Keep one for each thread: once warm, it allocates nothing.
///
/// One that is made from a [`World`](crate::World) always answers for that world as it is now.
pub struct Query {
    source: Source,
    router: Router,
    under_way: Option<Sliced>,
    goals: Vec<Target>,
}

/// A search that is spread over frames.
struct Sliced {
    /// The level as it was when the search began, or a world that keeps changing would never let it end.
    nav: Nav,
    /// Those of a route, for which it can begin again.
    ends: Option<[Target; 2]>,
    filter: Filter,
    /// How many more times it begins again for having failed in a world that has since changed.
    chances: u8,
}

impl Nav {
    /// The quickest way from one position or place to another, under the default [`Filter`].
    ///
    /// A position drops to the floor under it, unless it is in water. One that is too near a wall
    /// for the hull moves to the nearest from which the hull touches it. A route to a place ends
    /// where the agent touches that, which may be in mid-air.
    pub fn route<A, B>(
        &self,
        from: impl IntoTarget<A>,
        to: impl IntoTarget<B>,
    ) -> Result<Route, RouteError> {
        Router::default()
            .route(&self.data, [from.into_target(), to.into_target()], &Filter::default())
            .cloned()
    }

    /// A [`Query`], for many routes or for a [`Filter`].
    pub fn query(&self) -> Query {
        Query::of(self.source())
    }
}

impl Query {
    pub(crate) fn of(source: Source) -> Self {
        Self { source, router: Router::default(), under_way: None, goals: Vec::new() }
    }

    /// Like [`Nav::route`], under `filter`.
    ///
    /// If [`Filter::budget`] runs out, [`Query::advance`] goes on with the search.
    #[inline]
    pub fn route<A, B>(
        &mut self,
        from: impl IntoTarget<A>,
        to: impl IntoTarget<B>,
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        let ends = [from.into_target(), to.into_target()];
        self.run(filter, Some(ends), |router, data| router.begin(data, ends, filter))?;
        Ok(self.router.last())
    }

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
    pub fn begin<A, B>(
        &mut self,
        from: impl IntoTarget<A>,
        to: impl IntoTarget<B>,
        filter: &Filter,
    ) -> Result<(), RouteError> {
        let (ends, (nav, router)) = ([from.into_target(), to.into_target()], self.afresh());
        router.begin(&nav.data, ends, filter)?;
        let (nav, filter) = (nav.into_owned(), filter.clone());
        self.under_way = Some(Sliced { nav, ends: Some(ends), filter, chances: CHANCES });
        Ok(())
    }

    /// Goes on with the search for at most `steps` steps, of a fraction of a microsecond each.
    ///
    /// A world may change between two calls. The search goes on in the world as it was, and begins
    /// again if a change has [touched](Nav::spoiler_of) the route that it finds. It also begins again,
    /// at most twice, if it does not reach the goal and the world has changed meanwhile.
    pub fn advance(&mut self, steps: usize) -> Poll<Result<&Route, RouteError>> {
        self.go_on(steps).map_ok(|()| self.router.last())
    }

    /// Like [`Query::advance`], for [`Query::travel_times`] once that has run out of its budget.
    ///
    /// The times are those of the world as it was when they were asked for.
    pub fn advance_times(&mut self, steps: usize) -> Poll<Result<&[Option<f64>], RouteError>> {
        self.go_on(steps).map_ok(|()| self.router.times())
    }

    fn go_on(&mut self, mut steps: usize) -> Poll<Result<(), RouteError>> {
        let mut sliced = self.under_way.take().ok_or(RouteError::NotBegun)?;
        let outcome = self.router.advance(&sliced.nav.data, &sliced.filter, &mut steps);
        if let Poll::Ready(outcome) = outcome {
            let (now, route) = (self.source.now(), self.router.last());
            let has_changed = now.data.revision() != sliced.nav.data.revision();
            let Some(ends) = sliced.ends.filter(|_| has_changed) else {
                return Poll::Ready(outcome);
            };
            if sliced.chances > 0 && (outcome.is_err() || route.is_partial) {
                sliced.chances -= 1;
            } else if outcome.is_err() || now.keeps(route) {
                return Poll::Ready(outcome);
            }
            sliced.nav = now.into_owned();
            self.router.begin(&sliced.nav.data, ends, &sliced.filter)?;
        }
        self.under_way = Some(sliced);
        Poll::Pending
    }

    /// Does the job that `begin` starts, and keeps it if the filter's budget runs out.
    #[inline]
    fn run(
        &mut self,
        filter: &Filter,
        ends: Option<[Target; 2]>,
        begin: impl FnOnce(&mut Router, &Data) -> Result<(), RouteError>,
    ) -> Result<(), RouteError> {
        let Self { source, router, under_way, .. } = self;
        *under_way = None;
        source.with(|nav| {
            let outcome =
                begin(router, &nav.data).and_then(|()| router.spend_budget(&nav.data, filter));
            if outcome == Err(RouteError::OutOfBudget) {
                let (nav, filter) = (nav.clone(), filter.clone());
                *under_way = Some(Sliced { nav, ends, filter, chances: CHANCES });
            }
            outcome
        })
    }

    /// For each goal, the [`Route::seconds`](crate::Route::seconds) of the way to it, if there is one.
    ///
    /// ```no_run
    /// # let nav = wayless_nav::Nav::load("arena.wnav")?;
    /// let mut query = nav.query();
    /// let times = query.travel_times([0.0, 0.0, 24.0], nav.places(), &Default::default())?;
    /// for (place, seconds) in nav.places().iter().zip(times) {
    ///     println!("{}: {seconds:?}", place.class);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn travel_times<A, B>(
        &mut self,
        from: impl IntoTarget<A>,
        goals: impl IntoIterator<Item: IntoTarget<B>>,
        filter: &Filter,
    ) -> Result<&[Option<f64>], RouteError> {
        // The caller's iterator may do anything, so it is read before the world is locked.
        let (from, mut targets) = (from.into_target(), std::mem::take(&mut self.goals));
        targets.clear();
        targets.extend(goals.into_iter().map(IntoTarget::into_target));
        let outcome =
            self.run(filter, None, |router, data| router.begin_times(data, from, &targets, filter));
        self.goals = targets;
        outcome?;
        Ok(self.router.times())
    }

    /// Makes `route` lead to where its goal is now, and says whether a repair was enough.
    ///
    /// A repair searches only from the last turn. Once the goal has moved by about a quarter of the
    /// route's length, or out of easy reach, the route is planned afresh. In a
    /// [`World`](crate::World), so is one from an earlier revision or another level.
    pub fn repair<A>(
        &mut self,
        route: &mut Route,
        to: impl IntoTarget<A>,
        filter: &Filter,
    ) -> Result<bool, RouteError> {
        let (nav, router) = self.afresh();
        let to = to.into_target();
        if router.repair(&nav.data, route, to, filter)? {
            return Ok(true);
        }
        let from =
            nav.to_map(Itinerary::of(route).start.position, filter.stance.unwrap_or_default());
        // The router has begun on the new route.
        self.run(filter, Some([from.into(), to]), |_, _| Ok(()))?;
        route.clone_from(self.router.last());
        Ok(false)
    }

    /// The quickest walk from `position` to safe floor that is at least `radius` from `centre`.
    ///
    /// The radius is measured in plan, so a blast's height does not count in the agent's favour.
    pub fn escape<A, B>(
        &mut self,
        position: impl Vector<A>,
        centre: impl Vector<B>,
        radius: f64,
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        let points = [position.to_dvec3(), centre.to_dvec3()];
        self.run(filter, None, |router, data| router.begin_escape(data, points, radius, filter))?;
        Ok(self.router.last())
    }

    /// Abandons any search under way, and gives the level as it is now.
    #[inline]
    fn afresh(&mut self) -> (std::borrow::Cow<'_, Nav>, &mut Router) {
        self.under_way = None;
        (self.source.now(), &mut self.router)
    }
}
