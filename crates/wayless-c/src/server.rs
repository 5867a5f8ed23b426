//! What a bot in a real server needs: its keys, the movers as they are, and rounds.

use std::mem::MaybeUninit;

use wayless::world::{MoverKind as Kind, Team, Up};
use wayless::{Agent, DVec3, Nav, World};

use crate::follower::{Observation, steer};
use crate::status::{Failure, Outcome, Status, attempt, give, needed, require};
use crate::values::{self, Progress, Vec3, finite, length};

/// How a player looks, and how it would like to.
#[repr(C)]
pub struct View {
    /// The way that it would look, as at an enemy. With zero, the way that it goes.
    pub look: Vec3,
    /// As they are now, in degrees: down from level, and anticlockwise from x.
    pub pitch: f64,
    pub yaw: f64,
    /// The most degrees that it turns in this tick, or 0 for any.
    pub turn: f64,
    /// The speed of its run with the weapon that it holds, or 0 for the profile's.
    pub top_speed: f64,
    pub is_swimming: bool,
}

/// The arguments of Half-Life's `pfnRunPlayerMove`.
#[repr(C)]
pub struct Keys {
    /// Pitch, yaw and roll.
    pub angles: [f32; 3],
    pub forward: f32,
    pub side: f32,
    pub up: f32,
    pub progress: Progress,
    /// Half-Life's `IN_` bits.
    pub buttons: u16,
    /// Whether it is turning to a ladder, a button or a breakable, in place of `look`.
    pub is_busy: bool,
}

/// A mover as the game has it now.
#[repr(C)]
pub struct MoverState {
    /// Its entity's origin.
    pub origin: Vec3,
    pub velocity: Vec3,
    /// The degrees by which it has turned about x, y and z since the map began: roll, pitch and yaw.
    pub turn: Vec3,
    /// The same, in a second.
    pub spin: Vec3,
    /// If it stands still, for how many seconds it has.
    pub still_for: f64,
    /// Whether it is broken, or switched away.
    pub is_gone: bool,
}

#[repr(u32)]
pub enum MoverKind {
    Other = 0,
    Door = 1,
    RotatingDoor = 2,
    Lift = 3,
    Button = 4,
    Train = 5,
    /// It bobs, rotates or swings.
    Restless = 6,
    Breakable = 7,
    /// A wall that appears and vanishes.
    Toggled = 8,
    Pushable = 9,
}

/// What `WaylessPlace` leaves out.
#[repr(C)]
pub struct Zone {
    /// The corners of the box that a hull must touch.
    pub low: Vec3,
    pub high: Vec3,
    /// 0 for none, 1 for red or the terrorists, 2 for blue or the counter-terrorists.
    pub team: u32,
}

/// Like `wayless_follower_steer`, as buttons and angles. The level must have z up.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_follower_keys(
    follower: Option<&mut Agent>,
    world: Option<&World>,
    agent: Observation,
    view: View,
    seconds: f64,
    keys: Option<&mut MaybeUninit<Keys>>,
) -> Status {
    give(keys, || {
        let profile = needed(world, "the world")?.profile();
        require(profile.up == Up::Z, "keys are for a level with z up")?;
        let (look, now, turn) =
            (view.look.read()?, [finite(view.pitch)?, finite(view.yaw)?], length(view.turn)?);
        let speed = if length(view.top_speed)? > 0.0 {
            view.top_speed.min(profile.run_speed)
        } else {
            profile.run_speed
        };
        let mut command = wayless::Command::default();
        let progress = steer((follower, world), agent, seconds, |follower, world, seen| {
            follower.set_top_speed(speed);
            command = follower.steer(world, seen);
            Ok(command)
        })?
        .progress;
        let wanted =
            command.facing.into_iter().chain([look, command.wish]).find(|&way| way != DVec3::ZERO);
        let aim = wanted.map(|way| command.keys(way, speed, view.is_swimming));
        let [down, round] = aim.map_or([0.0; 2], |aim| {
            [aim.pitch - now[0], (aim.yaw - now[1] + 180.0).rem_euclid(360.0) - 180.0]
        });
        let share = if turn > 0.0 { (turn / down.hypot(round)).min(1.0) } else { 1.0 };
        let [pitch, yaw] = [now[0] + share * down, now[1] + share * round].map(f64::to_radians);
        let facing = [pitch.cos() * yaw.cos(), pitch.cos() * yaw.sin(), -pitch.sin()];
        let keys = command.keys(facing, speed, view.is_swimming);
        let [pitch, yaw, forward, side, up] =
            [keys.pitch, keys.yaw, keys.forward, keys.side, keys.up].map(|it| it as f32);
        Ok(Keys {
            angles: [pitch, yaw, 0.0],
            forward,
            side,
            up,
            progress,
            buttons: keys.buttons.bits(),
            is_busy: command.facing.is_some(),
        })
    })
}

/// Tells it how a mover really is. It is cheap enough to call for each mover in each tick.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_follower_sight(
    follower: Option<&mut Agent>,
    world: Option<&World>,
    mover: usize,
    state: MoverState,
) -> Status {
    attempt(|| {
        let (follower, world) = (needed(follower, "the follower")?, needed(world, "the world")?);
        kind_of(world, mover)?;
        let mut seen = wayless::MoverState::new(state.origin.read()?, state.velocity.read()?);
        (seen.turn, seen.spin) = (state.turn.read()?, state.spin.read()?);
        (seen.still_for, seen.is_gone) = (length(state.still_for)?, state.is_gone);
        follower.sight(world, mover, &seen);
        Ok(())
    })
}

/// Tells it that a new round has begun: the level is as it was at first, and it has no goal.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_follower_restart(
    follower: Option<&mut Agent>,
    world: Option<&World>,
    agent: Observation,
) -> Status {
    attempt(|| {
        let (follower, world) = (needed(follower, "the follower")?, needed(world, "the world")?);
        let seen = agent.read(world)?;
        follower.restart(world);
        follower.correct(world, &seen);
        Ok(())
    })
}

/// The bounds and the team of the place with this number.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_nav_zone(
    nav: Option<&Nav>,
    number: u32,
    zone: Option<&mut MaybeUninit<Zone>>,
) -> Status {
    give(zone, || {
        let place = values::place(needed(nav, "the level")?, number)?;
        let [low, high] = place.touch_box.map(|corner| (place.origin + corner).into());
        Ok(Zone { low, high, team: place.team.map_or(0, |team| 1 + u32::from(team == Team::Blue)) })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_nav_mover_kind(
    nav: Option<&Nav>,
    index: usize,
    kind: Option<&mut MaybeUninit<MoverKind>>,
) -> Status {
    give(kind, || kind_of(needed(nav, "the level")?, index))
}

fn kind_of(nav: &Nav, index: usize) -> Outcome<MoverKind> {
    let missing = || Failure(Status::NotFound, format!("the level has no mover {index}"));
    Ok(match nav.data().scene.movers.get(index).ok_or_else(missing)?.kind {
        Kind::Door(_) => MoverKind::Door,
        Kind::RotatingDoor { .. } => MoverKind::RotatingDoor,
        Kind::Lift(_) => MoverKind::Lift,
        Kind::Button(_) => MoverKind::Button,
        Kind::Train { .. } => MoverKind::Train,
        Kind::Bobbing { .. } | Kind::Rotating { .. } | Kind::Pendulum { .. } => MoverKind::Restless,
        Kind::Breakable { .. } => MoverKind::Breakable,
        Kind::Toggled { .. } => MoverKind::Toggled,
        Kind::Pushable { .. } => MoverKind::Pushable,
        _ => MoverKind::Other,
    })
}
