//! Drops and jumps, from and to each rim.

use glam::{Vec2, Vec3Swizzles};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use wayless_core::data::{Site, Traversal};
use wayless_core::floor::Rim;
use wayless_core::pilot::{Leaps, heading};

use wayless_nav::{Area, TraversalKind};
use wayless_world::Stance;

use super::choice::{Proposal, Ways};
use super::flights;
use super::ledger::Ledger;
use super::survey::Survey;
use super::targets::{LONGEST, STRETCH, targets};
use super::trial::Trial;
use super::tuning::{APART, BATCH, GAP, OVERSTEP, SAFE, STRIDE};

/// A rocket jump is looked for up to this many times a jump's height.
const ROCKET_HEIGHT: f32 = 4.5;
/// Its run-up is at this share of the top speed, so that it has risen before it gets to the wall.
const ROCKET_PACE: f32 = 0.4;
/// A guess at its seconds. It is proposed as twice as slow, so that few are kept.
const ROCKET_TIME: f32 = 2.0;
/// A leap's guessed time gains this share of a run across its gap, so the shorter is tried first.
const GAP_TOLL: f32 = 0.25;
/// A ledge is stepped off at this share of the top speed, to land neither under it nor far out.
const FALL_PACE: f32 = 0.5;

/// Two rims whose normals have more than this cosine face one way.
const ONE_WAY: f32 = 0.8;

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
        proposals.retain(|proposal| survey.is_near_new(proposal.ends, 0.0));
        proposals
    };
    let is_near = |rim: &&Rim| survey.is_near_new([rim.site; 2], LONGEST * survey.run_speed());
    let rims = distinct_rims(survey).into_par_iter().with_max_len(BATCH).filter(is_near);
    rims.map_init(|| Trial::new(survey), of_rim).flatten_iter().collect()
}

/// A mesh's round corners and ragged edges are many short links, of which few need be leapt from.
fn distinct_rims<'s>(survey: &'s Survey) -> Vec<&'s Rim> {
    if survey.scene.soup().is_none() {
        return survey.rims.iter().collect();
    }
    let (mut kept, near) = (Ledger::<&Rim>::default(), STRIDE.on(survey));
    for rim in &survey.rims {
        let is_like = |other: &&Rim| {
            other.site.position.distance(rim.site.position) < near
                && other.outward.dot(rim.outward) > ONE_WAY
                && survey.zone(other.site) == survey.zone(rim.site)
        };
        if !kept.near(rim.site.position, near).any(is_like) {
            kept.add(rim.site.position, rim);
        }
    }
    kept.entries
}

fn leap(survey: &Survey, ends @ [from, to]: [Site; 2], edge: Option<Vec2>) -> Option<Proposal> {
    let (rise, speed) = (to.position.z - from.position.z, survey.run_speed());
    let (gap, jump) = (
        from.position.xy().distance(to.position.xy()),
        survey.leaper(from.position).jump_seconds(rise)?,
    );
    let fall = (-2.0 * rise / survey.leaper(from.position).physics.gravity()).sqrt();
    let seconds = if gap < fall * speed { fall } else { jump } + GAP_TOLL * gap / speed;
    let can_leave = !survey.area_of(from).contains(Area::WATER) && gap <= STRETCH * speed * jump;
    let ways = Ways::Leap(Leap { edge, by_rocket: false });
    can_leave.then_some(Proposal { ends, seconds, ways })
}

/// Steps off a ledge to see where that leads: down a slope, say, or into water.
fn fall(trial: &mut Trial, rim: &Rim) -> Option<Proposal> {
    let survey = trial.survey;
    let below = survey.site_below(rim.out(OVERSTEP.on(survey) + survey.overhang()), Area::empty());
    let is_plain = below.is_some_and(|site| !survey.area_of(site).contains(Area::WATER));
    if rim.beyond.is_some() || is_plain || survey.area_of(rim.site).contains(Area::WATER) {
        return None;
    }
    let orders = survey.leaper(rim.site.position).run_up(
        TraversalKind::Drop,
        [rim.site; 2],
        [rim.outward; 2],
        FALL_PACE,
    );
    flights::explore(trial, orders, false).into_iter().next()
}

pub(super) fn ways(survey: &Survey, [from, to]: [Site; 2], leap: &Leap) -> Leaps {
    if !leap.by_rocket {
        return survey.leaper(from.position).ways([from, to], leap.edge);
    }
    let heading = heading(from.position, to.position, Vec2::X);
    let orders = |back: f32| {
        let ends = [survey.moved(from, -heading * back, SAFE), survey.landing(to, heading)];
        let orders = survey.leaper(from.position).run_up(
            TraversalKind::RocketJump,
            ends,
            [heading; 2],
            ROCKET_PACE,
        );
        Traversal { seconds: ROCKET_TIME, ..orders }
    };
    [APART.on(survey), GAP.on(survey)].map(orders).into_iter().collect()
}

/// Rocket jumps up to the zones that nothing else leads to from the same floor.
pub(super) fn propose_rocket_jumps(
    survey: &Survey,
    reached: &[bool],
    found: &[Traversal],
) -> Vec<Proposal> {
    let joined: FxHashSet<[u32; 2]> =
        found.iter().map(|orders| [orders.from, orders.to].map(|end| survey.zone(end))).collect();
    let heights = survey.plain.ledge_height(Stance::Crouched)
        ..ROCKET_HEIGHT * survey.plain.jump_height(Stance::Standing);
    let up_to = |rim: &Rim| {
        let from = survey.site_below(rim.out(OVERSTEP.on(survey)), Area::UNSAFE | Area::WATER)?;
        let (ends, zones) = ([from, rim.site], [survey.zone(from), survey.zone(rim.site)]);
        let is_useful = heights.contains(&(rim.site.position.z - from.position.z))
            && reached[from.sector as usize]
            && !joined.contains(&zones)
            && survey.is_near_new(ends, 0.0);
        let ways = Ways::Leap(Leap { edge: None, by_rocket: true });
        is_useful.then_some(Proposal { ends, seconds: 2.0 * ROCKET_TIME, ways })
    };
    let has_rockets = survey.physics.rules().rocket.is_some();
    survey.rims.iter().filter(|_| has_rockets).filter_map(up_to).collect()
}
