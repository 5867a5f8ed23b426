//! Where a game puts a shape or an object.

use glam::{DAffine3, DMat3, DQuat, DVec3};
use wayless_world::Frame;

use crate::Vector;

/// Where a shape or an object is put.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Where its own origin goes.
    pub position: DVec3,
    /// How far it is turned about the map's up axis, anticlockwise from above.
    pub degrees: f64,
    /// Any other rotation, which is made first.
    pub tilt: DQuat,
}

impl Pose {
    /// Upright and not turned.
    pub fn at<A>(position: impl Vector<A>) -> Self {
        Self { position: position.to_dvec3(), ..Self::default() }
    }

    /// This pose, turned on by `degrees`.
    #[must_use]
    pub fn turned(self, degrees: f64) -> Self {
        Self { degrees: self.degrees + degrees, ..self }
    }

    /// This pose, with `tilt`, such as a tumbling crate's rotation: any quaternion, as x, y, z and w.
    #[must_use]
    pub fn tilted<S: Into<f64>>(self, tilt: impl Into<[S; 4]>) -> Self {
        Self { tilt: DQuat::from_array(tilt.into().map(Into::into)), ..self }
    }

    /// From a shape's own coordinates to local ones.
    pub(super) fn to_local(self, frame: &Frame) -> DAffine3 {
        let (sin, cos) = libm::sincos(self.degrees.to_radians());
        let turn =
            DMat3::from_cols(DVec3::new(cos, sin, 0.0), DVec3::new(-sin, cos, 0.0), DVec3::Z);
        let tilt = self.tilt.normalize();
        let [x, y, z] = DVec3::AXES.map(|axis| frame.turn_to_local(tilt * axis) * frame.scale());
        let matrix3 = turn * DMat3::from_cols(x, y, z);
        DAffine3 { matrix3, translation: frame.to_local(self.position) }
    }
}
