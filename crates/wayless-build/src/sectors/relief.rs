//! The real floor under a polygon.

use glam::{DVec2, DVec3, IVec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_geom::{Aabb, Bvh, grid};
use wayless_nav::Area;

use super::Band;
use crate::agent::{Agent, SLACK};
use crate::floor::{Floor, Tile};
use crate::patch::Patch;

/// A border may have strayed by the slack, so the rim of a polygon is left out of its survey.
const RIM: f64 = SLACK * 1.0625;

pub(crate) struct Relief<'a> {
    tiles: &'a [Tile],
    bvh: Bvh,
}

impl<'a> Relief<'a> {
    pub(super) fn new(floor: &'a Floor) -> Self {
        Self { tiles: &floor.tiles, bvh: Bvh::new(floor.tiles.iter().map(Tile::bounds)) }
    }

    /// `band`, widened to hold the floor under `outline`, if that is all of `area` and within a step.
    pub(super) fn widen(
        &self,
        outline: &[DVec2],
        mut band: Band,
        area: Area,
        agent: &Agent,
    ) -> Option<Band> {
        // Floor that leaves the band does so by a step at most, so no farther need be looked.
        let reach = 2.0 * agent.step - band.thickness() + SLACK;
        let misfit = self.any_patch(outline, 0.0, &band.clone(), reach, |tile, patch| {
            band = band.with(patch.corners());
            tile.area != area || band.thickness() > agent.step
        });
        (!misfit).then_some(band)
    }

    /// The thinnest band that holds a sector's floor, and the map surfaces of that floor.
    pub(super) fn survey(
        &self,
        corners: &[IVec2],
        whole: &Band,
        agent: &Agent,
    ) -> (Band, Vec<u32>) {
        let (mut band, mut surfaces) = (Band::empty(whole.slope), Vec::new());
        // Part of a generalised floor may well be flat.
        let mut flat: Option<Band> = None;
        self.patches(corners, whole, |tile, patch| {
            let slope = if agent.stands_on(&tile.plane) {
                Band::slope_of(&tile.plane)
            } else {
                whole.slope
            };
            flat = Some(flat.unwrap_or(Band::empty(slope)).with(patch.corners()));
            band = band.with(patch.corners());
            surfaces.push(tile.surface);
        });
        surfaces.sort_unstable();
        surfaces.dedup();
        (
            flat.map_or(*whole, |flat| if flat.thickness() < SLACK / 4.0 { flat } else { band }),
            surfaces,
        )
    }

    /// Visits the real floor of a sector, but for its rim.
    pub(crate) fn patches(
        &self,
        corners: &[IVec2],
        whole: &Band,
        mut visit: impl FnMut(&Tile, Patch),
    ) {
        let outline: SmallVec<[DVec2; 16]> =
            corners.iter().map(|corner| corner.as_dvec2() / grid::TICKS).collect();
        self.any_patch(&outline, RIM, whole, SLACK, |tile, patch| {
            visit(tile, patch);
            false
        });
    }

    /// Whether `test` holds for any floor within `reach` of `band` and `rim` inside `outline`.
    fn any_patch(
        &self,
        outline: &[DVec2],
        rim: f64,
        band: &Band,
        reach: f64,
        mut test: impl FnMut(&Tile, Patch) -> bool,
    ) -> bool {
        let bounds = Aabb::around(outline.iter().flat_map(|&corner| band.over(corner)));
        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        let sides: SmallVec<[(DVec2, DVec2); 16]> =
            sides.map(|(&from, &to)| (from, (from - to).perp().normalize_or_zero())).collect();
        self.bvh.any_touching(&bounds.grown(Vec3::Z * reach as f32), |tile| {
            let tile = &self.tiles[tile];
            let mut patch = tile.corners().collect::<Patch>();
            for &(on, outward) in &sides {
                let beyond = |corner: DVec3| outward.dot(corner.xy() - on) + rim;
                if patch.corners().any(|corner| beyond(corner) > 0.0) {
                    let Some(part) = patch.clipped(beyond) else { return false };
                    patch = part;
                }
            }
            let own = Band::empty(band.slope).with(patch.corners());
            own.low <= band.high + reach && own.high >= band.low - reach && test(tile, patch)
        })
    }
}
