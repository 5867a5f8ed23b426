//! The referee takes the straight walks that volumes, routes and probes call safe.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use anyhow::Result;
use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3Swizzles};
use wayless_nav::{Area, Bound, BoundKind, Filter, Stop, Volume, VolumeKind};
use wayless_trials::referee::{Mishap, STRIDE, Sweep, Trace};

use super::Trial;
use super::findings::{Findings, Tally, spelt};

const PROBE_LENGTH: f64 = 512.0;
/// How many pairs are tried for each leg wanted, since many are on different islands.
const TRIES: usize = 50;
/// Two risers can lie within one stride. A walk that fails is tried again in strides this short.
const SHUFFLE: f64 = 1.0 / 8.0;

/// These run close by corners and over bevels, where the engine's skin now and then stops a stride
/// that meets no solid.
const LONG_WALKS: [&str; 2] = ["legs of routes", "probes"];

pub(super) fn demand(total: &mut Findings) {
    for check in LONG_WALKS {
        total.demand(check, 0.99);
        total.demand(&format!("{check}, crouched"), 0.99);
    }
}

struct Walk {
    /// What calls it safe, in words that let one ask again.
    claim: String,
    ends: [DVec3; 2],
    /// The floor of the volume that it is in, if that is the claim.
    floor: Option<Bound>,
}

pub(super) fn check(
    trial: &Trial,
    standing: &[DVec3],
    count: usize,
    rng: &mut Rng,
    findings: &mut Findings,
) -> Result<()> {
    let standing: Vec<_> =
        standing.iter().copied().filter(|&at| !trial.unseen.touches(at)).collect();
    let standing = clear_of_walls(trial, standing)?;
    for (check, walks) in [
        ("walks in one volume", in_volumes(trial, &standing, count, rng)),
        (LONG_WALKS[0], legs(trial, &standing, count, rng)),
        (LONG_WALKS[1], probes(trial, &standing, count, rng)),
    ] {
        judge(trial, check, walks, findings)?;
    }
    Ok(())
}

/// The engine lets a hull stand nearer to a wall than it lets one walk, so such ends prove nothing.
fn clear_of_walls(trial: &Trial, standing: Vec<DVec3>) -> Result<Vec<DVec3>> {
    let around = |&at: &DVec3| {
        [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|(x, y)| Sweep::at(at + DVec3::new(x, y, 2.0) * SHUFFLE))
    };
    let traces = trial.referee.trace(&standing.iter().flat_map(around).collect::<Vec<_>>())?;
    let is_clear = |(at, traces): (DVec3, &[Trace])| {
        traces.iter().all(|trace| !trace.started_solid).then_some(at)
    };
    Ok(standing.into_iter().zip(traces.chunks(4)).filter_map(is_clear).collect())
}

fn judge(trial: &Trial, check: &str, mut walks: Vec<Walk>, findings: &mut Findings) -> Result<()> {
    let (step, proposed) = (trial.nav.profile().step_height, walks.len());
    let is_unseen = |at: &DVec3| trial.unseen.touches_below(at + DVec3::Z * step, 2.0 * step);
    walks.retain(|walk| !walk.stations(trial, STRIDE).iter().any(is_unseen));
    let judged = walks.len();
    let stumbles = faults(trial, &walks.iter().collect::<Vec<_>>(), STRIDE)?;
    let wrong =
        faults(trial, &stumbles.iter().map(|&(walk, _)| walk).collect::<Vec<_>>(), SHUFFLE)?;
    let is_tight = |(walk, _): &&(&Walk, _)| wrong.iter().all(|(other, _)| other.ends != walk.ends);
    if let Some((_, example)) = stumbles.iter().find(is_tight) {
        let (label, count) = (trial.label(check), stumbles.len() - wrong.len());
        findings.note(format!("{label}: {count} need strides under {STRIDE}, such as {example}"));
    }
    let wrong: Vec<_> = wrong.into_iter().map(|(_, fault)| fault).collect();
    let tally = Tally { right: judged - wrong.len(), wrong, left_out: proposed - judged };
    let least = if LONG_WALKS.contains(&check) { 0.95 } else { 1.0 };
    findings.record(trial.label(check), tally, least);
    Ok(())
}

/// The walks that the referee cannot take, each with the reason.
fn faults<'a>(trial: &Trial, walks: &[&'a Walk], stride: f64) -> Result<Vec<(&'a Walk, String)>> {
    let stations: Vec<_> = walks.iter().map(|walk| walk.stations(trial, stride)).collect();
    let mishaps = trial.referee.walk(&stations, trial.nav.profile().step_height)?;
    let fault = |(&walk, mishap): (&&'a Walk, Option<Mishap>)| {
        let (obstacle, at) = mishap?;
        Some((walk, format!("{} ({obstacle:?} at {})", walk.claim, spelt(at))))
    };
    Ok(walks.iter().zip(mishaps).filter_map(fault).collect())
}

/// Each ground volume is as likely as any other, so that small ones on stairs get their turn.
fn in_volumes(trial: &Trial, standing: &[DVec3], count: usize, rng: &mut Rng) -> Vec<Walk> {
    let mut members = BTreeMap::<_, (Volume, Vec<DVec3>)>::new();
    for &at in standing {
        let location = trial.nav.locate_as(trial.stance, at);
        let volumes = location.volumes().iter().filter_map(|&id| trial.nav.volume(id));
        for volume in volumes.filter(|&volume| stands_in(volume, at)) {
            members.entry(volume.id()).or_insert((volume, Vec::new())).1.push(at);
        }
    }
    let shared: Vec<_> = members.into_values().filter(|(_, points)| points.len() > 1).collect();
    let mut walk = || {
        let (volume, points) = rng.choice(&shared)?;
        let first = rng.usize(..points.len());
        let (from, to) =
            (points[first], points[(first + rng.usize(1..points.len())) % points.len()]);
        let floor = volume.bounds().find(|bound| bound.kind == BoundKind::Floor)?;
        let claim = format!("volume {}: {}  {}", volume.id().0, spelt(from), spelt(to));
        Some(Walk { claim, ends: [from, to], floor: Some(floor) })
    };
    (0..count).filter_map(|_| walk()).collect()
}

/// `locate` also takes in what is just outside, such as the top of a crate beside the volume.
fn stands_in(volume: Volume, at: DVec3) -> bool {
    let is_within = |bound: Bound| bound.kind == BoundKind::Floor || beyond(&bound, at) <= 0.0;
    volume.kind() == VolumeKind::Ground && volume.bounds().all(is_within)
}

fn beyond(bound: &Bound, at: DVec3) -> f64 {
    bound.normal.dot(at) - bound.distance
}

fn legs(trial: &Trial, standing: &[DVec3], count: usize, rng: &mut Rng) -> Vec<Walk> {
    let (nav, mut query, mut filter) = (trial.nav, trial.nav.query(), Filter::default());
    (filter.stance, filter.walk_only) = (Some(trial.stance), true);
    // A probe gives a leg's heights, and it does not enter a hazard.
    let sector = |at: DVec3| nav.sector(nav.locate_as(trial.stance, at).sector()?);
    let is_safe = |at: &&DVec3| sector(**at).is_some_and(|it| !it.area().contains(Area::HAZARD));
    let safe: Vec<_> = standing.iter().filter(is_safe).copied().collect();
    let mut route = || {
        let (from, to) = (*rng.choice(&safe)?, *rng.choice(&safe)?);
        let legs = query.route(from, to, &filter).ok()?.legs.iter();
        let claim = format!("route {}  {}", spelt(from), spelt(to));
        Some(
            legs.map(|leg| Walk { claim: claim.clone(), ends: [leg.from, leg.to], floor: None })
                .collect::<Vec<_>>(),
        )
    };
    (0..TRIES * count).filter_map(|_| route()).flatten().take(2 * count).collect()
}

fn probes(trial: &Trial, standing: &[DVec3], count: usize, rng: &mut Rng) -> Vec<Walk> {
    let mut probe = || {
        let from = *rng.choice(standing)?;
        let way = (DVec2::from_angle(TAU * rng.f64()) * PROBE_LENGTH).round();
        let probe = trial.nav.probe_as(trial.stance, from, way.extend(0.0));
        let claim = format!("probe {}  {} {}", spelt(from), way.x, way.y);
        (probe.stop != Stop::OffMap).then_some(Walk { claim, ends: [from, probe.end], floor: None })
    };
    (0..count).filter_map(|_| probe()).collect()
}

impl Walk {
    /// Its two ends as they are claimed, and points between them at the height of our floor.
    fn stations(&self, trial: &Trial, stride: f64) -> Vec<DVec3> {
        let [from, to] = self.ends;
        let height = |at: DVec3| match &self.floor {
            Some(floor) => at.z - beyond(floor, at) / floor.normal.z,
            None => trial.nav.probe_as(trial.stance, from, at - from).end.z,
        };
        let strides = (from.xy().distance(to.xy()) / stride).ceil();
        let between = (1..strides as u32).map(|index| from.lerp(to, f64::from(index) / strides));
        [from].into_iter().chain(between.map(|at| at.with_z(height(at)))).chain([to]).collect()
    }
}
