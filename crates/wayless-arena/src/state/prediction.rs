//! Where the player will be when the server has run the commands that are on their way.

use std::collections::VecDeque;

use glam::{DVec3, Vec2};
use wayless_nav::Nav;
use wayless_world::{
    Frame as Coordinates, Game, Ground, Physics, Player, Sighting, Stance, TriggerKind,
};

use crate::state::keys::Bearing;
use crate::state::path;
use crate::state::snapshot::{kind, team_numbered};
use crate::wire::delta::{PlayerState, entity, player};
use crate::wire::message::{Frame, NO_ENTITY};
use crate::wire::user_command::UserCommand;

/// The server agrees with a prediction that is off by less than this, in local units.
const AGREEMENT: f32 = 1.0;
/// Commands are forgotten when so many wait for an answer.
const MOST_PENDING: usize = 256;

/// The flags of the player's movement.
pub(crate) mod flag {
    pub const CROUCHED: u32 = 0x1;
    pub const JUMP_HELD: u32 = 0x2;
    pub const LANDING: u32 = 0x20;
    pub const SKIDDING: u32 = 0x40;
    pub const LEAVING_WATER: u32 = 0x100;
}

/// Where the server had the player after one command.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footprint {
    /// The command's time, as [`Round::seconds`](crate::Round::seconds) counts it.
    pub seconds: f64,
    /// The player's origin.
    pub position: DVec3,
    /// Which hull it had.
    pub stance: Stance,
}

/// The game at one command's time.
#[derive(Clone)]
pub(crate) struct Moment<'a> {
    pub game: Game<'a>,
    pub player: Player,
    pub bearing: Bearing,
}

pub(crate) struct Prediction<'a> {
    coordinates: &'a Coordinates,
    /// After the last command that the server has run, and after the last that was made.
    settled: Moment<'a>,
    pub ahead: Moment<'a>,
    pub pending: VecDeque<UserCommand>,
}

impl<'a> Prediction<'a> {
    pub fn new(nav: &'a Nav) -> Self {
        let (header, scene) = (&nav.data().header, &nav.data().scene);
        let game = Game::new(Physics::new(&header.profile, &header.frame, scene));
        let settled = Moment { game, player: Player::default(), bearing: Bearing::default() };
        let (coordinates, pending) = (&header.frame, VecDeque::new());
        Self { coordinates, ahead: settled.clone(), settled, pending }
    }

    pub fn push(&mut self, command: UserCommand) {
        if self.pending.len() == MOST_PENDING {
            self.pending.pop_front();
        }
        self.ahead.run(&command);
        self.pending.push_back(command);
    }

    /// Takes the server's word up to its last command, and adds the way there to `trail`. Between
    /// two snapshots that way is known only if the prediction was right, which is returned.
    pub fn settle(&mut self, frame: &Frame, trail: &mut Vec<Footprint>) -> bool {
        let (state, known) = (&frame.player, trail.len());
        let time = state.fields.time(player::COMMAND_TIME);
        while let Some(command) = self.pending.front().copied().filter(|it| it.time <= time) {
            self.pending.pop_front();
            self.settled.run(&command);
            trail.extend((command.time < time).then(|| self.footprint(command.time)));
        }
        self.settled.sight_movers(frame, self.coordinates);
        let was_right = self.settled.correct(state, self.coordinates);
        if !was_right {
            trail.truncate(known);
        }
        trail.push(self.footprint(time));
        was_right
    }

    /// Runs the pending commands again, from what is settled.
    pub fn replay(&mut self) {
        self.ahead.game.imitate(&self.settled.game);
        (self.ahead.player, self.ahead.bearing) = (self.settled.player, self.settled.bearing);
        self.pending.iter().for_each(|command| self.ahead.run(command));
    }

    fn footprint(&self, time: i64) -> Footprint {
        let Player { position, stance, .. } = self.settled.player;
        let position = self.coordinates.to_map(position.into());
        Footprint { seconds: time as f64 / 1000.0, position, stance }
    }
}

impl Moment<'_> {
    pub fn run(&mut self, command: &UserCommand) {
        let controls = self.bearing.controls(command, self.game.physics(), &self.player);
        let events = self.game.tick(&mut self.player, &controls);
        // A teleporter turns the player, and so every command that follows.
        let triggers = &self.game.physics().scene().triggers;
        if let Some(index) = events.teleported
            && let TriggerKind::Teleport(arrivals) = &triggers[index as usize].kind
        {
            let level = Vec2::from_angle(arrivals[0].yaw.to_radians() as f32).extend(0.0);
            self.bearing.face(self.player.velocity.normalize_or(level), command);
        }
    }

    fn sight_movers(&mut self, frame: &Frame, coordinates: &Coordinates) {
        let movers = &self.game.physics().scene().movers;
        for (_, state) in frame.entities.iter().filter(|it| it.1[entity::TYPE] == kind::MOVER) {
            let models = movers.iter().enumerate();
            let mut models = models.filter_map(|(index, mover)| Some((index, mover.model?)));
            let Some((index, model)) = models.find(|it| it.1.number == state[entity::MODEL]) else {
                continue;
            };
            let [position, velocity] = path::at(state, frame.time);
            let offset = (position - model.origin).as_vec3() * coordinates.scale() as f32;
            let seen = if velocity == DVec3::ZERO {
                Sighting::still(offset, path::age(state, frame.time) as f32)
            } else {
                Sighting::moving(offset, (velocity * coordinates.scale()).as_vec3())
            };
            self.game.sight(index, &seen);
        }
    }

    /// Whether the player already was where the server has it.
    fn correct(&mut self, state: &PlayerState, coordinates: &Coordinates) -> bool {
        let (fields, me) = (&state.fields, &mut self.player);
        let position = coordinates.to_local(fields.vector(player::ORIGIN).into()).as_vec3();
        let was_right = position.distance(me.position) < AGREEMENT;
        if !was_right {
            *me = self.game.place(position);
        }
        let has = |flag: u32| fields[player::MOVE_FLAGS] & flag != 0;
        let timer = |flag: u32| if has(flag) { fields[player::TIMER] as f32 / 1000.0 } else { 0.0 };
        me.position = position;
        me.velocity = fields.vector(player::VELOCITY) * coordinates.scale() as f32;
        me.stance = if has(flag::CROUCHED) { Stance::Crouched } else { Stance::Standing };
        me.jump_held = has(flag::JUMP_HELD);
        me.team = team_numbered(state.records[3].cast_unsigned());
        me.timers.landing = timer(flag::LANDING);
        me.timers.skid = timer(flag::SKIDDING);
        me.timers.water_exit = timer(flag::LEAVING_WATER);
        if fields[player::GROUND] == NO_ENTITY {
            me.ground = Ground::Air;
        }
        let turn = player::TURN.map(|field| fields[field] as u16);
        self.bearing = Bearing { turn, speed: fields[player::SPEED] as f32 };
        was_right
    }
}
