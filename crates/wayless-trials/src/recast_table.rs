//! The figures of Recast and Detour on their own.

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use wayless_trials::maps::{self, Map};
use wayless_trials::recast::{self, Cell, Queries, Report};
use wayless_trials::referee::{self, Referee, Sampling};
use wayless_world::{Profile, Stance};

/// How far a probe goes, at most.
const PROBE_LENGTH: f64 = 256.0;

#[derive(Args)]
pub(crate) struct Options {
    /// OpenArena maps, by name
    #[arg(default_values = maps::BENCHMARK)]
    maps: Vec<String>,
    /// Each time is the best of this many
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    repeats: u32,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let maps = maps::named(&options.maps)?;
    println!(
        "| map | triangles | cell | build s | polygons | located | locate µs | complete routes \
         | complete route µs | probe µs |\n{}|",
        "|---".repeat(10)
    );
    maps.iter().try_for_each(|map| rows(map, options.repeats).with_context(|| map.to_string()))
}

fn rows(map: &Map, repeats: u32) -> Result<()> {
    let level = wayless_import::read(&map.path)?;
    let profile = Profile::built_in("quake3")?;
    let triangles = recast::triangles(&level)?;
    let referee = Referee::new(&map.path, Stance::Standing)?;
    let standing = referee.sample(&referee::spawns(&level), Sampling::default())?.standing;
    let routes = standing.as_chunks().0.to_vec();
    let probes = routes.iter().map(|&[a, b]| [a, a.move_towards(b.with_z(a.z), PROBE_LENGTH)]);
    let queries = Queries { probes: probes.collect(), routes, locates: standing };
    for (name, cell) in [("usual", Cell::USUAL), ("fine", Cell::FINE)] {
        let report = recast::measure(&triangles, &profile, cell, &queries, repeats)?;
        println!("| {} | {} | {name} | {} |", map.name, triangles.len(), cells(&report, &queries));
    }
    Ok(())
}

fn cells(report: &Report, queries: &Queries) -> String {
    let Report { seconds, polygons, locates, routes, probes, .. } = report;
    let complete = routes.answers.iter().filter(|route| route.complete).count();
    let percent = |part: usize, whole: usize| format!("{:.1}%", 100.0 * part as f64 / whole as f64);
    let each = |seconds: f64, count: usize| format!("{:.2}", 1e6 * seconds / count as f64);
    [
        format!("{seconds:.3}"),
        polygons.to_string(),
        percent(locates.found, queries.locates.len()),
        each(locates.seconds, queries.locates.len()),
        percent(complete, queries.routes.len()),
        each(routes.complete_seconds, complete),
        each(probes.seconds, probes.cast),
    ]
    .join(" | ")
}
