//! One agent in the game's physics, to try routes without the game.

use glam::DVec3;
use wayless_world::{Game, Player, Stance};

use super::{Command, Observation, Progress};
use crate::{Filter, Nav, Route, RouteError, Target};

/// A trip is given twice its predicted time, and this many seconds for doors and lifts.
const GRACE: f64 = 30.0;

/// One agent, moved by the profile's rules among the level's triggers and movers.
pub struct Simulation<'a> {
    pub(crate) nav: &'a Nav,
    pub(crate) game: Game<'a>,
    pub(crate) player: Player,
    pub(crate) damage: f64,
}

/// The record of one [`Nav::simulate`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// How it ended.
    pub ending: Ending,
    /// The time that it took.
    pub seconds: f64,
    /// The time that its route promised.
    pub predicted_seconds: f64,
    /// The damage that the agent took.
    pub damage: f64,
    /// The damage that its route promised.
    pub predicted_damage: f64,
    /// How many routes were planned, the first included.
    pub plans: u32,
    /// The standing origin at each tick.
    pub path: Vec<DVec3>,
}

impl Trip {
    /// A trip along `route` that has not begun, for a game that records its own.
    #[doc(hidden)]
    pub fn along(route: &Route) -> Self {
        Self {
            ending: Ending::Stuck,
            seconds: 0.0,
            predicted_seconds: route.seconds,
            damage: 0.0,
            predicted_damage: route.damage,
            plans: 0,
            path: Vec::new(),
        }
    }

    /// Whether it arrived within twice its predicted time.
    pub fn is_on_time(&self) -> bool {
        self.ending == Ending::Arrived && self.seconds <= 2.0 * self.predicted_seconds
    }

    /// The seconds after which it counts as stuck.
    #[doc(hidden)]
    pub fn time_limit(&self) -> f64 {
        2.0 * self.predicted_seconds + GRACE
    }
}

/// How a [`Trip`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// At its goal.
    Arrived,
    /// Alive, but with no route or out of time.
    Stuck,
    /// With no health left.
    Died,
}

impl<'a> Simulation<'a> {
    /// A game that has just begun, with the agent at rest and its standing origin at `position`.
    pub fn new(nav: &'a Nav, position: impl Into<DVec3>) -> Self {
        let game = Game::new(nav.physics());
        let player = game.place(nav.to_local(position.into(), Stance::Standing));
        Self { nav, game, player, damage: 0.0 }
    }

    /// The agent as it is now.
    pub fn agent(&self) -> Observation {
        Observation::of(&self.player, self.nav)
    }

    /// The damage that it has taken, out of a health of 100.
    pub fn damage(&self) -> f64 {
        self.damage
    }

    /// The time since the game began.
    pub fn seconds(&self) -> f64 {
        self.game.time()
    }

    /// Makes ticks last `seconds`, in place of the profile's tick.
    pub fn set_tick(&mut self, seconds: f64) {
        self.game.set_tick(seconds as f32);
    }

    /// Adds to the agent's velocity, as a blast does.
    pub fn knock(&mut self, velocity: impl Into<DVec3>) {
        let frame = &self.nav.data.header.frame;
        self.player.velocity += (frame.turn_to_local(velocity.into()) * frame.scale()).as_vec3();
    }

    /// Advances the game by one tick.
    pub fn tick(&mut self, command: &Command) {
        let events =
            self.game.tick(&mut self.player, &command.controls(&self.nav.data.header.frame));
        match command.carry_to {
            Some(position) => {
                self.player = self.game.place(self.nav.to_local(position, Stance::Standing))
            }
            None => self.damage += f64::from(events.damage),
        }
    }
}

impl Nav {
    /// Steers an agent from rest along the quickest route, under the game's physics.
    pub fn simulate(
        &self,
        from: impl Into<Target>,
        to: impl Into<Target>,
        filter: &Filter,
    ) -> Result<Trip, RouteError> {
        let (to, mut query) = (to.into(), self.query());
        let route = query.route(from, to, filter)?;
        let mut game = Simulation::new(self, self.to_map(route.start.position, Stance::Standing));
        game.player.team = filter.team;
        let breath = game.game.physics().rules().water.breath.unwrap_or(0.0);
        game.player.timers.submerged = (breath - filter.air as f32).max(0.0);
        let mut follower = self.follower(&game.agent());
        let mut path = vec![self.to_map(game.player.position, Stance::Standing)];
        _ = follower.go_to(to, filter);
        let trip = Trip::along(route);
        // Beyond the level's box, nothing ever stops a fall.
        let has_fallen_out = |game: &Simulation| {
            f64::from(game.player.position.z) < -wayless_geom::grid::RANGE / 8.0
                && game.player.velocity.z < -2000.0
        };
        while follower.progress() == Progress::Going
            && game.damage < filter.health
            && game.seconds() < trip.time_limit()
            && !has_fallen_out(&game)
        {
            game.tick(&follower.steer(&game.agent()));
            path.push(self.to_map(game.player.position, Stance::Standing));
        }
        let ending = match follower.progress() {
            Progress::Arrived => Ending::Arrived,
            _ if game.damage >= filter.health || has_fallen_out(&game) => Ending::Died,
            _ => Ending::Stuck,
        };
        let (seconds, damage, plans) = (game.seconds(), game.damage, follower.plans());
        Ok(Trip { ending, seconds, damage, plans, path, ..trip })
    }
}
