//! The space between two parallel planes.

use glam::{DVec2, DVec3, Vec3Swizzles};
use wayless_geom::Plane;

/// The points at which `z - slope · (x, y)` is between `low` and `high`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    pub(crate) slope: DVec2,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Band {
    pub(crate) fn empty(slope: DVec2) -> Self {
        Self { slope, low: f64::INFINITY, high: f64::NEG_INFINITY }
    }

    pub(crate) fn slope_of(plane: &Plane) -> DVec2 {
        let normal = plane.normal().as_dvec3();
        -normal.xy() / normal.z
    }

    #[inline]
    pub(crate) fn level_of(&self, point: DVec3) -> f64 {
        point.z - self.slope.dot(point.xy())
    }

    /// The band widened to hold `points`.
    #[inline]
    #[must_use]
    pub(crate) fn with(self, points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(self, |band, point| {
            let level = band.level_of(point);
            Self { low: band.low.min(level), high: band.high.max(level), ..band }
        })
    }

    pub(crate) fn thickness(&self) -> f64 {
        self.high - self.low
    }

    /// The points of the lower and the upper plane over `point`.
    pub(crate) fn over(&self, point: DVec2) -> [DVec3; 2] {
        [self.low, self.high].map(|level| point.extend(level + self.slope.dot(point)))
    }
}
