//! What ten bots cost a server, and whether changes of map leak.

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::rounds::RULES;
use super::server::{Server, Setup};
use crate::table::{Column, Table};

/// In milliseconds: a tick's thinking on average, and at most.
const BUDGET: [f64; 2] = [0.5, 5.0];
/// In megabytes, from the second lap of the maps to the last.
const LEAK: f64 = 10.0;

#[derive(Args)]
pub(super) struct Options {
    #[arg(required = true)]
    maps: Vec<String>,
    /// The times that it goes through the maps
    #[arg(long, default_value_t = 10)]
    laps: usize,
    /// The game's seconds on each map
    #[arg(long, default_value_t = 60)]
    seconds: usize,
}

#[derive(Default)]
struct Row {
    map: String,
    /// For each lap.
    means: Vec<f64>,
    worst: f64,
    memory: Vec<f64>,
}

const COLUMNS: [Column<Row>; 4] = [
    Column::plain("ms a tick", 3, |row| row.means.iter().sum::<f64>() / row.means.len() as f64),
    Column::plain("at most", 2, |row| row.worst),
    Column::plain("MB in the second lap", 1, |row| row.memory[1.min(row.memory.len() - 1)]),
    Column::plain("in the last", 1, |row| row.memory[row.memory.len() - 1]),
];

pub(super) fn run(setup: Setup, options: &Options) -> Result<()> {
    let settings = format!("{RULES}wayless_quota 10\nwayless_skill 5\n");
    let mut server =
        Server::start(Setup { map: &options.maps[0], settings: &settings, ..setup }, |_| Ok(()))?;
    let mut rows =
        Vec::from_iter(options.maps.iter().map(|map| Row { map: map.clone(), ..Row::default() }));
    for nth in 0..options.laps * rows.len() {
        let row = &mut rows[nth % options.maps.len()];
        if nth > 0 {
            server.command(&format!("changelevel {}", row.map))?;
        }
        server.after("the navigation was")?;
        (0..options.seconds.div_ceil(10)).try_for_each(|_| {
            server.after("[wayless] watch").and_then(|_| server.after("[wayless] watch")).map(drop)
        })?;
        server.command("wayless_status")?;
        let status = server.after("[wayless] 10 bots think for ")?;
        let figures = Vec::from_iter(status.split(' ').filter_map(|word| word.parse::<f64>().ok()));
        let [mean, worst] = *figures.first_chunk().context("a broken status")?;
        row.means.push(mean);
        row.worst = row.worst.max(worst);
        row.memory.push(server.memory()?);
    }
    println!("{}", Table::new(&COLUMNS, &rows, |row| &row.map));
    for row in &rows {
        ensure!(
            row.means.iter().all(|&it| it < BUDGET[0]) && row.worst < BUDGET[1],
            "{}: too slow",
            row.map
        );
        ensure!(
            row.memory.iter().skip(1).all(|it| it - row.memory[1] < LEAK),
            "{}: memory grows",
            row.map
        );
    }
    Ok(())
}
