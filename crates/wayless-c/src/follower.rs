//! Steering one agent, and a stand-in for the game that moves it.

use std::mem::MaybeUninit;

use wayless::{Agent, Filter, Pawn, Stance, World};

use crate::filter::{or_default, vitals};
use crate::status::{Outcome, Status, attempt, create, give, needed, require};
use crate::values::{Progress, Target, Vec3, stance};

/// The agent, as the game has it now.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Observation {
    /// The origin of the hull that it has.
    pub position: Vec3,
    pub velocity: Vec3,
    pub crouched: bool,
}

/// What the agent should do for one tick.
#[repr(C)]
pub struct Command {
    /// The way to go and to face. Its length in plan is the share of the top speed. Its upward
    /// part, from -1 to 1, counts in water and on ladders.
    pub wish: Vec3,
    /// If `fires_rocket`, in which direction.
    pub rocket: Vec3,
    /// If `is_carried`, where the game must put the agent, for a traversal that the user defined.
    pub carry_to: Vec3,
    /// The index of a mover to shoot, or -1.
    pub shoot: i32,
    pub progress: Progress,
    pub jump: bool,
    pub crouch: bool,
    pub use_key: bool,
    pub fires_rocket: bool,
    pub is_carried: bool,
}

/// A follower with no goal. Always give it the same world.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_follower_new(
    world: Option<&World>,
    agent: Observation,
    follower: Option<&mut MaybeUninit<*mut Agent>>,
) -> Status {
    create(follower, || {
        let world = needed(world, "the world")?;
        Ok(Agent::new(world, &agent.read(world)?))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_follower_free(follower: Option<Box<Agent>>) {
    drop(follower);
}

/// Sets the goal, and plans from where the agent was last seen. If there is no route, it says why,
/// and the follower tries again as the world changes.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_follower_go_to(
    follower: Option<&mut Agent>,
    world: Option<&World>,
    goal: Target,
    filter: Option<&Filter>,
) -> Status {
    attempt(|| {
        let (follower, world) = (needed(follower, "the follower")?, needed(world, "the world")?);
        Ok(follower.go_to(world, goal.read(world)?, or_default(filter))?)
    })
}

/// Moves the goal, and mends the route. It is cheap to call every tick for a goal that moves.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_follower_move_goal(
    follower: Option<&mut Agent>,
    world: Option<&World>,
    goal: Target,
) -> Status {
    attempt(|| {
        let (follower, world) = (needed(follower, "the follower")?, needed(world, "the world")?);
        Ok(follower.move_goal(world, goal.read(world)?)?)
    })
}

/// Tells it the agent's health, and the seconds for which that can still hold its breath. It plans
/// again if the agent would not survive the rest of its route.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_follower_set_vitals(
    follower: Option<&mut Agent>,
    world: Option<&World>,
    health: f64,
    air: f64,
) -> Status {
    attempt(|| {
        let (follower, world) = (needed(follower, "the follower")?, needed(world, "the world")?);
        let (health, air) = vitals(health, air)?;
        follower.set_health(world, health);
        follower.set_air(world, air);
        Ok(())
    })
}

/// Call it once a tick. `seconds` is the tick's length, or 0 for that of the last, which at first is
/// the profile's. It plans again when a change of the world touches its route.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_follower_steer(
    follower: Option<&mut Agent>,
    world: Option<&World>,
    agent: Observation,
    seconds: f64,
    command: Option<&mut MaybeUninit<Command>>,
) -> Status {
    give(command, || {
        steer((follower, world), agent, seconds, |follower, world, seen| {
            Ok(follower.steer(world, seen))
        })
    })
}

pub(crate) fn steer(
    (follower, world): (Option<&mut Agent>, Option<&World>),
    agent: Observation,
    seconds: f64,
    decide: impl FnOnce(&mut Agent, &World, &wayless::Observation) -> Outcome<wayless::Command>,
) -> Outcome<Command> {
    let (follower, world) = (needed(follower, "the follower")?, needed(world, "the world")?);
    require((0.0..=1.0).contains(&seconds), "a tick lasts from 0 to 1 s")?;
    if seconds > 0.0 {
        follower.set_tick(seconds);
    }
    let command = decide(follower, world, &agent.read(world)?)?;
    Ok(Command {
        wish: command.wish.into(),
        rocket: command.rocket.unwrap_or_default().into(),
        carry_to: command.carry_to.unwrap_or_default().into(),
        shoot: command.shoot.map_or(-1, |mover| mover as i32),
        progress: follower.progress().into(),
        jump: command.jump,
        crouch: command.crouch,
        use_key: command.use_key,
        fires_rocket: command.rocket.is_some(),
        is_carried: command.carry_to.is_some(),
    })
}

/// A pawn at rest, standing at `position`. Always give it the same world.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_pawn_new(
    world: Option<&World>,
    position: Vec3,
    pawn: Option<&mut MaybeUninit<*mut Pawn>>,
) -> Status {
    create(pawn, || Ok(Pawn::new(needed(world, "the world")?, position.read()?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_pawn_free(pawn: Option<Box<Pawn>>) {
    drop(pawn);
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_pawn_observe(
    pawn: Option<&Pawn>,
    world: Option<&World>,
    agent: Option<&mut MaybeUninit<Observation>>,
) -> Status {
    give(agent, || {
        let seen = needed(pawn, "the pawn")?.observe(needed(world, "the world")?);
        let crouched = seen.stance == Stance::Crouched;
        Ok(Observation { position: seen.position.into(), velocity: seen.velocity.into(), crouched })
    })
}

/// Carries out a command for one of the profile's ticks.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_pawn_tick(
    pawn: Option<&mut Pawn>,
    world: Option<&World>,
    command: Option<&Command>,
) -> Status {
    attempt(|| {
        let command = needed(command, "the command")?.read()?;
        needed(pawn, "the pawn")?.tick(needed(world, "the world")?, &command);
        Ok(())
    })
}

impl Observation {
    pub(crate) fn read(self, world: &World) -> Outcome<wayless::Observation> {
        let mut seen = wayless::Observation::new(self.position.read()?, self.velocity.read()?);
        seen.stance = stance(world, self.crouched)?;
        Ok(seen)
    }
}

impl Command {
    fn read(&self) -> Outcome<wayless::Command> {
        let mut command = wayless::Command::default();
        (command.wish, command.shoot) = (self.wish.read()?, self.shoot.try_into().ok());
        (command.jump, command.crouch, command.use_key) = (self.jump, self.crouch, self.use_key);
        command.rocket = self.fires_rocket.then(|| self.rocket.read()).transpose()?;
        command.carry_to = self.is_carried.then(|| self.carry_to.read()).transpose()?;
        Ok(command)
    }
}
