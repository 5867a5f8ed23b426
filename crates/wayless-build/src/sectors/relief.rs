//! The real floor under a polygon.

use glam::{DVec2, DVec3, IVec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_core::data::Run;
use wayless_geom::{Aabb, Bvh, Plane, grid};
use wayless_nav::Area;

use super::Band;
use crate::agent::{Agent, SLACK};
use crate::floor::{self, Floor};
use crate::patch::Patch;

/// A border may have strayed by the slack, so the rim of a polygon is left out of its survey.
const RIM: f64 = SLACK * 1.0625;

pub(crate) struct Relief {
    /// One for each region, and a tree over them.
    parts: Vec<Part>,
    bvh: Bvh,
}

struct Part {
    tiles: Vec<Tile>,
    corners: Vec<DVec2>,
    /// Over bunches of tiles, since one over each would be half as large as they are.
    bvh: Bvh,
    bounds: Aabb,
}

/// What is kept of a tile.
struct Tile {
    plane: Plane,
    corners: Run,
    area: Area,
    roughness: [f32; 2],
    surface: u32,
}

impl Relief {
    pub(super) fn new(floor: &Floor) -> Self {
        let boxes: Vec<Aabb> = floor.tiles.iter().map(floor::Tile::bounds).collect();
        let (bvh, order) = Bvh::of_bunches(boxes.iter().copied());
        let mut corners =
            Vec::with_capacity(floor.tiles.iter().map(|it| it.polygon.corners().len()).sum());
        let kept = |tile: &floor::Tile| Tile {
            plane: tile.plane,
            corners: Run::append(&mut corners, tile.polygon.corners()),
            area: tile.area,
            roughness: tile.roughness,
            surface: tile.surface,
        };
        let tiles = order.iter().map(|&index| &floor.tiles[index as usize]).map(kept).collect();
        Self::of_parts(vec![Part { tiles, corners, bvh, bounds: boxes.into_iter().collect() }])
    }

    pub(super) fn of_all(reliefs: Vec<Self>) -> Self {
        Self::of_parts(reliefs.into_iter().flat_map(|relief| relief.parts).collect())
    }

    fn of_parts(mut parts: Vec<Part>) -> Self {
        parts.retain(|part| !part.tiles.is_empty());
        Self { bvh: Bvh::new(parts.iter().map(|part| part.bounds)), parts }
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
        self.any_patch(&outline(corners), RIM, whole, SLACK, |tile, patch| {
            let slope = if agent.stands_on(&tile.plane) {
                Band::slope_of(&tile.plane)
            } else {
                whole.slope
            };
            let with = |band: Band| {
                let [low, high] = tile.roughness.map(f64::from);
                let own = Band::empty(band.slope).with(patch.corners());
                Band {
                    low: band.low.min(own.low + low),
                    high: band.high.max(own.high + high),
                    ..band
                }
            };
            (flat, band) = (Some(with(flat.unwrap_or(Band::empty(slope)))), with(band));
            surfaces.push(tile.surface);
            false
        });
        surfaces.sort_unstable();
        surfaces.dedup();
        (
            flat.map_or(*whole, |flat| if flat.thickness() < SLACK / 4.0 { flat } else { band }),
            surfaces,
        )
    }

    /// The real floor of a sector, but for its rim, unless it is all rim.
    pub(crate) fn patches(&self, corners: &[IVec2], whole: &Band) -> Vec<Patch> {
        let mut patches = Vec::new();
        for rim in [RIM, 0.0] {
            if patches.is_empty() {
                self.any_patch(&outline(corners), rim, whole, SLACK, |_, patch| {
                    patches.push(patch);
                    false
                });
            }
        }
        patches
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
        let bounds = bounds.grown(Vec3::Z * reach as f32);
        let [min, max] = [bounds.min, bounds.max].map(|corner| corner.xy().as_dvec2());
        let mut passes = |tile: &Tile, corners: &[DVec2]| {
            let corners = &corners[tile.corners.range()];
            let is_apart = |&(on, outward): &(DVec2, DVec2)| {
                corners.iter().all(|&corner| outward.dot(corner - on) + rim > 0.0)
            };
            let (low, high) = corners
                .iter()
                .fold((DVec2::MAX, DVec2::MIN), |(low, high), &at| (at.min(low), at.max(high)));
            if low.cmpgt(max).any() || high.cmplt(min).any() || sides.iter().any(is_apart) {
                return false;
            }
            let mut patch: Patch =
                corners.iter().map(|&at| at.extend(tile.plane.height_at(at))).collect();
            for &(on, outward) in &sides {
                let beyond = |corner: DVec3| outward.dot(corner.xy() - on) + rim;
                if patch.corners().any(|corner| beyond(corner) > 0.0) {
                    let Some(part) = patch.clipped(beyond) else { return false };
                    patch = part;
                }
            }
            let own = Band::empty(band.slope).with(patch.corners());
            own.low <= band.high + reach && own.high >= band.low - reach && test(tile, patch)
        };
        self.bvh.any_touching(&bounds, |part| {
            let Part { tiles, corners, bvh, .. } = &self.parts[part];
            bvh.any_touching(&bounds, |bunch| {
                tiles[bunch * Bvh::BUNCH..]
                    .iter()
                    .take(Bvh::BUNCH)
                    .any(|tile| passes(tile, corners))
            })
        })
    }
}

fn outline(corners: &[IVec2]) -> SmallVec<[DVec2; 16]> {
    corners.iter().map(|corner| corner.as_dvec2() / grid::TICKS).collect()
}
