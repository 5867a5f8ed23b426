//! How a build's time and memory grow with a level of ten times the triangles.

use std::fs::File;

use anyhow::Result;
use clap::Args;
use wayless_trials::generated::{self, Landscape};

use super::whole_build::{self, Cost};
use crate::table::{Column, Table};

#[derive(Args)]
pub(crate) struct Options {
    #[arg(default_values = ["city", "hills", "statue"])]
    landscapes: Vec<Landscape>,
    /// The triangles of the smaller level. The larger has ten times as many
    #[arg(long, default_value_t = 100_000)]
    triangles: usize,
}

const COLUMNS: [Column<(String, Cost)>; 5] = [
    Column::plain("build s", 2, |(_, cost)| cost.stages.iter().sum()),
    Column::plain("with reading and saving", 2, |(_, cost)| cost.seconds),
    Column::plain("peak MB", 0, |(_, cost)| cost.peak_bytes / 1e6),
    Column::plain("file MB", 1, |(_, cost)| cost.file_bytes / 1e6),
    Column::plain("route across ms", 2, |(_, cost)| 1e3 * cost.across.seconds),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let name = |landscape, count| format!("{landscape:?}, {count}").to_lowercase();
    let folder = tempfile::tempdir()?;
    for &landscape in &options.landscapes {
        let build = |count: usize| -> Result<(String, Cost)> {
            eprintln!("building {}", name(landscape, count));
            let file = folder.path().join("level.obj");
            generated::write_obj(&landscape.triangles(count, 1), File::create(&file)?)?;
            Ok((name(landscape, count), whole_build::measure_and_cross(&file, 1)?))
        };
        let rows = [build(options.triangles)?, build(10 * options.triangles)?];
        let [(_, small), (_, large)] = &rows;
        println!(
            "{}\nOn one thread, time grows {:.1} times and memory {:.1} times.\n",
            Table::new(&COLUMNS, &rows, |(name, _)| name),
            large.stages.iter().sum::<f64>() / small.stages.iter().sum::<f64>(),
            large.peak_bytes / small.peak_bytes
        );
    }
    Ok(())
}
