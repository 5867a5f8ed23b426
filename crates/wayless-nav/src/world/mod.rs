//! A level that changes during play.

mod agent;
mod areas;
mod customs;
mod cutter;
mod docks;
mod doors;
mod leaps;
mod objects;
mod obstacles;
mod patchwork;
mod pawn;
mod pose;
mod rebase;
mod review;
mod shape;
mod voyage;
mod way_out;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

pub use agent::Agent;
pub use areas::AreaId;
pub use customs::CustomId;
pub(crate) use cutter::Cutters;
pub use docks::Dock;
pub(crate) use docks::Ride;
pub use objects::{Object, ObjectId};
pub use obstacles::ObstacleId;
pub use pawn::Pawn;
pub use pose::Pose;
pub use shape::Convex;

use crate::Nav;
use customs::Custom;
use objects::Mobile;
use obstacles::Body;
use patchwork::{Patchwork, Slots};
use review::Footprint;

/// The most convex shapes that a world holds. Each query that reads solids looks at all their boxes.
const MOST_SHAPES: usize = 8192;
/// The changes that are remembered. A route that is older counts as touched.
const HISTORY: usize = 4096;

/// A level with the obstacles, doors and other changes of a running game.
///
/// It holds a working copy of a [`Nav`], on which every query sees the changes.
///
/// ```no_run
/// use wayless_nav::{Convex, Nav, Pose, World};
///
/// let mut world = World::new(Nav::load("arena.wnav")?);
/// let route = world.nav().route([0.0, 0.0, 24.0], [512.0, 0.0, 24.0])?;
/// let block = world.add_obstacle(&Convex::cuboid([64.0; 3])?, Pose::at([256.0, 0.0, 32.0]))?;
/// assert!(world.spoiler_of(&route).is_some());
/// world.remove_obstacle(block)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct World {
    patchwork: Patchwork,
    /// The last key that was given out. None is given twice.
    key: u64,
    bodies: BTreeMap<u64, Body>,
    customs: BTreeMap<u64, Custom>,
    mobiles: BTreeMap<u64, Mobile>,
    /// The cutters of each mover.
    doors: Vec<Slots>,
    history: VecDeque<Record>,
    /// The last revision that has left the history.
    forgotten: u64,
}

/// What has changed in a [`World`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// An obstacle came, moved or went.
    Obstacle(ObstacleId),
    /// A mobile object came, moved or went, or its docks changed.
    Object(ObjectId),
    /// A patch of an area came, moved or went.
    Area(AreaId),
    /// The cost of this area.
    Cost(crate::Area),
    /// The mover with this index was opened, locked, broken or let go.
    Door(usize),
    /// One of the user's own traversals came or went.
    Custom(CustomId),
    /// The level itself, or so much that the world no longer knows what.
    Level,
}

#[derive(Clone)]
struct Record {
    revision: u64,
    footprint: Footprint,
    change: Change,
}

/// Why a [`World`] refused a change. It is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChangeError {
    /// The id is of something that has been removed.
    #[error("the id names nothing in this world: it may have been removed")]
    Unknown,
    /// A number is not finite, or a position is beyond the range of a level.
    #[error("a number is not finite, or a position is too far from the level")]
    OutOfRange,
    /// A shape has no corners, or too many.
    #[error("a convex shape needs 1 to {} corners", shape::MOST_CORNERS)]
    Corners,
    /// The world is full.
    #[error("a world holds at most {MOST_SHAPES} convex shapes")]
    TooManyShapes,
    /// All flags for areas are taken.
    #[error("a level and its world have at most 16 named areas")]
    TooManyAreas,
    /// The flags are not ones that a game may give to floor.
    #[error("floor can be made a named area, a hazard, or forbidden, and nothing else")]
    NotPaintable,
    /// A cost or a time is not a finite number above 0.
    #[error("a cost or a time must be a finite number above 0")]
    NotPositive,
    /// The mover is missing, or of another kind.
    #[error("the level's mover {0} is not a door, or a wall that breaks or vanishes")]
    NotADoor(usize),
    /// An end of a traversal has no floor.
    #[error("the traversal's {0} is in a wall, or has no floor under it")]
    OffMap(crate::End),
    /// An object was tilted, or one that was not built to turn was turned by other than right angles.
    #[error("an object cannot tilt, and turns freely only if it was built as one that turns")]
    CannotTurn,
    /// At the dock with this index, no floor of the level meets the object's.
    #[error("at dock {0}, the level has no floor within a step of the object's edge")]
    NoShore(usize),
    /// An object was given too many docks.
    #[error("an object has at most {} docks", docks::MOST_DOCKS)]
    TooManyDocks,
    /// A level or an object was built for another agent, or a level from another map.
    #[error("it was built with another profile, or is not of this level")]
    Mismatch,
}

impl World {
    /// A world in which nothing has changed yet. Pass an [`Arc`] to share the level among several.
    pub fn new(level: impl Into<Arc<Nav>>) -> Self {
        let mut world = Self {
            patchwork: Patchwork::new(built(level.into()), 0, None),
            key: 0,
            bodies: BTreeMap::new(),
            customs: BTreeMap::new(),
            mobiles: BTreeMap::new(),
            doors: Vec::new(),
            history: VecDeque::new(),
            forgotten: 0,
        };
        world.put_doors();
        world
    }

    /// The level as it is now.
    ///
    /// To save it, check it, verify it or derive waypoints from it is to do so to the level as it
    /// was built.
    pub fn nav(&self) -> &Nav {
        &self.patchwork.nav
    }

    /// The level as it was built.
    pub fn level(&self) -> &Arc<Nav> {
        &self.patchwork.overlay().base
    }

    /// A number that grows with each change.
    pub fn revision(&self) -> u64 {
        self.patchwork.overlay().revision
    }

    fn next_key(&mut self) -> u64 {
        self.key += 1;
        self.key
    }

    /// Ends a revision, in which all that lies outside `footprints` stayed as it was.
    fn record(&mut self, change: Change, footprints: impl IntoIterator<Item = Footprint>) {
        let revision = self.revision();
        for footprint in footprints {
            if self.history.len() == HISTORY {
                self.forgotten = self.history.pop_front().map_or(0, |record| record.revision);
            }
            self.history.push_back(Record { revision, footprint, change });
        }
        self.patchwork.overlay_mut().has_gains = !self.customs.is_empty()
            || self.has_rides()
            || self.has_open_doors()
            || self.has_cheaper_areas()
            || self.patchwork.has_bridges();
    }
}

fn built(level: Arc<Nav>) -> Arc<Nav> {
    level.data.overlay.as_ref().map_or(&level, |overlay| &overlay.base).clone()
}
