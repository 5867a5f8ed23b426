//! Between a wish and the keys that a player presses for it.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use wayless_nav::Command;
use wayless_world::{Controls, Physics, Player, Stance};

use crate::Weapon;
use crate::wire::user_command::{ATTACK, USE_ITEM, UserCommand};

const UNITS_A_DEGREE: f32 = 65_536.0 / 360.0;
/// The game lets nobody look further up or down, in those units.
const STEEPEST: f32 = 16_000.0;
const FULL: f32 = 127.0;
/// The three moves share the speed, so these are the least that jump and crouch.
const JUMP: i8 = 10;
const CROUCH: i8 = -1;

/// What the player does for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// How to move, as an [`Agent`](wayless_nav::Agent) says.
    pub movement: Command,
    /// The direction to look in. Without one, the player faces the way that it goes.
    pub aim: Option<DVec3>,
    /// Whether to hold the trigger.
    pub fire: bool,
    /// The weapon to change to.
    pub weapon: Option<Weapon>,
    /// Whether to use the item that it holds.
    pub use_item: bool,
}

impl From<Command> for Input {
    fn from(movement: Command) -> Self {
        Self { movement, ..Self::default() }
    }
}

/// What the game knows of a player beside its movement.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bearing {
    /// What it adds to a command's pitch and yaw. A teleporter or a spawn sets it anew.
    pub turn: [u16; 2],
    /// The speed of a full move, which haste raises.
    pub speed: f32,
}

/// The way that a player looks, from its pitch and yaw in degrees.
pub(crate) fn direction([pitch, yaw]: [f32; 2]) -> Vec3 {
    let pitch = Vec2::from_angle(pitch.to_radians());
    (Vec2::from_angle(yaw.to_radians()) * pitch.x).extend(-pitch.y)
}

impl Bearing {
    /// Makes the angles of `command` mean the direction `facing`.
    pub fn face(&mut self, facing: Vec3, command: &UserCommand) {
        let angles = angles_of(facing);
        self.turn = [0, 1].map(|axis| angles[axis].wrapping_sub(command.angles[axis]));
    }

    pub fn facing(&self, command: &UserCommand) -> Vec3 {
        let angle = |axis: usize| command.angles[axis].wrapping_add(self.turn[axis]).cast_signed();
        let [pitch, yaw] = [0, 1].map(|axis| f32::from(angle(axis)));
        direction([pitch.clamp(-STEEPEST, STEEPEST), yaw].map(|it| it / UNITS_A_DEGREE))
    }

    /// The command after `last` that carries out `input`.
    pub fn press(
        &self,
        input: &Input,
        last: &UserCommand,
        physics: &Physics,
        player: &Player,
    ) -> UserCommand {
        let Command { wish, jump, crouch, .. } = input.movement;
        let wish = if wish.is_finite() { wish.as_vec3() } else { Vec3::ZERO };
        let rise = if jump { 1.0 } else { wish.z };
        let wish = wish.with_z(if player.is_swimming() { rise } else { 0.0 }).clamp_length_max(1.0);
        let mut command = *last;
        let aim = input.aim.and_then(|aim| aim.as_vec3().try_normalize());
        if let Some(facing) = aim.or(wish.try_normalize()) {
            let angles = angles_of(facing);
            command.angles = [0, 1].map(|axis| angles[axis].wrapping_sub(self.turn[axis]));
        }
        let [forward, right] = axes(self.facing(&command), player);
        let ahead = wish.xy().dot(forward.xy()) / forward.xy().length_squared();
        let ahead = if aim.is_some() { ahead } else { wish.dot(forward) };
        let up = if aim.is_some() { wish.z - ahead * forward.z } else { 0.0 };
        let moves = Vec3::new(ahead, wish.dot(right), up);
        let effort = wish.length() * top_speed(physics, player, crouch) / self.speed.max(1.0);
        // A slow wish must not become none: a swimmer would sink.
        let most = (effort * FULL).round().clamp(1.0, FULL);
        let moves = moves * most / moves.abs().max_element().max(1e-4);
        command.moves = moves.round().to_array().map(|it| it as i8);
        if crouch {
            command.moves[2] = command.moves[2].min(CROUCH);
        } else if jump && !player.is_swimming() {
            command.moves[2] = JUMP;
        }
        command.buttons = u16::from(input.fire) * ATTACK + u16::from(input.use_item) * USE_ITEM;
        command
    }

    /// What the game makes of `command`.
    pub fn controls(&self, command: &UserCommand, physics: &Physics, player: &Player) -> Controls {
        let (moves, up) = (Vec3::from(command.moves.map(f32::from)), command.moves[2]);
        let [forward, right] = axes(self.facing(command), player);
        let speed = self.speed * moves.abs().max_element() / FULL;
        let moves = moves.normalize_or_zero() * speed / top_speed(physics, player, up < 0);
        let wish = forward * moves.x + right * moves.y + Vec3::Z * moves.z;
        let controls = Controls::towards(wish.xy()).crouching(up < 0);
        if player.is_swimming() { controls.rising(wish.z) } else { controls.jumping(up >= JUMP) }
    }
}

fn angles_of(facing: Vec3) -> [u16; 2] {
    let [pitch, yaw] = [(-facing.z).atan2(facing.xy().length()), facing.y.atan2(facing.x)]
        .map(|angle| (angle.to_degrees() * UNITS_A_DEGREE).round());
    [pitch.clamp(-STEEPEST, STEEPEST), yaw].map(|angle| angle as i32 as u16)
}

/// Where forward and right lead. Only a swimmer goes the way that it looks.
fn axes(facing: Vec3, player: &Player) -> [Vec3; 2] {
    let level = facing.xy().normalize_or(Vec2::X);
    [if player.is_swimming() { facing } else { level.extend(0.0) }, -level.perp().extend(0.0)]
}

/// A wish is a share of this speed, but the game's moves are shares of the run, cut off at it.
fn top_speed(physics: &Physics, player: &Player, crouch: bool) -> f32 {
    let run = physics.run_speed(Stance::Standing);
    let wading = physics.rules().water.wading_speed.filter(|_| player.liquid.is_some());
    match player {
        _ if player.is_swimming() => physics.swim_speed(),
        _ if !player.is_grounded() => run,
        _ if crouch => physics.run_speed(Stance::Crouched),
        _ => wading.unwrap_or(run),
    }
}
