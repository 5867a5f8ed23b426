//! Convex polygons in floats. They serve for measuring and for choosing seeds, and decide no
//! topology.

use glam::DVec3;
use smallvec::SmallVec;

#[derive(Clone, Default)]
pub(crate) struct Patch(SmallVec<[DVec3; 8]>);

impl FromIterator<DVec3> for Patch {
    fn from_iter<I: IntoIterator<Item = DVec3>>(corners: I) -> Self {
        Self(corners.into_iter().collect())
    }
}

impl Patch {
    pub(crate) fn corners(&self) -> impl ExactSizeIterator<Item = DVec3> + Clone {
        self.0.iter().copied()
    }

    /// The part at which `height` is not positive, if there is one.
    pub(crate) fn clipped(&self, height: impl Fn(DVec3) -> f64) -> Option<Self> {
        let mut kept = Self::default();
        let mut before = self.0.last().map(|&corner| (corner, height(corner)))?;
        for &corner in &self.0 {
            let now = height(corner);
            if (before.1 < 0.0 && now > 0.0) || (before.1 > 0.0 && now < 0.0) {
                kept.0.push(before.0.lerp(corner, before.1 / (before.1 - now)));
            }
            if now <= 0.0 {
                kept.0.push(corner);
            }
            before = (corner, now);
        }
        (kept.0.len() >= 3).then_some(kept)
    }

    /// Its area and its centre of gravity.
    pub(crate) fn measure(&self) -> (f64, DVec3) {
        let (first, mut area, mut moment) = (self.0[0], f64::MIN_POSITIVE, DVec3::ZERO);
        for pair in self.0[1..].windows(2) {
            let (a, b) = (pair[0] - first, pair[1] - first);
            let part = a.cross(b).length() / 2.0;
            (area, moment) = (area + part, moment + (a + b) * part / 3.0);
        }
        (area, first + moment / area)
    }

    /// Of unit length, on the side from which it runs anticlockwise. Zero if it has no area.
    pub(crate) fn normal(&self) -> DVec3 {
        let part = |pair: &[DVec3]| (pair[0] - self.0[0]).cross(pair[1] - self.0[0]);
        self.0[1..].windows(2).map(part).sum::<DVec3>().normalize_or_zero()
    }

    /// Whether its area is more than that of a strip of `width` along the diagonal of its box.
    pub(crate) fn is_wider_than(&self, width: f64) -> bool {
        let (min, max) = (
            self.corners().fold(DVec3::MAX, DVec3::min),
            self.corners().fold(DVec3::MIN, DVec3::max),
        );
        self.measure().0 > width * min.distance(max)
    }
}

/// The two ends of a long shape. For any other, two points that are nearly the farthest apart.
pub(crate) fn farthest_apart(points: impl Iterator<Item = DVec3> + Clone) -> [DVec3; 2] {
    let farthest = |from: DVec3| {
        let by =
            |a: &DVec3, b: &DVec3| a.distance_squared(from).total_cmp(&b.distance_squared(from));
        points.clone().max_by(by).unwrap_or(from)
    };
    let end = farthest(points.clone().next().unwrap_or_default());
    [end, farthest(end)]
}
