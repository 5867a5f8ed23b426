//! Navigation for game bots, without waypoints.
//!
//! Wayless works out, exactly, where a player can be in a map and how to get from any such place to
//! any other.
//!
//! ```no_run
//! let nav = wayless::open("oa_dm4.bsp")?;
//! let (from, to) = (nav.place("spawn:0")?, nav.place("weapon_railgun")?);
//! for leg in nav.route(from, to)?.legs {
//!     println!("{} to {}", leg.kind.name(), leg.to);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Positions are hull origins, in the map's own units and axes.
//!
//! # Asking
//!
//! These examples use [`demo_level`], which needs no file.
//!
//! ```
//! use wayless::{Profile, RouteError, Stop};
//!
//! let nav = wayless::build(&wayless::demo_level(), &Profile::built_in("quake3")?)?;
//! let (hall, yard) = ([768.0, 300.0, 24.0], [1280.0, 300.0, 24.0]);
//!
//! // Where am I?
//! assert!(nav.locate(hall).sector().is_some());
//! assert!(nav.locate([-16.0, 300.0, 24.0]).volumes().is_empty(), "that is in a wall");
//!
//! // How far can I walk this way?
//! let probe = nav.probe(hall, [512.0, 0.0, 0.0]);
//! assert_eq!(probe.stop, Stop::Ledge);
//! assert!(probe.end.x < 912.0);
//!
//! // How do I get across the pit?
//! let route = nav.route(hall, yard)?;
//! assert!(route.legs.iter().any(|leg| leg.to.z > 160.0), "by the bridge");
//! assert!(matches!(nav.route(hall, [-900.0, 0.0, 0.0]), Err(RouteError::OffMap(_))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Volumes and local moves
//!
//! ```
//! use wayless::{Filter, Profile, Stance, Stop};
//!
//! let nav = wayless::build(&wayless::demo_level(), &Profile::built_in("quake3")?)?;
//! let (me, enemy) = ([768.0, 300.0, 24.0], [700.0, 300.0, 24.0]);
//!
//! // Pass the last answer back as a hint, and the next costs a few plane tests.
//! let id = nav.volume_at(me, None).unwrap();
//! assert_eq!(nav.volume_at([769.0, 300.0, 24.0], Some(id)), Some(id));
//! for overlap in nav.volume(id).unwrap().overlaps() {
//!     let [own, other] = overlap.portals();
//!     println!("{} and {} portals, {} map faces", own.len(), other.len(), overlap.map_faces().len());
//! }
//!
//! let here = nav.standpoint(me).unwrap();
//! assert!(!here.fan(512.0).holds([1.0, 0.0, 0.0]), "the pit is that way");
//! assert_eq!(here.strafe(enemy, 48.0).stop, Stop::None);
//! assert!(nav.query().escape(me, enemy, 120.0, &Filter::default())?.length > 50.0);
//! assert!(here.random_position(64.0, fastrand::f64).distance(here.position()) < 70.0);
//! assert!(nav.random_position(fastrand::f64).is_some());
//!
//! // From a point in a wall to the floor beside it.
//! assert!(nav.nearest([-4.0, 300.0, 24.0], 64.0).unwrap().x > 0.0);
//! assert!(nav.waypoints(Stance::Standing)?.iter().any(|point| point.neighbours.len() > 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Meshes
//!
//! A mesh gets what a walking character needs: floor, routes and rays. [`BuildOptions`] adds the rest.
//!
//! ```
//! use wayless::{BuildOptions, Geometry, Profile, RouteError};
//!
//! let mut yard = Geometry::new("yard");
//! let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
//! yard.triangles(&corners, &[[0, 1, 2], [0, 2, 3]])?;
//! let (level, person) = (yard.level()?, Profile::built_in("person")?);
//! let (from, to) = ([1.0, 0.0, 1.0], [8.0, 0.5, 8.0]);
//! assert_eq!(wayless::build(&level, &person)?.fly(from, to), Err(RouteError::NoVolumes));
//!
//! let mut options = BuildOptions::default();
//! (options.jumps, options.volumes) = (true, true);
//! let nav = wayless::build_with(&level, &person, &options, |_| ())?;
//! assert!(nav.has_jumps() && nav.fly(from, to).is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Building once
//!
//! A game that only loads `.wnav` files needs only the `wayless-nav` crate.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("demo.wnav");
//! let nav = wayless::build(&wayless::demo_level(), &wayless::Profile::built_in("quake3")?)?;
//! nav.save(&path)?;
//! assert_eq!(wayless::Nav::load(&path)?, nav);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! All are on by default. With none, this crate loads `.wnav` files and queries them.
//!
//! | feature | adds |
//! |---|---|
//! | `build` | [`build`], [`rebuild`] and [`toolkit`] |
//! | `import` | [`open()`], [`check_fresh`], [`Geometry`] and [`import`]; implies `build` |
//! | `batch`, `export`, `picture`, `bot` | the module of that name |
//! | `arena` | [`arena`], the OpenArena network client; implies `bot` |
//! | `trips` | [`random_trips`] and [`random_trips_together`] |
//! | `cli` | the `wayless` program |
//! | `view` | its viewer; implies `cli` |

#[cfg(feature = "batch")]
pub mod batch;
// It is in the library so that the Python package can bring it too.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod demo;
mod doubts;
#[cfg(feature = "import")]
mod open;
#[cfg(feature = "picture")]
pub mod picture;
#[cfg(feature = "import")]
mod stale;
#[cfg(feature = "trips")]
mod trips;

pub use demo::demo_level;
pub use doubts::doubts;
#[cfg(feature = "import")]
pub use open::{Error, open};
#[cfg(feature = "import")]
pub use stale::{Stale, check_fresh};
#[cfg(feature = "trips")]
pub use trips::{Trips, random_trips, random_trips_together};
#[cfg(feature = "arena")]
pub use wayless_arena as arena;
#[cfg(feature = "bot")]
pub use wayless_bot as bot;
#[cfg(feature = "build")]
pub use wayless_build::{
    BuildError, BuildOptions, ChunkBuilder, PointVolumes, Rebuilder, Stage, add_hull, build,
    build_with, rebuild, replace_solids, toolkit,
};
#[cfg(feature = "export")]
pub use wayless_export as export;
pub use wayless_geom as geom;
#[cfg(feature = "import")]
pub use wayless_import::{self as import, Geometry, ImportError, read as read_map};
pub use wayless_nav::*;
pub use wayless_world::{self as world, Level};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guides/bot-authors.md")]
#[doc = include_str!("../../../docs/guides/game-developers.md")]
struct Guides;
