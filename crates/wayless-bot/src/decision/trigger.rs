//! Paces the shots of a weapon that has a clip, kicks, or is true only at a standstill.

use crate::{Body, Weapon};

/// Nearer than this, no shot goes wide enough to wait for.
pub(crate) const POINT_BLANK: f32 = 160.0;
/// A clip that is less full than this is changed, when there is peace to do so.
const LOW: f32 = 0.7;

pub(crate) struct Trigger {
    /// The weapon and its clip in the last tick. A shot is known by what it takes from that.
    held: (Option<usize>, Option<u32>),
    /// Those of this burst, and the time of the last.
    shots: u32,
    fired_at: f64,
}

impl Default for Trigger {
    fn default() -> Self {
        Self { held: (None, None), shots: 0, fired_at: f64::MIN }
    }
}

impl Trigger {
    pub fn feel(&mut self, body: &Body, weapon: &Weapon) {
        let (held, loaded) = std::mem::replace(&mut self.held, (body.weapon, body.loaded));
        if held == body.weapon && body.loaded < loaded {
            (self.shots, self.fired_at) = (self.shots + 1, body.seconds);
        } else if self.idle(body) >= weapon.rest {
            self.shots = 0;
        }
    }

    fn idle(&self, body: &Body) -> f32 {
        (body.seconds - self.fired_at).abs() as f32
    }

    /// Whether the next shot goes where it is aimed, if the bot stands still.
    pub fn is_true(&self, weapon: &Weapon) -> bool {
        weapon.burst.is_none_or(|burst| self.shots < burst)
    }

    /// The seconds until a shot at something so far away is worth firing.
    pub fn wait(&self, body: &Body, weapon: &Weapon, distance: f32) -> f32 {
        let pause = match body.loaded {
            Some(0) => return f32::MAX,
            _ if !self.is_true(weapon) && distance > weapon.spray => weapon.rest,
            _ if weapon.semi_automatic => weapon.interval,
            _ => 0.0,
        };
        (pause - self.idle(body)).max(0.0)
    }
}

pub(crate) fn needs_reload(body: &Body, weapon: &Weapon, is_at_peace: bool) -> bool {
    let shots = body.weapon.and_then(|index| *body.ammo.get(index)?).unwrap_or(0);
    body.loaded.zip(weapon.clip).is_some_and(|(loaded, clip)| {
        shots > loaded && (loaded == 0 || is_at_peace && (loaded as f32) < LOW * clip as f32)
    })
}
