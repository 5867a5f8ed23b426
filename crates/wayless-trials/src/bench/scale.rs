//! How a build's time and memory grow with a level of ten times the triangles.

use std::fs::File;

use anyhow::Result;
use clap::Args;
use wayless_trials::generated::{self, Landscape};
use wayless_trials::maps;
use wayless_trials::recast::Cell;
use wayless_world::Profile;

use super::surfaces;
use super::whole_build::{self, Cost};
use crate::table::{Column, Table};

#[derive(Args)]
pub(crate) struct Options {
    #[arg(default_values = ["city", "hills"])]
    landscapes: Vec<Landscape>,
    /// The triangles of the smaller level. The larger has ten times as many
    #[arg(long, default_value_t = 100_000)]
    triangles: usize,
    /// Also times the surface beside Recast, on the smaller levels and the shared meshes
    #[arg(long)]
    recast: bool,
}

const COLUMNS: [Column<(String, Cost)>; 10] = [
    Column::plain("volumes", 0, |(_, cost)| cost.volumes),
    Column::plain("surface s", 1, |(_, cost)| cost.stages[0]),
    Column::plain("volumes s", 1, |(_, cost)| cost.stages[1]),
    Column::plain("traversals s", 1, |(_, cost)| cost.stages[2]),
    Column::plain("tables s", 1, |(_, cost)| cost.stages[3]),
    Column::plain("whole build s", 1, |(_, cost)| cost.seconds),
    Column::plain("MB to volumes", 0, |(_, cost)| cost.early_peak_bytes / 1e6),
    Column::plain("peak MB", 0, |(_, cost)| cost.peak_bytes / 1e6),
    Column::plain("route across µs", 0, |(_, cost)| 1e6 * cost.across.seconds),
    Column::plain("its time / least", 3, |(_, cost)| cost.across.excess),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let name = |landscape, count| format!("{landscape:?}, {count}").to_lowercase();
    let folder = tempfile::tempdir()?;
    for &landscape in &options.landscapes {
        let build = |count: usize| -> Result<(String, Cost)> {
            eprintln!("building {}", name(landscape, count));
            let file = folder.path().join("level.obj");
            generated::write_obj(&landscape.triangles(count, 1), File::create(&file)?)?;
            Ok((name(landscape, count), whole_build::measure_and_cross(&file, 2)?))
        };
        let rows = [build(options.triangles)?, build(10 * options.triangles)?];
        let [(_, small), (_, large)] = &rows;
        println!(
            "{}\nOn two threads, time grows {:.1} times and memory {:.1} times.\n",
            Table::new(&COLUMNS, &rows, |(name, _)| name),
            large.seconds / small.seconds,
            large.peak_bytes / small.peak_bytes
        );
    }
    if options.recast {
        let (person, mut rows) = (Profile::built_in("person")?, Vec::new());
        for &landscape in &options.landscapes {
            let (name, level) =
                (name(landscape, options.triangles), landscape.level(options.triangles, 1));
            rows.push(surfaces::measure(&name, &level, &person, Cell::USUAL, 1)?);
        }
        for map in maps::meshes()? {
            rows.push(surfaces::of_map(&map, Cell::USUAL, 3)?);
        }
        println!("{}\nOne thread, beside Recast with usual cells.", surfaces::table(&rows));
    }
    Ok(())
}
