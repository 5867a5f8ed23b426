//! Finds the level or the chunk that a part of a world was built in.

use std::ops::Range;

use glam::Vec3;
use wayless_geom::Aabb;
use wayless_world::Stance;

use super::{Data, Tract};

impl Data {
    /// The level that a sector was built in: this one, unless this is a world's working copy.
    #[inline]
    pub fn level_of(&self, sector: u32) -> &Self {
        let tract = self.overlay.as_ref().and_then(|overlay| overlay.tract_of(sector));
        tract.map_or(self, |tract| &tract.level)
    }

    /// Likewise, the one that answers for `point`. There is none where a world has not loaded a chunk.
    #[inline]
    pub fn level_at(&self, point: Vec3) -> Option<&Self> {
        if self.overlay.is_none() { Some(self) } else { Some(&self.tract_at(point)?.level) }
    }

    /// In a world, the tract that answers for `point`.
    #[inline]
    pub fn tract_at(&self, point: Vec3) -> Option<&Tract> {
        let number =
            self.index.squares.as_ref().map_or(Some(0), |squares| squares.tract_at(point))?;
        self.overlay.as_ref()?.tracts[number as usize].as_ref()
    }

    /// Whether `point` is in a chunk that is not loaded.
    #[inline]
    pub fn is_unloaded(&self, point: Vec3) -> bool {
        self.index
            .squares
            .as_ref()
            .is_some_and(|it| point.is_finite() && it.tract_at(point).is_none())
    }

    /// The level that stores the volume with this id, and its id there.
    #[inline]
    pub fn holder_of_volume(&self, id: u32) -> Option<(&Self, u32)> {
        if (id as usize) < self.volumes.volumes.len() {
            return Some((self, id));
        }
        let overlay = self.overlay.as_ref()?;
        let (first, &tract) = overlay.volume_runs.range(..=id).next_back()?;
        let level = &*overlay.tract(tract).level;
        (((id - first) as usize) < level.volumes.volumes.len()).then_some((level, id - first))
    }

    /// The ids of its volumes. A world's chunks leave gaps between the runs.
    pub fn volume_runs(&self) -> impl DoubleEndedIterator<Item = Range<u32>> + Clone {
        let of_chunks = self.overlay.iter().flat_map(|overlay| {
            overlay.volume_runs.values().map(|&tract| overlay.tract(tract).volumes)
        });
        std::iter::once(0..self.volumes.volumes.len() as u32)
            .chain(of_chunks.map(|run| run.start..run.end))
    }

    /// One more than the highest id of a volume.
    pub fn volume_limit(&self) -> usize {
        self.volume_runs().next_back().map_or(0, |run| run.end as usize)
    }

    /// Calls `visit` with the id of each of a stance's volumes whose box touches `bounds`.
    pub fn volumes_touching(&self, stance: Stance, bounds: &Aabb, mut visit: impl FnMut(u32)) {
        let mut search = |level: &Self, first: u32| {
            let space = level.space(stance);
            space.bvh.touching(bounds, |index| visit(first + space.volumes.start + index as u32));
        };
        match &self.overlay {
            None => search(self, 0),
            Some(overlay) => {
                overlay.tracts_touching(bounds).for_each(|it| search(&it.level, it.volumes.start))
            }
        }
    }
}
