//! A profile's measures, in local coordinates.

use glam::{DVec3, IVec3};
use wayless_core::data::{TOLERANCE, Tread};
use wayless_geom::{Plane, grid};
use wayless_world::{Frame, Hull, Profile};

/// What simplifying the floor may give up, and again what volumes may leave uncovered. Twice this
/// is within the run-time tolerance.
pub(crate) const SLACK: f64 = TOLERANCE as f64 / 3.0;

/// The hull that stands for a point. It has some size, so that a triangle still has an inside.
pub(crate) fn speck(frame: &Frame) -> Hull {
    const WIDTH: f64 = 1.0 / 16.0;
    let size = WIDTH / frame.scale();
    Hull::new(size / 2.0, size, size / 2.0)
}

pub(crate) struct Agent {
    pub(crate) frame: Frame,
    /// One for each stance, standing first.
    pub(crate) hulls: Vec<Hull>,
    /// The highest riser that is walked, in ticks.
    pub(crate) step_ticks: i32,
    /// The same in units.
    pub(crate) step: f64,
    /// In the map's units, as the hulls are.
    pub(crate) swim_depth: f64,
    /// Whether the level turns under the hull.
    pub(crate) turns: bool,
    /// Whether the hulls are cylinders.
    pub(crate) round: bool,

    tread: Tread,
}

impl Agent {
    pub(crate) fn new(profile: &Profile, frame: Frame, turns: bool) -> Self {
        let tread = Tread::new(profile, &frame);
        Self {
            frame,
            turns,
            round: profile.round,

            hulls: [Some(profile.standing), profile.crouched].into_iter().flatten().collect(),
            step_ticks: tread.step_ticks,
            step: f64::from(tread.step_ticks) / grid::TICKS,
            swim_depth: profile.swim_depth,
            tread,
        }
    }

    /// Whether a plane is flat enough to stand on.
    pub(crate) fn stands_on(&self, plane: &Plane) -> bool {
        self.tread.stands_on(plane)
    }

    /// The rise of the steepest floor, over a run of 1.
    pub(crate) fn max_gradient(&self) -> f64 {
        let least = self.tread.min_floor_normal;
        (1.0 - least * least).sqrt() / least
    }

    /// Whether some of the floor that the hull rests on does not bear the agent.
    pub(crate) fn has_bearings(&self) -> bool {
        self.turns || self.round
    }

    /// The offset from a point `height` above the feet up to the standing hull's origin.
    pub(crate) fn origin_from(&self, height: f64) -> IVec3 {
        grid::snap(DVec3::Z * (self.hulls[0].origin_height - height) * self.frame.scale())
    }

    /// The box that `hull` adds to a solid: the hull, mirrored in the standing origin.
    pub(crate) fn growth(&self, hull: Hull) -> [IVec3; 2] {
        self.frame.growth(hull, self.hulls[0])
    }
}
