//! The same queries, timed on Wayless and on Detour.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use fastrand::Rng;
use glam::DVec3;
use wayless_nav::{Area, Filter, Nav};
use wayless_trials::recast::{Queries, Report};

use super::lengths::{self, Excess};
use crate::table::Column;

/// How far a probe goes, at most.
const PROBE_LENGTH: f64 = 256.0;
const ROUTES: usize = 1000;

/// Seconds for one query.
pub(super) struct Times {
    pub(super) locate: f64,
    pub(super) route: f64,
    pub(super) probe: f64,
}

/// All that is measured of queries on one map.
pub(super) struct Row {
    pub(super) map: String,
    pub(super) ours: Times,
    pub(super) detour: Times,
    /// Seconds for a route under the default filter.
    with_traversals: f64,
    /// For a walk under a filter that has a cost, and so no table.
    pub(super) costed: f64,
    /// For a walk at any angle.
    pub(super) exact: f64,
    excess: Excess,
    load: f64,
    bytes: usize,
}

pub(super) const BESIDE_DETOUR: [Column<Row>; 9] = [
    Column::plain("locate µs", 3, |row| 1e6 * row.ours.locate),
    Column::plain("Detour µs", 3, |row| 1e6 * row.detour.locate),
    Column::ratio("speed-up", |row| row.detour.locate / row.ours.locate),
    Column::plain("route µs", 2, |row| 1e6 * row.ours.route),
    Column::plain("Detour µs", 2, |row| 1e6 * row.detour.route),
    Column::ratio("speed-up", |row| row.detour.route / row.ours.route),
    Column::plain("probe µs", 3, |row| 1e6 * row.ours.probe),
    Column::plain("Detour µs", 3, |row| 1e6 * row.detour.probe),
    Column::ratio("speed-up", |row| row.detour.probe / row.ours.probe),
];

pub(super) const SEARCHES: [Column<Row>; 6] = [
    Column::plain("with traversals µs", 1, |row| 1e6 * row.with_traversals),
    Column::ratio("speed-up", |row| row.detour.route / row.with_traversals),
    Column::plain("walk with a cost µs", 1, |row| 1e6 * row.costed),
    Column::ratio("speed-up", |row| row.detour.route / row.costed),
    Column::plain("exact walk µs", 1, |row| 1e6 * row.exact),
    Column::ratio("speed-up", |row| row.detour.route / row.exact),
];

pub(super) const ALONE: [Column<Row>; 4] = [
    Column::plain("walk / shortest", 4, |row| row.excess.mean),
    Column::plain("at worst", 4, |row| row.excess.worst),
    Column::plain("load ms", 1, |row| 1e3 * row.load),
    Column::plain("file MB", 1, |row| row.bytes as f64 / 1e6),
];

/// Only pairs with a route are asked, since islands tell us at once that the others have none.
pub(super) fn choose(nav: &Nav, standing: Vec<DVec3>) -> Queries {
    let (mut rng, mut query) = (Rng::with_seed(1), nav.query());
    let pairs = (0..100 * ROUTES).map(|_| [(); 2].map(|()| standing[rng.usize(..standing.len())]));
    let routes = pairs.filter(|&[from, to]| query.route(from, to, &walks()).is_ok());
    let routes = routes.take(ROUTES).collect();
    let probe = |&[a, b]: &[DVec3; 2]| [a, a.move_towards(b.with_z(a.z), PROBE_LENGTH)];
    let probes = standing.as_chunks().0.iter().map(probe).collect();
    Queries { samples: 0, routes, probes, locates: standing }
}

pub(super) fn measure(nav: &Nav, queries: &Queries, detour: &Report, repeats: u32) -> Result<Row> {
    let answered = queries.routes.iter().zip(&detour.routes.answers);
    let complete: Vec<_> = answered.filter(|(_, it)| it.complete).map(|(&ends, _)| ends).collect();
    let mut query = nav.query();
    let mut routes = |filter: Filter| {
        each(&complete, repeats, |[a, b]| query.route(a, b, &filter).map(|it| it.length))
    };
    let from_sector = |&[from, to]: &[DVec3; 2]| Some((nav.standpoint(from)?, to - from));
    let probes: Vec<_> = queries.probes.iter().filter_map(from_sector).collect();
    let locate = each(&queries.locates, repeats, |at| nav.locate(at));
    let route = routes(walks());
    let ours =
        Times { locate, route, probe: each(&probes, repeats, |(start, way)| start.probe(way)) };
    let (mut filtered, mut exact) = (walks(), walks());
    (filtered.costs, exact.exact) = (vec![(Area::WATER, 2.0)], true);
    let file = tempfile::NamedTempFile::new()?;
    nav.save(file.path())?;
    Nav::load(file.path())?;
    Ok(Row {
        map: nav.name().into(),
        ours,
        detour: detours(queries, detour),
        with_traversals: routes(Filter::default()),
        costed: routes(filtered),
        exact: routes(exact),
        excess: lengths::against_shortest(nav, &queries.routes, &walks()),
        load: each(&[file.path()], repeats, Nav::load),
        bytes: nav.to_bytes().len(),
    })
}

fn detours(queries: &Queries, report: &Report) -> Times {
    let complete = report.routes.answers.iter().filter(|route| route.complete).count();
    Times {
        locate: report.locates.seconds / queries.locates.len() as f64,
        route: report.routes.complete_seconds / complete as f64,
        probe: report.probes.seconds / report.probes.cast as f64,
    }
}

/// Detour knows no traversals.
pub(super) fn walks() -> Filter {
    let mut filter = Filter::default();
    filter.walk_only = true;
    filter
}

pub(super) fn each<Q: Copy, A>(queries: &[Q], repeats: u32, mut ask: impl FnMut(Q) -> A) -> f64 {
    let batch = |_| {
        let began = Instant::now();
        queries.iter().for_each(|&query| drop(black_box(ask(query))));
        began.elapsed().as_secs_f64()
    };
    (0..repeats).map(batch).fold(f64::INFINITY, f64::min) / queries.len() as f64
}
