//! What queries must know of a [`World`](crate::World)'s working copy of a level.
//!
//! In that copy, a sector that a change has cut is left with no links, and its pieces take slots at
//! the end of the arrays. The level's own trees still find the sector, and this leads on from there.

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use smallvec::{SmallVec, smallvec};
use wayless_geom::Aabb;
use wayless_world::Stance;

use crate::data::{Data, NONE, Style, TOLERANCE};
use crate::footing::Footing;
use crate::world::Cutters;
use crate::{Area, Nav, SectorId};

/// How a world's working copy differs from its level.
#[derive(Clone, Debug, PartialEq)]
pub struct Overlay {
    /// The level as it was built.
    pub(crate) base: Arc<Nav>,
    pub(crate) revision: u64,
    pub(crate) cutters: Cutters,
    /// For each sector.
    pub(crate) slots: Vec<Slot>,
    /// The sectors of each sheet. The sheets are the base's sectors, and then the obstacles' tops.
    pub(crate) pieces: Vec<SmallVec<[u32; 2]>>,
    /// For each sheet that is a top.
    pub(crate) tops: Vec<Aabb>,
    /// Whether the changes may have made some way quicker than it is in the base.
    pub(crate) has_gains: bool,
    /// For each sector, its island and whether a player can get there. It is made on first use.
    pub(crate) survey: OnceLock<Vec<(u32, bool)>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    pub(crate) sheet: u32,
    /// How many sectors it has held before. A sector of the base always has its own slot.
    pub(crate) generation: u32,
    /// The revision at which it was last emptied or filled.
    pub(crate) remade_at: u64,
    pub(crate) bounds: Aabb,
}

impl Overlay {
    pub(crate) fn new(base: Arc<Nav>, revision: u64) -> Self {
        let floor = &base.data.floor;
        let sheets = 0..floor.sectors.len() as u32;
        let slot = |sheet| Slot {
            sheet,
            generation: 0,
            remade_at: revision,
            bounds: floor.bounds_of(sheet),
        };
        Self {
            slots: sheets.clone().map(slot).collect(),
            pieces: sheets.map(|sheet| smallvec![sheet]).collect(),
            base,
            revision,
            cutters: Cutters::default(),
            tops: Vec::new(),
            has_gains: false,
            survey: OnceLock::new(),
        }
    }

    #[inline]
    pub(crate) fn first_top(&self) -> u32 {
        self.base.data.floor.sectors.len() as u32
    }

    /// The sector of the base that `sector` is a piece of, unless it is on an obstacle.
    #[inline]
    pub(crate) fn origin_of(&self, sector: u32) -> Option<u32> {
        Some(self.slots[sector as usize].sheet).filter(|&sheet| sheet < self.first_top())
    }

    pub(crate) fn sheets_touching(&self, bounds: &Aabb, mut visit: impl FnMut(u32)) {
        self.base.data.floor.bvh.touching(bounds, |sheet| visit(sheet as u32));
        let tops = self.tops.iter().zip(self.first_top()..);
        tops.filter(|(top, _)| top.touches(bounds)).for_each(|(_, sheet)| visit(sheet));
    }
}

impl Data {
    /// Calls `visit` with each sector whose box touches `bounds`.
    #[inline]
    pub fn sectors_touching(&self, bounds: &Aabb, mut visit: impl FnMut(u32)) {
        let Some(overlay) = &self.overlay else {
            return self.floor.bvh.touching(bounds, |sector| visit(sector as u32));
        };
        overlay.sheets_touching(bounds, |sheet| {
            let pieces = overlay.pieces[sheet as usize].iter().copied();
            let touches = |&piece: &u32| overlay.slots[piece as usize].bounds.touches(bounds);
            pieces.filter(touches).for_each(&mut visit);
        });
    }

    #[inline]
    pub(crate) fn sector_id(&self, sector: u32) -> SectorId {
        let slot = self.overlay.as_ref().map(|overlay| overlay.slots[sector as usize]);
        SectorId(u64::from(slot.map_or(0, |slot| slot.generation)) << 32 | u64::from(sector))
    }

    #[inline]
    pub(crate) fn revision(&self) -> u64 {
        self.overlay.as_ref().map_or(0, |overlay| overlay.revision)
    }

    /// [`Data::footing_under`], where the index knows nothing of the pieces.
    #[inline(never)]
    pub(crate) fn footing_on_pieces(&self, point: Vec3, barred: Area) -> Option<Footing> {
        let near = Aabb::from(point).grown(Vec3::splat(TOLERANCE).with_z(3.0 * TOLERANCE));
        let mut sectors = SmallVec::<[u32; 16]>::new();
        let under = Aabb { min: near.min - Vec3::Z * self.index.step, ..near };
        self.sectors_touching(&under, |sector| sectors.push(sector));
        self.footing_among(sectors.into_iter(), point, barred)
    }

    /// Whether `point`, which is in a volume, is in an obstacle.
    pub(crate) fn is_masked(&self, stance: Stance, point: Vec3) -> bool {
        let is_near = |overlay: &Overlay| overlay.cutters.touching(point.into()).next().is_some();
        self.overlay.as_deref().is_some_and(is_near) && self.is_buried(stance, point)
    }

    /// A sector's island, and whether a player can get there.
    pub(crate) fn standing_of(&self, sector: u32) -> (u32, bool) {
        let own = &self.floor.sectors[sector as usize];
        self.overlay.as_ref().map_or((own.island, own.reachable != 0), |overlay| {
            overlay.survey.get_or_init(|| self.survey())[sector as usize]
        })
    }

    /// What could be reached in the base still counts, and so does all that it now leads to.
    fn survey(&self) -> Vec<(u32, bool)> {
        let (floor, islands) = (&self.floor, self.floor.islands());
        let island = |sector: u32| islands.get(sector as usize).copied().unwrap_or(NONE) as usize;
        let mut reached = vec![false; floor.sectors.len()];
        for sector in floor.live_sectors() {
            reached[island(sector)] |= floor.sectors[sector as usize].reachable != 0;
        }
        let first = self.overlay.as_ref().map_or(0, |overlay| overlay.base.data.traversals.len());
        let added = self.traversals[first..].iter().filter(|it| !it.style.contains(Style::CLOSED));
        let mut ends: Vec<_> = added.map(|it| [it.from.sector, it.to.sector].map(island)).collect();
        while let Some(at) = ends.iter().position(|&[from, _]| reached.get(from) == Some(&true)) {
            reached.get_mut(ends.swap_remove(at)[1]).into_iter().for_each(|to| *to = true);
        }
        islands.iter().map(|&own| (own, reached.get(own as usize) == Some(&true))).collect()
    }
}

impl Nav {
    /// Itself or, if it is a world's, the level as it was built.
    #[doc(hidden)]
    pub fn as_built(&self) -> &Self {
        self.data.overlay.as_ref().map_or(self, |overlay| &overlay.base)
    }
}
