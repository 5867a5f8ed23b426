//! Lines in plan.

use glam::{DVec2, IVec2};
use num_integer::Integer;

use crate::Plane;

/// An oriented line. The half-plane behind it is `a·x + b·y <= c`, in ticks, and lies on the left
/// of its direction.
///
/// `a` and `b` are at most 2⁴⁷ and `c` at most 2⁷⁶ in size. Two parallel planes give a line with
/// `a` and `b` both zero, which has every point on the same side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub(super) a: i64,
    pub(super) b: i64,
    pub(super) c: i128,
}

impl Line {
    /// The line behind which `floor`, a plane that faces up, lies behind `plane`.
    #[inline]
    pub fn on_floor(floor: &Plane, plane: &Plane) -> Self {
        debug_assert!(floor.normal.z > 0);
        let (f, p) = (floor.normal.as_i64vec3(), plane.normal.as_i64vec3());
        if p.z == 0 {
            return Self { a: p.x, b: p.y, c: plane.offset.into() };
        }
        let c =
            i128::from(plane.offset) * i128::from(f.z) - i128::from(floor.offset) * i128::from(p.z);
        Self { a: p.x * f.z - p.z * f.x, b: p.y * f.z - p.z * f.y, c }
    }

    /// The line that runs from one grid point through another.
    #[inline]
    pub fn through(from: IVec2, to: IVec2) -> Self {
        let (from, way) = (from.as_i64vec2(), (to - from).as_i64vec2());
        Self { a: way.y, b: -way.x, c: (way.y * from.x - way.x * from.y).into() }
    }

    /// The line behind which `normal · p <= offset`, with `p` in ticks.
    #[inline]
    pub fn new(normal: IVec2, offset: i64) -> Self {
        Self { a: normal.x.into(), b: normal.y.into(), c: offset.into() }
    }

    /// Whether it comes from two planes that are the same, so that every point is on it.
    #[inline]
    pub fn is_everywhere(&self) -> bool {
        (self.a, self.b, self.c) == (0, 0, 0)
    }

    /// Whether two lines are parallel, and face opposite ways.
    #[inline]
    pub fn opposes(&self, other: &Self) -> bool {
        i128::from(self.a) * i128::from(other.b) == i128::from(self.b) * i128::from(other.a)
            && !self.faces_like(other)
    }

    /// The same line, facing the other way.
    #[inline]
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self { a: -self.a, b: -self.b, c: -self.c }
    }

    /// The one form that every multiple of this line and of its reverse shares, and whether this
    /// line faces the same way as that form.
    pub fn canonical(&self) -> (Self, bool) {
        let Self { a, b, c } = *self;
        let common = a.gcd(&b).max(1);
        let divisor = common.gcd(&((c % i128::from(common)) as i64));
        let forward = (a, b) > (0, 0);
        let divisor = if forward { divisor } else { -divisor };
        (Self { a: a / divisor, b: b / divisor, c: c / i128::from(divisor) }, forward)
    }

    /// Its normal, of no particular length.
    #[inline]
    pub fn normal(&self) -> DVec2 {
        DVec2::new(self.a as f64, self.b as f64)
    }

    /// Whether two lines' normals point less than a right angle apart.
    #[inline]
    pub fn faces_like(&self, other: &Self) -> bool {
        i128::from(self.a) * i128::from(other.a) + i128::from(self.b) * i128::from(other.b) > 0
    }
}
