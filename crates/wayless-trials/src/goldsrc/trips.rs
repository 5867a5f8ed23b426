//! Whether the plug-in's bot gets where it is sent.

use anyhow::{Result, ensure};
use clap::Args;

use super::server::{Server, Setup};
use crate::table::{Column, Table};

const TARGET: f64 = 0.995;

#[derive(Args)]
pub(super) struct Options {
    #[arg(required = true)]
    maps: Vec<String>,
    /// On each map
    #[arg(long, default_value_t = 100)]
    trips: usize,
}

struct Row {
    map: String,
    /// As the plug-in tells of each.
    trips: Vec<String>,
}

impl Row {
    fn count(&self, ending: &str) -> f64 {
        self.trips.iter().filter(|it| it.starts_with(ending)).count() as f64
    }
}

const COLUMNS: [Column<Row>; 3] = [
    Column::plain("arrived", 0, |row| row.count("arrived")),
    Column::plain("stuck", 0, |row| row.count("stuck")),
    Column::plain("died", 0, |row| row.count("died")),
];

pub(super) fn run(setup: Setup, options: &Options) -> Result<()> {
    let settings = format!(
        "mp_round_infinite 1\nmp_forcerespawn 1\nmp_freezetime 0\nmp_startmoney 0\nmp_maxmoney 0\n\
         wayless_team ct\nwayless_quota 1\nwayless_trips {}\n",
        options.trips
    );
    let rows = super::on_each(&options.maps, |map| {
        let mut server = Server::start(Setup { map, settings: &settings, ..setup }, |_| Ok(()))?;
        let trips = (0..options.trips)
            .map(|_| server.after("[wayless] trip "))
            .collect::<Result<Vec<_>>>()?;
        trips
            .iter()
            .filter(|it| !it.starts_with("arrived"))
            .for_each(|trip| eprintln!("{map}: {trip}"));
        Ok(Row { map: map.into(), trips })
    })?;
    let (arrived, all) =
        (rows.iter().map(|row| row.count("arrived")).sum::<f64>(), options.trips * rows.len());
    println!("{}\n{arrived} of {all} trips arrive.", Table::new(&COLUMNS, &rows, |row| &row.map));
    ensure!(arrived >= TARGET * all as f64, "too few trips arrive");
    Ok(())
}
