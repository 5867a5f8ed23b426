//! A search that is spread over frames.

use std::task::Poll;

use super::pace::Pace;
use super::{Filter, Goal, Query, Route, RouteError, Target};
use crate::data::Site;

#[derive(Default)]
pub(super) struct Planning {
    filter: Filter,
    /// The ends, and whether the search proper has started.
    under_way: Option<(Site, Goal, bool)>,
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
        self.memory.planning.under_way = Some((start, goal, false));
        Ok(())
    }

    /// Goes on with the search for at most `steps` steps, of a fraction of a microsecond each.
    ///
    /// A route that the tables hold is ready at the first call.
    pub fn advance(&mut self, steps: usize) -> Poll<Result<&Route, RouteError>> {
        let Some((start, goal, has_started)) = self.memory.planning.under_way.take() else {
            return Poll::Ready(Err(RouteError::NotBegun));
        };
        let (data, filter) = (&self.nav.data, std::mem::take(&mut self.memory.planning.filter));
        let pace = Pace::between(&filter, data, start, goal);
        let mut arrives = None;
        if !has_started {
            arrives = self.look_up(&pace, start, goal);
            if arrives.is_none() {
                self.memory.search.begin(data, &pace, start, goal);
            }
        }
        if arrives.is_none() && self.memory.search.advance(data, &pace, steps) {
            arrives = Some(self.memory.search.trace_back(data, &mut self.memory.found));
        }
        let outcome = arrives.map(|arrives| self.conclude(&pace, start, goal, arrives).map(|_| ()));
        self.memory.planning.filter = filter;
        self.memory.planning.under_way = outcome.is_none().then_some((start, goal, true));
        outcome.map_or(Poll::Pending, |outcome| Poll::Ready(outcome.map(|()| &self.memory.route)))
    }
}
