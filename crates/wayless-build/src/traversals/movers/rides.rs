//! Rides on lifts, trains and bobbing platforms.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::{Manoeuvre, Mover, Needs, Site, Touch, Traversal};
use wayless_core::pilot::heading;
use wayless_geom::Aabb;
use wayless_nav::TraversalKind;
use wayless_world::{Activator, Deed, MoverKind, Pose, SceneMover, Stance};

use super::{bounds_at, is_shot, is_worked_by_hand, stops};
use crate::traversals::choice::Proposal;
use crate::traversals::errands;
use crate::traversals::places;
use crate::traversals::survey::Survey;
use crate::traversals::tuning::{APART, LIFT, STANDOFF, Widths};

/// A mover is boarded from, or left for, at most this many sites at each of its stops.
const MAX_DOCKS: usize = 4;
/// Only this many of a train's stops are ridden between, since every pair is tried.
const MAX_STOPS: usize = 12;
/// A mover other than a lift is jumped to, across as far as a run of this many seconds.
const JUMP: f32 = 0.5;
/// A ride's time is guessed from this share of a run, as slow as any lift, and these seconds more.
const PACE: (f32, f32) = (5.0 / 32.0, 2.0);
/// A rider uses a button that is at most this far beyond the deck.
const REACH: Widths = Widths(2.0);

/// The middle of a mover's top at offset zero, or the point of it nearest to `near`.
pub(super) fn deck(survey: &Survey, mover: &SceneMover, near: Option<Vec3>) -> Option<Vec3> {
    let (solids, bounds) = (mover.body.solids(Stance::Standing), bounds_at(mover, Vec3::ZERO));
    let over = near.map_or(bounds.centre(), |near| survey.well_inside(&bounds, near));
    let over = over.with_z(bounds.max.z + LIFT);
    let trace = solids.trace(over, over.with_z(bounds.min.z), survey.physics.skin());
    survey.physics.is_floor(trace.normal).then_some(trace.end)
}

/// The floor around a mover's deck at one of its stops, from `below` it to `above` it.
pub(super) fn docks(
    survey: &Survey,
    mover: &SceneMover,
    deck: Vec3,
    stop: Vec3,
    [below, above]: [f32; 2],
) -> Vec<Site> {
    let (bounds, deck) = (bounds_at(mover, stop), deck + stop);
    let gap = if matches!(mover.kind, MoverKind::Lift(_)) {
        Widths(1.0).on(survey)
    } else {
        JUMP * survey.run_speed()
    };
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

/// How a ride begins.
#[derive(Clone, Copy)]
struct Start {
    offset: Vec3,
    needs: Needs,
    /// What the rider does to set the mover off, and where.
    deed: Option<(Deed, Vec3)>,
    /// Whether the mover leaves at all. If not, it is only a stepping stone.
    leaves: bool,
}

fn starts(survey: &Survey, ridden: Mover, deck: Vec3, stops: &[Vec3]) -> Vec<Start> {
    let (mover, mut starts) = (&survey.scene.movers[ridden.index as usize], Vec::new());
    let openers = errands::openers(survey, ridden.index);
    for (pose, need) in survey.variables.poses_of(survey, ridden.index) {
        let start =
            |offset| Start { offset, needs: need.into_iter().collect(), deed: None, leaves: true };
        let offset = match pose {
            Pose::At(stop) if !ridden.is_gated => {
                stops.get(usize::from(stop)).or(stops.first().filter(|_| stops.len() == 1))
            }
            Pose::At(_) if pose != survey.variables.poses_of(survey, ridden.index)[0].0 => None,
            Pose::Gone => None,
            _ => {
                starts.extend(
                    stops
                        .iter()
                        .copied()
                        .map(start)
                        .filter(|_| !ridden.is_gated || pose != Pose::Running),
                );
                None
            }
        };
        let Some(&offset) = offset else { continue };
        let (plain, bounds) = (start(offset), bounds_at(mover, offset));
        let is_self_driven = is_worked_by_hand(mover) && stops.len() > 1;
        starts.push(Start { leaves: is_self_driven && need.is_none(), ..plain });
        let by_hand = (is_self_driven && need.is_some())
            .then_some((Deed::Mover(ridden.index), deck + offset));
        starts.extend(by_hand.map(|deed| Start { deed: Some(deed), ..plain }));
        for (deed, gates) in openers.iter().filter(|_| stops.len() > 1) {
            let (target, on_deck) =
                (errands::bounds_of(survey, *deed), bounds.grown(Vec3::splat(REACH.on(survey))));
            let button = if let Deed::Mover(index) = *deed {
                Some(&survey.scene.movers[index as usize])
            } else {
                None
            };
            let is_met = button.is_some_and(|it| {
                it.activations
                    .iter()
                    .any(|way| matches!(way.by, Activator::Touch | Activator::Shot))
            });
            let point = if is_met {
                target.centre()
            } else {
                survey.well_inside(&bounds, survey.well_inside(&target, deck + offset))
            };
            let needs = need.into_iter().chain(gates.iter().copied()).collect();
            starts.extend(target.touches(&on_deck).then_some(Start {
                deed: Some((*deed, point)),
                needs,
                ..plain
            }));
        }
    }
    starts
}

/// Rides between any two stops, or from a stop and back again if that touches `place`.
pub(super) fn rides(survey: &Survey, ridden: Mover, place: Option<u32>) -> Vec<Vec<Traversal>> {
    let mover = &survey.scene.movers[ridden.index as usize];
    let (stops, height) = (stops(mover), survey.plain.ledge_height(Stance::Standing));
    let near =
        place.map(|place| survey.place_boxes[place as usize].centre() - mover.start_offset());
    let is_upright = stops.iter().all(|stop| stop.xy() == stops[0].xy());
    let Some(deck) = deck(survey, mover, near.filter(|_| is_upright)) else { return Vec::new() };
    let point = near.unwrap_or_default() + mover.start_offset();
    let touch = place.map(|place| Touch { place, point, seconds: 0.0, is_late: false });
    let is_train = mover.kind.reset().is_none() || survey.variables.restless[ridden.index as usize];
    let (stops, mut moves) = (&stops[..stops.len().min(MAX_STOPS)], Vec::new());
    let kind = if is_train && stops.len() > 1 { TraversalKind::Train } else { TraversalKind::Lift };
    for Start { offset: on, needs, deed, leaves } in starts(survey, ridden, deck, stops) {
        let shoots = |(deed, _)| matches!(deed, Deed::Mover(index) if is_shot(&survey.scene.movers[index as usize]));
        let ridden = Mover { is_shot: deed.map_or(ridden.is_shot && leaves, shoots), ..ridden };
        for &off in stops.iter().filter(|&&off| leaves || off == on) {
            let stays = on.distance(off) <= survey.physics.step_height();
            if stays
                && place.is_none()
                && (deed.is_some() || matches!(mover.kind, MoverKind::Lift(_)))
            {
                continue;
            }
            let seconds = on.distance(off) / (PACE.0 * survey.run_speed()) + PACE.1;
            let landings = docks(survey, mover, deck, off, [2.0 * height, height]);
            for from in docks(survey, mover, deck, on, [height, 2.0 * height]) {
                for &to in &landings {
                    let is_idle = from.position.distance(to.position) <= APART.on(survey)
                        || stays && !is_train && survey.zone(from) == survey.zone(to);
                    if is_idle && place.is_none() {
                        continue;
                    }
                    let to = survey.landing(to, heading(deck + off, to.position, Vec2::X));
                    let walk =
                        Traversal::new(kind, survey.away_from(deck + on, from, STANDOFF), to);
                    let leaps = survey.leaper(from.position).towards(from, deck + on, None);
                    let jump = leaps.into_iter().find(Traversal::jumps);
                    let riding = |orders| {
                        [false, true].map(|leaps_off| {
                            let (switch, deed) = (deed.map(|it| it.1), deed.map(|it| it.0));
                            let manoeuvre = Manoeuvre::Ride {
                                mover: ridden,
                                deck,
                                offsets: [on, off],
                                leaps_off,
                                switch,
                            };
                            Traversal { kind, to, manoeuvre, touch, seconds, needs, deed, ..orders }
                        })
                    };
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
