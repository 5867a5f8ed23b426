//! Makes a graph safe for a bot that strays from its links, and takes the fewest whatever they cost.

use std::collections::BTreeSet;

use glam::Vec3;
use wayless_core::data::{Data, Site};
use wayless_core::search::{Flood, reversed};
use wayless_world::{LiquidKind, Stance};

use super::search::{is_within, nearest, onward};
use super::{BARRED, Footing, Link, Manner, Waypoint};
use crate::models::perils::{Perils, STRAY};
use crate::models::runner::{Jump, Runner};

/// A walk that comes nearer than this to a peril is a risk.
const BRINK: f32 = 28.0;
/// A walk by a waypoint with no room is only this much of a risk.
const SLIGHT: f32 = 0.5;
/// The longest way round that is better than a slight risk, a risky walk, and any other risk.
const DETOURS: [f32; 3] = [500.0, 4000.0, 8000.0];
/// A drop of this height hurts.
const STEEP: f32 = 170.0;
/// From an origin: where the water must end for a swimmer to breathe, and for one to swim at all.
const HEAD: f32 = 16.0;
const WAIST: f32 = 4.0;

pub(super) fn take(
    data: &Data,
    perils: &Perils,
    waypoints: &mut [Waypoint],
    [objectives, spawns]: [&[Site]; 2],
) {
    let mut runner = Runner::new(data);
    for index in 0..waypoints.len() {
        let away = shied(data, perils, &waypoints[index]);
        away.into_iter().any(|it| shift(&mut runner, waypoints, index, it));
    }
    surface(data, &mut runner, waypoints);
    let risk = |waypoints: &[Waypoint], from: usize, link: &Link| {
        risk(data, perils, [from, link.to].map(|it| &waypoints[it]), link)
    };
    let mut risks: Vec<(f32, [usize; 2])> = Vec::new();
    for (from, waypoint) in waypoints.iter().enumerate() {
        risks.extend(waypoint.links.iter().map(|it| (risk(waypoints, from, it), [from, it.to])));
    }
    risks.retain(|it| it.0 > 0.0);
    risks.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (risk, [from, to]) in risks {
        let Some(slot) = waypoints[from].links.iter().position(|it| it.to == to) else { continue };
        let link = waypoints[from].links.remove(slot);
        let detour = if risk <= SLIGHT {
            DETOURS[0]
        } else {
            DETOURS[if link.manner == Manner::Walk { 1 } else { 2 }]
        };
        if !is_within(waypoints, [from, to], detour) {
            waypoints[from].links.insert(slot, link);
        }
    }
    remove_perches(perils, waypoints, &[objectives, spawns].concat());
    let haunts = if objectives.is_empty() { spawns } else { objectives };
    let all = &*waypoints;
    let near = Flood::of(haunts.iter().filter_map(|it| nearest(all, it)), |from| {
        let is_tame = move |it: &&Link| it.jump == Jump::Never && risk(all, from, it) <= SLIGHT;
        all[from].links.iter().filter(is_tame).map(|it| it.to)
    });
    waypoints.iter_mut().enumerate().for_each(|(index, it)| it.is_remote = !near.has(index));
}

/// A lost bot makes for any waypoint that is near, so none is left on a parapet or at a brink unless a way needs it.
fn remove_perches(perils: &Perils, waypoints: &mut [Waypoint], needed: &[Site]) {
    let is_perch = |it: &Waypoint| {
        let limit = if is_cramped(it) { STRAY } else { BRINK };
        it.footing == Footing::Floor
            && perils.clearance(it.position) < limit
            && needed.iter().all(|site| site.position.distance(it.position) > STRAY)
    };
    let is_perch = Vec::from_iter(waypoints.iter().map(is_perch));
    let (ends, mut is_seen) = (onward(waypoints), vec![false; waypoints.len()]);
    let sources = reversed(&ends);
    for first in (0..waypoints.len()).filter(|&it| is_perch[it]) {
        let beside =
            |it: usize| ends[it].iter().chain(&sources[it]).copied().filter(|&it| is_perch[it]);
        let row =
            if is_seen[first] { Vec::new() } else { Flood::default().spread([first], beside) };
        row.iter().for_each(|&it| is_seen[it] = true);
        if !remove_if_bypassed(waypoints, &sources, &row, DETOURS[1]) {
            // From both ends.
            let singles = row.iter().rev().chain(&row);
            singles.for_each(|&it| _ = remove_if_bypassed(waypoints, &sources, &[it], DETOURS[0]));
        }
    }
}

/// Cuts some waypoints off, if all that led to them still leads to all that they led to.
fn remove_if_bypassed(
    waypoints: &mut [Waypoint],
    sources: &[Vec<usize>],
    some: &[usize],
    detour: f32,
) -> bool {
    let links = Vec::from_iter(some.iter().map(|&it| std::mem::take(&mut waypoints[it].links)));
    let leads_in = |it: &usize| waypoints[*it].links.iter().any(|link| some.contains(&link.to));
    let starts =
        BTreeSet::from_iter(some.iter().flat_map(|&it| &sources[it]).copied().filter(leads_in));
    let ends =
        BTreeSet::from_iter(links.iter().flatten().map(|it| it.to).filter(|it| !some.contains(it)));
    let is_bypassed = starts
        .iter()
        .all(|&from| ends.iter().all(|&to| to == from || is_within(waypoints, [from, to], detour)));
    if is_bypassed {
        starts
            .into_iter()
            .for_each(|from| waypoints[from].links.retain(|it| !some.contains(&it.to)));
    } else {
        some.iter().zip(links).for_each(|(&it, links)| waypoints[it].links = links);
    }
    is_bypassed
}

/// Zero for none. It only ranks links.
fn risk(data: &Data, perils: &Perils, ends: [&Waypoint; 2], link: &Link) -> f32 {
    let [from, to] = ends.map(|it| it.position);
    let clearance = perils.clearance_between(from, to);
    if link.manner == Manner::Leap
        && (clearance < STRAY || from.z - to.z > STEEP && !is_wet(data, to, 0.0))
    {
        2.0 * STRAY - clearance
    } else if link.manner == Manner::Awkward
        || [from, to].iter().all(|&it| is_wet(data, it, HEAD + WAIST))
    {
        STRAY
    } else if link.manner == Manner::Walk {
        (BRINK - clearance).max(if ends.into_iter().any(is_cramped) { SLIGHT } else { 0.0 })
    } else {
        0.0
    }
}

fn is_cramped(waypoint: &Waypoint) -> bool {
    waypoint.room < 2.0 && !waypoint.is_low
}

fn is_wet(data: &Data, position: Vec3, height: f32) -> bool {
    data.scene.liquid_at(position + Vec3::Z * height) == Some(LiquidKind::Water)
}

/// Where a waypoint would be farther from the perils. The best is first.
fn shied(data: &Data, perils: &Perils, waypoint: &Waypoint) -> Vec<Vec3> {
    let (position, barred) = (waypoint.position, BARRED | wayless_nav::Area::CROUCH);
    let footing =
        data.footing_under(position, barred).filter(|_| waypoint.footing == Footing::Floor);
    let clearance = perils.clearance(position);
    let Some(footing) = footing.filter(|_| clearance < STRAY) else { return Vec::new() };
    let places = [1.0, 0.5, 0.25].into_iter().map(|share| {
        let way = perils.inward(position) * (STRAY - clearance) * share;
        let spot = data.footing_along(footing.spot, way, barred).spot;
        data.footing_at(data.clear_of_walls(spot, barred))
    });
    let places = places.filter(|&it| data.has_room(it, Stance::Standing)).map(|it| it.position());
    let mut places: Vec<Vec3> =
        places.filter(|&it| perils.clearance(it) > clearance + 2.0).collect();
    places.sort_by(|&a, &b| perils.clearance(b).total_cmp(&perils.clearance(a)));
    places
}

/// Moves a waypoint that has only walks, if they all still work.
fn shift(runner: &mut Runner, waypoints: &mut [Waypoint], index: usize, position: Vec3) -> bool {
    let ends = |it: usize| if it == index { position } else { waypoints[it].position };
    let works = waypoints.iter().enumerate().all(|(from, waypoint)| {
        waypoint.links.iter().filter(|it| from == index || it.to == index).all(|link| {
            let is_low = waypoints[link.to].is_low;
            link.manner == Manner::Walk
                && runner.run([from, link.to].map(ends), is_low, Jump::Never).is_some()
        })
    });
    if works {
        let waypoint = &mut waypoints[index];
        waypoint.room = (waypoint.room - waypoint.position.distance(position)).max(0.0);
        waypoint.position = position;
    }
    works
}

/// Lifts the waypoints under open water to where a bot can breathe.
fn surface(data: &Data, runner: &mut Runner, waypoints: &mut [Waypoint]) {
    let is_clear = |from: Vec3, to: Vec3| {
        data.scene.solids(Stance::Standing).trace(from, to, 0.0).fraction == 1.0
    };
    let top = |waypoint: &Waypoint| {
        let from = waypoint.position;
        let mut column = (1..1024).map(|step| from + Vec3::Z * WAIST * step as f32);
        let top = column.find(|&it| !is_wet(data, it, HEAD))?;
        (is_wet(data, from, HEAD + WAIST) && !waypoint.is_low && is_clear(from + Vec3::Z, top))
            .then_some(top)
    };
    let mut tops: Vec<Option<Vec3>> = waypoints.iter().map(top).collect();
    let mut unproven: Vec<usize> = (0..waypoints.len()).collect();
    while let Some(from) = unproven.pop() {
        for link in &waypoints[from].links {
            let (ends, to) = ([from, link.to], &waypoints[link.to]);
            let line = ends.map(|it| tops[it].unwrap_or(waypoints[it].position));
            let works = match ends.map(|it| tops[it].is_some()) {
                [false, false] => true,
                [true, true] => is_clear(line[0], line[1]),
                _ => runner.run(line, to.is_low, link.jump).is_some(),
            };
            if !works {
                ends.iter().for_each(|&it| tops[it] = None);
                let is_near = |it: &usize| {
                    ends.contains(it) || waypoints[*it].links.iter().any(|it| ends.contains(&it.to))
                };
                unproven.extend((0..waypoints.len()).filter(is_near));
            }
        }
    }
    for (waypoint, top) in waypoints.iter_mut().zip(tops) {
        if let Some(top) = top {
            (waypoint.position, waypoint.footing, waypoint.room) = (top, Footing::Water, 0.0);
        }
    }
}
