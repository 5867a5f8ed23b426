//! Finds the floor in a world's working copy, whose trees and index know only the level's sectors.

use glam::Vec3;
use smallvec::SmallVec;
use wayless_geom::Aabb;
use wayless_world::Stance;

use super::{Footing, Spot};
use crate::data::index::Baseline;
use crate::data::{Area, Data, NONE, Overlay, TOLERANCE, Tract};
use crate::search::Flood;

impl Data {
    /// Calls `visit` with each sector whose box touches `bounds`.
    #[inline]
    pub fn sectors_touching(&self, bounds: &Aabb, mut visit: impl FnMut(u32)) {
        let Some(overlay) = &self.overlay else {
            return self.floor.bvh.touching(bounds, |sector| visit(sector as u32));
        };
        overlay.panels_touching(bounds, |panel| {
            let pieces = overlay.pieces[panel as usize].iter().copied();
            let touches = |&piece: &u32| overlay.slots[piece as usize].bounds.touches(bounds);
            pieces.filter(touches).for_each(&mut visit);
        });
    }

    /// [`Data::footing_under`], where the index knows nothing of the pieces.
    #[inline(never)]
    pub(crate) fn footing_in_world(
        &self,
        overlay: &Overlay,
        point: Vec3,
        barred: Area,
    ) -> Option<Footing> {
        let on_piece = |tract: &Tract| {
            let built = tract.level.footing_under(point, barred)?;
            let (panel, plan) = (tract.sectors.start + built.spot.sector, point.truncate());
            let holds = |&&piece: &&u32| {
                let own = &self.floor.sectors[piece as usize];
                !own.area.intersects(barred)
                    && (piece == panel
                        || self.index.rings.surely_holds(Baseline, piece, own.links, plan))
            };
            let sector = *overlay.pieces[panel as usize].iter().find(holds)?;
            Some(Footing { spot: Spot { sector, ..built.spot }, ..built })
        };
        if let Some(footing) = self.tract_at(point).and_then(on_piece) {
            return Some(footing);
        }
        let near = Aabb::from(point).grown(Vec3::splat(TOLERANCE).with_z(3.0 * TOLERANCE));
        let mut sectors = SmallVec::<[u32; 16]>::new();
        let under = Aabb { min: near.min - Vec3::Z * self.index.hover, ..near };
        self.sectors_touching(&under, |sector| sectors.push(sector));
        self.footing_among(sectors.into_iter(), point, barred)
    }

    /// Whether `point`, which is in a volume, is in an obstacle.
    pub fn is_masked(&self, stance: Stance, point: Vec3) -> bool {
        let is_near = |overlay: &Overlay| overlay.cutters.touching(point.into()).next().is_some();
        self.overlay.as_deref().is_some_and(is_near) && self.is_buried(stance, point)
    }

    /// A sector's island, and whether a player can get there.
    pub fn standing_of(&self, sector: u32) -> (u32, bool) {
        let own = &self.floor.sectors[sector as usize];
        self.overlay.as_ref().map_or((own.island, own.reachable != 0), |overlay| {
            overlay.survey.get_or_init(|| self.survey())[sector as usize]
        })
    }

    /// What could be reached in the base still counts, and so does all that it now leads to.
    fn survey(&self) -> Vec<(u32, bool)> {
        let (floor, islands) = (&self.floor, self.floor.islands());
        let island = |sector: u32| islands.get(sector as usize).copied().unwrap_or(NONE) as usize;
        let first = self.overlay.as_ref().map_or(0, |overlay| overlay.base.traversals.len());
        let added = self.traversals[first..].iter().filter(|it| !it.is_closed);
        let mut ends: Vec<_> = added.map(|it| [it.from.sector, it.to.sector].map(island)).collect();
        ends.retain(|ends| ends[1] != NONE as usize);
        ends.sort_unstable();
        let played = floor.live_sectors().filter(|&it| floor.sectors[it as usize].reachable != 0);
        let reached = Flood::of(played.map(island), |from| {
            let leaving = ends[ends.partition_point(|it| it[0] < from)..].iter();
            leaving.take_while(move |it| it[0] == from).map(|it| it[1])
        });
        islands.iter().map(|&own| (own, reached.has(own as usize))).collect()
    }
}
