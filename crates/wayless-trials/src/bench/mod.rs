//! Wayless beside Recast and Detour, on the same maps in one run.

mod across;
pub(crate) mod change;
pub(crate) mod clutter;
pub(crate) mod leaves;
mod lengths;
mod plot;
mod queries;
#[cfg(feature = "rays")]
pub(crate) mod routes;
#[cfg(feature = "rust-peers")]
pub(crate) mod rust_peers;
pub(crate) mod scale;
#[cfg(feature = "rays")]
pub(crate) mod stream;
mod subject;
pub(crate) mod surfaces;
pub(crate) mod tails;
pub(crate) mod whole_build;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use glam::{DVec2, DVec3, Vec3Swizzles};
use wayless_trials::maps::{self, Map};
use wayless_trials::recast::{self, Cell, Queries};

use crate::table::{Column, DIRECTION, Table};
use subject::Subject;
use whole_build::Cost;

/// How far beyond the outermost places the played part of a map is taken to reach.
const SURROUNDINGS: f64 = 256.0;
/// A sky box inflates Recast where its grid covers this many times the played part.
const MOST_SPREAD: f64 = 2.0;

#[derive(Args)]
pub(crate) struct Options {
    /// OpenArena maps, by name
    #[arg(default_values = maps::BENCHMARK)]
    maps: Vec<String>,
    /// Each time is the best of this many
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    repeats: u32,
    /// Also draws the speed-ups, as SVG
    #[arg(long)]
    plot: Option<PathBuf>,
}

/// All that is measured on one map. Times are in seconds.
struct Row {
    map: String,
    /// The area of Recast's grid over that of the played part.
    spread: f64,
    surface: f64,
    usual: f64,
    fine: f64,
    whole: Cost,
    queries: queries::Row,
    /// The whole build on one thread.
    alone: f64,
}

const BUILDS: [Column<Row>; 11] = [
    Column::plain("spread", 1, |row| row.spread),
    Column::plain("surface ms", 1, |row| 1e3 * row.surface),
    Column::plain("Recast usual ms", 1, |row| 1e3 * row.usual),
    Column::plain("Recast fine ms", 0, |row| 1e3 * row.fine),
    Column::ratio("usual / surface", |row| row.usual / row.surface),
    Column::ratio("fine / surface", |row| row.fine / row.surface),
    Column::plain("whole build s", 2, |row| row.whole.seconds),
    Column::ratio("usual / whole", |row| row.usual / row.whole.seconds),
    Column::ratio("fine / whole", |row| row.fine / row.whole.seconds),
    Column::ratio("one thread / two", |row| row.alone / row.whole.seconds),
    Column::plain("peak MB", 0, |row| row.whole.peak_bytes / 1e6),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let measure = |map: &Map| measure(map, options.repeats).with_context(|| map.to_string());
    let rows = maps::named(&options.maps)?.iter().map(measure).collect::<Result<Vec<_>>>()?;
    if let Some(path) = &options.plot {
        std::fs::write(path, plot::svg(&series(&rows)))
            .with_context(|| path.display().to_string())?;
    }
    let mut builds = Table::new(&BUILDS, &rows, |row| &row.map);
    builds.mean("geometric mean", |_| true);
    builds.mean(&format!("the same, spread up to {MOST_SPREAD}"), |row| row.spread <= MOST_SPREAD);
    let builds = builds.to_string();
    let rows: Vec<_> = rows.into_iter().map(|row| row.queries).collect();
    let mut searches = Table::new(&queries::SEARCHES, &rows, |row| &row.map);
    searches.mean("geometric mean", |_| true);
    let alone = Table::new(&queries::ALONE, &rows, |row| &row.map);
    let mut queries = Table::new(&queries::BESIDE_DETOUR, &rows, |row| &row.map);
    queries.mean("geometric mean", |_| true);
    println!(
        "{builds}\n{queries}\n{searches}\n{alone}\n\
         {DIRECTION}\n\
         Each time is the best of {}. The whole build has two threads and includes reading the map; \
         all else has one. Spread is the area of Recast's grid over that of the box round the \
         places, grown by {SURROUNDINGS} units: a sky box makes it large. Detour runs on the usual \
         mesh. Routes are those that both complete.",
        options.repeats
    );
    Ok(())
}

fn series(rows: &[Row]) -> [plot::Series; 8] {
    let of = |label, speed_up: fn(&Row) -> f64| plot::Series {
        label,
        speed_ups: rows.iter().map(speed_up).collect(),
    };
    [
        of("whole build, against usual Recast", |row| row.usual / row.whole.seconds),
        of("whole build, against fine Recast", |row| row.fine / row.whole.seconds),
        of("surface alone, against usual Recast", |row| row.usual / row.surface),
        of("plain walk, against Detour", |row| row.queries.detour.route / row.queries.ours.route),
        of("walk with a cost, against Detour", |row| row.queries.detour.route / row.queries.costed),
        of("exact walk, against Detour", |row| row.queries.detour.route / row.queries.exact),
        of("locate, against Detour", |row| row.queries.detour.locate / row.queries.ours.locate),
        of("probe, against Detour", |row| row.queries.detour.probe / row.queries.ours.probe),
    ]
}

fn measure(map: &Map, repeats: u32) -> Result<Row> {
    let Subject { level, profile, triangles, nav, surface, queries } = Subject::new(map, repeats)?;
    let usual = recast::measure(&triangles, &profile, Cell::USUAL, &queries, repeats)?;
    let asked = queries::measure(&nav, &queries, &usual, repeats)?;
    let fine = recast::measure(&triangles, &profile, Cell::FINE, &Queries::default(), repeats)?;
    let played = plan_area(level.places.iter().map(|place| place.origin), SURROUNDINGS);
    Ok(Row {
        map: map.name.clone(),
        spread: plan_area(triangles.into_iter().flatten(), 0.0) / played,
        surface,
        usual: usual.seconds,
        fine: fine.seconds,
        queries: asked,
        whole: whole_build::measure(&map.path, 2, repeats)?,
        alone: whole_build::measure(&map.path, 1, repeats)?.seconds,
    })
}

fn plan_area(points: impl Iterator<Item = DVec3>, margin: f64) -> f64 {
    let nothing = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    let (min, max) = points.fold(nothing, |(min, max), at| (min.min(at.xy()), max.max(at.xy())));
    (max - min + 2.0 * margin).element_product()
}
