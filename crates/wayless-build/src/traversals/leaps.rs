//! Drops and jumps, from and to each rim.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use wayless_core::data::{Site, Traversal};
use wayless_core::floor::Rim;
use wayless_core::pilot::heading;
use wayless_geom::grid;
use wayless_nav::{Area, TraversalKind};
use wayless_world::Stance;

use super::choice::{Proposal, Ways};
use super::flights;
use super::survey::{Survey, column};
use super::trial::Trial;

/// No leap is looked for that is longer than a run of this many seconds.
const LONGEST: f32 = 1.9;
/// A leap's run-up and its landing lie within this of its ends.
const ROOM: f32 = 96.0;
/// A rocket jump is looked for up to this many times a jump's height.
const ROCKET_HEIGHT: f32 = 4.5;
#[derive(Clone, Copy)]
pub(super) struct Leap {
    /// The normal of the rim that it leaves from, if it leaves from one.
    pub(super) edge: Option<Vec2>,
    pub(super) by_rocket: bool,
}

pub(super) fn propose(survey: &Survey) -> Vec<Proposal> {
    let of_rim = |trial: &mut Trial, rim: &Rim| {
        let mut proposals = Vec::new();
        for site in targets(survey, rim) {
            proposals.extend(leap(survey, [rim.site, site], Some(rim.outward)));
            if site.position.z < rim.site.position.z - survey.physics.step_height() {
                proposals.extend(leap(survey, [site, rim.site], None));
            }
        }
        proposals.extend(fall(trial, rim));
        proposals.retain(|proposal| survey.is_near_new(proposal.ends, ROOM));
        proposals
    };
    let is_near =
        |rim: &&Rim| survey.is_near_new([rim.site; 2], LONGEST * survey.run_speed() + ROOM);
    survey
        .rims
        .par_iter()
        .with_max_len(16)
        .filter(is_near)
        .map_init(|| Trial::new(survey), of_rim)
        .flatten_iter()
        .collect()
}

/// In front of a rim, the nearest floor of each zone and storey that nothing plainly hides.
fn targets(survey: &Survey, rim: &Rim) -> Vec<Site> {
    let (from, speed) = (rim.site.position, survey.run_speed());
    let reach = column(
        from,
        LONGEST * speed,
        grid::RANGE as f32,
        survey.physics.ledge_height(Stance::Crouched),
    );
    let mut sites = Vec::new();
    survey.sites_near(from.xy() + rim.outward * 4.0, &reach, |site| {
        let (way, distance) = ((site.position - from).xy(), site.position.xy().distance(from.xy()));
        let in_range = survey
            .leaper()
            .jump_seconds(site.position.z - from.z)
            .is_some_and(|seconds| distance <= 1.05 * speed * seconds.min(LONGEST));
        if in_range && way.dot(rim.outward) > 0.3 * distance.max(1.0) {
            sites.push((distance, site));
        }
    });
    sites.retain(|&(_, site)| {
        is_in_sight(survey, from + (rim.outward * 0.75).extend(0.0), site.position)
    });
    survey.best_of_each_zone(sites)
}

/// Whether the hull can pass straight, or over and down, or over a fence that a jump clears.
fn is_in_sight(survey: &Survey, from: Vec3, to: Vec3) -> bool {
    let solids = survey.scene.solids(Stance::Crouched);
    let is_clear = |from: Vec3, to: Vec3| solids.trace(from, to, 0.0).fraction == 1.0;
    let over = |z: f32| {
        is_clear(from.with_z(z), to.with_z(z))
            && is_clear(to.with_z(z), to)
            && is_clear(from, from.with_z(z))
    };
    let (level, top) =
        (from.z.max(to.z) + 1.0, from.z + 0.9 * survey.physics.jump_height(Stance::Crouched));
    over(level) || is_clear(from, to + Vec3::Z * 8.0) || top > level && over(top)
}

fn leap(survey: &Survey, ends @ [from, to]: [Site; 2], edge: Option<Vec2>) -> Option<Proposal> {
    let (rise, speed) = (to.position.z - from.position.z, survey.run_speed());
    let (gap, jump) =
        (from.position.xy().distance(to.position.xy()), survey.leaper().jump_seconds(rise)?);
    let fall = (-2.0 * rise / survey.scene.gravity).sqrt();
    let seconds = if gap < fall * speed { fall } else { jump } + gap / speed / 4.0;
    let can_leave = !survey.area_of(from).contains(Area::WATER) && gap <= 1.05 * speed * jump;
    can_leave.then_some(Proposal {
        ends,
        seconds,
        ways: Ways::Leap(Leap { edge, by_rocket: false }),
    })
}

/// Steps off a ledge to see where that leads: down a slope, say, or into water.
fn fall(trial: &mut Trial, rim: &Rim) -> Option<Proposal> {
    let survey = trial.survey;
    let beyond = rim.site.position + (rim.outward * 4.0).extend(0.0);
    let below =
        survey.footing_below(beyond, Area::empty()).map(|footing| survey.area_of(footing.site()));
    let is_plain = below.is_some_and(|area| !area.contains(Area::WATER));
    if rim.beyond.is_some() || is_plain || survey.area_of(rim.site).contains(Area::WATER) {
        return None;
    }
    let orders = survey.leaper().run_up(TraversalKind::Drop, [rim.site; 2], [rim.outward; 2], 0.5);
    flights::explore(trial, orders, false).into_iter().next()
}

pub(super) fn ways(
    survey: &Survey,
    [from, to]: [Site; 2],
    leap: &Leap,
) -> SmallVec<[Traversal; 4]> {
    if !leap.by_rocket {
        return survey.leaper().ways([from, to], leap.edge);
    }
    let heading = heading(from.position, to.position, Vec2::X);
    let orders = |back: f32| {
        let ends = [survey.moved(from, -heading * back, 0.9), survey.landing(to, heading)];
        let orders = survey.leaper().run_up(TraversalKind::RocketJump, ends, [heading; 2], 0.4);
        Traversal { seconds: 2.0, ..orders }
    };
    [48.0, 8.0].map(orders).into_iter().collect()
}

/// Rocket jumps up to the zones that nothing else leads to from the same floor.
pub(super) fn propose_rocket_jumps(
    survey: &Survey,
    reached: &[bool],
    found: &[Traversal],
) -> Vec<Proposal> {
    let joined: FxHashSet<[u32; 2]> =
        found.iter().map(|orders| [orders.from, orders.to].map(|end| survey.zone(end))).collect();
    let heights = survey.physics.ledge_height(Stance::Crouched)
        ..ROCKET_HEIGHT * survey.physics.jump_height(Stance::Standing);
    let up_to = |rim: &Rim| {
        let from = survey
            .footing_below(
                rim.site.position + (rim.outward * 4.0).extend(0.0),
                Area::UNSAFE | Area::WATER,
            )?
            .site();
        let (ends, zones) = ([from, rim.site], [survey.zone(from), survey.zone(rim.site)]);
        let is_useful = heights.contains(&(rim.site.position.z - from.position.z))
            && reached[from.sector as usize]
            && !joined.contains(&zones)
            && survey.is_near_new(ends, ROOM);
        // Counted as slow, so that few are kept.
        is_useful.then_some(Proposal {
            ends,
            seconds: 4.0,
            ways: Ways::Leap(Leap { edge: None, by_rocket: true }),
        })
    };
    survey
        .rims
        .iter()
        .filter(|_| survey.physics.rules().rocket.is_some())
        .filter_map(up_to)
        .collect()
}
