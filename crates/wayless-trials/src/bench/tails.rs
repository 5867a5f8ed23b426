//! The slowest of many routes on each map, and how far routes are from the quickest.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Args;
use fastrand::Rng;
use glam::DVec3;
use wayless_nav::{Filter, Nav, Query, World};
use wayless_trials::maps::{self, Map};
use wayless_trials::shortest::cost;

use crate::table::{Column, Table};

/// The most that a route may take beyond the quickest, as a share of it: on average, and at worst.
const EXCESS: [f64; 2] = [0.01, 0.05];
/// So many of the slowest routes are timed again, since the machine may have held them up.
const SUSPECTS: usize = 200;

#[derive(Args)]
pub(crate) struct Options {
    /// These maps or `.wnav` files, in place of all the real maps
    files: Vec<PathBuf>,
    /// How many routes are timed on each
    #[arg(long, default_value_t = 100_000)]
    routes: usize,
    /// How many of those are also searched for exactly
    #[arg(long, default_value_t = 2000)]
    exact: usize,
}

struct Row {
    name: String,
    /// The share of the pairs that a route joins.
    joined: f64,
    median: f64,
    slowest: f64,
    /// As [`EXCESS`].
    excess: [f64; 2],
}

const COLUMNS: [Column<Row>; 6] = [
    Column::plain("% joined", 0, |row| 100.0 * row.joined),
    Column::plain("median µs", 1, |row| 1e6 * row.median),
    Column::plain("slowest µs", 0, |row| 1e6 * row.slowest),
    Column::ratio("slowest / median", |row| row.slowest / row.median),
    Column::plain("% over the quickest", 3, |row| 100.0 * row.excess[0]),
    Column::plain("at worst", 1, |row| 100.0 * row.excess[1]),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut all: Vec<_> = options.files.iter().map(|path| Map::own(path)).collect();
    if all.is_empty() {
        all = [maps::all()?, maps::artists()?].concat();
    }
    let rows = all.iter().map(|map| measure(map, options).with_context(|| map.to_string()));
    let rows: Vec<Row> = rows.filter_map(Result::transpose).collect::<Result<_>>()?;
    let mut table = Table::new(&COLUMNS, &rows, |row| &row.name);
    table.mean("geometric mean", |_| true);
    println!("{table}");
    for Row { name, excess, .. } in &rows {
        let is_near = excess[0] <= EXCESS[0] && excess[1] <= EXCESS[1];
        ensure!(is_near, "{name}: routes are too far from the quickest");
    }
    Ok(())
}

/// `None` if the map has no floor that a player can get to.
fn measure(map: &Map, options: &Options) -> Result<Option<Row>> {
    eprintln!("measuring {map}");
    let nav = if map.path.extension().is_some_and(|it| it == "wnav") {
        Nav::load(&map.path)?
    } else {
        let level = wayless_import::read(&map.path)?;
        wayless_build::build(&level, &map.profile(&level)?)?
    };
    let Some(pairs) = pairs(&nav, options.routes) else { return Ok(None) };
    let world = World::new(&nav);
    let (mut query, mut exact) = (world.query(), Filter::default());
    let mut times: Vec<_> = pairs.iter().map(|&ends| (timed(&mut query, ends), ends)).collect();
    times.sort_by(|(a, _), (b, _)| b.0.total_cmp(&a.0));
    let again = |&(_, ends): &(_, _)| {
        (0..3).map(|_| timed(&mut query, ends).0).fold(f64::INFINITY, f64::min)
    };
    let slowest = times.iter().take(SUSPECTS).map(again).fold(0.0, f64::max);

    exact.exact = true;
    let excess = pairs.iter().take(options.exact).filter_map(|&[from, to]| {
        let [usual, least] = [&Filter::default(), &exact]
            .map(|filter| query.route(from, to, filter).map_or(f64::MAX, |it| cost(&world, it)));
        (least > 0.0 && least < f64::MAX).then(|| usual / least - 1.0)
    });
    let excess: Vec<f64> = excess.collect();
    let mean = excess.iter().sum::<f64>() / excess.len().max(1) as f64;
    Ok(Some(Row {
        name: map.to_string(),
        joined: times.iter().filter(|((_, arrives), _)| *arrives).count() as f64
            / times.len() as f64,
        median: times[times.len() / 2].0.0,
        slowest,
        excess: [mean, excess.into_iter().fold(0.0, f64::max)],
    }))
}

/// Positions that a player can get to. Every tenth goal is the middle of any sector at all.
fn pairs(nav: &Nav, count: usize) -> Option<Vec<[DVec3; 2]>> {
    let middle = |sector: wayless_nav::Sector| {
        sector.corners().sum::<DVec3>() / sector.corners().len() as f64
    };
    let (mut rng, middles) = (Rng::with_seed(1), Vec::from_iter(nav.sectors().map(middle)));
    let pair = |index: usize| {
        let [from, to] = [(); 2].map(|()| nav.random_position(|| rng.f64()));
        Some([from?, if index % 10 == 9 { *rng.choice(&middles)? } else { to? }])
    };
    (0..count.max(1)).map(pair).collect()
}

/// The seconds that a default route takes, and whether there is one.
fn timed(query: &mut Query, [from, to]: [DVec3; 2]) -> (f64, bool) {
    let (filter, began) = (Filter::default(), Instant::now());
    let arrives = query.route(from, to, &filter).is_ok();
    (began.elapsed().as_secs_f64(), arrives)
}
