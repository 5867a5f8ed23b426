//! The grid of regions that keeps the volumes of a large level local.
//!
//! In the open, a maximal volume would run across the whole level and meet nearly every other. So
//! in a large level each volume belongs to one square region, and ends a little beyond it.

use glam::{DVec2, IVec2};

/// A level of up to this many grown solids has no horizons.
const FEW_SOLIDS: usize = 8192;
/// The side of a region, in local units.
const SIDE: f64 = 2048.0;
/// How far a volume reaches out of its region, so that neighbours overlap.
const OVERHANG: f64 = 32.0;

/// A square of the grid. The level's centre is the middle of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region([i32; 2]);

impl Region {
    /// Whether a level with so many solids for its standing hull is cut into regions.
    pub fn is_needed(solids: usize) -> bool {
        solids > FEW_SOLIDS
    }

    /// The one that holds a point in plan.
    pub fn at(point: DVec2) -> Self {
        Self((point / SIDE + 0.5).floor().as_ivec2().to_array())
    }

    /// Those that a rectangle touches.
    pub fn all_in(min: DVec2, max: DVec2) -> impl Iterator<Item = Self> {
        let [Self(min), Self(max)] = [min, max].map(Self::at);
        (min[0]..=max[0]).flat_map(move |x| (min[1]..=max[1]).map(move |y| Self([x, y])))
    }

    /// Its low and its high corner.
    pub fn square(self) -> [DVec2; 2] {
        [-0.5, 0.5].map(|side| (IVec2::from(self.0).as_dvec2() + side) * SIDE)
    }

    /// The corners of the square that its volumes lie in.
    pub fn horizon(self) -> [DVec2; 2] {
        let [min, max] = self.square();
        [min - OVERHANG, max + OVERHANG]
    }
}
