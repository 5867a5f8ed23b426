//! Entities' angles, and shapes that are turned and moved.

use glam::{BVec3, DMat3, DVec3};
use wayless_world::{HalfSpace, Shape};

/// In degrees. Roll applies first, then pitch, which is positive downwards, then yaw.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Angles {
    pub pitch: f64,
    pub yaw: f64,
    pub roll: f64,
}

/// The angle that a turning entity changes.
#[derive(Clone, Copy)]
pub(crate) enum Axis {
    Pitch,
    Yaw,
    Roll,
}

impl Angles {
    /// Its columns point forward, left and up.
    pub fn rotation(self) -> DMat3 {
        let [(sp, cp), (sy, cy), (sr, cr)] = [self.pitch, self.yaw, self.roll].map(sin_cos);
        let pitch = DMat3::from_cols_array(&[cp, 0.0, -sp, 0.0, 1.0, 0.0, sp, 0.0, cp]);
        let yaw = DMat3::from_cols_array(&[cy, sy, 0.0, -sy, cy, 0.0, 0.0, 0.0, 1.0]);
        let roll = DMat3::from_cols_array(&[1.0, 0.0, 0.0, 0.0, cr, sr, 0.0, -sr, cr]);
        yaw * pitch * roll
    }

    pub fn forward(self) -> DVec3 {
        self.rotation().x_axis
    }

    /// The way that a door or a push goes. Editors write up as a yaw of -1, and down as -2.
    pub fn heading(self) -> DVec3 {
        match [self.pitch, self.yaw, self.roll] {
            [0.0, -1.0, 0.0] => DVec3::Z,
            [0.0, -2.0, 0.0] => DVec3::NEG_Z,
            _ => self.forward(),
        }
    }

    /// The direction that a change of one angle turns about.
    pub fn direction_of(self, axis: Axis) -> DVec3 {
        match axis {
            Axis::Yaw => DVec3::Z,
            Axis::Pitch => Self { yaw: self.yaw, ..Self::default() }.rotation().y_axis,
            Axis::Roll => self.forward(),
        }
    }

    pub fn plus(mut self, axis: Axis, degrees: f64) -> Self {
        match axis {
            Axis::Pitch => self.pitch += degrees,
            Axis::Yaw => self.yaw += degrees,
            Axis::Roll => self.roll += degrees,
        }
        self
    }
}

/// Exact at right angles, so that axial planes stay axial.
fn sin_cos(degrees: f64) -> (f64, f64) {
    let (sin, cos) = libm::sincos((degrees % 360.0).to_radians());
    if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
}

/// A turn about the origin, and then a move.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub rotation: DMat3,
    pub offset: DVec3,
}

impl Pose {
    pub fn shift(offset: DVec3) -> Self {
        Self { rotation: DMat3::IDENTITY, offset }
    }

    pub fn apply(self, shape: &mut Shape) {
        match shape {
            Shape::Brush(planes) => planes.iter_mut().for_each(|plane| self.plane(plane)),
            Shape::ClipHulls(hulls) => {
                // The engines turn the player into the model's frame, so grown trees turn too.
                let grown = hulls.grown.iter_mut().map(|(_, tree)| tree);
                let nodes = grown.chain([&mut hulls.point]).flat_map(|tree| &mut tree.nodes);
                nodes.for_each(|node| self.plane(&mut node.plane));
                hulls.bounds = self.bounds(hulls.bounds);
            }
            // No entity has another form.
            _ => {}
        }
    }

    fn plane(self, plane: &mut HalfSpace) {
        plane.normal = self.rotation * plane.normal;
        plane.distance += plane.normal.dot(self.offset);
    }

    pub fn bounds(self, bounds: [DVec3; 2]) -> [DVec3; 2] {
        super::union(corners(bounds).map(|corner| [self.rotation * corner + self.offset; 2]))
    }
}

pub(crate) fn shift(shape: &mut Shape, offset: DVec3) {
    Pose::shift(offset).apply(shape);
}

/// The eight corners of a box.
pub(crate) fn corners([min, max]: [DVec3; 2]) -> impl Iterator<Item = DVec3> {
    (0..8).map(move |n| DVec3::select(BVec3::new(n & 1 != 0, n & 2 != 0, n & 4 != 0), max, min))
}
