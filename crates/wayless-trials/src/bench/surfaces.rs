//! The surface stage alone beside Recast, which is cheap enough to run on every map.

use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use wayless_trials::maps::{self, Map};
use wayless_trials::recast::{self, Cell, Queries};
use wayless_world::{Level, Profile};

use crate::table::{Column, DIRECTION, Table};

#[derive(Args)]
pub(crate) struct Options {
    /// OpenArena maps, by name [default: all]
    maps: Vec<String>,
    /// Each time is the best of this many
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    repeats: u32,
}

/// Times are in seconds, on one thread.
struct Row {
    map: String,
    surface: f64,
    recast: f64,
}

const COLUMNS: [Column<Row>; 3] = [
    Column::plain("surface ms", 0, |row| 1e3 * row.surface),
    Column::plain("Recast ms", 0, |row| 1e3 * row.recast),
    Column::ratio("speed-up", |row| row.recast / row.surface),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let maps = if options.maps.is_empty() { maps::openarena() } else { maps::named(&options.maps) };
    let mut rows = Vec::new();
    for map in maps? {
        // Recast gives up on some maps.
        match of_map(&map, Cell::FINE, options.repeats) {
            Ok(row) => rows.push(row),
            Err(error) => println!("Left out: {error:#}"),
        }
    }
    rows.sort_by(|a, b| (b.surface / b.recast).total_cmp(&(a.surface / a.recast)));
    let slower = rows.iter().filter(|row| row.surface > row.recast).count();
    println!("{}\nOne thread. Slower than Recast with fine cells: {slower} maps.", table(&rows));
    Ok(())
}

fn table(rows: &[Row]) -> String {
    let mut table = Table::new(&COLUMNS, rows, |row| &row.map);
    table.mean("geometric mean", |_| true);
    format!("{table}\n{DIRECTION}")
}

fn of_map(map: &Map, cell: Cell, repeats: u32) -> Result<Row> {
    let level = wayless_import::read(&map.path)?;
    measure(&map.name, &level, &map.profile(&level)?, cell, repeats)
        .with_context(|| map.to_string())
}

fn measure(name: &str, level: &Level, profile: &Profile, cell: Cell, repeats: u32) -> Result<Row> {
    eprintln!("measuring {name}");
    let (one_thread, mut surface) =
        (rayon::ThreadPoolBuilder::new().num_threads(1).build()?, f64::MAX);
    for _ in 0..repeats {
        let began = Instant::now();
        one_thread.install(|| wayless_build::count_sectors(level, profile))?;
        surface = surface.min(began.elapsed().as_secs_f64());
    }
    let triangles = recast::triangles(level)?;
    let recast = recast::measure(&triangles, profile, cell, &Queries::default(), repeats)?.seconds;
    eprintln!("  {surface:.3} s, and {recast:.3} s for Recast");
    Ok(Row { map: name.into(), surface, recast })
}
