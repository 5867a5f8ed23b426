//! A whole build on two threads, in a process of its own so that its peak memory is its own.

use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use wayless_build::BuildOptions;
use wayless_world::Profile;

#[derive(Serialize, Deserialize)]
pub(super) struct Cost {
    pub(super) seconds: f64,
    pub(super) peak_bytes: f64,
}

/// The least time and the most memory of `repeats` builds.
pub(super) fn measure(map: &Path, repeats: u32) -> Result<Cost> {
    let mut cost = Cost { seconds: f64::INFINITY, peak_bytes: 0.0 };
    for _ in 0..repeats {
        let child = Command::new(env::current_exe()?).arg("whole-build").arg(map).output()?;
        ensure!(child.status.success(), "{}", String::from_utf8_lossy(&child.stderr));
        let Cost { seconds, peak_bytes } = serde_json::from_slice(&child.stdout)?;
        cost = Cost {
            seconds: cost.seconds.min(seconds),
            peak_bytes: cost.peak_bytes.max(peak_bytes),
        };
    }
    Ok(cost)
}

/// The child's part: from the map's file to the bytes of a `.wnav`.
pub(crate) fn report(map: &Path) -> Result<()> {
    let (began, mut options) = (Instant::now(), BuildOptions::default());
    options.threads = NonZeroUsize::new(2);
    let level = wayless_import::read(map)?;
    let profile = Profile::built_in(level.game.as_deref().context("the map names no game")?)?;
    std::hint::black_box(wayless_build::build_with(&level, &profile, &options, |_| ())?.to_bytes());
    let cost = Cost { seconds: began.elapsed().as_secs_f64(), peak_bytes: peak_bytes()? };
    println!("{}", serde_json::to_string(&cost)?);
    Ok(())
}

fn peak_bytes() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/status").context("peak memory needs Linux")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    Ok(1024.0 * line.context("no VmHWM")?.trim_end_matches("kB").trim().parse::<f64>()?)
}
