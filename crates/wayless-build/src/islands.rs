//! Tells a mesh's floor from what only looks like it: the inside of a solid, a desk top, a ceiling.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use wayless_core::data::{Floor, Link, NONE, Run, Sector};
use wayless_geom::{Aabb, Bvh, grid};
use wayless_world::{Level, Soup};

use crate::agent::Agent;
use crate::sectors::Sectors;
use crate::shells::Shells;

/// An island matters if it has this share of the largest one's area,
const SHARE: f64 = 0.1;
/// or is as large as a square of this many radii a side.
const BROAD: f64 = 20.0;

#[derive(Clone, Default)]
struct Island {
    area: f64,
    /// Its largest few sectors, each with its area, largest first.
    samples: Vec<(f64, u32)>,
}

/// Drops the islands inside closed solids, unless a place lies on one. Of the rest, those that matter
/// are marked as reachable, which holds in a level with no spawn.
pub(crate) fn sort_out(
    Sectors { floor, details, .. }: &mut Sectors,
    (soup, shells): (&Soup, &Shells),
    level: &Level,
    agent: &Agent,
) {
    let islands = survey(floor);
    let (hull, scale) = (agent.hulls[agent.hulls.len() - 1], agent.frame.scale());
    let ground = |sector: u32| middle(floor, sector) - grid::position(agent.origin_from(0.0));
    let waist = DVec3::Z * hull.height * scale / 2.0;
    let mut is_kept: Vec<bool> =
        islands.iter().map(|it| !shells.is_solid(soup, ground(it.samples[0].1) + waist)).collect();
    let mut has_place = vec![false; islands.len()];
    for place in &level.places {
        let origin = agent.frame.to_local(place.origin) + DVec3::Z * agent.step;
        if let Some(sector) = sector_under(floor, origin, 1.5 * hull.radius * scale) {
            let island = floor.sectors[sector].island as usize;
            (is_kept[island], has_place[island]) = (true, true);
        }
    }

    let looks_up = |island: &Island| {
        island.samples.iter().any(|&(_, sector)| is_on_a_front(soup, ground(sector), agent))
    };
    let fronts: Vec<bool> =
        islands.iter().zip(&is_kept).map(|(it, &kept)| kept && looks_up(it)).collect();
    let largest = |among: &[bool]| {
        islands.iter().zip(among).filter(|it| *it.1).map(|it| it.0.area).fold(0.0, f64::max)
    };
    // Seen from above, a ceiling is a floor that faces down. So is all of a mesh that is inside out.
    let floors = if largest(&fronts) >= SHARE * largest(&is_kept) { &fronts } else { &is_kept };
    let least = (SHARE * largest(floors)).min((BROAD * hull.radius * scale).powi(2));
    for sector in &mut floor.sectors {
        let at = sector.island as usize;
        sector.reachable = u32::from(floors[at] && islands[at].area >= least || has_place[at]);
    }
    if is_kept.contains(&false) {
        let mut kept = floor.sectors.iter().map(|sector| is_kept[sector.island as usize]);
        details.retain(|_| kept.next() == Some(true));
        *floor = only(floor, |sector| is_kept[sector.island as usize]);
    }
}

fn survey(floor: &Floor) -> Vec<Island> {
    const SAMPLES: usize = 8;
    let count = floor.sectors.iter().map(|sector| sector.island + 1).max().unwrap_or(0);
    let mut islands = vec![Island::default(); count as usize];
    for (sector, index) in floor.sectors.iter().zip(0..) {
        let (island, area) = (&mut islands[sector.island as usize], floor.area_of(index));
        island.area += area;
        island.samples.insert(island.samples.partition_point(|it| it.0 >= area), (area, index));
        island.samples.truncate(SAMPLES);
    }
    islands
}

fn middle(floor: &Floor, sector: u32) -> DVec3 {
    let (links, own) = (floor.links_of(sector), &floor.sectors[sector as usize]);
    let point = links.iter().map(|link| link.from.as_dvec2()).sum::<DVec2>() / links.len() as f64;
    point.extend((own.plane_at(point.as_vec2()) + own.bumps / 2.0).into())
}

/// The highest that is under `point`, or within `radius` of being so.
fn sector_under(floor: &Floor, point: DVec3, radius: f64) -> Option<usize> {
    let column = Aabb::around([point, point.with_z(-grid::RANGE)]);
    let mut highest = None;
    floor.bvh.touching(&column.grown(Vec3::new(1.0, 1.0, 0.0) * radius as f32), |sector| {
        let spot = floor.nearest_spot(sector as u32, point.xy()).point;
        let height = f64::from(floor.sectors[sector].plane_at(spot.as_vec2()));
        let merit = height - spot.distance(point.xy());
        if spot.distance(point.xy()) <= radius
            && height <= point.z
            && Some((merit, sector)) > highest
        {
            highest = Some((merit, sector));
        }
    });
    highest.map(|(_, sector)| sector)
}

/// Whether a triangle near `point` looks up.
fn is_on_a_front(soup: &Soup, point: DVec3, agent: &Agent) -> bool {
    let radius = agent.hulls[0].radius * agent.frame.scale();
    // A box rests on its corner, over a slope or beyond a ledge.
    let (slack, depth) =
        if agent.round { (0.0, agent.step) } else { (radius, agent.step + 2.0 * radius) };
    let near = [DVec3::new(-slack, -slack, -depth), DVec3::new(slack, slack, agent.step)];
    soup.bvh().any_touching(&Aabb::around(near.map(|it| point + it)), |triangle| {
        let [a, b, c] = soup.corners(triangle);
        let height = soup.height_at(triangle, point.xy(), slack);
        (b - a).cross(c - a).z > 0.0
            && height.is_some_and(|it| (-depth..=agent.step).contains(&(it - point.z)))
    })
}

/// The sectors that are `wanted`, which must be whole islands.
fn only(floor: &Floor, wanted: impl Fn(&Sector) -> bool) -> Floor {
    let (mut sectors, mut links) = (vec![NONE; floor.sectors.len()], vec![NONE; floor.links.len()]);
    let mut kept = Floor::default();
    for (index, sector) in floor.sectors.iter().enumerate().filter(|(_, it)| wanted(it)) {
        let own = Run::append(&mut kept.links, floor.links_of(index as u32).iter().copied());
        sector.links.range().zip(own.start..).for_each(|(old, new)| links[old] = new);
        sectors[index] = kept.sectors.len() as u32;
        let surfaces = floor.surfaces[sector.surfaces.range()].iter().copied();
        let surfaces = Run::append(&mut kept.surfaces, surfaces);
        kept.sectors.push(Sector { links: own, surfaces, ..*sector });
    }
    let anew = |all: &[u32], old: u32| all.get(old as usize).copied().unwrap_or(NONE);
    for link in &mut kept.links {
        let [left, right] = [link.left, link.right].map(|sector| anew(&sectors, sector));
        *link = Link { left, right, twin: anew(&links, link.twin), ..*link };
    }
    let margin = Vec3::Z * crate::agent::SLACK as f32;
    kept.bvh = Bvh::new((0..kept.sectors.len() as u32).map(|it| kept.bounds_of(it).grown(margin)));
    kept.number_islands();
    kept
}
