//! Lifts, trains, doors that must be opened, and what must be broken.

mod locks;
mod rides;

use glam::Vec3;
use rayon::prelude::*;
use wayless_core::data::{Manoeuvre, Mover, Traversal};
use wayless_core::floor::Rim;
use wayless_geom::Aabb;
use wayless_nav::{Area, TraversalKind};
use wayless_world::{Activator, MoverKind, SceneMover, Slide, Stance};

pub(super) use locks::{has_locks, unlock};
pub(super) use rides::rides_to;

use super::choice::Proposal;
use super::survey::{Survey, is_at};
use super::triggers;
use super::tuning::{STANDOFF, START_UP};

/// A mover is crossed between at most this many of its sides, since every pair is tried.
const MAX_SIDES: usize = 6;

/// The offsets at which a mover stands still or turns round, the one that it starts at first.
fn stops(mover: &SceneMover) -> Vec<Vec3> {
    let all = match &mover.kind {
        MoverKind::Door(slide) | MoverKind::Lift(slide) | MoverKind::Button(slide) => {
            let Slide { rest, active, .. } = *slide;
            if mover.parked { vec![active, rest] } else { vec![rest, active] }
        }
        MoverKind::Train { stops, .. } => stops.iter().map(|stop| stop.offset).collect(),
        MoverKind::Bobbing { amplitude, .. } => vec![-*amplitude, *amplitude],
        _ => vec![glam::DVec3::ZERO],
    };
    all.into_iter().map(|offset| offset.as_vec3()).collect()
}

fn bounds_at(mover: &SceneMover, offset: Vec3) -> Aabb {
    mover.body.solids(Stance::Standing).bounds().translated(offset)
}

pub(super) fn sweep(mover: &SceneMover) -> Aabb {
    stops(mover).into_iter().map(|offset| bounds_at(mover, offset)).collect()
}

pub(super) fn never_rests(mover: &SceneMover) -> bool {
    matches!(mover.kind, MoverKind::Bobbing { .. })
        || mover.activations.iter().any(|way| way.by == Activator::Automatic)
}

fn is_shot(mover: &SceneMover) -> bool {
    mover.activations.iter().any(|way| way.by == Activator::Shot)
}

/// The moves by movers that need nothing done elsewhere first.
pub(super) fn propose(survey: &Survey) -> Vec<Proposal> {
    let movers = (0..survey.scene.movers.len()).into_par_iter();
    movers.flat_map_iter(|mover| moves(survey, mover, false)).map(Proposal::any_of).collect()
}

/// Each move on or past a mover, as the ways to make it.
fn moves(survey: &Survey, index: usize, is_gated: bool) -> Vec<Vec<Traversal>> {
    let mover = &survey.scene.movers[index];
    if matches!(
        mover.kind,
        MoverKind::Button(_) | MoverKind::Rotating { .. } | MoverKind::Pendulum { .. }
    ) {
        return Vec::new();
    }
    let mover = Mover { index: index as u32, is_shot: is_shot(mover), is_gated };
    [crossings(survey, mover), rides::rides(survey, mover, None)].concat()
}

/// From one side of a mover to another: through it when it is out of the way, or over its top.
fn crossings(survey: &Survey, passed: Mover) -> Vec<Vec<Traversal>> {
    let index = passed.index as usize;
    let (mover, step) = (&survey.scene.movers[index], survey.physics.step_height());
    let (sweep, at_start) = (survey.sweeps[index], bounds_at(mover, mover.start_offset()));
    let is_beside = |rim: &&Rim| match rim.beyond {
        Some(area) => area.contains(Area::MOVER) && is_at(&sweep, rim.site.position),
        None => {
            (rim.site.position.z - at_start.max.z).abs() <= step
                && is_at(&at_start, rim.site.position.with_z(at_start.max.z))
        }
    };
    let sides =
        triggers::one_to_a_side(survey, survey.rims.iter().filter(is_beside), at_start.centre());
    let kind = match mover.kind {
        MoverKind::Breakable { .. } => TraversalKind::Breakable,
        MoverKind::Lift(_) => TraversalKind::Lift,
        _ => TraversalKind::Door,
    };
    let cross = |a: &Rim, b: &Rim| {
        let [from, to] = [a, b].map(|rim| survey.behind(rim, STANDOFF));
        let seconds = from.position.distance(to.position) / survey.run_speed() + START_UP;
        let manoeuvre = Manoeuvre::Pass(passed);
        let orders = Traversal { manoeuvre, seconds, ..Traversal::new(kind, from, to) };
        (a.site != b.site && to.position.z < from.position.z + 2.0 * step)
            .then(|| vec![orders, Traversal { crouches: true, ..orders }])
    };
    let sides = &sides[..sides.len().min(MAX_SIDES)];
    sides.iter().flat_map(|a| sides.iter().filter_map(move |b| cross(a, b))).collect()
}
