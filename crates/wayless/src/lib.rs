//! Navigation for game bots, without waypoints.
//!
//! Wayless works out, exactly, where a player can be in a map and how to get from any such place to
//! any other.
//!
//! ```no_run
//! let nav = wayless::open("oa_dm4.bsp")?;
//! let (from, to) = (nav.place("spawn:0")?.origin, nav.place("spawn:1")?.origin);
//! for leg in nav.route(from, to)?.legs {
//!     println!("{} to {}", leg.kind.name(), leg.to);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Positions are hull origins, in the map's own units and axes.

mod open;
#[cfg(feature = "picture")]
pub mod picture;

pub use glam::DVec3;
pub use open::{Error, open};
pub use wayless_build::{BuildError, BuildOptions, Stage, build, build_with};
pub use wayless_import::{ImportError, read as read_map};
pub use wayless_nav::*;
pub use wayless_world::{self as world, Level, Profile, Stance};
