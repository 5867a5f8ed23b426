//! What an agent can walk on, as exact geometry takes it. A build and a world must agree on it.

use glam::IVec3;
use wayless_geom::{Plane, grid};
use wayless_world::{Frame, Profile};

/// The limits of a walk.
#[derive(Clone, Copy)]
pub struct Tread {
    /// The highest riser that is walked.
    pub step_ticks: i32,
    /// The upward part of the steepest floor's unit normal.
    pub min_floor_normal: f64,
}

impl Tread {
    /// The most that a strip of steep face may measure from floor to floor, as a share of a step.
    /// A player comes down on a longer one, and slides back.
    pub const BEVEL_DEPTH: f64 = 0.6;

    /// Those of a game's agent.
    pub fn new(profile: &Profile, frame: &Frame) -> Self {
        let step_ticks = (profile.step_height * frame.scale() * grid::TICKS).ceil() as i32;
        Self { step_ticks, min_floor_normal: profile.min_floor_normal() }
    }

    /// Whether a plane is flat enough to stand on.
    #[inline]
    pub fn stands_on(&self, plane: &Plane) -> bool {
        let normal = plane.normal().as_dvec3();
        normal.z >= self.min_floor_normal * normal.length()
    }

    /// The offset up the highest riser.
    pub fn step(&self) -> IVec3 {
        IVec3::Z * self.step_ticks
    }
}
