//! The polygon that a facet's borders cut from its plane.

use glam::Vec3;

use super::plane::{ON_PLANE, Plane};

/// The half-width of the square that cutting starts from, and the reach of the engine's world.
const REACH: f32 = 65535.0;

#[derive(Clone)]
pub(super) struct Outline(pub Vec<Vec3>);

impl Outline {
    /// What lies behind all of `borders`, unless that is nothing or is not closed off.
    pub fn new(surface: Plane, borders: &[Plane]) -> Option<Self> {
        let cut = |outline: Self, &border| outline.behind(border);
        let outline = borders.iter().try_fold(Self::square(surface), cut)?;
        let [min, max] = outline.bounds();
        let closed = (max - min).max_element() <= REACH;
        (closed && min.max(-max).max_element() < REACH).then_some(outline)
    }

    fn square(Plane { normal, distance }: Plane) -> Self {
        let size = normal.abs();
        let axis = if size.z > size.x.max(size.y) { Vec3::X } else { Vec3::Z };
        let along = (axis - normal * axis.dot(normal)).normalize();
        let (along, across) = (along * REACH, along.cross(normal) * REACH);
        let corners = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
        Self(corners.map(|(u, v)| normal * distance + across * u + along * v).to_vec())
    }

    pub fn bounds(&self) -> [Vec3; 2] {
        let empty = [Vec3::INFINITY, Vec3::NEG_INFINITY];
        self.0.iter().fold(empty, |[min, max], &point| [min.min(point), max.max(point)])
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    pub fn reaches_behind(&self, plane: Plane) -> bool {
        self.0.iter().any(|&point| plane.height(point) < -ON_PLANE)
    }

    pub fn reaches_before(&self, plane: Plane) -> bool {
        self.reaches_behind(-plane)
    }

    fn behind(self, plane: Plane) -> Option<Self> {
        if !self.reaches_behind(plane) {
            return None;
        }
        let mut kept = Vec::with_capacity(self.0.len() + 1);
        for (from, to) in self.edges() {
            let (start, end) = (plane.height(from), plane.height(to));
            if start <= ON_PLANE {
                kept.push(from);
            }
            if start.min(end) < -ON_PLANE && start.max(end) > ON_PLANE {
                let crossing = from + (to - from) * (start / (start - end));
                let axial = plane.normal.abs().cmpeq(Vec3::ONE);
                kept.push(Vec3::select(axial, plane.normal * plane.distance, crossing));
            }
        }
        Some(Self(kept))
    }
}
