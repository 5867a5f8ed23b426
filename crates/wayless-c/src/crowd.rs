//! Many agents at once.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::num::NonZeroUsize;

use wayless::{Agent, Crowd, Filter, MemberId, Stance, World};

use crate::filter::or_default;
use crate::follower::{Command, Observation, steer};
use crate::pointers;
use crate::status::{Outcome, Status, attempt, create, give, needed, require};
use crate::values::{Progress, Target, Vec3, length};

/// An agent of a crowd, as it is now.
#[repr(C)]
pub struct Member {
    /// The origin of the hull that it has.
    pub position: Vec3,
    /// Its mean velocity during the last update. For one who is advised, that which the game should
    /// give it.
    pub velocity: Vec3,
    pub progress: Progress,
    pub crouched: bool,
    /// Whether it is in the middle of a traversal.
    pub traversing: bool,
}

/// A crowd with nobody in it. Always give it the same world.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_new(
    world: Option<&World>,
    crowd: Option<&mut MaybeUninit<*mut Crowd>>,
) -> Status {
    create(crowd, || Ok(Crowd::new(needed(world, "the world")?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_free(crowd: Option<Box<Crowd>>) {
    drop(crowd);
}

/// Puts an agent on the floor at or under `position`, with no goal and the profile's speed.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_add(
    crowd: Option<&mut Crowd>,
    world: Option<&World>,
    position: Vec3,
    member: Option<&mut MaybeUninit<u64>>,
) -> Status {
    give(member, || {
        Ok(needed(crowd, "the crowd")?
            .add(needed(world, "the world")?, position.read()?)?
            .to_bits())
    })
}

/// Like `wayless_crowd_add`, for an agent with another of the level's hulls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayless_crowd_add_as(
    crowd: Option<&mut Crowd>,
    world: Option<&World>,
    hull: *const c_char,
    position: Vec3,
    member: Option<&mut MaybeUninit<u64>>,
) -> Status {
    give(member, || {
        let (crowd, world) = (needed(crowd, "the crowd")?, needed(world, "the world")?);
        // SAFETY: the caller passes a C string.
        let hull = unsafe { pointers::text(hull, "the hull") }?;
        Ok(crowd.add_as(world, hull, position.read()?)?.to_bits())
    })
}

/// Has an update work on so many threads, the caller's among them. The result is the same with any
/// number. They end with the crowd.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_set_threads(crowd: Option<&mut Crowd>, threads: u32) -> Status {
    attempt(|| {
        require((1..=1024).contains(&threads), "a crowd has from 1 to 1024 threads")?;
        Ok(needed(crowd, "the crowd")?
            .set_threads(NonZeroUsize::MIN.saturating_add(threads as usize - 1))?)
    })
}

/// Whether each agent varies its routes, by its own seed that is drawn from this. By default they do.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_set_variety(
    crowd: Option<&mut Crowd>,
    varied: bool,
    seed: u64,
) -> Status {
    attempt(|| needed(crowd, "the crowd").map(|crowd| crowd.set_variety(varied.then_some(seed))))
}

/// Takes an agent out. Its id never names another.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_remove(crowd: Option<&mut Crowd>, member: u64) -> Status {
    change(crowd, member, |crowd, id| Ok(crowd.remove(id)?))
}

/// Sets an agent's goal. The route is planned in an update, and its progress then tells if there is
/// none. It is cheap to call every frame for a goal that moves.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_go_to(
    crowd: Option<&mut Crowd>,
    world: Option<&World>,
    member: u64,
    goal: Target,
) -> Status {
    change(crowd, member, |crowd, id| {
        Ok(crowd.go_to(id, goal.read(needed(world, "the world")?.nav())?)?)
    })
}

/// Takes an agent's goal away. It still makes way for others.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_stop(crowd: Option<&mut Crowd>, member: u64) -> Status {
    change(crowd, member, |crowd, id| Ok(crowd.stop(id)?))
}

/// In units a second: from 0, at which it stands firm, to 16 times the profile's.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_set_speed(
    crowd: Option<&mut Crowd>,
    member: u64,
    speed: f64,
) -> Status {
    change(crowd, member, |crowd, id| Ok(crowd.set_speed(id, speed)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_set_filter(
    crowd: Option<&mut Crowd>,
    member: u64,
    filter: Option<&Filter>,
) -> Status {
    change(crowd, member, |crowd, id| Ok(crowd.set_filter(id, or_default(filter))?))
}

/// Says where the game really has an agent. It keeps its goal, and gives up any traversal.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_place(
    crowd: Option<&mut Crowd>,
    world: Option<&World>,
    member: u64,
    position: Vec3,
) -> Status {
    change(crowd, member, |crowd, id| {
        Ok(crowd.place(needed(world, "the world")?, id, position.read()?)?)
    })
}

/// Takes in the world's changes, plans, and moves every agent on by `seconds`.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_update(
    crowd: Option<&mut Crowd>,
    world: Option<&World>,
    seconds: f64,
) -> Status {
    attempt(|| {
        needed(crowd, "the crowd")?.update(needed(world, "the world")?, length(seconds)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_member(
    crowd: Option<&Crowd>,
    member: u64,
    state: Option<&mut MaybeUninit<Member>>,
) -> Status {
    give(state, || {
        let member = needed(crowd, "the crowd")?.member(MemberId::from_bits(member))?;
        Ok(Member {
            position: member.position.into(),
            velocity: member.velocity.into(),
            progress: member.progress.into(),
            crouched: member.stance == Stance::Crouched,
            traversing: member.traversal.is_some(),
        })
    })
}

/// In place of `wayless_follower_steer`, for a follower that is also a member. It then avoids the
/// others, and they it. Give the goal to the follower, and the crowd's own world to this call.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_crowd_steer(
    crowd: Option<&mut Crowd>,
    world: Option<&World>,
    member: u64,
    follower: Option<&mut Agent>,
    agent: Observation,
    seconds: f64,
    command: Option<&mut MaybeUninit<Command>>,
) -> Status {
    give(command, || {
        steer((follower, world), agent, seconds, |follower, world, seen| {
            Ok(needed(crowd, "the crowd")?.steer(
                world,
                MemberId::from_bits(member),
                follower,
                seen,
            )?)
        })
    })
}

fn change(
    crowd: Option<&mut Crowd>,
    member: u64,
    work: impl FnOnce(&mut Crowd, MemberId) -> Outcome,
) -> Status {
    attempt(|| work(needed(crowd, "the crowd")?, MemberId::from_bits(member)))
}
