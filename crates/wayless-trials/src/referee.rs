//! Asks a real game engine where a hull fits and what a move hits.
//!
//! The engine sees only the world: no doors, lifts, liquids or triggers. Quake 3 stops a sweep 1/8
//! unit short of a surface, and DarkPlaces (for Quake and Half-Life maps) 1/32.

mod explore;
mod sample;
mod spread;
mod sweep;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use wayless_world::{Level, PlaceKind, Stance};
use xxhash_rust::xxh3::xxh3_64;

pub use sample::{Samples, Sampling};
pub use sweep::{Sweep, Trace};

use crate::cache::cached;
use crate::{folders, program};

/// Keeps one run well inside the referee's time limit and the engines' own.
const SWEEPS_PER_RUN: usize = 250_000;

/// Part of the cache's key, so that a change to the sampler never meets old samples.
const SAMPLER: [&str; 4] = [
    include_str!("referee/explore.rs"),
    include_str!("referee/sample.rs"),
    include_str!("referee/spread.rs"),
    include_str!("referee/sweep.rs"),
];

/// An engine with one map and one hull.
#[derive(Clone, Debug)]
pub struct Referee {
    script: PathBuf,
    map: PathBuf,
    stance: Stance,
}

impl Referee {
    /// The referee for a Quake 3, Quake or Half-Life map. Quake has no crouched hull.
    pub fn new(map: impl Into<PathBuf>, stance: Stance) -> Result<Self> {
        Ok(Self { script: folders::shared("referee/trace")?, map: map.into(), stance })
    }

    /// What each sweep meets. A call starts the engine, which is slow, so ask much at once.
    pub fn trace(&self, sweeps: &[Sweep]) -> Result<Vec<Trace>> {
        let mut traces = Vec::with_capacity(sweeps.len());
        for batch in sweeps.chunks(SWEEPS_PER_RUN) {
            traces.extend(self.run(batch).with_context(|| self.map.display().to_string())?);
        }
        Ok(traces)
    }

    /// Positions of each class, found from `spawns` by the engine alone. They are cached.
    pub fn sample(&self, spawns: &[DVec3], sampling: Sampling) -> Result<Samples> {
        let path = cached(self.cache_path(spawns, sampling)?, |draft| {
            let samples = sample::sample(&|sweeps| self.trace(sweeps), spawns, sampling)
                .with_context(|| format!("cannot sample {}", self.map.display()))?;
            Ok(fs::write(draft, serde_json::to_vec(&samples)?)?)
        })?;
        Ok(serde_json::from_slice(&read(&path)?)?)
    }

    fn run(&self, sweeps: &[Sweep]) -> Result<Vec<Trace>> {
        let mut command = Command::new("python3");
        command.args([&self.script, &self.map]);
        command.args((self.stance == Stance::Crouched).then_some("--crouched"));
        let input: String = sweeps.iter().map(|sweep| format!("{sweep}\n")).collect();
        let output = program::run(&mut command, &input)?;
        let traces = output.lines().map(str::parse).collect::<Result<Vec<Trace>>>()?;
        ensure!(traces.len() == sweeps.len(), "{} answers to {}", traces.len(), sweeps.len());
        Ok(traces)
    }

    fn cache_path(&self, spawns: &[DVec3], sampling: Sampling) -> Result<PathBuf> {
        let Sampling { seed, count, wall_depth } = sampling;
        let map = xxh3_64(&read(&self.map)?);
        let rest = (self.stance, wall_depth, spawns, SAMPLER, read(&self.script)?);
        let rest = xxh3_64(&serde_json::to_vec(&rest)?);
        Ok(folders::scratch().join(format!("samples/{map:016x}-{seed}-{count}-{rest:016x}.json")))
    }
}

/// The origins of a level's spawns, as [`Referee::sample`] takes them.
pub fn spawns(level: &Level) -> Vec<DVec3> {
    let spawns = level.places.iter().filter(|place| place.kind == PlaceKind::Spawn);
    spawns.map(|place| place.origin).collect()
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
