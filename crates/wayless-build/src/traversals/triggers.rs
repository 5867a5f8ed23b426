//! Teleporters and jump pads.

use glam::{Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_core::data::{Manoeuvre, Needs, Site, Traversal};
use wayless_core::floor::Rim;
use wayless_geom::Aabb;
use wayless_nav::{Area, TraversalKind};
use wayless_world::{Need, Node, Push, SceneTrigger, Stance, TriggerKind};

use super::choice::Proposal;
use super::flights;
use super::survey::{Survey, is_at};
use super::trial::Trial;
use super::tuning::{ALIGNED, CONTACT, LIFT, NEAR, SHIN, WELL};

/// A region off the floor is leapt at from at most this many zones.
const MAX_SOURCES: usize = 6;
/// Those zones are within a second's run in plan, and a run of this many seconds above it.
const HIGHEST: f32 = 4.0;
/// A leap aims this share of the way on to the region's middle, so that one that is short gets in.
const DEEPER: f32 = 0.1;

/// Ways into a region from one site, the best first, and the point in it that they make for.
pub(super) type Entry = (Vec<Traversal>, Vec3);

/// The ways into each trigger that work, with no aim yet, and the ways out that each of them has.
pub(super) fn propose(survey: &Survey) -> (Vec<Traversal>, Vec<Vec<Proposal>>) {
    let of_trigger = |trial: &mut Trial, (index, trigger): (usize, &SceneTrigger)| {
        let kind = match trigger.kind {
            TriggerKind::Teleport(_) => TraversalKind::Teleport,
            TriggerKind::Push(_) => TraversalKind::Pad,
            _ => return Vec::new(),
        };
        let needs = needs(survey, index);
        let exits = |(ways, entry): Entry| {
            let manoeuvre = Manoeuvre::Throw { trigger: index as u32, entry, chain: 0 };

            let orders = |way| Traversal { kind, manoeuvre, team: trigger.team, needs, ..way };
            let explore = |entry| (entry, flights::explore(trial, entry, true));
            ways.into_iter().map(orders).map(explore).find(|(_, exits)| !exits.is_empty())
        };
        let bounds = trigger.body.solids(Stance::Standing).bounds();
        entries(survey, &bounds).into_iter().filter_map(exits).collect()
    };
    let triggers = survey.scene.triggers.par_iter().with_max_len(1).enumerate();
    let triggers = triggers.filter(|(_, trigger)| !trigger.once);
    triggers.map_init(|| Trial::new(survey), of_trigger).flatten_iter().unzip()
}

/// That the trigger is on, if it can be off. So must a teleporter be that a wind blows one into.
fn needs(survey: &Survey, index: usize) -> Needs {
    let (triggers, on) =
        (&survey.scene.triggers, |it: usize| Need::Free(Node::Trigger(it as u32), true));
    let bounds = |it: usize| triggers[it].body.solids(Stance::Standing).bounds();
    let own = survey.variables.about(survey, on(index)).map(|_| on(index));
    let is_wind = matches!(triggers[index].kind, TriggerKind::Push(Push::Carry(_)));
    let onward = (0..if is_wind { triggers.len() } else { 0 }).find(|&it| {
        matches!(triggers[it].kind, TriggerKind::Teleport(_))
            && !triggers[it].starts_on()
            && bounds(it).touches(&bounds(index))
            && survey.variables.about(survey, on(it)).is_some_and(|known| known.start == on(it))
    });
    own.into_iter().chain(onward.map(on)).collect()
}

/// For each side and each zone that a trigger can be entered from, the ways to do it.
fn entries(survey: &Survey, bounds: &Aabb) -> Vec<Entry> {
    let is_at_trigger = |rim: &&Rim| {
        rim.beyond.is_some_and(|area| area.contains(Area::TRIGGER))
            && is_at(bounds, rim.site.position)
    };
    let near = survey.rims_in(&bounds.grown(Vec3::splat(CONTACT)));
    let walks = one_to_a_side(survey, near.filter(is_at_trigger), bounds.centre());
    let walk_in = |rim: &Rim| {
        let from = survey.behind(rim, NEAR);
        (vec![Traversal::new(TraversalKind::Pad, from, from)], rim.out(WELL.on(survey)))
    };
    let is_new = |site: Site| walks.iter().all(|rim| survey.zone(rim.site) != survey.zone(site));
    let leaps = leaps_into(survey, bounds, is_new).into_iter();
    walks.iter().map(walk_in).chain(leaps).collect()
}

/// Of `rims`, the nearest to `centre` for each zone, storey and quarter of the compass.
pub(super) fn one_to_a_side<'r>(
    survey: &Survey,
    rims: impl Iterator<Item = &'r Rim>,
    centre: Vec3,
) -> Vec<Rim> {
    let mut rims: Vec<Rim> = rims.copied().collect();
    rims.sort_by_key(|rim| rim.site.position.xy().distance(centre.xy()).to_bits());
    let mut kept: Vec<Rim> = Vec::new();
    for rim in rims {
        let is_like = |other: &Rim| {
            survey.is_alike(other.site, rim.site) && other.outward.dot(rim.outward) > ALIGNED
        };
        if !kept.iter().any(is_like) {
            kept.push(rim);
        }
    }
    kept
}

/// For each nearby zone that is `wanted`, the ways to get the hull's origin into `bounds` by a
/// leap, or by swimming.
pub(super) fn leaps_into(
    survey: &Survey,
    bounds: &Aabb,
    wanted: impl Fn(Site) -> bool,
) -> Vec<Entry> {
    let (speed, height) = (survey.run_speed(), survey.plain.ledge_height(Stance::Crouched));
    let reach = Aabb {
        min: bounds.min - Vec3::new(speed, speed, height),
        max: bounds.max + Vec3::new(speed, speed, HIGHEST * speed),
    };
    let solids = survey.scene.solids(Stance::Crouched);
    let (mut sites, mut points) = (Vec::new(), Vec::new());
    let mut offer = |site: Site, towards: Vec3| {
        if !wanted(site) {
            return;
        }
        let point = survey.well_inside(bounds, towards);
        let is_clear = |from: Vec3, to: Vec3| {
            let trace = solids.trace(from, to, 0.0);
            !trace.started_solid && (trace.fraction == 1.0 || bounds.touches(&trace.end.into()))
        };
        let over = point.with_z(point.z.max(site.position.z + LIFT));
        let gap = site.position.xy().distance(point.xy());
        let seconds = survey.leaper(site.position).jump_seconds(point.z - SHIN - site.position.z);
        let is_open = || is_clear(site.position.with_z(over.z), over) && is_clear(over, point);
        if seconds.is_some_and(|seconds| gap < seconds * speed) && is_open() {
            sites.push((site.position.distance(point), site));
            points.push((site, point));
        }
    };
    survey.sites_near(bounds.centre().xy(), &reach, |site| offer(site, site.position));
    survey.rims_in(&reach).for_each(|rim| offer(rim.site, rim.out(WELL.on(survey))));
    let leap = |site: Site| {
        let found = points.iter().find(|(known, _)| *known == site);
        let via = found.map_or(bounds.centre(), |(_, point)| point.lerp(bounds.centre(), DEEPER));
        (survey.leaper(site.position).towards(site, via, None).into_vec(), via)
    };
    let mut ways: Vec<Entry> =
        survey.best_of_each_zone(sites).into_iter().take(MAX_SOURCES).map(leap).collect();
    let swim =
        |from: Site| (vec![Traversal::new(TraversalKind::Swim, from, from)], bounds.centre());
    ways.extend(survey.hubs.nearest_in_sight(survey, bounds.centre()).map(swim));
    ways
}
