//! Writes the merged polygons out as sectors, and flags the links between them.

use glam::{IVec2, Vec3};
use wayless_geom::{Aabb, Bvh, grid};
use wayless_nav::data::{Floor, Link, NONE, Run, Sector, TOLERANCE};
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
    flag_leanable_corners(&mut floor);
    flag_narrow_links(&mut floor);
    number_islands(&mut floor);
    floor
}

fn bounds(detail: &Detail) -> Aabb {
    let column = |corner: &IVec2| detail.band.over(corner.as_dvec2() / grid::TICKS);
    Aabb::around(detail.corners.iter().flat_map(column)).grown(Vec3::Z * SLACK as f32)
}

/// A corner is leanable where two walls meet and turn away by more than 45 degrees.
fn flag_leanable_corners(floor: &mut Floor) {
    for wall in 0..floor.links.len() {
        if !floor.links[wall].flags.contains(LinkFlags::WALL_BASE) {
            continue;
        }
        let mut after = floor.next(wall as u32) as usize;
        while floor.links[after].twin != NONE {
            after = floor.next(floor.links[after].twin) as usize;
        }
        let [a, b] = [wall, after].map(|link| floor.links[link].to - floor.links[link].from);
        if floor.links[after].flags.contains(LinkFlags::WALL_BASE)
            && -a.perp_dot(b) > a.dot(b).max(0.0)
        {
            floor.links[wall].flags |= LinkFlags::LEANABLE;
            floor.links[after].flags |= LinkFlags::LEANABLE;
        }
    }
}

/// A link is narrow if it is short with the outline at both ends, or leads along a crack.
fn flag_narrow_links(floor: &mut Floor) {
    let is_on_outline = |link: u32| {
        let mut around = std::iter::successors(Some(link), |&at| {
            (at != NONE)
                .then(|| floor.links[floor.previous(at) as usize].twin)
                .filter(|&next| next != link)
        });
        around.any(|at| at == NONE)
    };
    let is_crack = |sector: u32| {
        let links = floor.links_of(sector);
        let closed = || {
            links
                .iter()
                .filter(|link| link.right == NONE && link.from.distance(link.to) > TOLERANCE)
        };
        closed().any(|side| {
            let along = (side.to - side.from).normalize();
            links.iter().all(|link| along.perp_dot(link.from - side.from) < TOLERANCE)
                && closed().any(|other| along.dot(other.to - other.from) < -TOLERANCE)
        })
    };
    let is_narrow = |&index: &u32| {
        let link = &floor.links[index as usize];
        link.right != NONE
            && (link.from.distance(link.to) < TOLERANCE
                && is_on_outline(index)
                && is_on_outline(link.twin)
                || is_crack(link.left))
    };
    for index in (0..floor.links.len() as u32).filter(is_narrow).collect::<Vec<_>>() {
        for link in [index, floor.links[index as usize].twin] {
            floor.links[link as usize].flags |= LinkFlags::NARROW;
        }
    }
}

fn number_islands(floor: &mut Floor) {
    let (mut island, mut stack) = (0, Vec::new());
    for first in 0..floor.sectors.len() as u32 {
        if floor.sectors[first as usize].island != NONE {
            continue;
        }
        stack.push(first);
        while let Some(sector) = stack.pop() {
            if std::mem::replace(&mut floor.sectors[sector as usize].island, island) == NONE {
                stack.extend(
                    floor
                        .links_of(sector)
                        .iter()
                        .map(|link| link.right)
                        .filter(|&right| right != NONE),
                );
            }
        }
        island += 1;
    }
}
