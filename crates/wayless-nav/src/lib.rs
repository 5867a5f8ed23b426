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

#[doc(hidden)]
pub mod data;
mod file;
mod flags;
mod floor;
mod footing;
mod locate;
mod nav;
mod probe;
mod route;
mod sector;
mod volume;

pub use file::{FileError, FormatError};
pub use flags::{Area, LinkFlags};
pub use locate::Location;
pub use nav::{Nav, PlaceError};
pub use probe::{Probe, Stop};
pub use route::{End, Filter, Leg, LegKind, Query, Route, RouteError};
pub use sector::{Link, LinkId, Sector, SectorId};
pub use volume::{Bound, BoundKind, Overlap, Volume, VolumeId, VolumeKind};
