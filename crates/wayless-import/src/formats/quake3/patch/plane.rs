//! A patch's planes. Each new one gives way to the first earlier one that is nearly the same.

use std::ops::Neg;

use glam::Vec3;
use wayless_world::HalfSpace;

/// A point this near a plane is on it.
pub(super) const ON_PLANE: f32 = 0.1;
/// Unit vectors this close on every axis have one direction.
pub(super) const SAME_DIRECTION: f32 = 1e-4;
const SAME_DISTANCE: f32 = 0.02;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Plane {
    pub normal: Vec3,
    pub distance: f32,
}

impl Plane {
    pub fn through(normal: Vec3, point: Vec3) -> Self {
        Self { normal, distance: normal.dot(point) }
    }

    pub fn height(self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.distance
    }

    /// This plane, turned to face as `other` does, if the two are nearly the same.
    pub fn standing_for(self, other: Self) -> Option<Self> {
        [self, -self].into_iter().find(|plane| {
            (plane.distance - other.distance).abs() < SAME_DISTANCE
                && (plane.normal - other.normal).abs().max_element() < SAME_DIRECTION
        })
    }
}

impl Neg for Plane {
    type Output = Self;

    fn neg(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }
}

impl From<Plane> for HalfSpace {
    fn from(plane: Plane) -> Self {
        Self { normal: plane.normal.as_dvec3(), distance: plane.distance.into() }
    }
}

/// The planes that one patch has used so far.
#[derive(Default)]
pub(super) struct Welder {
    planes: Vec<Plane>,
}

impl Welder {
    pub fn len(&self) -> usize {
        self.planes.len()
    }

    /// The plane from whose front `corners` run clockwise, unless they are in line.
    pub fn spanning(&mut self, corners: [Vec3; 3]) -> Option<Plane> {
        let [a, b, c] = corners;
        let fresh = Plane::through((c - a).cross(b - a).try_normalize()?, a);
        Some(self.first_or(fresh, |known| {
            let holds = corners.iter().all(|&corner| known.height(corner).abs() < ON_PLANE);
            (holds && known.normal.dot(fresh.normal) >= 0.0).then_some(known)
        }))
    }

    pub fn weld(&mut self, fresh: Plane) -> Plane {
        self.first_or(fresh, |known| known.standing_for(fresh))
    }

    fn first_or(&mut self, fresh: Plane, serves: impl Fn(Plane) -> Option<Plane>) -> Plane {
        self.planes.iter().copied().find_map(serves).unwrap_or_else(|| {
            self.planes.push(fresh);
            fresh
        })
    }
}
