//! A large level as squares that are loaded and unloaded during play.

mod file;
mod join;
mod split;

use glam::{DVec2, IVec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use wayless_core::data::Traversal;
use wayless_core::floor::{Rectangle, column};

use crate::{Nav, Vector};

/// One square of a level, with everything over and under it.
///
/// [`Nav::chunks`] makes them, and [`Nav::join`] makes a level of those that a game has loaded.
///
/// ```no_run
/// use wayless_nav::{Chunk, Nav, World};
///
/// let (here, next) = (Chunk::load("city/0_0.wnav")?, Chunk::load("city/1_0.wnav")?);
/// let mut world = World::new(Nav::join([&here])?);
/// world.set_level(Nav::join([&here, &next])?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    /// It has no traversals and no tables.
    pub(crate) nav: Nav,
    pub(crate) label: Label,
    /// Those that start in it. Their sectors only tell whether an end is afloat.
    pub(crate) traversals: Vec<Traversal>,
    /// The id of each of its volumes in the whole level.
    pub(crate) volume_ids: Vec<u32>,
    /// As in `Volumes`, by those ids.
    pub(crate) exceptions: Vec<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    /// The same for all chunks that were made together.
    batch: u64,
    index: [i32; 2],
    /// Of its square, in local units.
    side: f64,
    /// The map's origin in plan, where the square `[0, 0]` starts.
    origin: DVec2,
}

/// Why a level could not be made into chunks, or of them.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ChunkError {
    /// The size is too small, or not a number.
    #[error("a chunk must be at least {0} units across")]
    TooSmall(f64),
    /// The size would make too many.
    #[error("that would make more than {} chunks; make them larger", split::MOST_CHUNKS)]
    TooMany,
    /// There are none to join.
    #[error("there are no chunks to join")]
    Nothing,
    /// They were not all made together.
    #[error("the chunks are of different levels, builds or sizes")]
    Mismatch,
}

impl Chunk {
    /// Its column and its row: the map's x and y over the size, rounded down. With y up, x and -z.
    pub fn index(&self) -> [i32; 2] {
        self.label.index
    }

    /// The index of the chunk of this level that a position is in.
    pub fn index_at<A>(&self, position: impl Vector<A>) -> [i32; 2] {
        self.label.index_at(self.nav.data.header.frame.to_local(position.to_dvec3()).as_vec3())
    }

    /// How far a position is from it, in plan. It is 0 over or under its square.
    pub fn distance_to<A>(&self, position: impl Vector<A>) -> f64 {
        let frame = &self.nav.data.header.frame;
        let column = column(self.label.square());
        f64::from(column.distance_squared(frame.to_local(position.to_dvec3()).as_vec3())).sqrt()
            / frame.scale()
    }
}

impl Label {
    /// Levels are drawn on grids, so an odd offset keeps borders from running along walls.
    const OFFSET: f64 = 0.375;

    fn square(&self) -> Rectangle {
        let corner = |side| (IVec2::from(self.index).as_dvec2() + side) * self.side;
        [0.0, 1.0].map(|side| (corner(side) + self.origin + Self::OFFSET).as_vec2())
    }

    fn index_at(&self, point: Vec3) -> [i32; 2] {
        ((point.xy().as_dvec2() - self.origin - Self::OFFSET) / self.side)
            .floor()
            .as_ivec2()
            .to_array()
    }
}
