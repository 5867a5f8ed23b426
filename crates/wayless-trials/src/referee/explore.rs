//! Sweeps on from the spawns in rounds, one run of the engine a round.
//!
//! The hull flies, so it finds upper floors without knowing of stairs, lifts or pads. It only moves
//! along sweeps that are clear both ways, so it never leaves the map or slips through a patch from
//! behind, and it only stops above something, so it does not wander off into a void.

use std::f64::consts::TAU;

use anyhow::{Result, ensure};
use fastrand::Rng;
use glam::DVec3;

use super::spread::Spread;
use super::sweep::{Engine, Sweep, Trace};

const ROUNDS: usize = 16;
/// How many sweeps go on from each visit.
const ONWARD: usize = 5;
/// The longest of them.
const REACH: f64 = 1024.0;
/// What lies this far below every spawn is taken for the bottom of a pit.
const PIT_DEPTH: f64 = 512.0;
/// A spawn may sit in the floor: games lift it before they use it.
pub const SPAWN_LIFTS: [f64; 5] = [0.0, 1.0, 9.0, 18.0, 36.0];
/// The upward part of the steepest floor's normal.
pub const FLOOR_NORMAL: f64 = 0.7;
/// A position is in the air when it can fall further than this.
const AIRBORNE: f64 = 1.0;

/// What the rounds met.
#[derive(Default)]
pub(super) struct Findings {
    /// Where drops came to rest on a floor.
    pub(super) landings: Vec<DVec3>,
    /// Where the hull fits, above the ground.
    pub(super) air: Vec<DVec3>,
    /// The sweeps that something stopped.
    pub(super) hits: Vec<Trace>,
}

/// A position to try, and the position inside the map that it was reached from.
#[derive(Clone, Copy)]
struct Visit {
    from: DVec3,
    at: DVec3,
}

/// Makes up to `visits` visits a round, always where the fewest have been made.
pub(super) fn explore(
    engine: Engine,
    spawns: &[DVec3],
    visits: usize,
    rng: &mut Rng,
) -> Result<Findings> {
    let starts = lift_spawns(engine, spawns)?;
    let bottom = starts.iter().map(|at| at.z).fold(f64::INFINITY, f64::min) - PIT_DEPTH;
    // Each spawn is visited many times, so that the first round is a full one.
    let mut waiting: Vec<_> =
        starts.iter().cycle().take(visits).map(|&at| Visit { from: at, at }).collect();
    let (mut findings, mut spread) = (Findings::default(), Spread::default());
    for _ in 0..ROUNDS {
        let round = spread.take(&mut waiting, visits, |visit| visit.at, rng);
        let sweeps: Vec<_> = round.iter().flat_map(|visit| visit.sweeps(bottom, rng)).collect();
        let traces = engine(&sweeps)?;
        for (visit, traces) in round.iter().zip(traces.as_chunks().0) {
            waiting.extend(findings.record(visit.at, traces, rng));
        }
        waiting.retain(|visit| visit.at.z > bottom);
    }
    Ok(findings)
}

/// Each spawn at the least lift that frees it. A spawn that none frees is left out.
fn lift_spawns(engine: Engine, spawns: &[DVec3]) -> Result<Vec<DVec3>> {
    let lifted = |&spawn: &DVec3| SPAWN_LIFTS.map(|lift| Sweep::at(spawn + lift * DVec3::Z));
    let traces = engine(&spawns.iter().flat_map(lifted).collect::<Vec<_>>())?;
    let first_free = |lifts: &[Trace]| Some(lifts.iter().find(|trace| trace.is_clear())?.end);
    let starts: Vec<_> = traces.chunks(SPAWN_LIFTS.len()).filter_map(first_free).collect();
    ensure!(!starts.is_empty(), "the hull fits at none of the {} spawns", spawns.len());
    Ok(starts)
}

impl Visit {
    /// The onward sweeps are asked before the visit is known to be good, which saves a run.
    fn sweeps(self, bottom: f64, rng: &mut Rng) -> [Sweep; 3 + ONWARD] {
        let Self { from, at } = self;
        let checks = [at, from, at.with_z(bottom)];
        let to = |index: usize| checks.get(index).copied().unwrap_or_else(|| at + stride(rng));
        std::array::from_fn(to).map(|to| Sweep { from: at, to })
    }
}

/// A random move. Most are nearly level, since those are the ones that pass doors and corridors.
fn stride(rng: &mut Rng) -> DVec3 {
    let (sin, cos) = (TAU * rng.f64()).sin_cos();
    let climb = 2.0 * (2.0 * rng.f64() - 1.0).powi(5);
    DVec3::new(cos, sin, climb).normalize() * REACH
}

impl Findings {
    /// Takes in the answers to [`Visit::sweeps`], and gives the visits that follow.
    fn record(&mut self, at: DVec3, traces: &[Trace; 3 + ONWARD], rng: &mut Rng) -> Vec<Visit> {
        let [fit, back, drop, onward @ ..] = traces;
        if !(fit.is_clear() && back.is_clear() && drop.is_hit()) {
            return Vec::new();
        }
        if drop.normal.z >= FLOOR_NORMAL {
            self.landings.push(drop.end);
        }
        if at.z - drop.end.z > AIRBORNE {
            self.air.push(at);
        }
        let moves = onward.iter().chain([drop]).filter(|trace| !trace.started_solid);
        self.hits.extend(moves.clone().filter(|trace| trace.is_hit()));
        // Anywhere along the way, but more often far along it.
        moves.map(|trace| Visit { from: at, at: at.lerp(trace.end, rng.f64().sqrt()) }).collect()
    }
}
