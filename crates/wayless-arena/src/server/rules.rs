//! The server's settings that change how a player moves.

use wayless_world::{Profile, ProfileError};

use crate::Error;
use crate::server::connection::{Connection, SYSTEM_INFO};
use crate::wire::delta::{PlayerState, player};
use crate::wire::text;

/// The powerups that raise a player's speed, and by how much.
const BOOSTS: [(usize, f64); 2] = [(10, 1.5), (3, 1.3)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    snaps_velocity: bool,
    /// In milliseconds, if the server sets one.
    tick: Option<u32>,
    gravity: u32,
    speed: u32,
}

impl Rules {
    /// Gravity and speed are known only from the state of a player who has moved.
    pub fn of(connection: &Connection, state: &PlayerState) -> Result<Self, Error> {
        let number = |key| text::number(connection.setting(SYSTEM_INFO, key)).unwrap_or(0);
        if number("g_synchronousClients") != 0 {
            return Err(Error::Rules("g_synchronousClients is on".into()));
        }
        let boost = BOOSTS.iter().find(|it| state.powerups[it.0] != 0).map_or(1.0, |it| it.1);
        Ok(Self {
            snaps_velocity: number("pmove_float") == 0,
            tick: (number("pmove_fixed") != 0).then(|| number("pmove_msec").clamp(8, 33)),
            gravity: state.fields[player::GRAVITY],
            speed: (f64::from(state.fields[player::SPEED]) / boost).round() as u32,
        })
    }

    /// Whether one build serves both. A powerup's start and end blur the speed, so it is not compared.
    pub fn is_like(&self, other: &Self) -> bool {
        *self == Self { speed: self.speed, ..*other }
    }

    pub fn profile(&self) -> Result<Profile, ProfileError> {
        let mut profile =
            Profile::built_in(if self.snaps_velocity { "quake3" } else { "openarena" })?;
        let (movement, factor) = (&mut profile.movement, f64::from(self.speed) / profile.run_speed);
        movement.gravity = Some(self.gravity as f32);
        movement.tick = self.tick.map_or(movement.tick, |tick| tick as f32 / 1000.0);
        movement.water.wading_speed = movement.water.wading_speed.map(|it| it * factor as f32);
        for speed in [&mut profile.run_speed, &mut profile.crouch_speed, &mut profile.swim_speed] {
            *speed *= factor;
        }
        profile.validate().map(|()| profile)
    }
}
