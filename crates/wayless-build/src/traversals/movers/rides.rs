//! Rides on lifts, trains and bobbing platforms.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::{Manoeuvre, Mover, Site, Touch, Traversal};
use wayless_core::pilot::heading;
use wayless_geom::Aabb;
use wayless_nav::TraversalKind;
use wayless_world::{SceneMover, Stance};

use super::{bounds_at, never_rests, stops};
use crate::traversals::choice::Proposal;
use crate::traversals::places;
use crate::traversals::survey::Survey;
use crate::traversals::tuning::{APART, LIFT, STANDOFF, Widths};

/// A mover is boarded from, or left for, at most this many sites at each of its stops.
const MAX_DOCKS: usize = 3;
/// Only this many of a train's stops are ridden between, since every pair is tried.
const MAX_STOPS: usize = 12;
/// A mover that never rests is jumped to, across as far as a run of this many seconds.
const JUMP: f32 = 0.5;
/// A ride's time is guessed from this share of a run, as slow as any lift, and these seconds more.
const PACE: (f32, f32) = (5.0 / 32.0, 2.0);

/// The middle of a mover's top at offset zero, or the point of it nearest to `near`.
fn deck(survey: &Survey, mover: &SceneMover, near: Option<Vec3>) -> Option<Vec3> {
    let (solids, bounds) = (mover.body.solids(Stance::Standing), bounds_at(mover, Vec3::ZERO));
    let over = near.map_or(bounds.centre(), |near| survey.well_inside(&bounds, near));
    let over = over.with_z(bounds.max.z + LIFT);
    let trace = solids.trace(over, over.with_z(bounds.min.z), survey.physics.skin());
    survey.physics.is_floor(trace.normal).then_some(trace.end)
}

/// The floor around a mover's deck at one of its stops, from `below` it to `above` it.
fn docks(
    survey: &Survey,
    mover: &SceneMover,
    deck: Vec3,
    stop: Vec3,
    [below, above]: [f32; 2],
) -> Vec<Site> {
    let (bounds, deck) = (bounds_at(mover, stop), deck + stop);
    let gap = if never_rests(mover) { JUMP * survey.run_speed() } else { Widths(1.0).on(survey) };
    let reach = Aabb {
        min: (bounds.min - gap).with_z(deck.z - below),
        max: (bounds.max + gap).with_z(deck.z + above),
    };
    let docks = survey.best_near(deck, &reach, |Site { position, .. }| {
        let (level, step) = (position.z.max(deck.z) + LIFT, survey.physics.step_height());
        let is_off_it = !mover.body.holds(position - stop + Vec3::Z * step, Stance::Standing);
        (is_off_it && survey.is_clear(position.with_z(level), deck.with_z(level)))
            .then_some(position.distance(deck))
    });
    docks.into_iter().take(MAX_DOCKS).collect()
}

/// Rides between any two stops, or from a stop and back again if that touches `place`.
pub(super) fn rides(survey: &Survey, ridden: Mover, place: Option<u32>) -> Vec<Vec<Traversal>> {
    let mover = &survey.scene.movers[ridden.index as usize];
    let (stops, height) = (stops(mover), survey.physics.ledge_height(Stance::Standing));
    let near = place.map(|place| survey.place_boxes[place as usize].centre() - stops[0]);
    let is_upright = stops.iter().all(|stop| stop.xy() == stops[0].xy());
    let Some(deck) = deck(survey, mover, near.filter(|_| is_upright)) else { return Vec::new() };
    let point = near.unwrap_or_default() + stops[0];
    let touch = place.map(|place| Touch { place, point, seconds: 0.0, is_late: false });
    let is_train = never_rests(mover) || stops.len() > 2;
    let kind = if is_train { TraversalKind::Train } else { TraversalKind::Lift };
    let (stops, mut moves) = (&stops[..stops.len().min(MAX_STOPS)], Vec::new());
    let boardings = if is_train { stops } else { &stops[..1] };
    for (&on, &off) in boardings.iter().flat_map(|on| stops.iter().map(move |off| (on, off))) {
        if on.distance(off) <= survey.physics.step_height() && place.is_none() && !is_train {
            continue;
        }
        let seconds = on.distance(off) / (PACE.0 * survey.run_speed()) + PACE.1;
        for from in docks(survey, mover, deck, on, [height, 2.0 * height]) {
            for to in docks(survey, mover, deck, off, [2.0 * height, height]) {
                let to = survey.landing(to, heading(deck + off, to.position, Vec2::X));
                let walk = Traversal::new(kind, survey.away_from(deck + on, from, STANDOFF), to);
                let leaps = survey.leaper().towards(from, deck + on, None);
                let jump = leaps.into_iter().find(Traversal::jumps);
                let riding = |orders| {
                    [false, true].map(|leaps_off| {
                        let manoeuvre =
                            Manoeuvre::Ride { mover: ridden, deck, offsets: [on, off], leaps_off };
                        Traversal { kind, to, manoeuvre, touch, seconds, ..orders }
                    })
                };
                if place.is_some() || from.position.distance(to.position) > APART.on(survey) {
                    moves.push([walk].into_iter().chain(jump).flat_map(riding).collect());
                }
            }
        }
    }
    moves
}

/// Rides on the movers that pass by a place.
pub(in crate::traversals) fn rides_to(survey: &Survey, place: u32) -> Vec<Proposal> {
    let bounds = places::origins_touching(survey, place);
    let passing = (0..survey.sweeps.len()).filter(|&mover| survey.sweeps[mover].touches(&bounds));
    let on = |index: usize| {
        rides(survey, Mover { index: index as u32, is_shot: false, is_gated: false }, Some(place))
    };
    passing.flat_map(on).map(Proposal::any_of).collect()
}
