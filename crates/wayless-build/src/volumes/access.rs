//! Finds the floor that someone can get to, even if only by flying.

use glam::{DVec2, Vec3, Vec3Swizzles};
use wayless_core::data::{Floor, Link};
use wayless_geom::{Aabb, Groups, grid};
use wayless_nav::LinkFlags;
use wayless_world::Collision;

use super::Brief;

/// An island is probed from no more of its ledges than this. One that they miss is found later.
const PROBES: u8 = 12;

/// For each island, whether it is plainly open: it has an entrance, or a fall joins it to one that has.
pub(super) fn open_islands(floor: &Floor, solids: &Collision, brief: &Brief) -> Vec<bool> {
    let count = floor.sectors.iter().map(|sector| sector.island + 1).max().unwrap_or(0) as usize;
    let Some(entrances) = brief.entrances.as_ref().filter(|_| brief.only.is_none()) else {
        return vec![true; count];
    };
    let (hull, scale) = (brief.agent.hulls[0], brief.agent.frame.scale());
    let [radius, height] = [hull.radius, hull.height].map(|it| (it * scale) as f32);
    let landing = |from: Vec3| solids.trace(from, from.with_z(-grid::RANGE as f32), 0.0);
    let (mut groups, mut probes) = (Groups::new(count + 1), vec![0; count]);
    for entrance in entrances.iter().map(|it| it.as_vec3()) {
        let column = Aabb { min: landing(entrance).end, max: entrance };
        floor.bvh.touching(&column.grown(Vec3::new(2.0 * radius, 2.0 * radius, height)), |it| {
            groups.join([floor.sectors[it].island, count as u32]);
        });
    }
    for sector in floor.sectors.iter().filter(|it| brief.is_mesh && it.reachable != 0) {
        groups.join([sector.island, count as u32]);
    }
    let overstep = if brief.agent.round { 2.5 * radius } else { 1.0 };
    for link in floor.links.iter().filter(|link| link.flags.contains(LinkFlags::LEDGE)) {
        let island = floor.sectors[link.left as usize].island;
        if groups.of(island) != groups.of(count as u32) && probes[island as usize] < PROBES {
            probes[island as usize] += 1;
            let [from, to] = step_off(floor, link, overstep);
            let fall = (solids.trace(from, to, 0.0).fraction == 1.0).then(|| landing(to));
            let below = fall.and_then(|fall| island_at(floor, fall.end, brief.agent.step as f32));
            below.into_iter().for_each(|below| groups.join([island, below]));
        }
    }
    (0..count as u32).map(|island| groups.of(island) == groups.of(count as u32)).collect()
}

/// The ends of a move over the middle of a ledge.
fn step_off(floor: &Floor, link: &Link, length: f32) -> [Vec3; 2] {
    let (sector, middle) = (&floor.sectors[link.left as usize], link.from.midpoint(link.to));
    let outward = (link.from - link.to).perp().normalize_or_zero();
    let height = sector.plane_at(middle) + sector.bumps + 1.0;
    [middle, middle + outward * length].map(|point| point.extend(height))
}

fn island_at(floor: &Floor, point: Vec3, step: f32) -> Option<u32> {
    let (plan, mut found): (DVec2, _) = (point.xy().into(), None);
    floor.bvh.any_touching(&Aabb::from(point).grown(Vec3::Z * step), |index| {
        let sector = &floor.sectors[index];
        let is_level =
            (-step..=sector.bumps + step).contains(&(point.z - sector.plane_at(point.xy())));
        found = (is_level && floor.holds(index as u32, plan)).then_some(sector.island);
        found.is_some()
    });
    found
}
