//! Boxes that rule things out before any exact test.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

/// More than `f32` can lose anywhere in the range.
const PADDING: f64 = 1.0 / 64.0;

/// An axis-aligned box, in units.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Aabb {
    /// The low corner.
    pub min: Vec3,
    /// The high corner.
    pub max: Vec3,
}

impl Aabb {
    /// The box that holds nothing.
    pub const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    /// A box that holds `points`, padded so that rounding cannot leave one out.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let start = (Self::EMPTY.min.as_dvec3(), Self::EMPTY.max.as_dvec3());
        let (min, max) = points.into_iter().fold(start, |(min, max), p| (min.min(p), max.max(p)));
        Self { min: (min - PADDING).as_vec3(), max: (max + PADDING).as_vec3() }
    }

    /// The box that holds both.
    #[inline]
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box with each side moved out by `margin` along its axis.
    #[inline]
    #[must_use]
    pub fn grown(&self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: Vec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Whether the two share a point.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// The point midway between the corners.
    #[inline]
    pub fn centre(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// The square of the distance from `point` to the nearest point of the box.
    #[inline]
    pub fn distance_squared(&self, point: Vec3) -> f32 {
        (self.min - point).max(point - self.max).max(Vec3::ZERO).length_squared()
    }
}

impl From<Vec3> for Aabb {
    #[inline]
    fn from(point: Vec3) -> Self {
        Self { min: point, max: point }
    }
}

impl FromIterator<Aabb> for Aabb {
    fn from_iter<I: IntoIterator<Item = Self>>(boxes: I) -> Self {
        boxes.into_iter().fold(Self::EMPTY, |all, next| all.union(&next))
    }
}
