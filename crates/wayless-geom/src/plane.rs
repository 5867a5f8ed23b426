//! Planes with integer coefficients.

use glam::{DVec2, DVec3, I64Vec3, IVec3, Vec3Swizzles};

use crate::grid::{self, TICKS};
use crate::{Aabb, Side, rational};

const NORMAL_BITS: u32 = 23;
const NORMAL_SCALE: f64 = (1 << NORMAL_BITS) as f64;
/// A plane this far out misses the whole range, so offsets saturate here.
const MAX_OFFSET: i64 = 1 << 52;

/// An oriented plane. The half-space behind it is `normal · p <= offset`, with `p` in ticks.
///
/// The normal's largest component is between 2²² and 2²³ in size and the offset is at most 2⁵².
/// The error bounds and integer widths of the predicates rest on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// Planes are most of a build's memory, and padding would be a sixth of each.
#[repr(C, packed(4))]
pub struct Plane {
    pub(crate) normal: IVec3,
    pub(crate) offset: i64,
}

impl Plane {
    /// Rounds the plane `normal · p = distance`. `None` if the normal is zero or a number is not
    /// finite.
    ///
    /// A plane and its reverse round alike, and axial and diagonal planes on the grid are exact.
    pub fn new(normal: DVec3, distance: f64) -> Option<Self> {
        let intercept = (distance / normal.abs().max_element() * TICKS).round();
        let normal = round_normal(normal).filter(|_| distance.is_finite())?;
        Some(Self::saturating(normal, (intercept * NORMAL_SCALE) as i64))
    }

    /// The plane with about this normal that has every grid point behind it and one on it.
    /// `None` if the normal is zero or there is no point.
    pub fn enclosing(normal: DVec3, points: impl IntoIterator<Item = IVec3>) -> Option<Self> {
        Self::supporting(round_normal(normal)?, points)
    }

    /// Like [`Plane::enclosing`] for an integer normal, which is kept exactly if it fits.
    pub fn enclosing_exactly(
        normal: I64Vec3,
        points: impl IntoIterator<Item = IVec3>,
    ) -> Option<Self> {
        let divisor = normal.to_array().into_iter().fold(0, num_integer::gcd);
        let reduced = normal / (divisor != 0).then_some(divisor)?;
        let bits = (reduced.abs().max_element() as u64).next_power_of_two().ilog2();
        match NORMAL_BITS.checked_sub(bits) {
            Some(spare) => Self::supporting(reduced.as_ivec3() * (1 << spare), points),
            None => Self::enclosing(normal.as_dvec3(), points),
        }
    }

    fn supporting(normal: IVec3, points: impl IntoIterator<Item = IVec3>) -> Option<Self> {
        let heights = points.into_iter().map(|point| normal.as_i64vec3().dot(point.as_i64vec3()));
        Some(Self::saturating(normal, heights.max()?))
    }

    /// The plane `normal · p = offset` itself, if the type can hold it.
    pub(crate) fn exactly([x, y, z]: [i128; 3], offset: i128) -> Option<Self> {
        let [x, y, z, offset] = rational::reduced([x, y, z, offset]);
        let largest = x.abs().max(y.abs()).max(z.abs()) as u128;
        let spare = NORMAL_BITS.checked_sub(largest.next_power_of_two().ilog2())?;
        let normal = IVec3::from_array([x, y, z].map(|part| (part << spare) as i32));
        Self::from_integers(normal, offset.checked_mul(1 << spare)?.try_into().ok()?)
    }

    /// The one form that every multiple of the plane shares.
    pub(crate) fn canonical(&self) -> Self {
        Self::exactly(self.normal.to_array().map(i128::from), self.offset.into()).unwrap_or(*self)
    }

    pub(crate) fn is_axial(&self) -> bool {
        self.normal.cmpne(IVec3::ZERO).bitmask().count_ones() == 1
    }

    pub(crate) fn saturating(normal: IVec3, offset: i64) -> Self {
        Self { normal, offset: offset.clamp(-MAX_OFFSET, MAX_OFFSET) }
    }

    /// The plane with these coefficients, if they are within the limits of the type.
    pub fn from_integers(normal: IVec3, offset: i64) -> Option<Self> {
        let largest = normal.as_i64vec3().abs().max_element();
        let fits = (1 << (NORMAL_BITS - 1)..=1 << NORMAL_BITS).contains(&largest)
            && (-MAX_OFFSET..=MAX_OFFSET).contains(&offset);
        fits.then_some(Self { normal, offset })
    }

    /// The six planes that enclose the box between two grid points: low x, high x, low y, and so on.
    pub fn of_box(min: IVec3, max: IVec3) -> [Self; 6] {
        std::array::from_fn(|index| {
            let (axis, high) = (index / 2, index % 2 == 1);
            let (sign, ticks) = if high { (1, max[axis]) } else { (-1, -min[axis]) };
            let normal = IVec3::AXES[axis] * (sign << NORMAL_BITS);
            Self::saturating(normal, i64::from(ticks) << NORMAL_BITS)
        })
    }

    /// The integer normal.
    #[inline]
    pub fn normal(&self) -> IVec3 {
        self.normal
    }

    /// The integer offset.
    #[inline]
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// The unit normal, and the plane's distance from the origin in units.
    pub fn equation(&self) -> (DVec3, f64) {
        let normal = self.normal.as_dvec3();
        let length = normal.length();
        (normal / length, self.offset as f64 / (length * TICKS))
    }

    /// About how far in front of the plane `point` lies, in units.
    #[inline]
    pub fn distance_to(&self, point: DVec3) -> f64 {
        let normal = self.normal.as_dvec3();
        (normal.dot(point) - self.offset as f64 / TICKS) / normal.length()
    }

    /// About where the plane passes over `point`. Not finite for a vertical plane.
    #[inline]
    pub fn height_at(&self, point: DVec2) -> f64 {
        let normal = self.normal.as_dvec3();
        (self.offset as f64 / TICKS - normal.xy().dot(point)) / normal.z
    }

    /// The same plane, facing the other way.
    #[inline]
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    /// The plane moved by a whole number of ticks.
    #[inline]
    #[must_use]
    pub fn translated(&self, ticks: IVec3) -> Self {
        Self::saturating(self.normal, self.offset + self.dot(ticks))
    }

    /// The plane moved out to enclose its half-space plus any point of a box on the grid.
    #[inline]
    #[must_use]
    pub fn pushed_out(&self, min: IVec3, max: IVec3) -> Self {
        self.translated(IVec3::select(self.normal.cmpgt(IVec3::ZERO), max, min))
    }

    /// The plane moved `distance` units along its normal, rounded backwards.
    #[must_use]
    pub fn advanced(&self, distance: f64) -> Self {
        let shift = (distance * TICKS * self.normal.as_dvec3().length()).floor() as i64;
        Self::saturating(self.normal, self.offset.saturating_add(shift))
    }

    /// The side that a grid point lies on.
    #[inline]
    pub fn side_of(&self, ticks: IVec3) -> Side {
        self.dot(ticks).cmp(&self.offset()).into()
    }

    /// Whether two planes' normals point less than a right angle apart.
    #[inline]
    pub fn faces_like(&self, other: &Self) -> bool {
        self.dot(other.normal) > 0
    }

    /// Whether a box lies wholly in front of the plane, by more than rounding could explain.
    #[inline]
    pub fn clears(&self, bounds: &Aabb) -> bool {
        let normal = self.normal.as_dvec3();
        let low = (normal * bounds.min.as_dvec3()).min(normal * bounds.max.as_dvec3());
        low.element_sum() * TICKS > (self.offset + (1 << NORMAL_BITS)) as f64
    }

    /// Whether points lie in front of the plane, by far more than rounding could explain.
    #[inline]
    pub fn clears_all<const N: usize>(&self, points: [DVec3; N]) -> bool {
        let (normal, limit) =
            (self.normal.as_dvec3(), (self.offset + (16 << NORMAL_BITS)) as f64 / TICKS);
        points.iter().fold(true, |all, &point| all & (normal.dot(point) > limit))
    }

    /// The box between those of `planes` that are axial, or the whole range where there are none.
    pub fn axial_box(planes: &[Self]) -> [IVec3; 2] {
        let mut corners = [-1.0, 1.0].map(|sign| grid::snap(DVec3::splat(sign * grid::RANGE)));
        for plane in planes {
            let size = plane.normal.abs();
            let axis = size.max_position();
            if size.element_sum() == size[axis] {
                let reach = -(-plane.offset).div_euclid(size[axis].into());
                let reach = reach.clamp(-(1 << 30), 1 << 30) as i32;
                if plane.normal[axis] > 0 {
                    corners[1][axis] = corners[1][axis].min(reach);
                } else {
                    corners[0][axis] = corners[0][axis].max(-reach);
                }
            }
        }
        corners
    }

    #[inline]
    fn dot(&self, vector: IVec3) -> i64 {
        self.normal.as_i64vec3().dot(vector.as_i64vec3())
    }
}

fn round_normal(normal: DVec3) -> Option<IVec3> {
    let scaled = normal / normal.abs().max_element() * NORMAL_SCALE;
    scaled.is_finite().then(|| scaled.round().as_ivec3())
}
