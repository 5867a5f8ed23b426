//! What queries must know of a `World`'s working copy of a level.
//!
//! In that copy, a sector that a change has cut is left with no links, and its pieces take slots at
//! the end of the arrays. The level's own trees still find the sector, and this leads on from there.

use std::sync::{Arc, OnceLock};

use smallvec::{SmallVec, smallvec};
use wayless_geom::{Aabb, Boxes};

use crate::data::{Cutters, Data};

/// How a world's working copy differs from its level.
#[derive(Clone, Debug, PartialEq)]
pub struct Overlay {
    /// The level as it was built.
    pub base: Arc<Data>,
    /// A number that grows with each change.
    pub revision: u64,
    /// The shapes by which it differs.
    pub cutters: Cutters,
    /// For each sector.
    pub slots: Vec<Slot>,
    /// The sectors of each panel. The panels are the base's sectors, and then the obstacles' tops.
    pub pieces: Vec<SmallVec<[u32; 2]>>,
    /// Those of the panels that are tops, counted from the first.
    pub tops: Boxes,
    /// Whether the base's floor and traversals are all as they were built, and nothing joins them.
    pub is_as_built: bool,
    /// For each sector, its island and whether a player can get there. It is made on first use.
    pub survey: OnceLock<Vec<(u32, bool)>>,
}

/// What a world knows of one index among the sectors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// The panel that its sector is a piece of.
    pub panel: u32,
    /// How many sectors it has held before. A sector of the base always has its own slot.
    pub generation: u32,
    /// The revision at which it was last emptied or filled.
    pub remade_at: u64,
    /// Round that sector.
    pub bounds: Aabb,
}

impl Overlay {
    /// With no change yet.
    pub fn new(base: Arc<Data>, revision: u64) -> Self {
        let floor = &base.floor;
        let panels = 0..floor.sectors.len() as u32;
        let slot = |panel| Slot {
            panel,
            generation: 0,
            remade_at: revision,
            bounds: floor.bounds_of(panel),
        };
        Self {
            slots: panels.clone().map(slot).collect(),
            pieces: panels.map(|panel| smallvec![panel]).collect(),
            base,
            revision,
            cutters: Cutters::default(),
            tops: Boxes::default(),
            is_as_built: true,
            survey: OnceLock::new(),
        }
    }

    /// The first panel that is an obstacle's top, and the first sector that is not the base's.
    #[inline]
    pub fn first_top(&self) -> u32 {
        self.base.floor.sectors.len() as u32
    }

    /// The sector of the base that `sector` is a piece of, unless it is on an obstacle.
    #[inline]
    pub fn origin_of(&self, sector: u32) -> Option<u32> {
        Some(self.slots[sector as usize].panel).filter(|&panel| panel < self.first_top())
    }

    /// Calls `visit` with each panel whose box touches `bounds`.
    pub fn panels_touching(&self, bounds: &Aabb, mut visit: impl FnMut(u32)) {
        self.base.floor.bvh.touching(bounds, |panel| visit(panel as u32));
        self.tops.touching(bounds).into_iter().for_each(|top| visit(self.first_top() + top));
    }
}
