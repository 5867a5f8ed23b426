//! What the peer measured.

use serde::Deserialize;

/// Recast's build, and Detour's answers to the [`Queries`](super::Queries).
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Report {
    /// From triangles in memory to Detour's data.
    pub seconds: f64,
    /// How many polygons the navigation mesh has.
    pub polygons: usize,
    /// The size of Detour's data.
    pub bytes: usize,
    /// `findNearestPoly`.
    pub locates: Locates,
    /// `findNearestPoly` twice, `findPath` and `findStraightPath`.
    pub routes: Routes,
    /// `raycast` from a known polygon.
    pub probes: Probes,
    /// Random points of the navigation mesh.
    pub samples: Vec<Sample>,
}

/// A point of Recast's navigation mesh.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Sample {
    /// With y up.
    pub feet: glam::DVec3,
    /// The same for all points that Detour joins.
    pub island: usize,
}

/// The answers to [`Queries::locates`](super::Queries::locates).
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Locates {
    /// The time for all of them.
    pub seconds: f64,
    /// How many had a polygon near.
    pub found: usize,
}

/// The answers to [`Queries::routes`](super::Queries::routes).
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Routes {
    /// The time for all of them.
    pub seconds: f64,
    /// The time for the complete ones alone. Detour searches all it can reach before it gives up.
    pub complete_seconds: f64,
    /// One for each query, in order.
    pub answers: Vec<Route>,
}

/// One of Detour's routes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Route {
    /// Whether it reaches the polygon nearest to the goal.
    pub complete: bool,
    /// Its length from corner to corner, in three dimensions. Its ends lie on the navigation mesh,
    /// which may be short of the positions asked for.
    pub length: f64,
}

/// The answers to [`Queries::probes`](super::Queries::probes).
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Probes {
    /// The time for those that were cast.
    pub seconds: f64,
    /// How many started near a polygon, and so were cast.
    pub cast: usize,
    /// How many of those met the edge of the navigation mesh.
    pub stopped: usize,
}
