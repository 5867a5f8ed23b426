//! Obstacles and doors.

use std::mem::MaybeUninit;

use wayless::{Convex, Door, Nav, ObstacleId, Pose, World};

use crate::pointers;
use crate::status::{Outcome, Status, attempt, create, give, needed, require};
use crate::values::{Vec3, finite};

/// A world in which nothing has changed yet. The level may be freed before it.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_world_new(
    nav: Option<&Nav>,
    world: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    create(world, || Ok(World::new(needed(nav, "the level")?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_world_free(world: Option<Box<World>>) {
    drop(world);
}

/// The level as it is now, for any query. It is part of the world: do not free it, and ask again
/// after a change. Null for a null world.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_world_nav(world: Option<&World>) -> Option<&Nav> {
    world.map(World::nav)
}

/// Puts a solid box in the world, with its middle at `position`, turned by `degrees` anticlockwise
/// from above. It is cut out of the floor, and its top becomes floor.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_world_add_box(
    world: Option<&mut World>,
    size: Vec3,
    position: Vec3,
    degrees: f64,
    obstacle: Option<&mut MaybeUninit<u64>>,
) -> Status {
    give(obstacle, || add(world, &Convex::cuboid(size.read()?)?, pose(position, degrees)?))
}

/// Like wayless_world_add_box, for the convex hull of 1 to 64 points about `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayless_world_add_convex(
    world: Option<&mut World>,
    points: *const Vec3,
    count: usize,
    position: Vec3,
    degrees: f64,
    obstacle: Option<&mut MaybeUninit<u64>>,
) -> Status {
    give(obstacle, || {
        // SAFETY: the caller passes an array of this length.
        let points = unsafe { pointers::array(points, count, "the points") }?;
        let shape = Convex::around(points.iter().map(|point| [point.x, point.y, point.z]))?;
        add(world, &shape, pose(position, degrees)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_world_move_obstacle(
    world: Option<&mut World>,
    obstacle: u64,
    position: Vec3,
    degrees: f64,
) -> Status {
    let id = ObstacleId::from_bits(obstacle);
    attempt(|| Ok(needed(world, "the world")?.move_obstacle(id, pose(position, degrees)?)?))
}

/// Takes an obstacle away, and gives back what was there. Its id never names another.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_world_remove_obstacle(
    world: Option<&mut World>,
    obstacle: u64,
) -> Status {
    attempt(|| Ok(needed(world, "the world")?.remove_obstacle(ObstacleId::from_bits(obstacle))?))
}

/// Sets the level's mover with this index, a door or a wall that breaks: 0 lets it work as the map
/// says, 1 holds it open or breaks it, and 2 locks it.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_world_set_door(
    world: Option<&mut World>,
    mover: usize,
    state: u32,
) -> Status {
    attempt(|| {
        require(state <= 2, "a door's state is 0, 1 or 2")?;
        let state = [Door::Free, Door::Open, Door::Locked][state as usize];
        Ok(needed(world, "the world")?.set_door(mover, state)?)
    })
}

fn add(world: Option<&mut World>, shape: &Convex, pose: Pose) -> Outcome<u64> {
    Ok(needed(world, "the world")?.add_obstacle(shape, pose)?.to_bits())
}

fn pose(position: Vec3, degrees: f64) -> Outcome<Pose> {
    Ok(Pose::at(position.read()?).turned(finite(degrees)?))
}
