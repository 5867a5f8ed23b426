//! Writes the merged polygons out as sectors, and flags the links between them.

use glam::{IVec2, Vec3};
use wayless_core::data::{Floor, Link, NONE, Run, Sector};
use wayless_geom::{Aabb, Bvh, grid};
use wayless_nav::{Area, LinkFlags};

use super::Detail;
use super::generalised_floor::GeneralisedFloor;
use super::mesh::{Mesh, next};
use crate::agent::SLACK;

pub(super) fn linked(
    mesh: &Mesh,
    rings: &[Vec<u32>],
    floors: &[GeneralisedFloor],
    details: &[Detail],
    surfaces: Vec<Vec<u32>>,
) -> Floor {
    let mut owners = vec![(NONE, NONE); mesh.edges.len()];
    let edges = rings
        .iter()
        .zip(0..)
        .flat_map(|(ring, sector)| ring.iter().map(move |&edge| (edge, sector)));
    for ((edge, sector), link) in edges.zip(0..) {
        owners[edge as usize] = (sector, link);
    }
    let area_of = |edge: u32| floors[mesh.floor_of(edge) as usize].area;
    let link = |&edge: &u32| {
        let half = mesh.edge(edge);
        let (right, twin) = owners.get(half.twin as usize).copied().unwrap_or((NONE, NONE));
        let mut flags = half.mark.flags;
        if twin != NONE {
            flags |= LinkFlags::OPEN;
            flags.set(
                LinkFlags::HAZARD,
                (area_of(half.twin) - area_of(edge)).contains(Area::HAZARD),
            );
        }
        let [from, to] = [edge, next(edge)].map(|edge| mesh.origin(edge).position().as_vec2());
        Link { from, to, left: owners[edge as usize].0, right, twin, flags }
    };
    let mut floor = Floor { bvh: Bvh::new(details.iter().map(bounds)), ..Floor::default() };
    for ((ring, detail), surfaces) in rings.iter().zip(details).zip(surfaces) {
        let (band, is_flat) = (detail.band, detail.band.thickness() < SLACK / 4.0);
        floor.sectors.push(Sector {
            links: Run::append(&mut floor.links, ring.iter().map(link)),
            surfaces: Run::append(&mut floor.surfaces, surfaces),
            slope: band.slope.as_vec2(),
            height: if is_flat { band.high } else { band.low } as f32,
            bumps: if is_flat { 0.0 } else { band.thickness() as f32 },
            area: area_of(ring[0]),
            island: NONE,
            reachable: 1,
        });
    }
    floor.survey_outline();
    floor
}

fn bounds(detail: &Detail) -> Aabb {
    let column = |corner: &IVec2| detail.band.over(corner.as_dvec2() / grid::TICKS);
    Aabb::around(detail.corners.iter().flat_map(column)).grown(Vec3::Z * SLACK as f32)
}
