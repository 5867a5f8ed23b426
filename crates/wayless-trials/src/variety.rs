//! Varied routes between the same two places: how slow, how far apart, and whether they arrive.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Args;
use fastrand::Rng;
use glam::DVec3;
use rayon::prelude::*;
use wayless_nav::{Ending, Filter, LegKind, Nav, Route};
use wayless_trials::maps::{self, Map};

use crate::table::{Column, Table};

#[derive(Args)]
pub(crate) struct Options {
    /// OpenArena maps, by name
    #[arg(default_values = maps::BENCHMARK)]
    maps: Vec<String>,
    /// The pairs of places on each map
    #[arg(long, default_value_t = 10)]
    pairs: usize,
    /// The routes between each pair
    #[arg(long, default_value_t = 100)]
    routes: u64,
}

/// The points of a route that are compared with another's.
const POINTS: usize = 32;

#[derive(Default)]
struct Row {
    map: String,
    /// For each route, its time over the quickest, and its distance from the one before, in widths.
    slowness: Vec<f64>,
    gaps: Vec<f64>,
    arrivals: usize,
    /// Of the searches, and of the corridors.
    seconds: [f64; 2],
    /// Points of walks that are not in their route's corridor, and joins that are no overlap.
    faults: usize,
}

fn mean(all: &[f64]) -> f64 {
    all.iter().sum::<f64>() / all.len() as f64
}

const COLUMNS: [Column<Row>; 8] = [
    Column::plain("routes", 0, |row| row.slowness.len() as f64),
    Column::plain("arrive", 0, |row| row.arrivals as f64),
    Column::plain("slower %", 1, |row| 100.0 * (mean(&row.slowness) - 1.0)),
    Column::plain("at worst", 1, |row| {
        100.0 * (row.slowness.iter().copied().fold(0.0, f64::max) - 1.0)
    }),
    Column::plain("widths apart", 1, |row| mean(&row.gaps)),
    Column::plain("route µs", 0, |row| 1e6 * row.seconds[0] / row.slowness.len() as f64),
    Column::plain("corridor µs", 0, |row| 1e6 * row.seconds[1] / row.slowness.len() as f64),
    Column::plain("corridor faults", 0, |row| row.faults as f64),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let measure = |map: &Map| measure(map, options).with_context(|| map.to_string());
    let rows = maps::named(&options.maps)?.iter().map(measure).collect::<Result<Vec<_>>>()?;
    println!("{}", Table::new(&COLUMNS, &rows, |row| &row.map));
    for row in &rows {
        ensure!(
            row.slowness.iter().all(|&it| it <= 1.15),
            "{}: a route is over 15% slower",
            row.map
        );
        ensure!(row.arrivals == row.slowness.len(), "{}: not all arrive", row.map);
        ensure!(row.faults == 0, "{}: a corridor is not whole", row.map);
    }
    Ok(())
}

fn measure(map: &Map, options: &Options) -> Result<Row> {
    let level = wayless_import::read(&map.path)?;
    let nav = wayless_build::build(&level, &map.profile(&level)?)?;
    let (mut query, mut rng, mut exact) = (nav.query(), Rng::with_seed(1), Filter::default());
    exact.exact = true;
    let mut row = Row { map: map.name.clone(), ..Row::default() };
    let mut draw = || &nav.places()[rng.usize(..nav.places().len())];
    let mut left = options.pairs;
    for [from, to] in (0..100 * options.pairs).map(|_| [draw(), draw()]) {
        let quickest = query.route(from, to, &exact).map_or(0.0, |route| route.seconds);
        if quickest < 1.0 || left == 0 {
            continue;
        }
        left -= 1;
        let filter = |seed| {
            let mut filter = Filter::default();
            filter.variety = Some(seed);
            filter
        };
        let filters = Vec::from_iter((0..options.routes).map(filter));
        let began = Instant::now();
        let routes = filters.iter().map(|filter| query.route(from, to, filter).cloned());
        let routes = routes.collect::<Result<Vec<_>, _>>()?;
        row.seconds[0] += began.elapsed().as_secs_f64();
        row.slowness.extend(routes.iter().map(|route| route.seconds / quickest));
        let width = 2.0 * nav.profile().standing.radius;
        row.gaps.extend(routes.windows(2).map(|pair| gap(&pair[0], &pair[1]) / width));
        let arrives = |filter: &&Filter| {
            let ending = nav.simulate(from, to, filter).map(|trip| trip.ending);
            if ending != Ok(Ending::Arrived) {
                eprintln!(
                    "{map}: {} to {}, seed {:?}: {ending:?}",
                    from.origin, to.origin, filter.variety
                );
            }
            ending == Ok(Ending::Arrived)
        };
        row.arrivals += filters.par_iter().filter(arrives).count();
        routes.iter().try_for_each(|route| check_corridor(&nav, route, &mut row))?;
    }
    Ok(row)
}

fn check_corridor(nav: &Nav, route: &Route, row: &mut Row) -> Result<()> {
    let began = Instant::now();
    let corridor = nav.corridor(route)?;
    row.seconds[1] += began.elapsed().as_secs_f64();
    let (passages, before) = (corridor.passages(), row.faults);
    for leg in route.legs.iter().filter(|leg| leg.kind == LegKind::Walk) {
        let middle = nav.probe_as(leg.stance, leg.from, (leg.to - leg.from) / 2.0).end;
        let held = nav.locate_as(leg.stance, middle);
        let is_held = passages.iter().any(|it| held.volumes().contains(&it.volume));
        row.faults += usize::from(!is_held && corridor.passage_at(middle).is_none());
    }
    for pair in passages.windows(2).filter(|pair| pair[0].overlap.is_empty()) {
        let is_walk =
            |leg: &wayless_nav::Leg| leg.kind == LegKind::Walk && leg.stance == pair[0].stance;
        row.faults += usize::from(route.legs[pair[0].leg..=pair[1].leg].iter().all(is_walk));
    }
    if row.faults > before {
        eprintln!("{}: the corridor from {} is not whole", row.map, route.legs[0].from);
    }
    Ok(())
}

/// The mean distance from points along one route to the other.
fn gap(own: &Route, other: &Route) -> f64 {
    let distance = |point: DVec3| {
        let to_leg = |leg: &wayless_nav::Leg| {
            let way = leg.to - leg.from;
            let share = (point - leg.from).dot(way) / way.length_squared().max(f64::MIN_POSITIVE);
            point.distance(leg.from + way * share.clamp(0.0, 1.0))
        };
        other.legs.iter().map(to_leg).fold(f64::MAX, f64::min)
    };
    let at = |nth: usize| {
        let mut left = own.length * (nth as f64 + 0.5) / POINTS as f64;
        own.legs.iter().find_map(|leg| {
            left -= leg.from.distance(leg.to);
            (left <= 0.0).then(|| leg.to.move_towards(leg.from, -left))
        })
    };
    (0..POINTS).filter_map(at).map(distance).sum::<f64>() / POINTS as f64
}
