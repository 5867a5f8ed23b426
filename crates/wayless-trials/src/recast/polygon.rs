//! Convex polygons in plain floats, which are exact enough for input to voxels.

use glam::DVec3;
use wayless_world::HalfSpace;

/// A corner this near to a plane lies on it. Map files round their planes to `f32`.
pub(super) const TOLERANCE: f64 = 0.01;
/// Larger than any map.
const ENDLESS: f64 = 1e7;

/// Corners, anticlockwise as seen from the front.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Polygon(pub(super) Vec<DVec3>);

/// Where a polygon lies with respect to a plane.
pub(super) enum Split {
    Front,
    Back,
    On,
    Across { front: Polygon, back: Polygon },
}

/// The same half-space with a normal of length one, which all planes here have.
pub(super) fn unit(plane: HalfSpace) -> HalfSpace {
    let length = plane.normal.length();
    HalfSpace { normal: plane.normal / length, distance: plane.distance / length }
}

impl Polygon {
    /// The whole of `plane`.
    pub(super) fn covering(plane: HalfSpace) -> Self {
        let across = plane.normal.any_orthonormal_vector() * ENDLESS;
        let along = plane.normal.cross(across);
        Self([across, along, -across, -along].map(|to| plane.normal * plane.distance + to).into())
    }

    pub(super) fn split(&self, plane: HalfSpace) -> Split {
        let height = |corner: DVec3| {
            let height = plane.normal.dot(corner) - plane.distance;
            if height.abs() <= TOLERANCE { 0.0 } else { height }
        };
        let reaches = |side: f64| self.0.iter().any(|&corner| side * height(corner) > 0.0);
        match (reaches(1.0), reaches(-1.0)) {
            (true, false) => Split::Front,
            (false, true) => Split::Back,
            (false, false) => Split::On,
            (true, true) => {
                Split::Across { front: self.above(height), back: self.above(|at| -height(at)) }
            }
        }
    }

    fn above(&self, height: impl Fn(DVec3) -> f64) -> Self {
        let mut corners = Vec::new();
        for (&from, &to) in self.0.iter().zip(self.0.iter().cycle().skip(1)) {
            let (start, end) = (height(from), height(to));
            corners.extend((start >= 0.0).then_some(from));
            corners.extend((start * end < 0.0).then(|| from.lerp(to, start / (start - end))));
        }
        Self(corners)
    }

    pub(super) fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.0[1..].windows(2).map(|edge| [self.0[0], edge[0], edge[1]])
    }

    pub(super) fn area(&self) -> f64 {
        self.triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
    }
}
