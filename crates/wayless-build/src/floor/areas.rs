//! Cuts faces where the agent must crouch, swims, is hurt, or meets a trigger or a mover.

use glam::{IVec3, Vec3};
use smallvec::{SmallVec, smallvec};
use wayless_core::data::CLEARANCE;
use wayless_geom::{Plane, Polygon, grid, plan};
use wayless_nav::Area;

use super::Tile;
use crate::agent::Agent;
use crate::boundary::{Cover, Face, cover};
use crate::free_space::{BORNE, FreeSpace};

/// A compiler rounds a slope differently for each hull. Sunk by this, the standing hull's floor
/// stays under the crouched hull's.
const SINK: IVec3 = IVec3::new(0, 0, -32);

/// A hull rests the clearance above its floor, so it needs that much more room under a ceiling.
const HEADROOM: IVec3 = IVec3::new(0, 0, -(CLEARANCE as f64 * grid::TICKS) as i32 - 4);

/// Each zone is tried against all parts of a face, so one with more zones than this is halved first,
const CROWD: usize = 64;
/// unless it is shorter than this, in local units.
const LEAST_HALVED: f32 = 512.0;

type Parts = SmallVec<[(Polygon, Area); 1]>;

pub(super) fn tiles(
    face: Face,
    space: &FreeSpace,
    agent: &Agent,
) -> impl Iterator<Item = Tile> + use<> {
    let plane = *face.polygon.support();
    let (solid, steep) = (face.solid as usize, !agent.stands_on(&plane));
    let parts = parts(face.polygon, space);
    let own = space.lowest().planes(solid);
    let is_undercut = |edge: &Plane| edge.normal().z < 0 && own.contains(edge);
    let tile = |(polygon, area): (Polygon, Area)| {
        let area = (!agent.has_bearings() || area.contains(BORNE)).then(|| area - BORNE)?;
        let overhangs = polygon.edges().any(is_undercut);
        let polygon = plan::Polygon::under(&polygon)?;
        Some(Tile {
            polygon,
            plane,
            area,
            roughness: [0.0; 2],
            surface: solid as u32,
            steep,
            overhangs,
        })
    };
    parts.into_iter().filter_map(tile).collect::<SmallVec<[Tile; 1]>>().into_iter()
}

fn parts(mut face: Polygon, space: &FreeSpace) -> Parts {
    let (bounds, mut count) = (face.bounds(), 0);
    let size = (bounds.max - bounds.min).truncate();
    let is_crowded = |_| {
        count += 1;
        count > CROWD
    };
    if size.max_element() > LEAST_HALVED && space.zones.bvh.any_touching(&bounds, is_crowded) {
        let (axis, middle) = (Vec3::AXES[size.max_position()], bounds.centre().round());
        let cut = Plane::new(axis.into(), axis.dot(middle).into());
        if let Some(front) = cut.and_then(|cut| face.split_off(&cut)) {
            return parts(face, space).into_iter().chain(parts(front, space)).collect();
        }
    }
    let mut parts: Parts = smallvec![(face, Area::empty())];
    if let [standing, _] = &space.solids[..] {
        let sunk =
            |plane: &Plane| plane.translated(if plane.normal().z > 0 { SINK } else { HEADROOM });
        standing.bvh.touching(&bounds.grown(Vec3::Z * CLEARANCE), |solid| {
            mark(&mut parts, standing.planes(solid).iter().map(sunk), Area::CROUCH);
        });
    }
    for regions in [&space.media, &space.zones] {
        regions.bvh.touching(&bounds, |piece| {
            let area = Area::from_bits_retain(regions.piece(piece).label);
            mark(&mut parts, regions.planes(piece).iter().copied(), area);
        });
    }
    parts
}

/// Adds `flag` to all of `parts` that lies behind `planes`.
fn mark(parts: &mut Parts, planes: impl Iterator<Item = Plane> + Clone, flag: Area) {
    for index in 0..parts.len() {
        let (polygon, area) = &mut parts[index];
        if area.contains(flag) {
            continue;
        }
        match cover(polygon, planes.clone(), false) {
            Cover::Nothing => {}
            Cover::All => *area |= flag,
            Cover::Part(part) => {
                let (whole, before) = (std::mem::replace(polygon, part.clone()), *area);
                *area |= flag;
                whole.carve(&part, |rest| parts.push((rest, before)));
            }
        }
    }
}
