//! `wayless simulate`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use serde::Serialize;
use wayless::{Ending, Nav, Trips};

use super::Answer;
use crate::destination::Destination;
use crate::limits::Limits;
use crate::position::show;
use crate::source::Source;
use crate::{record, terminal};

/// So many failed trips are listed in words. The record has them all.
const LISTED: usize = 10;

/// Steers an agent along random routes under the game's physics
///
/// Half the ends are places, and half are anywhere on reachable floor. The exit status is 0 however
/// the trips end.
#[derive(Args)]
#[command(after_help = "\
Examples:
  wayless simulate arena.wnav --trips 1000 --seed 1 --json
  wayless simulate arena.wnav --record trips.json
  wayless render arena.wnav --trips trips.json -o trips.png")]
pub(crate) struct Arguments {
    /// How many trips to make
    #[arg(long, value_name = "N", default_value = "100", value_parser = value_parser!(u32).range(..=1_000_000))]
    trips: u32,
    /// The same seed gives the same trips
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Keeps the trips' paths, for `render --trips`
    #[arg(long, value_name = "FILE.json")]
    record: Option<PathBuf>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    source: Source,
}

#[derive(Serialize)]
struct Summary {
    trips: usize,
    arrived: usize,
    stuck: usize,
    died: usize,
    median_time_ratio: Option<f64>,
    overhurt: usize,
    excess_damage: f64,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let source = &arguments.source;
    let record = arguments.record.clone().map(|path| Destination::new(path, source.files()));
    let (record, nav) = (record.transpose()?, source.open()?);
    let filter = arguments.limits.filter(&nav).with_context(|| source.name())?;
    let count = arguments.trips as usize;
    let trips =
        source.on_threads(|| wayless::random_trips(&nav, count, arguments.seed, &filter))?;
    if trips.trips.len() < count {
        terminal::note(&format!("only {} trips found ends with a route", trips.trips.len()));
    }
    if let Some(destination) = record {
        destination.write(&record::to_bytes(&trips)?)?;
    }
    let summary = Summary::new(&trips);
    if arguments.json {
        terminal::print_json(&summary)?;
    } else {
        let lines: Vec<_> = summary.lines().into_iter().chain(failures(&trips, &nav)).collect();
        terminal::print(&lines.join("\n"))?;
    }
    Ok(Answer::Yes)
}

impl Summary {
    fn new(trips: &Trips) -> Self {
        Self {
            trips: trips.trips.len(),
            arrived: trips.count(Ending::Arrived),
            stuck: trips.count(Ending::Stuck),
            died: trips.count(Ending::Died),
            median_time_ratio: trips.median_time_ratio(),
            overhurt: trips.excess_damage().count(),
            excess_damage: trips.excess_damage().fold(0.0, |sum, excess| sum + excess),
        }
    }

    fn lines(&self) -> Vec<String> {
        let Self { trips, arrived, stuck, died, overhurt, excess_damage, .. } = self;
        let mut lines =
            vec![format!("{trips} trips: {arrived} arrived, {stuck} stuck, {died} died")];
        if let Some(ratio) = self.median_time_ratio {
            lines.push(format!("the median trip took {ratio:.2} times its predicted time"));
        }
        lines.push(format!("{overhurt} did more damage than promised, {excess_damage:.0} in all"));
        lines
    }
}

fn failures(trips: &Trips, nav: &Nav) -> impl Iterator<Item = String> {
    let failed = trips.trips.iter().filter(|(_, trip)| trip.ending != Ending::Arrived);
    failed.take(LISTED).map(|([from, to], trip)| {
        let [at, from, to] = [trip.path.last().unwrap_or(from), from, to].map(|it| show(*it, nav));
        format!("  {:?} at {at}, on the way from {from} to {to}", trip.ending).to_lowercase()
    })
}
