//! Lifts, trains, doors that must be opened, and what must be broken.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_geom::Aabb;
use wayless_nav::data::{Data, NONE, Site, Style, Traversal};
use wayless_nav::{Area, Filter, TraversalKind};
use wayless_world::{Activator, Game, MoverKind, SceneMover, Stance};

use super::choice::Proposal;
use super::survey::{Rim, Survey, column, well_inside};
use super::trial::{Trial, heading, idle};
use super::{leaps, places, triggers};

/// A mover is boarded from, or left for, at most this many sites at each of its stops.
const MAX_DOCKS: usize = 3;
/// A button is shot from no farther than this.
const RANGE: f32 = 768.0;

/// The offsets at which a mover stands still or turns round, the one that it starts at first.
fn stops(mover: &SceneMover) -> Vec<Vec3> {
    let all = match &mover.kind {
        MoverKind::Door(slide) | MoverKind::Lift(slide) | MoverKind::Button(slide) => {
            if mover.parked {
                vec![slide.active, slide.rest]
            } else {
                vec![slide.rest, slide.active]
            }
        }
        MoverKind::Train { stops, .. } => stops.iter().map(|stop| stop.offset).collect(),
        MoverKind::Bobbing { amplitude, .. } => vec![-*amplitude, *amplitude],
        _ => vec![glam::DVec3::ZERO],
    };
    all.into_iter().map(|offset| offset.as_vec3()).collect()
}

fn bounds_at(mover: &SceneMover, offset: Vec3) -> Aabb {
    let bounds = mover.body.solids(Stance::Standing).bounds();
    Aabb { min: bounds.min + offset, max: bounds.max + offset }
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

fn is_fired_from_afar(by: &Activator) -> bool {
    matches!(by, Activator::Mover(_) | Activator::Trigger(_))
}

pub(super) fn has_locks(data: &Data) -> bool {
    data.scene
        .movers
        .iter()
        .flat_map(|mover| &mover.activations)
        .any(|way| is_fired_from_afar(&way.by))
}

/// The moves by movers that need nothing done elsewhere first.
pub(super) fn propose(survey: &Survey) -> Vec<Proposal> {
    (0..survey.scene.movers.len())
        .into_par_iter()
        .flat_map_iter(|mover| moves(survey, mover))
        .map(Proposal::any_of)
        .collect()
}

/// Each move on or past a mover, as the ways to make it.
fn moves(survey: &Survey, index: usize) -> Vec<Vec<Traversal>> {
    let mover = &survey.scene.movers[index];
    if matches!(
        mover.kind,
        MoverKind::Button(_) | MoverKind::Rotating { .. } | MoverKind::Pendulum { .. }
    ) {
        return Vec::new();
    }
    let mut moves = crossings(survey, index);
    moves.extend(rides(survey, index, None));
    for orders in moves.iter_mut().flatten() {
        (orders.mover, orders.opener) = (index as u32, index as u32);
        orders.style.set(Style::SHOOT, is_shot(mover));
    }
    moves
}

/// From one side of a mover to another: through it when it is out of the way, or over its top.
fn crossings(survey: &Survey, index: usize) -> Vec<Vec<Traversal>> {
    let (mover, step) = (&survey.scene.movers[index], survey.physics.step_height());
    let (sweep, at_start) = (survey.sweeps[index], bounds_at(mover, mover.start_offset()));
    let is_beside = |rim: &&Rim| match rim.beyond {
        Some(area) => area.contains(Area::MOVER) && sweep.distance_squared(rim.site.position) < 4.0,
        None => {
            (rim.site.position.z - at_start.max.z).abs() <= step
                && at_start.distance_squared(rim.site.position.with_z(at_start.max.z)) < 4.0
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
        let [from, to] = [a, b].map(|rim| survey.moved(rim.site, -rim.outward * 20.0, 0.5));
        let (via, seconds) = (
            a.site.position.midpoint(b.site.position),
            from.position.distance(to.position) / survey.run_speed() + 0.5,
        );
        let orders = Traversal { via, seconds, ..Traversal::new(kind, from, to) };
        (a.site != b.site && to.position.z < from.position.z + 2.0 * step)
            .then(|| vec![orders, orders.styled(Style::CROUCH)])
    };
    sides
        .iter()
        .take(6)
        .flat_map(|a| sides.iter().take(6).filter_map(move |b| cross(a, b)))
        .collect()
}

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
fn rides(survey: &Survey, index: usize, place: Option<u32>) -> Vec<Vec<Traversal>> {
    let (mover, height) =
        (&survey.scene.movers[index], survey.physics.ledge_height(Stance::Standing));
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
                let leaps = leaps::towards(survey, from, deck + on, None)
                    .into_iter()
                    .filter(|orders| orders.style.contains(Style::JUMP));
                let riding = |orders: Traversal| {
                    let (seconds, touch) =
                        (on.distance(off) / 50.0 + 2.0, near.unwrap_or_default() + stops[0]);
                    Traversal {
                        kind: kind as u32,
                        to,
                        via: deck,
                        offsets: [on, off],
                        seconds,
                        place: place.unwrap_or(NONE),
                        touch,
                        ..orders.styled(Style::VIA | Style::RIDE)
                    }
                };
                let ways = [walk]
                    .into_iter()
                    .chain(leaps.take(1))
                    .map(riding)
                    .flat_map(|orders| [orders, orders.styled(Style::LEAP_OFF)]);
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
pub(super) fn rides_to(survey: &Survey, place: u32) -> Vec<Proposal> {
    let bounds = places::origins_touching(survey, place);
    let passing = (0..survey.sweeps.len()).filter(|&mover| survey.sweeps[mover].touches(&bounds));
    let on = |mover: usize| {
        let ways = rides(survey, mover, Some(place)).into_iter();
        ways.map(move |ways| {
            ways.into_iter()
                .map(|orders| Traversal { mover: mover as u32, opener: mover as u32, ..orders })
                .collect()
        })
    };
    passing.flat_map(on).map(Proposal::any_of).collect()
}

/// The moves that a button or a trigger elsewhere makes possible, each after its press.
pub(super) fn unlock(survey: &Survey) -> Vec<Traversal> {
    let of_mover = |index: usize| {
        let (mut trial, mut query, mut pairs) =
            (Trial::new(survey), survey.nav.query(), Vec::new());
        let ways = survey.scene.movers[index]
            .activations
            .iter()
            .filter(|way| is_fired_from_afar(&way.by) && !way.partial);
        let presses: Vec<_> = ways
            .take(4)
            .flat_map(|way| presses(survey, index, &way.by))
            .filter_map(|press| pressed(&mut trial, press))
            .collect();
        let is_known = |ways: &Vec<Traversal>| {
            survey.traversals.iter().any(|known| {
                known.mover == index as u32
                    && known.to == ways[0].to
                    && survey.zone(known.from) == survey.zone(ways[0].from)
            })
        };
        for ways in
            moves(survey, index).into_iter().filter(|ways| !presses.is_empty() && !is_known(ways))
        {
            let mut walk = |press: &Traversal| {
                query.seconds_between(press.to, ways[0].from, &Filter::default())
            };
            let mut starts: Vec<_> = presses
                .iter()
                .filter_map(|(press, game)| Some((walk(press)?, *press, game.clone())))
                .collect();
            starts.sort_by(|a, b| a.0.total_cmp(&b.0));
            pairs.extend(starts.into_iter().take(2).filter_map(|(walk, press, mut game)| {
                idle(&mut game, walk + 0.25);
                let opened = ways.iter().find_map(|orders| {
                    trial.prove_in(orders.styled(Style::GATED), Some(game.clone()))
                })?;
                let seconds = press.seconds + walk + opened.seconds;
                Some([
                    Traversal { kind: opened.kind, touch_seconds: press.seconds, seconds, ..press },
                    opened,
                ])
            }));
        }
        pairs
    };
    let pairs: Vec<[Traversal; 2]> =
        (0..survey.scene.movers.len()).into_par_iter().flat_map_iter(of_mover).collect();
    let ids = (survey.traversals.len() as u32 + 1..).step_by(2);
    pairs
        .into_iter()
        .zip(ids)
        .flat_map(|([press, opened], then)| [Traversal { then, ..press }, opened])
        .collect()
}

/// Ways to set `by` off from each zone near it.
fn presses(survey: &Survey, mover: usize, by: &Activator) -> Vec<Traversal> {
    let (opener, bounds, shoots) = match *by {
        Activator::Mover(opener) => (
            opener as u32,
            bounds_at(&survey.scene.movers[opener], Vec3::ZERO),
            is_shot(&survey.scene.movers[opener]),
        ),
        Activator::Trigger(trigger) => {
            (NONE, survey.scene.triggers[trigger].body.solids(Stance::Standing).bounds(), false)
        }
        _ => return Vec::new(),
    };
    let (centre, mut sites) = (bounds.centre(), Vec::new());
    let reach =
        if shoots { column(centre, RANGE, RANGE, RANGE) } else { bounds.grown(Vec3::splat(24.0)) };
    survey.sites_near(centre.xy(), &reach, |site| {
        let look = survey.scene.points.trace(
            survey.physics.eyes_at(site.position, Stance::Standing),
            centre,
            0.0,
        );
        let is_usable =
            reach.touches(&site.position.into()) && (!shoots || bounds.touches(&look.end.into()));
        sites.extend(is_usable.then_some((site.position.distance(centre), site)));
    });
    let press = |site: Site| {
        let from = survey.moved(site, heading(centre, site.position, Vec2::X) * 8.0, 0.5);
        let (via, style) =
            if shoots { (from.position, Style::SHOOT) } else { (centre, Style::empty()) };
        Traversal {
            via,
            opener,
            mover: mover as u32,
            seconds: 1.0,
            ..Traversal::new(TraversalKind::Door, from, from)
        }
        .styled(Style::VIA | Style::PRESS | style)
    };
    survey.best_of_each_zone(sites).into_iter().take(2).map(press).collect()
}

/// A press with its time, and the game as it leaves it.
fn pressed<'a>(trial: &mut Trial<'a>, press: Traversal) -> Option<(Traversal, Game<'a>)> {
    let (mut game, player) =
        (Game::new(trial.stage.physics), trial.start(&press, press.from.position));
    let outcome = trial.stage.rehearse(&press, Some(&mut game), player, |_, _, _| ())?;
    Some((Traversal { seconds: outcome.seconds, ..press }, game))
}
