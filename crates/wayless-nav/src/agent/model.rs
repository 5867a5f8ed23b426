//! An agent's model of the game, and how it is kept in step with the real one.

use glam::Vec3;
use wayless_core::data::{Data, Traversal};
use wayless_core::pilot::{Stage, control};
use wayless_world::{Controls, GameState, Physics, Player, Scratch, Stance};

use super::{Agent, Command, Observation};
use crate::Nav;

/// What an agent borrows for the length of one call.
pub(super) struct Setting<'a> {
    pub nav: &'a Nav,
    pub data: &'a Data,
    /// With the agent's own tick.
    pub physics: Physics<'a>,
}

impl<'a> Setting<'a> {
    pub fn orders(&self, id: u32) -> &'a Traversal {
        &self.data.traversals[id as usize]
    }

    /// Lends `scratch` to a stage, on which `act` can try things.
    pub fn rehearse<T>(&self, scratch: &mut Scratch, act: impl FnOnce(&mut Stage) -> T) -> T {
        let mut stage = Stage {
            data: self.data,
            physics: self.physics,
            scratch: std::mem::take(scratch),
            bottom: f32::MIN,
        };
        let outcome = act(&mut stage);
        *scratch = stage.scratch;
        outcome
    }
}

impl Agent {
    /// Makes ticks last `seconds`, in place of the profile's tick.
    pub fn set_tick(&mut self, seconds: f64) {
        self.tick = Some(seconds as f32);
    }

    /// Tells it where the agent is now, for a route that is planned before the tick is steered.
    pub fn correct(&mut self, nav: &Nav, agent: &Observation) {
        self.see(&self.setting(nav), agent);
    }

    /// Puts the whole model right, for a caller who knows the movers and the player's timers.
    /// `game` must be of the agent's level.
    pub fn align(&mut self, game: &GameState, player: &Player) {
        self.game.imitate(game);
        self.player = *player;
    }

    /// Its model of the game, and of the agent in it, in local coordinates.
    pub fn model(&self) -> (&GameState, &Player) {
        (&self.game, &self.player)
    }

    pub(super) fn setting<'a>(&self, nav: &'a Nav) -> Setting<'a> {
        let physics = nav.physics_with(self.tick).with_speed(self.filter.speed_share(&nav.data));
        Setting { nav, data: &nav.data, physics }
    }

    pub(super) fn see(&mut self, at: &Setting, agent: &Observation) {
        let (position, velocity) = agent.to_local(at.nav);
        if !(position + velocity).is_finite() {
            return;
        }
        if position.distance(self.player.position) > control::leeway(&at.physics) {
            let submerged = self.player.timers.submerged;
            self.player = self.game.play(at.physics, |game| game.place(position));
            (self.player.team, self.player.timers.submerged) = (self.filter.team, submerged);
        }
        let player = &mut self.player;
        (player.position, player.velocity, player.stance) = (position, velocity, agent.stance);
    }

    /// Runs the model on.
    pub(super) fn obey(
        &mut self,
        at: &Setting,
        controls: Controls,
        carried: Option<Vec3>,
    ) -> Command {
        let facing = self.facing(at, &controls).map(|way| at.nav.frame().turn_to_map(way.into()));
        self.events = self.game.play(at.physics, |game| {
            let events = game.tick(&mut self.player, &controls);
            at.data.pick_up(game, &self.player);
            events
        });
        match carried {
            Some(position) => self.player = self.game.play(at.physics, |game| game.place(position)),
            None => self.suffer(self.events.damage.into()),
        }
        let carry_to = carried.map(|position| at.nav.to_map(position, Stance::Standing));
        Command { carry_to, facing, ..Command::of(&controls, at.nav.frame()) }
    }
}
