//! What a [`World`](crate::World) has changed, as plain data. The world writes it, and agents read it.

mod carriers;
mod review;

use std::collections::{BTreeMap, VecDeque};

use glam::Vec4;
use smallvec::SmallVec;
use wayless_geom::Aabb;

pub(crate) use carriers::{Carrier, Gangway, Ride};
pub(crate) use review::enters;

/// The changes that are remembered. A route that is older counts as touched.
const HISTORY: usize = 4096;

/// Names an obstacle of one [`World`](crate::World). It never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(pub(crate) u64);

impl ObstacleId {
    /// The id as a number, for another language.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// Takes back [`ObstacleId::to_bits`].
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// Names a mobile object of one [`World`](crate::World). It never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub(crate) u64);

/// Names a patch of an area in one [`World`](crate::World). It never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AreaId(pub(crate) u64);

/// Names one of the user's own traversals in one [`World`](crate::World). It never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CustomId(pub(crate) u64);

/// What has changed in a [`World`](crate::World).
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
    /// The chunk with this index came or went.
    Chunk([i32; 2]),
    /// The level itself, or so much that the world no longer knows what.
    Level,
}

/// In a level, it is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    history: VecDeque<Record>,
    /// The last revision that has left the history.
    forgotten: u64,
    pub(crate) carriers: BTreeMap<ObjectId, Carrier>,
}

#[derive(Clone, Debug)]
struct Record {
    revision: u64,
    footprint: Footprint,
    change: Change,
}

impl Changes {
    /// Notes a revision, in which all that lies outside `footprints` stayed as it was.
    pub(crate) fn record(
        &mut self,
        revision: u64,
        change: Change,
        footprints: impl IntoIterator<Item = Footprint>,
    ) {
        for footprint in footprints {
            if self.history.len() == HISTORY {
                self.forgotten = self.history.pop_front().map_or(0, |record| record.revision);
            }
            self.history.push_back(Record { revision, footprint, change });
        }
    }
}

/// The space that a change affects.
#[derive(Clone, Debug)]
pub(crate) struct Footprint {
    pub(crate) bounds: Aabb,
    /// Upright planes that it lies behind as well.
    pub(crate) sides: SmallVec<[Vec4; 4]>,
}

impl Footprint {
    /// Footprints round `boxes`, but not so many that they would push all else out of the history.
    pub(crate) fn few(boxes: Vec<Aabb>) -> Vec<Self> {
        let runs = boxes.chunks(boxes.len() / (HISTORY / 4) + 1);
        runs.map(|run| run.iter().copied().collect::<Aabb>().into()).collect()
    }
}

impl From<Aabb> for Footprint {
    fn from(bounds: Aabb) -> Self {
        Self { bounds, sides: SmallVec::new() }
    }
}
