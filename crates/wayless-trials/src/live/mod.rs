//! Agents on real OpenArena servers.

pub(crate) mod bots;
pub(crate) mod fights;
mod manners;
mod proxy;
mod runs;
mod server;

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, value_parser};
use wayless_arena::Maps;
use wayless_trials::maps::BENCHMARK;

use proxy::{Proxy, Trouble};
use runs::Runs;
use server::Server;

#[derive(Args)]
pub(crate) struct Options {
    /// Only these OpenArena maps, and not the benchmark's
    maps: Vec<String>,
    /// Runs 100 trips on each map and network, not a few, and holds each to the targets by itself
    #[arg(long)]
    full: bool,
    /// How many agents share each server, and get in each other's way
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(1..=5))]
    agents: u64,
    /// Picks other goals. The server picks the spawns
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Keeps the trips that failed in this folder, for `wayless render --trips`
    #[arg(long, value_name = "FOLDER")]
    failures: Option<PathBuf>,
}

struct Network {
    name: &'static str,
    trouble: Option<Trouble>,
    /// The share of a full run's trips that must be on time.
    target: f64,
}

const LOSSY: Trouble = Trouble { delay: Duration::from_millis(50), loss: 0.02 };
const NETWORKS: [Network; 2] = [
    Network { name: "clean", trouble: None, target: 0.97 },
    Network { name: "lossy", trouble: Some(LOSSY), target: 0.93 },
];
/// The same for all the trips of a short run together, which are too few to tell 97% from 93%.
const SHORT_TARGET: f64 = 0.9;

pub(crate) fn run(options: &Options) -> Result<()> {
    let named: Vec<_> = options.maps.iter().map(String::as_str).collect();
    let names = if named.is_empty() { &BENCHMARK[..] } else { &named };
    wayless_trials::maps::named(names)?;
    let maps: Vec<_> = names.iter().map(|&name| (name, runs::maps())).collect();
    let cases = NETWORKS.iter().flat_map(|network| maps.iter().map(move |map| (map, network)));
    let (manners, rows) = thread::scope(|scope| {
        let manners = scope.spawn(|| {
            side_by_side(manners::CHECKS, |(name, check)| check().context(name).map(|()| name))
        });
        let rows = side_by_side(cases, |((name, maps), network)| {
            Ok((name, network, measure(name, maps, network, options).context(name.to_string())?))
        });
        (manners.join().unwrap_or_else(|_| Err(anyhow!("a panic"))), rows)
    });
    let (mut total, mut misses) = (Runs::default(), Vec::new());
    println!("{}", Runs::HEADING);
    for (name, network, runs) in rows? {
        println!("| {name} | {} | {} |", network.name, runs.cells());
        let name = format!("{name}-{}", network.name);
        if let (Some(folder), Some(record)) = (&options.failures, runs.failures()) {
            fs::create_dir_all(folder)?;
            fs::write(folder.join(format!("{name}.json")), record.to_string())?;
        }
        misses.extend((options.full && !meets(&runs, network.target, 0.1)).then_some(name));
        total = total.and(runs);
    }
    println!("| all | | {} |", total.cells());
    manners?.iter().for_each(|name| println!("ok: {name}"));
    misses.extend((!meets(&total, SHORT_TARGET, 0.2)).then(|| "all together".to_owned()));
    ensure!(misses.is_empty(), "too few trips arrived on {}", misses.join(", "));
    Ok(())
}

fn meets(runs: &Runs, on_time: f64, median_error: f64) -> bool {
    runs.share_on_time() >= on_time
        && (runs.median_ratio() - 1.0).abs() <= median_error
        && runs.share_of_a_core() < 0.01
}

/// Trips run in real time, so they are shared among several servers.
fn measure(map: &str, maps: &Maps, network: &Network, options: &Options) -> Result<Runs> {
    let (agents, trips, seconds) =
        if options.full { (5_u64, 100_u64, f64::INFINITY) } else { (1, 3, 8.0) };
    let servers = agents.div_ceil(options.agents);
    let each = trips.div_ceil(servers * options.agents) as usize;
    let all = side_by_side(0..servers, |number| {
        let server = Server::start(map, &[])?;
        side_by_side(0..options.agents, |agent| {
            let lossy = u64::from(network.trouble.is_some());
            let seed = options.seed << 24 ^ lossy << 16 ^ number << 8 ^ agent;
            let proxy = network.trouble.map(|trouble| Proxy::start(server.address, trouble, seed));
            let proxy = proxy.transpose()?;
            let address = proxy.as_ref().map_or(server.address, |it| it.address);
            Runs::of(address, maps, (each, seconds), seed)
        })
    })?;
    Ok(all.into_iter().flatten().fold(Runs::default(), Runs::and))
}

/// Each job mostly waits, so each has a thread.
fn side_by_side<J: Send, T: Send>(
    jobs: impl IntoIterator<Item = J>,
    work: impl Fn(J) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let work = &work;
    thread::scope(|scope| {
        let threads: Vec<_> = jobs.into_iter().map(|job| scope.spawn(move || work(job))).collect();
        threads
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|_| Err(anyhow!("a panic"))))
            .collect()
    })
}
