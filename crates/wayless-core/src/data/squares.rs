//! The grid by which a level is cut into chunks.

use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use wayless_geom::grid::TICKS;

use crate::floor::Rectangle;

/// Levels are drawn on grids, so an odd offset keeps borders from running along walls.
const OFFSET: f64 = 0.375;

/// Squares in plan, in local coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SquareGrid {
    /// Of each.
    pub side: f64,
    /// The map's origin, where the square `[0, 0]` starts.
    pub origin: DVec2,
}

/// The chunks that a level is made of.
#[derive(Clone, Debug, PartialEq)]
pub struct Squares {
    /// Where they lie.
    pub grid: SquareGrid,
    /// Those that are there, each with the number of its tract in a world.
    pub loaded: FxHashMap<[i32; 2], u32>,
}

impl SquareGrid {
    /// The one with this column and row.
    pub fn square(&self, index: [i32; 2]) -> Rectangle {
        let corner = |side| (IVec2::from(index).as_dvec2() + side) * self.side;
        [0.0, 1.0].map(|side| on_grid(corner(side) + self.origin + OFFSET))
    }

    /// The column and the row of the one that `point` is in.
    #[inline]
    pub fn index_at(&self, point: Vec3) -> [i32; 2] {
        ((point.xy().as_dvec2() - self.origin - OFFSET) / self.side).floor().as_ivec2().to_array()
    }
}

/// The nearest point in plan at which a floor may have a corner.
pub fn on_grid(point: DVec2) -> Vec2 {
    ((point * TICKS).round() / TICKS).as_vec2()
}

impl Squares {
    /// The tract at `point`, if its chunk is loaded.
    #[inline]
    pub fn tract_at(&self, point: Vec3) -> Option<u32> {
        self.loaded.get(&self.grid.index_at(point)).copied()
    }
}
