//! What differs from game to game.

mod counter_strike;
mod half_life;

use std::path::Path;

use glam::DVec3;
use wayless_bot::{Arsenal, Character, Missile, Other, Thing};
use wayless_nav::{Profile, Tactics, Team};

use crate::census::{Lists, Player};
use crate::fighter::Fighter;
use crate::interface::Engine;
use crate::interface::messages::Message;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Game {
    CounterStrike,
    HalfLife,
}

/// What there is to be seen, besides the players.
#[derive(Default)]
pub(crate) struct Scene {
    pub items: Vec<Thing>,
    pub missiles: Vec<Missile>,
    /// Those who are in the way, and are not to be shot.
    pub bystanders: Vec<Other>,
    /// The middle of each cloud.
    pub smoke: Vec<DVec3>,
}

/// One game, on one map.
pub(crate) trait Rules: Send {
    fn arsenal(&self) -> &Arsenal;

    fn character(&self) -> &Character;

    /// Gives a new bot its tree.
    fn enlist(&mut self, fighter: &mut Fighter);

    /// The team of the second of these clients, as the first sees it.
    fn side(&self, lists: &Lists, clients: [usize; 2]) -> Option<Team>;

    /// Goes through the entities.
    fn survey(&mut self, engine: Engine, now: f64, scene: &mut Scene);

    fn hear(&mut self, _message: &Message, _now: f64, _fighters: &mut [Fighter]) {}

    /// Gives the bots their orders, before each tick.
    fn direct(
        &mut self,
        _engine: Engine,
        _now: f64,
        _players: &[Player],
        _fighters: &mut [Fighter],
    ) {
    }
}

impl Scene {
    pub fn clear(&mut self) {
        self.items.clear();
        self.missiles.clear();
        self.bystanders.clear();
        self.smoke.clear();
    }
}

impl Game {
    /// Any other game is played as Half-Life's deathmatch.
    pub fn of(folder: &Path) -> Self {
        let is_counter_strike = ["cstrike", "czero"].iter().any(|name| folder.ends_with(name));
        if is_counter_strike { Self::CounterStrike } else { Self::HalfLife }
    }

    /// With the server's gravity, and its limit on speed.
    pub fn profile(self, engine: Engine) -> Profile {
        let name = if self == Self::CounterStrike { "counter-strike" } else { "half-life" };
        let mut profile = Profile::built_in(name).expect("a test loads it");
        let [gravity, limit] = [c"sv_gravity", c"sv_maxspeed"].map(|name| engine.number(name));
        if gravity > 0.0 {
            profile.movement.gravity = Some(gravity as f32);
        }
        if (1.0..profile.run_speed).contains(&limit) {
            let share = limit / profile.run_speed;
            (profile.run_speed, profile.crouch_speed, profile.swim_speed) =
                (limit, profile.crouch_speed * share, profile.swim_speed * share);
        }
        profile
    }

    /// It studies the map, which takes too long for the game's thread.
    pub fn rules(self, tactics: &Tactics) -> Box<dyn Rules> {
        match self {
            Self::CounterStrike => Box::new(counter_strike::CounterStrike::new(tactics)),
            Self::HalfLife => Box::new(half_life::HalfLife::new()),
        }
    }
}
