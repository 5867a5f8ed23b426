//! The volumes that a route runs through, and the room that an agent has in one.

use std::mem::MaybeUninit;

use wayless::{Corridor, Nav, RouteError, Stance, VolumeId};

use crate::local::standpoint;
use crate::pointers;
use crate::route::Query;
use crate::status::{Failure, Outcome, Status, create, give, needed};
use crate::values::Vec3;

/// One volume of a corridor.
#[repr(C)]
pub struct Passage {
    /// Where the route leaves it. From anywhere in the volume, one can go straight there.
    pub to: Vec3,
    pub volume: u32,
    /// The index of the leg on which the route comes into it.
    pub leg: u32,
    /// Whether it is for the crouched hull, whose origins its positions then are.
    pub crouched: bool,
    /// Whether it overlaps the next. If not, a traversal or a change of stance leads on, or the route ends.
    pub overlaps: bool,
}

/// The free floor round an agent.
#[repr(C)]
pub struct Room {
    /// The level unit direction in which the volume's nearest side lies.
    pub direction: Vec3,
    /// How far the hull can go in any direction. Its own radius is not counted.
    pub distance: f64,
    pub headroom: f64,
    /// That of the volume's floor, in plan.
    pub area: f64,
    /// Of the ground volumes there, the one that it is deepest in.
    pub volume: u32,
}

/// A way out of a ground volume.
#[repr(C)]
pub struct Opening {
    /// The ends of a stretch of its side, on the floor. For a traversal, both are its start.
    pub ends: [Vec3; 2],
    /// The volume that lies beyond most of it, or UINT32_MAX for a traversal.
    pub volume: u32,
    /// The traversal that it is, or UINT32_MAX for a walk.
    pub traversal: u32,
}

/// The corridor of the route that `query` last found in `nav`.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_corridor_new(
    query: Option<&Query>,
    nav: Option<&Nav>,
    corridor: Option<&mut MaybeUninit<*mut Corridor>>,
) -> Status {
    create(corridor, || {
        let route = needed(query, "the query")?.found().ok_or(RouteError::NotBegun)?;
        Ok(needed(nav, "the level")?.corridor(route).or(Err(RouteError::NoVolumes))?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn wayless_corridor_free(corridor: Option<Box<Corridor>>) {
    drop(corridor);
}

/// Its volumes, in order. It fills in as many as there is `room` for, and `count` is how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayless_corridor_passages(
    corridor: Option<&Corridor>,
    passages: *mut Passage,
    room: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    give(count, || {
        let all = needed(corridor, "the corridor")?.passages().iter().map(|it| Passage {
            to: it.to.into(),
            volume: it.volume.0,
            leg: it.leg as u32,
            crouched: it.stance == Stance::Crouched,
            overlaps: !it.overlap.is_empty(),
        });
        // SAFETY: the caller passes an array of this length.
        unsafe { pointers::fill(passages, room, all) }
    })
}

/// Like `wayless_corridor_passages`, for the corners of one's floor, or with `overlap` of the part
/// that it shares with the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayless_corridor_corners(
    corridor: Option<&Corridor>,
    passage: usize,
    overlap: bool,
    corners: *mut Vec3,
    room: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    give(count, || {
        let missing =
            || Failure(Status::NotFound, format!("the corridor has no passage {passage}"));
        let found =
            needed(corridor, "the corridor")?.passages().get(passage).ok_or_else(missing)?;
        let all = if overlap { &found.overlap } else { &found.floor };
        // SAFETY: the caller passes an array of this length.
        unsafe { pointers::fill(corners, room, all.iter().copied().map(Vec3::from)) }
    })
}

/// The index of the last passage that holds `position`.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_corridor_passage_at(
    corridor: Option<&Corridor>,
    position: Vec3,
    passage: Option<&mut MaybeUninit<usize>>,
) -> Status {
    give(passage, || inside(needed(corridor, "the corridor")?.passage_at(position.read()?)))
}

/// How far a straight move stays inside the corridor. It makes no search and no trace.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_corridor_reach(
    corridor: Option<&Corridor>,
    from: Vec3,
    to: Vec3,
    end: Option<&mut MaybeUninit<Vec3>>,
) -> Status {
    give(end, || {
        inside(needed(corridor, "the corridor")?.reach(from.read()?, to.read()?)).map(Into::into)
    })
}

fn inside<T>(found: Option<T>) -> Outcome<T> {
    found.ok_or_else(|| Failure(Status::NotFound, "the position is not in the corridor".into()))
}

/// How much room the hull has on the floor under `position`.
#[unsafe(no_mangle)]
pub extern "C" fn wayless_room(
    nav: Option<&Nav>,
    position: Vec3,
    crouched: bool,
    room: Option<&mut MaybeUninit<Room>>,
) -> Status {
    give(room, || {
        needed(nav, "the level")?.require_volumes().or(Err(RouteError::NoVolumes))?;
        let missing = || Failure(Status::NotFound, "the floor there is in no volume".into());
        let wayless::Room { volume, distance, direction, headroom, area, .. } =
            standpoint(nav, position, crouched)?.room().ok_or_else(missing)?;
        Ok(Room { direction: direction.into(), distance, headroom, area, volume: volume.0 })
    })
}

/// Like `wayless_corridor_passages`, for the ways out of a ground volume.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayless_volume_exits(
    nav: Option<&Nav>,
    volume: u32,
    exits: *mut Opening,
    room: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    give(count, || {
        let missing = || Failure(Status::NotFound, format!("the level has no volume {volume}"));
        let all = needed(nav, "the level")?.volume(VolumeId(volume)).ok_or_else(missing)?.exits();
        let all = all.into_iter().map(|it| Opening {
            ends: it.ends.map(Into::into),
            volume: it.volume.map_or(u32::MAX, |id| id.0),
            traversal: it.traversal.map_or(u32::MAX, |id| id.0),
        });
        // SAFETY: the caller passes an array of this length.
        unsafe { pointers::fill(exits, room, all) }
    })
}
