//! Asks a real game engine where a hull fits and what a move hits.
//!
//! The engine sees only the world: no doors, lifts, liquids or triggers. Quake 3 stops a sweep 1/8
//! unit short of a surface, and DarkPlaces (for Quake and Half-Life maps) 1/32.

mod bare;
mod explore;
mod sample;
mod spread;
mod sweep;
mod unseen;
mod walk;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use wayless_world::{Hull, Level, PlaceKind, Stance};
use xxhash_rust::xxh3::xxh3_64;

pub use explore::{FLOOR_NORMAL, SPAWN_LIFTS};
pub use sample::{Samples, Sampling};
pub use sweep::{Sweep, Trace};
pub use unseen::Unseen;
pub use walk::{Mishap, Obstacle, STRIDE};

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
    pub fn new(map: &Path, stance: Stance) -> Result<Self> {
        Ok(Self { script: folders::shared("referee/trace")?, map: bare::copy(map)?, stance })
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

    /// The first obstacle on each walk, for a player who climbs risers of up to `step`.
    ///
    /// A walk is a row of stations, at most a [`STRIDE`] apart in plan. Their heights only say which
    /// storey is meant: the engine finds the floor, within a step of them.
    pub fn walk(&self, walks: &[Vec<DVec3>], step: f64) -> Result<Vec<Option<Mishap>>> {
        walk::walk(&|sweeps| self.trace(sweeps), walks, step)
    }

    /// The solids of `level`, the referee's own map, that come from entities.
    pub fn unseen(&self, level: &Level, hull: Hull) -> Result<Unseen> {
        let world = wayless_import::read(&self.map)?.solids;
        let rest =
            level.solids.strip_prefix(&world[..]).context("the world's solids are not first")?;
        Ok(Unseen { shapes: rest.iter().map(|solid| solid.shape.clone()).collect(), hull })
    }

    fn run(&self, sweeps: &[Sweep]) -> Result<Vec<Trace>> {
        // Debian's own: a version manager's shim can take longer to start than the engine does.
        let mut command = Command::new("/usr/bin/python3");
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
