//! The quickest way between two positions.
//!
//! A shortest walk turns only at corners of the floor, so the search runs over those corners and
//! the sightlines between them, and what it finds is already pulled tight.

pub(crate) mod corners;
mod filter;
mod legs;
mod search;
mod sight;

use glam::DVec3;
use wayless_world::Stance;

pub use filter::Filter;

use crate::floor::Spot;
use crate::footing::Footing;
use crate::{Area, Nav};

/// A way from one position to another.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// Its parts, in order. There are none if the start is the goal.
    pub legs: Vec<Leg>,
    /// The sum of the distances between each leg's ends.
    pub length: f64,
    /// The time that it takes at full speed.
    pub seconds: f64,
}

/// One part of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// How it is travelled.
    pub kind: LegKind,
    /// The stance that it needs. Its positions are origins of that stance's hull.
    pub stance: Stance,
    /// Where it starts.
    pub from: DVec3,
    /// Where it ends.
    pub to: DVec3,
    /// The time that it takes at full speed.
    pub seconds: f64,
}

/// How a [`Leg`] is travelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LegKind {
    /// On foot, along a line that is straight in plan.
    Walk,
}

impl LegKind {
    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
        }
    }
}

/// Why there is no [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// One end is deep in a wall, or has no floor under it.
    #[error("the {0} is off the map: it is in a wall, or has no floor under it")]
    OffMap(End),
    /// Both ends are on the floor, but no way joins them.
    #[error("no way leads from the start to the goal")]
    Unreachable,
}

/// One end of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Where it begins.
    Start,
    /// Where it leads.
    Goal,
}

impl std::fmt::Display for End {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(if *self == Self::Start { "start" } else { "goal" })
    }
}

/// The memory that routing needs. Keep one for each thread: once warm, it allocates nothing.
pub struct Query<'a> {
    pub(crate) nav: &'a Nav,
    pub(crate) spots: Vec<Spot>,
    search: search::Search,
    route: Route,
}

impl Nav {
    /// The quickest way from one position to another, in any stance and through no hazard.
    ///
    /// Each end drops to the floor under it. One that is too near a wall for the hull moves to the
    /// nearest position from which the hull touches it.
    pub fn route(&self, from: impl Into<DVec3>, to: impl Into<DVec3>) -> Result<Route, RouteError> {
        self.query().route(from, to, &Filter::default()).cloned()
    }

    /// A [`Query`], for many routes or for a [`Filter`].
    pub fn query(&self) -> Query<'_> {
        Query {
            nav: self,
            spots: Vec::new(),
            search: search::Search::new(&self.data),
            route: Route::default(),
        }
    }
}

impl Query<'_> {
    /// Like [`Nav::route`], under `filter`.
    pub fn route(
        &mut self,
        from: impl Into<DVec3>,
        to: impl Into<DVec3>,
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        let start = self.footing(from.into(), filter).ok_or(RouteError::OffMap(End::Start))?;
        let goal = self.footing(to.into(), filter).ok_or(RouteError::OffMap(End::Goal))?;
        self.between(start, goal, filter)
    }

    pub(crate) fn between(
        &mut self,
        start: Footing,
        goal: Footing,
        filter: &Filter,
    ) -> Result<&Route, RouteError> {
        let data = &self.nav.data;
        let [first, last] = [start, goal].map(|end| &data.floor.sectors[end.spot.sector as usize]);
        if first.island != last.island {
            return Err(RouteError::Unreachable);
        }
        let pace = filter.pace(&data.header, (first.area | last.area).contains(Area::HAZARD));
        let turns = self.search.run(data, &pace, start, goal).ok_or(RouteError::Unreachable)?;
        legs::write(self.nav, &pace, turns, &mut self.route);
        Ok(&self.route)
    }

    pub(crate) fn footing(&self, position: DVec3, filter: &Filter) -> Option<Footing> {
        let (data, barred) = (&self.nav.data, filter.too_low());
        let point = self.nav.to_local(position, filter.stance.unwrap_or_default());
        let point = point.is_finite().then_some(point)?;
        data.footing_below(point, barred).or_else(|| data.footing_touching(point, barred))
    }
}
