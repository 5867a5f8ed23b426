//! The traversals that a bot can follow, each as a chain of waypoints.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_core::data::{Data, Manoeuvre, Site, Traversal};
use wayless_nav::{Area, Nav, TraversalId, TraversalKind};
use wayless_world::{Stance, TriggerKind};

use super::{BARRED, Footing, Manner, Rules};
use crate::models::runner::{Jump, RUN_UP, Runner};

/// What a jump costs on top of its time, in seconds: the bots stop for it, and often miss.
const JUMPING: f32 = 1.0;

pub(super) struct Passage {
    pub from: Site,
    pub via: Vec<(Vec3, Footing)>,
    pub to: Site,
    pub jump: Jump,
    pub manner: Manner,
    pub seconds: f32,
}

/// The quickest is first.
pub(super) fn passages(nav: &Nav, rules: &Rules) -> Vec<Passage> {
    let data = nav.data();
    let passage = |runner: &mut Runner, (id, traversal): (usize, &Traversal)| {
        let start = data.floor.sectors.get(traversal.from.sector as usize);
        let is_out_of_reach = start.is_some_and(|it| it.reachable == 0);
        let is_wanted = rules.kinds.contains(&traversal.kind)
            && traversal.then().is_none()
            && traversal.team.is_none()
            && traversal.damage <= 25.0;
        if !is_wanted || is_out_of_reach {
            return None;
        }
        match traversal.kind {
            TraversalKind::Drop | TraversalKind::Jump | TraversalKind::CrouchJump => {
                leap(data, rules, runner, traversal)
            }
            TraversalKind::Pad => {
                carried(nav, rules, TraversalId(id as u32)).filter(|it| lands(data, runner, it))
            }
            _ => carried(nav, rules, TraversalId(id as u32)),
        }
    };
    let all = data.traversals.par_iter().enumerate();
    let mut all: Vec<Passage> =
        all.map_init(|| Runner::new(data), passage).flatten_iter().collect();
    all.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    all
}

/// Where a safe walk from `site` along `way` ends, if that is all of `way`.
fn moved(data: &Data, site: Site, way: Vec2) -> Option<Site> {
    let start = (!site.is_afloat()).then(|| data.footing_of(site).spot)?;
    let goal: DVec2 = start.point + way.as_dvec2();
    let walked = data.floor.walk(start, goal, |link, _| data.floor.is_open(link, BARRED));
    let spot = data.floor.nearest_spot(walked.sector, goal);
    walked.stopped_by.is_none().then(|| data.footing_at(spot).site())
}

fn is_admitted(data: &Data, rules: &Rules, site: Site) -> bool {
    let area = if site.is_afloat() { Area::empty() } else { data.area_of(site) };
    !area.intersects(BARRED) && (rules.admits)(site.position, area.contains(Area::CROUCH))
}

/// `site`, or the nearest to it that can have a waypoint, for choice along `way`.
fn admitted(data: &Data, rules: &Rules, site: Site, way: Vec2) -> Option<Site> {
    let ways = [way, way.perp(), -way.perp(), (way + way.perp()) / 1.5, (way - way.perp()) / 1.5];
    // The box that Xonotic keeps for a slanting trigger reaches far beyond it.
    let others = [4.0, 16.0, 40.0, 80.0, 160.0].into_iter().flat_map(|far| ways.map(|it| it * far));
    let mut all = std::iter::once(site).chain(others.filter_map(|it| moved(data, site, it)));
    all.find(|&it| is_admitted(data, rules, it))
}

/// A drop or a jump, made in the plainest way that the bot can.
fn leap(data: &Data, rules: &Rules, runner: &mut Runner, traversal: &Traversal) -> Option<Passage> {
    let way = (traversal.to.position - traversal.takeoff()).xy().normalize_or(Vec2::X);
    let to = admitted(data, rules, traversal.to, way)?;
    let edge =
        data.footing_under(traversal.takeoff(), BARRED).map_or(traversal.from, |it| it.site());
    let back = |far: f32| moved(data, edge, -way * far).filter(|&it| is_admitted(data, rules, it));
    let (near, speed) = ([24.0, 8.0, 0.0].map(back), data.header.profile.run_speed as f32);
    let mut tries: Vec<(Site, Jump)> = Vec::new();
    if traversal.kind == TraversalKind::Drop {
        tries.extend(near.into_iter().flatten().map(|from| (from, Jump::Never)));
    }
    if rules.throws {
        for from in near.into_iter().flatten() {
            let heading = (to.position - from.position).xy().normalize_or_zero();
            tries
                .extend([0.4, 0.7, 1.0].map(|share| (from, Jump::Thrown(heading * speed * share))));
        }
    } else {
        tries.extend(near.into_iter().flatten().map(|from| (from, Jump::Blocked { tucks: false })));
        let runways = [RUN_UP + 32.0, RUN_UP + 12.0].into_iter().filter_map(back);
        tries.extend(runways.map(|from| (from, Jump::Running)));
    }
    let crouches = !to.is_afloat() && data.area_of(to).contains(Area::CROUCH);
    tries.into_iter().find_map(|(from, jump)| {
        let seconds = runner.run([from.position, to.position], crouches, jump)?;
        // No bot starts just on its waypoint.
        for aside in
            [way.perp(), -way.perp()].into_iter().filter_map(|it| moved(data, from, it * 2.0))
        {
            runner.run([aside.position, to.position], crouches, jump)?;
        }
        let seconds = seconds + if jump == Jump::Never { 0.0 } else { JUMPING };
        Some(Passage { from, via: Vec::new(), to, jump, manner: Manner::Leap, seconds })
    })
}

/// Whether a bot that only steers straight for the end of a pad's flight gets there.
fn lands(data: &Data, runner: &mut Runner, passage: &Passage) -> bool {
    let [(edge, Footing::Trigger(trigger))] = passage.via[..] else { return false };
    let middle = data.scene.triggers.get(trigger as usize).map(|it| it.body.bounds().centre());
    let middle = middle.and_then(|it| data.footing_under(it.with_z(edge.z + 9.0), Area::empty()));
    let mut starts = middle.map(|it| it.position()).into_iter().chain([edge]);
    starts.all(|start| runner.run([start, passage.to.position], false, Jump::Pad).is_some())
}

/// A move that the bot has rules of its own for, given waypoints along the way that was proven.
fn carried(nav: &Nav, rules: &Rules, id: TraversalId) -> Option<Passage> {
    let (data, traversal) = (nav.data(), &nav.data().traversals[id.0 as usize]);
    let path = || -> Option<Vec<Vec3>> {
        let path = nav.traversal(id)?.path().into_iter();
        Some(path.map(|it| data.header.frame.to_local(it).as_vec3()).collect())
    };
    let (start, end) = (traversal.from.position, traversal.to.position);
    let has_button = traversal.opener() != traversal.mover() || traversal.is_gated();
    let via = match traversal.kind {
        TraversalKind::Ladder => {
            let ladders = || data.scene.triggers.iter().filter(|it| it.kind == TriggerKind::Ladder);
            let mut path = path()?;
            path.retain(|&point| ladders().any(|it| it.body.holds(point, Stance::Standing)));
            let (first, last) = (*path.first()?, *path.last()?);
            // The ends of a climb are on the floor, or on the ladder's top.
            let rung = |share: f32| {
                let off = |point: &&Vec3| (point.z - first.z - share * (last.z - first.z)).abs();
                path.iter()
                    .min_by(|a, b| off(a).total_cmp(&off(b)))
                    .map(|it| (*it, Footing::Ladder))
            };
            let inset = (16.0 / (last.z - first.z).abs()).min(0.25);
            vec![rung(inset)?, rung(1.0 - inset)?]
        }
        TraversalKind::Lift => {
            let off = |point: &Vec3| (2.0 * point.z - start.z - end.z).abs();
            let riding = path()?.into_iter().min_by(|a, b| off(a).total_cmp(&off(b)))?;
            [start.z, end.z]
                .map(|z| (riding.with_z(z), if has_button { Footing::Lift } else { Footing::Plat }))
                .to_vec()
        }
        TraversalKind::Teleport | TraversalKind::Pad => {
            // A flight through further pads is proven afterwards, as any other is.
            let Manoeuvre::Throw { trigger, entry, chain } = traversal.manoeuvre else {
                return None;
            };
            let is_plain =
                (chain == 0 || traversal.kind == TraversalKind::Pad) && !traversal.jumps();
            is_plain.then_some(())?;
            vec![(entry, Footing::Trigger(trigger))]
        }
        // A bot crouches only on its way to a waypoint that says so.
        TraversalKind::Door | TraversalKind::Breakable => {
            let is_low = |it: &Vec3| data.is_in_solid(Stance::Standing, *it, 0.25);
            let low: Vec<Vec3> = path()?.into_iter().filter(is_low).collect();
            let ends = [start, end].iter().any(is_low);
            Vec::from_iter(
                low.get(low.len() / 2).filter(|_| !ends).map(|&it| (it, Footing::Doorway)),
            )
        }
        _ => Vec::new(),
    };
    let way = (via.first().map_or(end, |it| it.0) - start).xy().normalize_or(Vec2::X);
    let from = admitted(data, rules, traversal.from, -way)?;
    let to = admitted(data, rules, traversal.to, way)?;
    let seconds = traversal.own_seconds() + 0.5;

    let manner = if traversal.rides() || has_button { Manner::Awkward } else { Manner::Known };
    Some(Passage { from, via, to, jump: Jump::Never, manner, seconds })
}
