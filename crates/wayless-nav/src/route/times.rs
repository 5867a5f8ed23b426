//! Travel times from one start to many goals.

use std::task::Poll;

use super::pace::Pace;
use super::planning::Plan;
use super::{Filter, Query, RouteError, Target};

/// For fewer goals than this, a route to each is quicker than one search of the whole level.
const FEW: usize = 8;

impl Query<'_> {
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
    pub fn travel_times(
        &mut self,
        from: impl Into<Target>,
        goals: impl IntoIterator<Item: Into<Target>>,
        filter: &Filter,
    ) -> Result<&[Option<f64>], RouteError> {
        let (data, start) = (&self.nav.data, self.start(from.into(), filter)?);
        let (pace, goals) = (Pace::new(filter, data, data.area_of(start)), goals.into_iter());
        let floods = data.graph.has_sightlines() && goals.size_hint().0 >= FEW;
        self.memory.search.is_flooded = false;
        self.memory.planning.abandon();
        self.memory.times.clear();
        for goal in goals {
            let Ok(goal) = self.goal(goal.into(), filter) else {
                self.memory.times.push(None);
                continue;
            };
            // A goal in a hazard opens that to the route, and a swimmer may have to sink first.
            let is_usual = !goal.area(data).intersects(pace.barred) && !start.is_afloat();
            let (mut plan, mut outcome) = (Plan::new(start, goal), Poll::Pending);
            if floods && is_usual {
                if !self.memory.search.is_flooded {
                    self.memory.search.flood(data, &pace, start);
                }
                self.memory.found.clear();
                self.memory.search.aim_at(data, &pace, goal);
                let arrives = self.memory.search.trace_back(data, &mut self.memory.found);
                outcome = self.judge(&mut plan, &pace, arrives);
            }
            let outcome = if let Poll::Ready(outcome) = outcome {
                outcome
            } else {
                self.complete(plan, filter)
            };
            let route = &self.memory.route;
            let seconds = (outcome.is_ok() && !route.is_partial).then_some(route.seconds);
            self.memory.times.push(seconds);
        }
        Ok(&self.memory.times)
    }
}
