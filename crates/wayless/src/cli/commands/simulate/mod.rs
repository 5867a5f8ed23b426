//! `wayless simulate`

mod playback;
mod scenario;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::{Args, value_parser};
use playback::Playback;
use scenario::Scenario;
use serde::Serialize;

use super::Answer;
use crate::cli::destination::Overwrite;
use crate::cli::limits::Limits;
use crate::cli::position::{Position, show};
use crate::cli::source::Source;
use crate::cli::{no_route, record, settings, terminal};
use crate::export::Seal;
use crate::{Ending, Filter, Nav, Trips, World};

/// So many failed trips are listed in words. The record has them all.
const LISTED: usize = 10;

/// Steers an agent along random routes under the game's physics
///
/// Half the ends are places, and half are anywhere on reachable floor. The exit status is 0 however
/// the trips end.
///
/// With --agents or --scenario, the agents are a crowd instead. It moves them over the floor, with
/// no inertia and no damage, and plays each traversal back as the game's physics makes it.
#[derive(Args)]
#[command(after_help = "\
Examples:
  wayless simulate arena.wnav --trips 1000 --seed 1 --json
  wayless simulate e1m1.map --from spawn:0 --to exit
  wayless simulate arena.wnav --agents 40 --scenario crates.toml
  wayless simulate arena.wnav --record trips.json
  wayless render arena.wnav --trips trips.json -o trips.png")]
pub(crate) struct Arguments {
    /// How many trips to make in all [default: 100, or one for each agent if that is more]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=1_000_000))]
    trips: Option<u32>,
    /// Makes one trip, from here: X,Y,Z or a place such as spawn:0
    #[arg(long, value_name = "P", requires = "to", allow_hyphen_values = true, conflicts_with_all = ["trips", "agents", "scenario"])]
    from: Option<Position>,
    /// Its goal, such as exit
    #[arg(long, value_name = "P", requires = "from", allow_hyphen_values = true)]
    to: Option<Position>,
    /// How many agents make them together, as a crowd
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    agents: Option<u32>,
    /// Obstacles, platforms and doors that change meanwhile
    #[arg(long, value_name = "FILE.toml")]
    scenario: Option<PathBuf>,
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
    overwrite: Overwrite,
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
    agents: usize,
    plans: u64,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let source = &arguments.source;
    let mut outputs = source.outputs(arguments.overwrite).sparing(&arguments.scenario);
    let record = arguments.record.as_ref().map(|path| outputs.claim(path));
    let (record, nav) = (record.transpose()?, source.open()?);
    let filter = arguments.limits.filter(&nav).with_context(|| source.name())?;
    let usual = if arguments.from.is_some() { 1 } else { arguments.agents.unwrap_or(1).max(100) };
    let count = arguments.trips.unwrap_or(usual) as usize;
    let trips = if let (Some(from), Some(to)) = (&arguments.from, &arguments.to) {
        one([from, to], &nav, &filter).with_context(|| source.name())?
    } else if arguments.agents.is_some() || arguments.scenario.is_some() {
        together(arguments, &nav, count, &filter)?
    } else {
        source.on_threads(|| crate::random_trips(&nav, count, arguments.seed, &filter))?
    };
    if trips.trips.len() < count {
        terminal::note(&format!("only {} trips found ends with a route", trips.trips.len()));
    }
    if let Some(destination) = record {
        destination.write(Seal::Json, record::to_bytes(&trips)?)?;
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

fn one([from, to]: [&Position; 2], nav: &Nav, filter: &Filter) -> Result<Trips> {
    let ends = [from.in_map(nav)?, to.in_map(nav)?];
    let why = |error| anyhow!("no route: {}", no_route::why(nav, ends, filter, error));
    let mut trips = Trips::default();
    trips.trips.push((
        ends.map(|end| end.position()),
        nav.simulate(ends[0], ends[1], filter).map_err(why)?,
    ));
    trips.agents = 1;
    Ok(trips)
}

fn together(arguments: &Arguments, nav: &Nav, count: usize, filter: &Filter) -> Result<Trips> {
    let (agents, path) = (arguments.agents.unwrap_or(1) as usize, arguments.scenario.as_deref());
    let name = || path.map(|path| path.display().to_string()).unwrap_or_default();
    let scenario = path.map(|path| settings::read(path, Scenario::from_toml));
    let scenario = scenario.transpose()?.unwrap_or_default();
    let mut world = World::new(nav.clone());
    let mut playback = Playback::new(&scenario, &world).with_context(name)?;
    let change = |world: &mut World, seconds| playback.advance(world, seconds).with_context(name);

    let trips =
        crate::random_trips_together(&mut world, agents, count, arguments.seed, filter, change)?;
    if trips.agents < agents.min(count) {
        terminal::note(&format!("only {} agents found room to start", trips.agents));
    }
    Ok(trips)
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
            agents: trips.agents,
            plans: trips.trips.iter().map(|(_, trip)| u64::from(trip.plans)).sum(),
        }
    }

    fn lines(&self) -> Vec<String> {
        let Self { arrived, stuck, died, overhurt, excess_damage, .. } = self;
        let mut lines = vec![tally([*arrived, *stuck, *died])];
        if let Some(ratio) = self.median_time_ratio {
            lines.push(format!("the median trip took {ratio:.2} times its predicted time"));
        }
        lines.push(format!("{overhurt} did more damage than promised, {excess_damage:.0} in all"));
        lines
    }
}

pub(super) fn tally([arrived, stuck, died]: [usize; 3]) -> String {
    format!("{} trips: {arrived} arrived, {stuck} stuck, {died} died", arrived + stuck + died)
}

fn failures(trips: &Trips, nav: &Nav) -> impl Iterator<Item = String> {
    let failed = trips.trips.iter().filter(|(_, trip)| trip.ending != Ending::Arrived);
    failed.take(LISTED).map(|([from, to], trip)| {
        let [at, from, to] = [trip.path.last().unwrap_or(from), from, to].map(|it| show(*it, nav));
        format!("  {:?} at {at}, on the way from {from} to {to}", trip.ending).to_lowercase()
    })
}
