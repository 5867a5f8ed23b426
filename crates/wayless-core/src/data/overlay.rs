//! What queries must know of a `World`'s working copy of a level.
//!
//! In that copy, a sector that a change has cut is left with no links, and its pieces take slots at
//! the end of the arrays. The level's own trees still find the sector, and this leads on from there.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use smallvec::{SmallVec, smallvec};
use wayless_geom::{Aabb, Boxes};

use crate::data::{Cutters, Data, NONE, Run};

/// How a world's working copy differs from its level.
#[derive(Clone, Debug, PartialEq)]
pub struct Overlay {
    /// The level as it was built. In a world of chunks it has their entities, and no floor or solids.
    pub base: Arc<Data>,
    /// The base, and then the chunks.
    pub tracts: Vec<Option<Tract>>,
    /// Round the floor and the volumes of each chunk.
    pub chunks: Boxes,
    /// For the first id of each chunk's volumes, its tract.
    pub volume_runs: BTreeMap<u32, u32>,
    /// A number that grows with each change.
    pub revision: u64,
    /// The shapes by which it differs.
    pub cutters: Cutters,
    /// For each sector.
    pub slots: Vec<Slot>,
    /// The sectors of each panel. A panel is a tract's sector or an obstacle's top, and has a slot of its own.
    pub pieces: Vec<SmallVec<[u32; 2]>>,
    /// Those of the panels that are tops.
    pub tops: Boxes,
    /// Whether the base's floor and traversals are all as they were built, and nothing joins them.
    pub is_as_built: bool,
    /// For each sector, its island and whether a player can get there. It is made on first use.
    pub survey: OnceLock<Vec<(u32, bool)>>,
}

/// A built level, and where a world's arrays have it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tract {
    /// Its own indices start at 0.
    pub level: Arc<Data>,
    /// The slots of its sectors.
    pub sectors: Run,
    /// Its links, as they were built.
    pub links: Run,
    /// The ids of its volumes, which stay in the level.
    pub volumes: Run,
}

/// What a world knows of one index among the sectors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// The panel that its sector is a piece of.
    pub panel: u32,
    /// The tract of that panel, or `NONE` for a top.
    pub tract: u32,
    /// How many sectors it has held before. A sector of a tract always has its own slot.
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
            tract: 0,
            generation: 0,
            remade_at: revision,
            bounds: floor.bounds_of(panel),
        };
        let [sectors, links, volumes] =
            [floor.sectors.len(), floor.links.len(), base.volumes.volumes.len()]
                .map(|count| Run { start: 0, end: count as u32 });
        Self {
            tracts: vec![Some(Tract { level: base.clone(), sectors, links, volumes })],
            chunks: Boxes::default(),
            volume_runs: BTreeMap::new(),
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

    /// One that is in use.
    #[inline]
    pub fn tract(&self, number: u32) -> &Tract {
        self.tracts[number as usize].as_ref().expect("nothing names a tract that has gone")
    }

    /// That of a sector or a panel, unless it is on an obstacle.
    #[inline]
    pub fn tract_of(&self, sector: u32) -> Option<&Tract> {
        self.tracts.get(self.slots[sector as usize].tract as usize)?.as_ref()
    }

    /// Whether a sector or a panel is on an obstacle.
    #[inline]
    pub fn is_on_top(&self, sector: u32) -> bool {
        self.slots[sector as usize].tract == NONE
    }

    /// The level that a sector or a panel was built in, and the sector there that it is a piece of.
    #[inline]
    pub fn origin_of(&self, sector: u32) -> Option<(&Data, u32)> {
        let tract = self.tract_of(sector)?;
        Some((&tract.level, self.slots[sector as usize].panel - tract.sectors.start))
    }

    /// The base, and the chunks whose boxes touch `bounds`.
    #[inline]
    pub fn tracts_touching(&self, bounds: &Aabb) -> impl Iterator<Item = &Tract> + use<'_> {
        std::iter::once(0).chain(self.chunks.touching(bounds)).map(|number| self.tract(number))
    }

    /// Calls `visit` with each panel whose box touches `bounds`.
    pub fn panels_touching(&self, bounds: &Aabb, mut visit: impl FnMut(u32)) {
        for Tract { level, sectors, .. } in self.tracts_touching(bounds) {
            level.floor.bvh.touching(bounds, |panel| visit(sectors.start + panel as u32));
        }
        self.tops.touching(bounds).into_iter().for_each(visit);
    }
}
