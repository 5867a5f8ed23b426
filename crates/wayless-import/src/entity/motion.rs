//! The flags and keys of doors and fans that Half-Life, Quake 2 and Source have in common.

use wayless_world::Reset;

use super::{Axis, Entity};

const BACKWARDS: u32 = 2;
const TOGGLE: u32 = 32;

impl Entity {
    pub fn reset(&self, usual_wait: f64) -> Reset {
        match self.nonzero("wait").unwrap_or(usual_wait) {
            _ if self.has_flag(TOGGLE) => Reset::Toggle,
            wait if wait > 0.0 => Reset::After(wait),
            _ => Reset::Never,
        }
    }

    /// -1 for one that turns backwards.
    pub fn sign(&self) -> f64 {
        if self.has_flag(BACKWARDS) { -1.0 } else { 1.0 }
    }

    pub fn door_axis(&self) -> Axis {
        self.flagged([(64, Axis::Roll), (128, Axis::Pitch)]).unwrap_or(Axis::Yaw)
    }

    pub fn fan_axis(&self) -> Axis {
        self.flagged([(4, Axis::Roll), (8, Axis::Pitch)]).unwrap_or(Axis::Yaw)
    }
}
