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

// The layers. Each uses only those before it, and `wayless-core` lies under them all:
// nav ▸ query ▸ world ▸ agent ▸ crowd ▸ analysis
mod agent;
mod analysis;
mod crowd;
mod nav;
mod query;
mod world;

pub use agent::{
    Agent, Buttons, Command, Ending, Keys, Manner, MoverState, Observation, Pawn, Progress, Stuck,
    Trip,
};
pub use analysis::check::{
    BadSpawn, Changes, CheckOptions, Exit, Gap, Hindrance, Island, Leak, Report, SpawnFault, Step,
    Trap, Unchecked, UnreachableItem,
};
pub use analysis::tactics::{Choke, Corner, Heard, HiddenRoute, Meeting, Post, Tactics, Vantage};
pub use analysis::verify::{Breach, Contract, Verdict};
pub use crowd::{Crowd, CrowdError, Member, MemberId};
pub use glam::DVec3;
pub use nav::{
    AreaId, Bound, Change, Chunk, ChunkError, Corridor, CustomId, Drawing, Fan, Link, LinkId,
    Location, Nav, ObjectId, ObstacleId, Opening, Overlap, Passage, PlaceError, Probe, RayHit,
    Room, Sector, SectorId, Standpoint, Stop, Traversal, Volume, Wall, Waypoint,
};
pub use query::Query;
pub use wayless_core::data::{
    Area, BoundKind, LinkFlags, TraversalId, TraversalKind, VolumeId, VolumeKind,
};
pub use wayless_core::file::{FileError, FormatError};
pub use wayless_core::route::{
    End, Filter, IntoTarget, Leg, LegKind, NoVolumes, Route, RouteError, Target,
};
pub use wayless_world::{Deed, Door, Place, PlaceKind, Profile, Stance, Tag, Team, Vector};
pub use world::{ChangeError, Convex, Dock, Object, Pose, World};
