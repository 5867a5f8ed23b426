//! Covering: wherever sweeps from the floor lead, there is a volume.

use glam::{Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use wayless_core::data::{CLEARANCE, Data, Link, NONE};
use wayless_core::dice::Dice;
use wayless_geom::{Aabb, grid};

use super::Outcome;
use super::subject::Subject;

/// Each sector starts at least one chain of sweeps, and a small level more.
const LEAST_CHAINS: usize = 4096;
const SWEEPS: usize = 8;
const REACH: f64 = 512.0;
/// The level's box stands 256 clear of its solids, rounded to whole units.
const HEADROOM: f32 = 255.0;

pub(super) fn test(subject: &Subject) -> Vec<Outcome> {
    let level = subject.data.scene.solids[0].bounds().grown(Vec3::splat(HEADROOM));
    let (count, mut outcomes) = (subject.data.floor.sectors.len(), Vec::new());
    for (sector, seed) in (0..count as u32).cycle().take(count.max(LEAST_CHAINS)).zip(0..) {
        let mut dice = Dice::new(seed);
        if let Some(start) = start(subject, sector, &mut dice) {
            chain(subject, &level, start, &mut dice, &mut outcomes);
        }
    }
    outcomes
}

fn start(subject: &Subject, sector: u32, dice: &mut Dice) -> Option<Vec3> {
    let (data, floor) = (subject.data, &subject.data.floor);
    let corners = floor.links_of(sector).iter().map(|link| link.from.as_dvec2().extend(0.0));
    let spot = floor.nearest_spot(sector, dice.point_in(&Vec::from_iter(corners)).xy());
    let point = data.footing_at(spot).position();
    let fits = !floor.sectors[sector as usize].area.intersects(Data::too_low_for(subject.stance));
    (fits && floor.sectors[sector as usize].reachable != 0 && !subject.solids.is_solid(point, 0.0))
        .then_some(point)
}

fn chain(subject: &Subject, level: &Aabb, start: Vec3, dice: &mut Dice, all: &mut Vec<Outcome>) {
    let (nav, stance, mut here) = (subject.nav, subject.stance, start);
    for sweep in 0..=SWEEPS {
        if !level.touches(&here.into()) || subject.solids.is_solid(here, 0.0) {
            return;
        }
        if nav.locate_as(stance, nav.to_map(here, stance)).volumes().is_empty() {
            let breach = subject.breach("free space is in no volume", &[], here.into());
            let is_excused =
                if sweep == 0 { is_in_a_nook(subject, here) } else { is_by_clutter(subject, here) };
            return all.extend(
                (!is_excused && !is_under_the_level(subject, here)).then_some(Some(breach)),
            );
        }
        all.push(None);
        let reach = REACH * dice.share();
        here = subject.solids.trace(here, here + dice.way(reach).as_vec3(), CLEARANCE).end;
    }
}

/// Whether a position on a mesh's floor is within the leeway of its outline.
fn is_in_a_nook(subject: &Subject, point: Vec3) -> bool {
    let (floor, (leeway, is_mesh), plan) =
        (&subject.data.floor, subject.data.header.leeway, point.xy().as_dvec2());
    let is_near =
        |link: &Link| link.right == NONE && link.nearest(plan).distance(plan) <= leeway.into();
    let around = Aabb::from(point).grown(Vec3::splat(leeway + subject.step as f32));
    is_mesh && floor.bvh.any_touching(&around, |it| floor.links_of(it as u32).iter().any(is_near))
}

/// On a game's map, a plain box is never clutter.
fn is_by_clutter(subject: &Subject, point: Vec3) -> bool {
    let ((leeway, is_mesh), mut found) = (subject.data.header.leeway, false);
    subject.solids.touching(&Aabb::from(point).grown(Vec3::splat(leeway)), |_, planes| {
        let planes = planes.iter().map(|&plane| Vec4::from(plane));
        found |= planes.clone().all(|plane| plane.dot(point.extend(-1.0)) < leeway)
            && (is_mesh || planes.clone().any(|plane| plane.xyz().abs().max_element() < 1.0));
    });
    found
}

/// Solid above, and nothing below.
fn is_under_the_level(subject: &Subject, point: Vec3) -> bool {
    let hits = |z: f64| subject.solids.trace(point, point.with_z(z as f32), 0.0).fraction < 1.0;
    hits(grid::RANGE) && !hits(-grid::RANGE)
}
