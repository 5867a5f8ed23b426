//! Curved patches, as the flat facets that the engine collides with.
//!
//! The engine's tolerances decide which planes a facet gets, so this works in `f32` as it does.

mod bevel;
mod cell;
mod grid;
mod outline;
mod plane;

use glam::Vec3;
use wayless_world::Shape;

use crate::Cause;
use crate::bytes::budget::Budget;
use grid::Grid;

/// One brush for each facet of the patch whose control points are `points`, row after row.
pub(crate) fn facets(points: &[Vec3], width: usize, budget: &Budget) -> Result<Vec<Shape>, Cause> {
    cell::facets(&Grid::flatten(points, width, budget)?, budget)
}
