//! Points where three planes meet, and the one predicate.

use glam::{DVec3, IVec3};

use crate::grid::{TICKS, approximate};
use crate::{Placement, Plane, Side};

/// No estimate lies farther out than this, in ticks.
const MAX_TICKS: f64 = (1u64 << 31) as f64;

/// Bounds the error of `normal · estimate - offset`, with u = 2⁻⁵³.
///
/// A coordinate is a quotient of two approximated integers and is off by at most 5u of itself. The
/// product adds u and the three sums 3u. The terms add up to at most 3 · 2²³ · 2³¹ + 2⁵², so the
/// error is below 9u · 3.25 · 2⁵⁴ < 59.
const FILTER_ERROR: f64 = 64.0;

/// The point where three planes meet.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    planes: [Plane; 3],
    estimate: Estimate,
}

impl Vertex {
    /// `None` if the planes do not meet in one point, or meet far beyond the range.
    pub fn new(planes: [Plane; 3]) -> Option<Self> {
        let estimate = Estimate::of(planes.each_ref());
        let near = estimate.0.abs().cmple(DVec3::splat(MAX_TICKS)).all();
        near.then_some(Self { planes, estimate })
    }

    /// Its position in units, to about 15 digits.
    pub fn position(&self) -> DVec3 {
        self.estimate.position()
    }

    /// The side of `plane` that it lies on, exactly.
    pub fn side(&self, plane: &Plane) -> Side {
        self.estimate.side(plane, || self.planes.each_ref())
    }
}

/// A vertex's position in ticks, for a shape that keeps the planes itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate(DVec3);

impl Estimate {
    #[inline]
    pub(crate) fn of(planes: [&Plane; 3]) -> Self {
        let (point, weight) = homogeneous(planes);
        Self(DVec3::from_array(point.map(approximate)) / approximate(weight))
    }

    #[inline]
    pub(crate) fn on_grid(ticks: IVec3) -> Self {
        Self(ticks.as_dvec3())
    }

    #[inline]
    pub(crate) fn position(&self) -> DVec3 {
        self.0 / TICKS
    }

    #[inline]
    pub(crate) fn height_over(&self, plane: &Plane) -> f64 {
        plane.normal.as_dvec3().dot(self.0) - plane.offset as f64
    }

    /// Where a shape lies whose corners' least and greatest heights are these, if they can tell.
    #[inline]
    pub(crate) fn placement_between([low, high]: [f64; 2]) -> Option<Placement> {
        match [low, high].map(|height| (height < -FILTER_ERROR, height > FILTER_ERROR)) {
            [_, (true, _)] => Some(Placement::Back),
            [(_, true), _] => Some(Placement::Front),
            [(true, _), (_, true)] => Some(Placement::Across),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn side<'a>(&self, plane: &Plane, planes: impl FnOnce() -> [&'a Plane; 3]) -> Side {
        Side::filtered(self.height_over(plane), FILTER_ERROR, || exact_side(planes(), plane))
    }
}

fn exact_side(planes: [&Plane; 3], plane: &Plane) -> std::cmp::Ordering {
    // Most ties are a vertex against one of its own planes.
    if planes.iter().any(|&own| own == plane || *own == plane.reversed()) {
        return std::cmp::Ordering::Equal;
    }
    // Below 3 · 2²³ · 2¹⁰¹ + 2⁵² · 2⁷², which fits.
    let (point, weight) = homogeneous(planes);
    let along: i128 = (0..3).map(|axis| point[axis] * i128::from(plane.normal[axis])).sum();
    ((along - weight * i128::from(plane.offset)) * weight.signum()).cmp(&0)
}

/// Cramer's rule: the vertex is `point / weight`.
#[inline]
pub(crate) fn homogeneous([a, b, c]: [&Plane; 3]) -> ([i128; 3], i128) {
    let [na, nb, nc] = [a, b, c].map(|plane| plane.normal.as_i64vec3());
    let (bc, ca, ab) = (nb.cross(nc), nc.cross(na), na.cross(nb));
    let wide = |x: i64, y: i64| i128::from(x) * i128::from(y);
    let point = std::array::from_fn(|axis| {
        wide(a.offset, bc[axis]) + wide(b.offset, ca[axis]) + wide(c.offset, ab[axis])
    });
    (point, wide(na.x, bc.x) + wide(na.y, bc.y) + wide(na.z, bc.z))
}
