//! From the map to pixels, without perspective.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::{Options, View};

/// The eye's height over the horizon in the oblique view, in degrees.
const ELEVATION: f64 = 42.0;

pub(super) struct Camera {
    /// To right, down and towards the eye.
    axes: DMat3,
    scale: f64,
    shift: DVec3,
    /// Pixels in a point.
    pub(super) point: f32,
}

impl Camera {
    /// The camera that fills `room`, two corners in pixels, with `subject`.
    pub(super) fn new(subject: &[DVec3], options: &Options, room: [DVec2; 2]) -> Option<Self> {
        let (elevation, turns): (f64, &[f64]) = match options.view {
            View::Oblique => (ELEVATION, &[-30.0, 60.0]),
            View::Top => (90.0, &[0.0]),
        };
        let turns = if options.turn.is_some() { options.turn.as_slice() } else { turns };
        let fit = |&turn: &f64| Self::fit(subject, axes(turn, elevation), room, options);
        // The first turn wins unless another shows the map clearly larger.
        turns.iter().filter_map(fit).reduce(|a, b| if b.scale > 1.1 * a.scale { b } else { a })
    }

    fn fit(subject: &[DVec3], axes: DMat3, room: [DVec2; 2], options: &Options) -> Option<Self> {
        let turned = || subject.iter().map(|&point| axes * point);
        let (min, max) = (turned().reduce(DVec3::min)?, turned().reduce(DVec3::max)?);
        let scale = ((room[1] - room[0]) / (max - min).xy()).min_element();
        let shift = room[0].midpoint(room[1]).extend(0.0) - min.midpoint(max) * scale;
        shift.is_finite().then_some(Self { axes, scale, shift, point: point(options.size) })
    }

    pub(super) fn pixels(&self, length: f64) -> f64 {
        length * self.scale
    }

    /// Pixels from the left, from the top, and towards the eye.
    pub(super) fn project(&self, position: DVec3) -> DVec3 {
        self.axes * position * self.scale + self.shift
    }
}

/// Pixels in a point, so that a picture looks the same at any size.
pub(super) fn point([width, height]: [u32; 2]) -> f32 {
    (width as f32 / 1600.0).min(height as f32 / 1000.0)
}

fn axes(turn: f64, elevation: f64) -> DMat3 {
    let tilt = DMat3::from_rotation_x((elevation - 90.0).to_radians());
    let flip = DMat3::from_diagonal(DVec3::new(1.0, -1.0, 1.0));
    flip * tilt * DMat3::from_rotation_z(-turn.to_radians())
}
