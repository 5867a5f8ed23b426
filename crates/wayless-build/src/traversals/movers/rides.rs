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
use crate::traversals::survey::{Survey, well_inside};

/// A mover is boarded from, or left for, at most this many sites at each of its stops.
const MAX_DOCKS: usize = 3;

/// The middle of a mover's top at offset zero, or the point of it nearest to `near`.
fn deck(survey: &Survey, mover: &SceneMover, near: Option<Vec3>) -> Option<Vec3> {
    let (solids, bounds) = (mover.body.solids(Stance::Standing), bounds_at(mover, Vec3::ZERO));
    let over =
        near.map_or(bounds.centre(), |near| well_inside(&bounds, near)).with_z(bounds.max.z + 1.0);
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
    let (bounds, deck, mut sites) = (bounds_at(mover, stop), deck + stop, Vec::new());
    let gap = if never_rests(mover) { survey.run_speed() / 2.0 } else { 32.0 };
    let reach = Aabb {
        min: (bounds.min - gap).with_z(deck.z - below),
        max: (bounds.max + gap).with_z(deck.z + above),
    };
    let solids = survey.scene.solids(Stance::Crouched);
    survey.sites_near(deck.xy(), &reach, |site| {
        let level = site.position.z.max(deck.z) + 1.0;
        let is_off_it = !mover
            .body
            .holds(site.position - stop + Vec3::Z * survey.physics.step_height(), Stance::Standing);
        if reach.touches(&site.position.into())
            && is_off_it
            && solids.trace(site.position.with_z(level), deck.with_z(level), 0.0).fraction == 1.0
        {
            sites.push((site.position.distance(deck), site));
        }
    });
    let docks = survey.best_of_each_zone(sites).into_iter().take(MAX_DOCKS);
    docks.collect()
}

/// Rides between any two stops, or from a stop and back again if that touches `place`.
pub(super) fn rides(survey: &Survey, ridden: Mover, place: Option<u32>) -> Vec<Vec<Traversal>> {
    let (mover, height) = (
        &survey.scene.movers[ridden.index as usize],
        survey.physics.ledge_height(Stance::Standing),
    );
    let stops = stops(mover);
    let near = place.map(|place| survey.place_boxes[place as usize].centre() - stops[0]);
    let Some(deck) =
        deck(survey, mover, near.filter(|_| stops.iter().all(|stop| stop.xy() == stops[0].xy())))
    else {
        return Vec::new();
    };
    let kind = if never_rests(mover) || stops.len() > 2 {
        TraversalKind::Train
    } else {
        TraversalKind::Lift
    };
    let boardings = if kind == TraversalKind::Train { stops.len().min(12) } else { 1 };
    let mut moves = Vec::new();
    for (&on, &off) in
        stops[..boardings].iter().flat_map(|on| stops.iter().take(12).map(move |off| (on, off)))
    {
        if on.distance(off) <= survey.physics.step_height()
            && place.is_none()
            && kind == TraversalKind::Lift
        {
            continue;
        }
        for from in docks(survey, mover, deck, on, [height, 2.0 * height]) {
            for to in docks(survey, mover, deck, off, [2.0 * height, height]) {
                let to = survey.landing(to, heading(deck + off, to.position, Vec2::X));
                let walk = Traversal::new(
                    kind,
                    survey.moved(from, heading(deck + on, from.position, Vec2::X) * 20.0, 0.5),
                    to,
                );
                let leaps = survey
                    .leaper()
                    .towards(from, deck + on, None)
                    .into_iter()
                    .filter(|orders| orders.jumps());
                let (seconds, point) =
                    (on.distance(off) / 50.0 + 2.0, near.unwrap_or_default() + stops[0]);
                let touch = place.map(|place| Touch { place, point, seconds: 0.0, is_late: false });
                let riding = |orders| {
                    [false, true].map(|leaps_off| {
                        let manoeuvre =
                            Manoeuvre::Ride { mover: ridden, deck, offsets: [on, off], leaps_off };
                        Traversal { kind, to, manoeuvre, touch, seconds, ..orders }
                    })
                };
                let ways = [walk].into_iter().chain(leaps.take(1)).flat_map(riding);
                moves.extend(
                    (place.is_some() || from.position.distance(to.position) > 48.0)
                        .then(|| ways.collect()),
                );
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
