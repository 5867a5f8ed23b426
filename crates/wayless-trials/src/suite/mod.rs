//! The checks on real maps. Each is a module that adds to a map's `Findings`.

mod area_file;
mod bytes;
mod contracts;
mod findings;
mod islands;
mod local_moves;
mod positions;
mod spawns;
mod sweeps;
mod tables;
mod trips;
mod walks;
pub(crate) mod worlds;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use wayless_nav::Nav;
use wayless_trials::maps::{self, Map};
use wayless_trials::referee::{self, Referee, Sampling, Unseen};
use wayless_world::{Level, Stance};

use findings::Findings;
use positions::Target;

#[derive(Args)]
pub(crate) struct Options {
    /// Only these maps, as NAME, COLLECTION/NAME or COLLECTION. The referee samples each of them
    maps: Vec<String>,
    /// Takes 10,000 positions of each class, not 2,000, and five times the walks and routes
    #[arg(long)]
    full: bool,
    /// Allows no wrong position among 10,000 of each class, but within 0.25 unit of the boundary
    #[arg(long)]
    every_position: bool,
    /// To save time, only one map in four is sampled crouched and built twice, or sampled at all if
    /// it is of Quake or Half-Life
    #[arg(long)]
    brief: bool,
    /// Picks other positions, walks and routes
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A built map and its referee, for one stance.
struct Trial<'a> {
    nav: &'a Nav,
    stance: Stance,
    referee: Referee,
    unseen: Unseen,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (began, maps) = (Instant::now(), options.chosen()?);
    let (queue, total) = (Mutex::new(maps.iter()), Mutex::new(Findings::default()));
    let next = || queue.lock().expect("no panic holds the lock").next();
    let work = || {
        while let Some(map) = next() {
            let began = Instant::now();
            let findings = examine(map, options);
            println!("{map}, in {:.1} s\n{findings}", began.elapsed().as_secs_f64());
            total.lock().expect("no panic holds the lock").absorb(findings, &map.to_string());
        }
    };
    // The referee runs on one core, so maps go side by side.
    let workers = thread::available_parallelism().map_or(1, |cores| cores.get().min(8));
    thread::scope(|scope| (0..workers).for_each(|_| drop(scope.spawn(work))));

    let mut total = total.into_inner()?;
    total.demand(area_file::CHECK, 0.99);
    total.demand(trips::CHECK, 0.98);
    total.demand(tables::CHECK, 0.99);
    walks::demand(&mut total);
    println!("All {} maps, in {:.0} s\n{total}", maps.len(), began.elapsed().as_secs_f64());
    ensure!(total.failures() == 0, "{} checks failed", total.failures());
    Ok(())
}

fn examine(map: &Map, options: &Options) -> Findings {
    let mut findings = Findings::default();
    let outcome = catch_unwind(AssertUnwindSafe(|| check(map, options, &mut findings)));
    if let Err(error) = outcome.unwrap_or_else(|_| Err(anyhow!("a panic"))) {
        findings.fail(format!("{error:#}"));
    }
    findings
}

fn check(map: &Map, options: &Options, findings: &mut Findings) -> Result<()> {
    let level = wayless_import::read(&map.path)?;
    let is_thorough = !options.brief || level.hash.wrapping_add(options.seed).is_multiple_of(4);
    let is_sampled = options.samples(map, is_thorough);
    let nav = bytes::build(&level, &map.profile(&level)?, is_thorough || is_sampled)?;
    let (effort, rng) =
        (if options.full { 5 } else { 1 }, &mut fastrand::Rng::with_seed(options.seed));
    islands::check(&nav, 200 * effort, rng, findings);
    area_file::check(map, &nav, findings)?;
    let demand = match (map.has_referee(), is_sampled) {
        (false, _) => trips::Demand::Nothing,
        (true, false) => trips::Demand::Survival,
        (true, true) => trips::Demand::Arrival,
    };
    trips::check(&nav, options.trips(is_sampled), demand, rng, findings);
    if !map.has_referee() {
        return Ok(());
    }
    if is_sampled {
        contracts::check(&nav, findings);
        tables::check(&nav, 200 * effort, rng, findings);
    }
    let trial = Trial::new(map, &level, &nav, Stance::Standing)?;
    spawns::check(&trial, &referee::spawns(&level), findings)?;
    if map.collection == "openarena" && is_sampled {
        local_moves::check(&trial, 20_000 * effort, rng, findings)?;
    }

    let is_tried = |&stance: &Stance| is_sampled && (stance == Stance::Standing || is_thorough);
    let stances = [Stance::Standing, Stance::Crouched].into_iter().filter(is_tried);
    for stance in stances.filter(|&stance| nav.profile().hull(stance).is_some()) {
        let trial = Trial::new(map, &level, &nav, stance)?;
        let samples = trial.referee.sample(&referee::spawns(&level), options.sampling())?;
        positions::check(&trial, &samples, options.target(), findings)?;
        walks::check(&trial, &samples.standing, 100 * effort, rng, findings)?;
        sweeps::check(&trial, &samples, 10_000 * effort, rng, findings)?;
    }
    Ok(())
}

impl Options {
    fn chosen(&self) -> Result<Vec<Map>> {
        let is_called =
            |map: &Map, name: &str| [&map.name, map.collection, &map.to_string()].contains(&name);
        let mut maps = maps::all()?;
        for name in &self.maps {
            ensure!(maps.iter().any(|map| is_called(map, name)), "no map is called {name}");
        }
        maps.retain(|map| {
            self.maps.is_empty() || self.maps.iter().any(|name| is_called(map, name))
        });
        Ok(maps)
    }

    fn samples(&self, map: &Map, is_thorough: bool) -> bool {
        !self.maps.is_empty()
            || map.collection != "openarena" && is_thorough
            || maps::BENCHMARK.contains(&&*map.name)
    }

    fn trips(&self, is_sampled: bool) -> usize {
        if is_sampled || self.full { 1000 } else { 100 }
    }

    fn target(&self) -> Target {
        if self.every_position { Target::EVERY_POSITION } else { Target::NEARLY_ALL }
    }

    fn sampling(&self) -> Sampling {
        let count = if self.full || self.every_position { 10_000 } else { 2000 };
        Sampling { seed: self.seed, count, wall_depth: self.target().wall_depth }
    }
}

impl<'a> Trial<'a> {
    fn new(map: &Map, level: &Level, nav: &'a Nav, stance: Stance) -> Result<Self> {
        let referee = Referee::new(&map.path, stance)?;
        let unseen = referee.unseen(level, nav.profile().hull(stance).context("no such hull")?)?;
        Ok(Self { nav, stance, referee, unseen })
    }

    /// The name of a check, for this stance.
    fn label(&self, check: &str) -> String {
        if self.stance == Stance::Crouched { format!("{check}, crouched") } else { check.into() }
    }
}
