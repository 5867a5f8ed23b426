//! Wayless's navigation data, its file, and every run-time query.
//!
//! A game ships this crate without the compiler, and loads a [`Nav`] that was built beforehand.
//!
//! ```no_run
//! let nav = wayless_nav::Nav::load("arena.wnav")?;
//! let route = nav.route([0.0, 0.0, 24.0], [512.0, 256.0, 24.0])?;
//! println!("{} legs, {:.1} s", route.legs.len(), route.seconds);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// What `data` passes on from the hidden modules is for the other crates of Wayless alone.
mod check;
mod chunk;
mod cone;
mod counted;
mod crowd;
#[doc(hidden)]
pub mod data;
mod file;
mod flags;
#[doc(hidden)]
mod floor;
#[doc(hidden)]
mod footing;
mod horizon;
mod index;
mod local;
mod locate;
mod nav;
mod nearest;
mod outline;
mod overlap;
mod overlay;
mod ray;
#[doc(hidden)]
mod rim;
mod route;
mod sector;
#[doc(hidden)]
mod sites;
#[doc(hidden)]
mod splice;
mod steer;
mod tactics;
mod traversal;
#[doc(hidden)]
mod tread;
mod verify;
mod volume;
mod waypoints;
mod world;

pub use check::{
    BadSpawn, Changes, CheckOptions, Hindrance, Leak, Report, SpawnFault, Trap, UnreachableItem,
};
pub use chunk::{Chunk, ChunkError};
pub use crowd::{Crowd, CrowdError, Member, MemberId};
pub use file::{FileError, FormatError};
pub use flags::{Area, LinkFlags};
pub use glam::DVec3;
pub use local::{Fan, Probe, Standpoint, Stop};
pub use locate::Location;
pub use nav::{Nav, PlaceError};
pub use overlap::Overlap;
pub use ray::RayHit;
pub use route::{End, Filter, Leg, LegKind, Query, Route, RouteError, Target};
pub use sector::{Link, LinkId, Sector, SectorId};
pub use steer::{Command, Ending, Follower, Observation, Progress, Simulation, Trip};
pub use tactics::{Choke, Corner, Heard, HiddenRoute, Meeting, Post, Tactics, Vantage};
pub use traversal::{Traversal, TraversalId, TraversalKind};
pub use verify::{Breach, Contract, Verdict};
pub use volume::{Bound, BoundKind, Volume, VolumeId, VolumeKind};
pub use wayless_world::{Door, Place, PlaceKind, Profile, Stance, Team};
pub use waypoints::Waypoint;
pub use world::{
    Agent, AreaId, Change, ChangeError, Convex, CustomId, Dock, Object, ObjectId, ObstacleId, Pawn,
    Pose, World,
};
