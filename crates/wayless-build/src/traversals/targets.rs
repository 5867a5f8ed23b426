//! Where a leap from a rim might land.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec3, Vec3Swizzles};
use wayless_core::data::{NONE, Site};
use wayless_core::floor::Rim;
use wayless_geom::{Aabb, grid};
use wayless_world::Stance;

use super::survey::{Survey, column};
use super::tuning::{HAIR, INSET, LIFT, OVERSTEP, SAFE, SHIN, SIDEWAYS, STOREY};

/// No leap is looked for that is longer than a run of this many seconds.
pub(super) const LONGEST: f32 = 1.9;
/// A jump is tried up to this many times the range that arithmetic gives it, which is only a guess.
pub(super) const STRETCH: f32 = 1.05;

/// In front of a rim, the nearest floor of each zone and storey that nothing plainly hides.
pub(super) fn targets(survey: &Survey, rim: &Rim) -> Vec<Site> {
    let (from, lift) = (rim.site.position, survey.rest(rim.site).z - rim.site.position.z);
    let start = rim.out(INSET + HAIR) + Vec3::Z * lift;
    // A sector is queued by its box. Its site is dear, and is found only if its turn comes.
    let mut sectors: Vec<(u32, Aabb, Option<Site>)> = Vec::new();
    for bounds in ranges(survey, rim, lift) {
        survey.floor.bvh.touching(&bounds, |sector| {
            let is_safe = survey.zones[sector] != NONE;
            sectors.extend(
                is_safe.then(|| (sector as u32, survey.floor.bounds_of(sector as u32), None)),
            );
        });
    }
    let entry = |distance: f32, index: usize| Reverse((distance.to_bits(), index));
    let least = |bounds: &Aabb| bounds.distance_squared(from.with_z(bounds.min.z)).sqrt();
    let mut open = BinaryHeap::from_iter(
        sectors.iter().enumerate().map(|(index, it)| entry(least(&it.1), index)),
    );
    let mut best: Vec<Site> = Vec::new();
    while let Some(Reverse((_, index))) = open.pop() {
        let (sector, _, known) = &mut sectors[index];
        let Some(site) = *known else {
            *known = site_in_range(survey, rim, *sector);
            open.extend(known.map(|site| entry(site.position.xy().distance(from.xy()), index)));
            continue;
        };
        if !best.iter().any(|&other| survey.is_alike(other, site))
            && is_in_sight(survey, start, survey.rest(site))
        {
            best.push(site);
            open.retain(|&Reverse((_, other))| {
                let (sector, Aabb { min, max }, _) = sectors[other];
                survey.zones[sector as usize] != survey.zone(site)
                    || (site.position.z - min.z).max(max.z - site.position.z) + survey.index.step
                        >= STOREY
            });
        }
    }
    best
}

/// The box that a long jump can reach and, if a fall goes deeper than that, one round its foot.
fn ranges(survey: &Survey, rim: &Rim, lift: f32) -> impl Iterator<Item = Aabb> {
    let (from, reach) = (rim.site.position, LONGEST * survey.run_speed());
    let leaper = survey.leaper(from);
    let depth = leaper.physics.gravity() * LONGEST * LONGEST / 2.0;
    let edge = rim.out(OVERSTEP.on(survey) + survey.overhang()) + Vec3::Z * lift;
    let fall =
        survey.scene.solids(Stance::Crouched).trace(edge, edge.with_z(-grid::RANGE as f32), 0.0);
    let is_deep = fall.end.z < from.z - depth && fall.fraction < 1.0;
    let foot = is_deep.then(|| column(fall.end, reach, STOREY, STOREY));
    [column(from, reach, depth, leaper.ledge_height(Stance::Crouched))].into_iter().chain(foot)
}

fn site_in_range(survey: &Survey, rim: &Rim, sector: u32) -> Option<Site> {
    let (from, spot) =
        (rim.site.position, survey.spot_near(sector, rim.out(OVERSTEP.on(survey)).xy()));
    let way = spot.point.as_vec2() - from.xy();
    let is_ahead = way.dot(rim.outward) > SIDEWAYS * way.length().max(LIFT);
    let site = is_ahead.then(|| survey.footing_at(spot).site())?;
    let seconds = survey.leaper(from).jump_seconds(site.position.z - from.z)?;
    (way.length() <= STRETCH * survey.run_speed() * seconds.min(LONGEST)).then_some(site)
}

/// Whether the hull can pass straight, or over and down, or over a fence that a jump clears.
fn is_in_sight(survey: &Survey, from: Vec3, to: Vec3) -> bool {
    let over = |z: f32| {
        survey.is_clear(from.with_z(z), to.with_z(z))
            && survey.is_clear(to.with_z(z), to)
            && survey.is_clear(from, from.with_z(z))
    };
    let level = from.z.max(to.z) + LIFT;
    let top = from.z + SAFE * survey.plain.jump_height(Stance::Crouched);
    over(level) || survey.is_clear(from, to + Vec3::Z * SHIN) || top > level && over(top)
}
