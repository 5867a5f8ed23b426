//! Turns what the rounds met into positions whose class the engine has confirmed.

use anyhow::{Result, ensure};
use fastrand::Rng;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::explore::explore;
use super::spread::Spread;
use super::sweep::{Engine, Sweep, Trace};

/// Visits a round. Fewer would not cross a large map, however few samples are wanted.
const LEAST_VISITS: usize = 2000;
/// How much deeper than asked a position may be pushed. Shallow ones are the hard ones to class.
const DEPTH_RANGE: f64 = 8.0;

/// What to sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    /// The same seed gives the same samples.
    pub seed: u64,
    /// How many positions of each class.
    pub count: usize,
    /// How far, at least, a position in a wall is from free space.
    pub wall_depth: f64,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { seed: 1, count: 2000, wall_depth: 1.0 }
    }
}

/// Hull origins of each class, spread over all the space that a hull can fly to from the spawns.
///
/// That takes in liquids, hazards and ledges that no player can climb to, but no pit that is
/// 512 units below every spawn, nor the air over it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Samples {
    /// Dropped on to a surface whose normal has an upward part of 0.7 or more.
    pub standing: Vec<DVec3>,
    /// Free, and more than a unit above the ground.
    pub air: Vec<DVec3>,
    /// Solid, as are the corners and face centres of a cube that reaches
    /// [`wall_depth`](Sampling::wall_depth) to each side.
    pub wall: Vec<DVec3>,
}

pub(super) fn sample(engine: Engine, spawns: &[DVec3], sampling: Sampling) -> Result<Samples> {
    let Sampling { seed, count, wall_depth } = sampling;
    let rng = &mut Rng::with_seed(seed);
    let findings = explore(engine, spawns, LEAST_VISITS.max(count / 4), rng)?;
    let sunk = findings.hits.iter().map(|hit| sink(hit, wall_depth, rng)).collect();
    let fits = |at| vec![Sweep::at(at)];
    let around = |at| probes(at, wall_depth);
    let samples = Samples {
        standing: confirm(engine, findings.landings, count, fits, Trace::is_clear, rng)?,
        air: Spread::default().take(&mut { findings.air }, count, |&at| at, rng),
        wall: confirm(engine, sunk, count, around, |trace| trace.started_solid, rng)?,
    };
    let found = [&samples.standing, &samples.air, &samples.wall].map(Vec::len);
    ensure!(found == [count; 3], "found {found:?} standing, air and wall positions, not {count}");
    Ok(samples)
}

/// A position behind the surface of `hit`, just deep enough for all its probes or a little deeper.
fn sink(hit: &Trace, depth: f64, rng: &mut Rng) -> DVec3 {
    let corner = depth * hit.normal.abs().element_sum();
    hit.end - hit.normal * (corner + DEPTH_RANGE * rng.f64())
}

fn probes(at: DVec3, depth: f64) -> Vec<Sweep> {
    let sides = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let corner = |bits: u8| [1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }).into();
    let offsets = sides.chain((0..8).map(corner)).chain([DVec3::ZERO]);
    offsets.map(|offset| Sweep::at(at + depth * offset)).collect()
}

/// Up to `count` of the `candidates`, evenly spread, for which every one of `questions` `holds`.
fn confirm(
    engine: Engine,
    mut candidates: Vec<DVec3>,
    count: usize,
    questions: impl Fn(DVec3) -> Vec<Sweep>,
    holds: impl Fn(&Trace) -> bool,
    rng: &mut Rng,
) -> Result<Vec<DVec3>> {
    let (mut confirmed, mut spread) = (Vec::new(), Spread::default());
    while confirmed.len() < count && !candidates.is_empty() {
        // Some will fail, and spares cost less than another run.
        let batch = spread.take(&mut candidates, count + count / 4 + 16, |&at| at, rng);
        let traces = engine(&batch.iter().flat_map(|&at| questions(at)).collect::<Vec<_>>())?;
        let answers = batch.iter().zip(traces.chunks(traces.len() / batch.len()));
        let good = answers.filter(|(_, traces)| traces.iter().all(&holds));
        confirmed.extend(good.map(|(&at, _)| at));
    }
    confirmed.truncate(count);
    Ok(confirmed)
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    const SAMPLING: Sampling = Sampling { seed: 7, count: 300, wall_depth: 2.0 };
    const ROOM: DVec3 = dvec3(3000.0, 500.0, 200.0);

    /// An engine whose free space is the box from the origin to `ROOM`.
    fn room(sweeps: &[Sweep]) -> Result<Vec<Trace>> {
        let trace = |&Sweep { from, to }: &Sweep| {
            let (mut fraction, mut normal) = (1.0, DVec3::ZERO);
            let sides = DVec3::AXES.map(|axis| [(axis, DVec3::ZERO), (-axis, ROOM)]);
            for &(inward, corner) in sides.as_flattened() {
                let (start, end) = (inward.dot(from - corner), inward.dot(to - corner));
                let stop = ((start - 0.125) / (start - end)).max(0.0);
                if end < 0.0 && stop < fraction {
                    (fraction, normal) = (stop, inward);
                }
            }
            let started_solid = depth(from) > 0.0;
            Trace { started_solid, fraction, end: from.lerp(to, fraction), normal }
        };
        Ok(sweeps.iter().map(trace).collect())
    }

    fn depth(at: DVec3) -> f64 {
        at.distance(at.clamp(DVec3::ZERO, ROOM))
    }

    #[test]
    fn samples_have_their_class_and_fill_the_room_from_a_spawn_in_the_floor() -> Result<()> {
        let samples = sample(&room, &[dvec3(50.0, 50.0, -4.0)], SAMPLING)?;
        assert!(samples.standing.iter().all(|&at| depth(at) == 0.0 && at.z < 0.2));
        assert!(samples.air.iter().all(|&at| depth(at) == 0.0 && at.z > 1.0));
        assert!(samples.wall.iter().all(|&at| depth(at) >= 2.0));
        for class in [samples.standing, samples.air, samples.wall] {
            let far = class.iter().filter(|at| at.x > ROOM.x / 2.0).count();
            assert!((120..=180).contains(&far), "{far} of 300 are in the far half");
        }
        Ok(())
    }

    #[test]
    fn the_seed_decides_the_samples() -> Result<()> {
        let with = |seed| sample(&room, &[ROOM / 2.0], Sampling { seed, ..SAMPLING });
        assert_eq!(with(1)?, with(1)?);
        assert_ne!(with(1)?, with(2)?);
        Ok(())
    }

    #[test]
    fn a_map_whose_spawns_are_all_in_walls_is_an_error() {
        let error = sample(&room, &[-ROOM], SAMPLING).unwrap_err();
        assert_eq!(error.to_string(), "the hull fits at none of the 1 spawns");
    }
}
