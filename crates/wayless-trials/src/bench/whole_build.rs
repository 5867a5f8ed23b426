//! A whole build, in a process of its own so that its peak memory is its own.

use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use wayless_build::BuildOptions;
use wayless_world::Profile;

use super::across::{self, Across};

#[derive(Serialize, Deserialize)]
pub(super) struct Cost {
    pub(super) seconds: f64,
    /// The seconds of surface, volumes, traversals and tables.
    pub(super) stages: Vec<f64>,
    pub(super) peak_bytes: f64,
    pub(super) file_bytes: f64,
    /// Zeros unless it was asked for.
    pub(super) across: Across,
}

/// The quickest of `repeats` builds.
pub(super) fn measure(map: &Path, threads: usize, repeats: u32) -> Result<Cost> {
    quickest(map, threads, repeats, &[])
}

/// The same on one thread, with jumps and volumes even for a mesh.
pub(super) fn measure_whole(map: &Path, repeats: u32) -> Result<Cost> {
    quickest(map, 1, repeats, &["--whole"])
}

fn quickest(map: &Path, threads: usize, repeats: u32, flags: &[&str]) -> Result<Cost> {
    let costs = (0..repeats).map(|_| once(map, threads, flags)).collect::<Result<Vec<_>>>()?;
    costs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).context("no build was run")
}

/// One build, and then routes across the level.
pub(super) fn measure_and_cross(map: &Path, threads: usize) -> Result<Cost> {
    once(map, threads, &["--across"])
}

fn once(map: &Path, threads: usize, flags: &[&str]) -> Result<Cost> {
    let mut command = Command::new(env::current_exe()?);
    let child =
        command.arg("whole-build").arg(map).arg(threads.to_string()).args(flags).output()?;
    ensure!(child.status.success(), "{}", String::from_utf8_lossy(&child.stderr));
    Ok(serde_json::from_slice(&child.stdout)?)
}

/// The child's part: from the map's file to a saved `.wnav`.
pub(crate) fn report(map: &Path, threads: NonZeroUsize, across: bool, whole: bool) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build_global()?;
    let (began, mut times) = (Instant::now(), Vec::new());
    let level = wayless_import::read(map)?;
    let profile = Profile::built_in(level.profile_name())?;
    let on_stage = |_| times.push(Instant::now());
    let mut options = BuildOptions::default();
    (options.defers_tables, options.jumps, options.volumes) = (true, whole, whole);
    let nav = wayless_build::build_with(&level, &profile, &options, on_stage)?;
    times.push(Instant::now());
    drop(level);
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("built.wnav");
    nav.save(&file)?;
    let cost = Cost {
        seconds: began.elapsed().as_secs_f64(),
        stages: times.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64()).collect(),
        peak_bytes: peak_bytes()?,
        file_bytes: fs::metadata(file)?.len() as f64,
        across: if across { across::measure(&nav) } else { Across::default() },
    };
    println!("{}", serde_json::to_string(&cost)?);
    Ok(())
}

fn peak_bytes() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/status").context("peak memory needs Linux")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    Ok(1024.0 * line.context("no VmHWM")?.trim_end_matches("kB").trim().parse::<f64>()?)
}
