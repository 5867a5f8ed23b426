//! The same queries, timed on Wayless and on Detour.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use glam::DVec3;
use wayless_nav::{Filter, Nav};
use wayless_trials::recast::{Queries, Report};

/// How far a probe goes, at most.
const PROBE_LENGTH: f64 = 256.0;
const ROUTES: usize = 1000;

/// Seconds for one query.
pub(super) struct Times {
    pub(super) locate: f64,
    pub(super) route: f64,
    pub(super) probe: f64,
}

/// Only pairs with a route are asked, since islands tell us at once that the others have none.
pub(super) fn choose(nav: &Nav, standing: Vec<DVec3>) -> Queries {
    let (mut rng, mut query) = (Rng::with_seed(1), nav.query());
    let pairs = (0..100 * ROUTES).map(|_| [(); 2].map(|()| standing[rng.usize(..standing.len())]));
    let routes = pairs.filter(|&[from, to]| query.route(from, to, &walks()).is_ok());
    let routes = routes.take(ROUTES).collect();
    let probe = |&[a, b]: &[DVec3; 2]| [a, a.move_towards(b.with_z(a.z), PROBE_LENGTH)];
    Queries {
        routes,
        probes: standing.as_chunks().0.iter().map(probe).collect(),
        locates: standing,
    }
}

pub(super) fn ours(nav: &Nav, queries: &Queries, detour: &Report, repeats: u32) -> Times {
    let answered = queries.routes.iter().zip(&detour.routes.answers);
    let complete: Vec<_> = answered.filter(|(_, it)| it.complete).map(|(&ends, _)| ends).collect();
    let (mut query, filter) = (nav.query(), walks());
    Times {
        locate: each(&queries.locates, repeats, |at| nav.locate(at)),
        route: each(&complete, repeats, |[a, b]| query.route(a, b, &filter).map(|it| it.length)),
        probe: each(&queries.probes, repeats, |[from, to]| nav.probe(from, to - from)),
    }
}

pub(super) fn detours(queries: &Queries, report: &Report) -> Times {
    let complete = report.routes.answers.iter().filter(|route| route.complete).count();
    Times {
        locate: report.locates.seconds / queries.locates.len() as f64,
        route: report.routes.complete_seconds / complete as f64,
        probe: report.probes.seconds / report.probes.cast as f64,
    }
}

/// Detour knows no traversals.
fn walks() -> Filter {
    let mut filter = Filter::default();
    filter.walk_only = true;
    filter
}

fn each<Q: Copy, A>(queries: &[Q], repeats: u32, mut ask: impl FnMut(Q) -> A) -> f64 {
    let batch = |_| {
        let began = Instant::now();
        queries.iter().for_each(|&query| drop(black_box(ask(query))));
        began.elapsed().as_secs_f64()
    };
    (0..repeats).map(batch).fold(f64::INFINITY, f64::min) / queries.len() as f64
}
