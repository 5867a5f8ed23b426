//! How a build's time and memory grow with a level of ten times the size.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use wayless_trials::generated::Landscape;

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
            let file = written(landscape, count, folder.path())?;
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

fn written(landscape: Landscape, size: usize, folder: &Path) -> Result<PathBuf> {
    let file = folder.join("level").with_extension(landscape.extension());
    landscape.write(size, 1, File::create(&file)?)?;
    Ok(file)
}

/// Each with the smaller of its two sizes.
const GROWING: [(Landscape, usize); 7] = [
    (Landscape::Statue, 500),
    (Landscape::Spiral, 100),
    (Landscape::Tower, 10),
    (Landscape::Teleporters, 490),
    (Landscape::Terrain, 20_000),
    (Landscape::Forest, 100),
    (Landscape::Crates, 100),
];

type Growth = (String, [Cost; 2]);

const GROWTH: [Column<Growth>; 6] = [
    Column::plain("build s", 2, |(_, [small, _])| small.stages.iter().sum()),
    Column::plain("at ten times", 2, |(_, [_, large])| large.stages.iter().sum()),
    Column::plain("time grows", 1, |(_, [small, large])| {
        large.stages.iter().sum::<f64>() / small.stages.iter().sum::<f64>()
    }),
    Column::plain("peak MB", 0, |(_, [small, _])| small.peak_bytes / 1e6),
    Column::plain("at ten times", 0, |(_, [_, large])| large.peak_bytes / 1e6),
    Column::plain("memory grows", 1, |(_, [small, large])| large.peak_bytes / small.peak_bytes),
];

pub(crate) fn growth() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let row = |(landscape, size): (Landscape, usize)| -> Result<Growth> {
        let name = format!("{landscape:?}, {size}").to_lowercase();
        eprintln!("building {name}");
        let cost = |size| whole_build::measure_whole(&written(landscape, size, folder.path())?, 2);
        Ok((name, [cost(size)?, cost(10 * size)?]))
    };
    let rows = GROWING.into_iter().map(row).collect::<Result<Vec<_>>>()?;
    let table = Table::new(&GROWTH, &rows, |(name, _)| name);
    println!("{table}\nWith volumes and jumps, on one thread, the best of two.");
    Ok(())
}
