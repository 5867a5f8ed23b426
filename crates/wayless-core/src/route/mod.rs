//! The quickest way between two positions.
//!
//! The search runs over a network of clusters, whose tables hold the lengths of the walks within each.
//! Costs and filters are applied as it goes. What it finds is then pulled tight.

mod any_angle;
mod corners;
mod delays;
mod errands;
mod escape;
mod estimate;
mod filter;
mod graph;
mod harm;
mod itinerary;
mod journey;
mod legs;
mod margin;
mod network;
mod pace;
mod planning;
mod pull;
mod repair;
mod replay;
mod router;
mod search;
mod sight;
mod straight;
mod swims;
mod target;
mod times;
mod variety;

use glam::DVec3;
use wayless_world::Stance;

pub use corners::{corners, corners_at, crossings_of};
pub use delays::{Delays, Line};
pub use filter::{Caution, Filter, State};
pub use graph::make_graph;
pub use itinerary::{Itinerary, Step};
pub use legs::straight_leg;

pub use router::Router;

pub use target::{Goal, IntoTarget, Target};

use crate::data::{TraversalId, TraversalKind};

/// A way from one position to another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// Its parts, in order. There are none if the start is the goal.
    pub legs: Vec<Leg>,
    /// The sum of the distances between each leg's ends.
    pub length: f64,
    /// The time that it takes at full speed.
    pub seconds: f64,
    /// The damage of its falls, its hazards and its dives, out of a health of 100.
    pub damage: f64,
    /// Whether it only gets as near as it can to a goal that is out of reach.
    pub is_partial: bool,
    itinerary: Itinerary,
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
    /// The traversal that it is, unless it is a walk, or a swim that is the route's own.
    pub traversal: Option<TraversalId>,
    /// The time that it takes at full speed.
    pub seconds: f64,
}

/// How a [`Leg`] is travelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LegKind {
    /// On foot, along a line that is straight in plan.
    Walk,
    /// Straight through the air: see `Nav::fly`.
    Fly,
    /// In another way.
    Traversal(TraversalKind),
}

impl LegKind {
    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Fly => "fly",
            Self::Traversal(kind) => kind.name(),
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
    /// Both ends are on the floor, but no way joins them that the agent can bear.
    #[error("no way leads from the start to the goal")]
    Unreachable,
    /// `Query::advance` was called with no search under way.
    #[error("no search is under way: call `begin` first")]
    NotBegun,
    /// The search has used up [`Filter::budget`]. `Query::advance` goes on with it.
    #[error("the search has run out of its budget of steps")]
    OutOfBudget,
    /// A flight goes from volume to volume, and the level has none.
    #[error("{NoVolumes}")]
    NoVolumes,
}

/// A query needs volumes, and the level is a mesh that was built without them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "this was built without volumes\n  build the map with --volumes, or in Rust with `BuildOptions::volumes`"
)]
pub struct NoVolumes;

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
