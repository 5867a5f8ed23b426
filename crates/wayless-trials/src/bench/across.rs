//! Routes from one corner of a large level to the other.

use std::time::Instant;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use wayless_nav::{Filter, Nav};
use wayless_trials::shortest::plan;

/// The ends are the farthest tenths of this many random positions.
const POSITIONS: usize = 3000;
/// How many routes are also searched for exactly, which is slow.
const COMPARED: usize = 20;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Across {
    /// The mean seconds of a query. Each pair is asked once, so little of its way is in the cache.
    pub(super) seconds: f64,
    /// The mean time to travel, over that of the quickest route.
    pub(super) excess: f64,
}

pub(super) fn measure(nav: &Nav) -> Across {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut ends: Vec<DVec3> =
        (0..POSITIONS).filter_map(|_| nav.random_position(|| rng.f64())).collect();
    ends.sort_by(|&a, &b| plan(nav, a).element_sum().total_cmp(&plan(nav, b).element_sum()));
    let (mut query, filter, mut exact) = (nav.query(), Filter::default(), Filter::default());
    exact.exact = true;
    let timed = |(&from, &to): (&DVec3, &DVec3)| {
        let began = Instant::now();
        let travel = query.route(from, to, &filter).ok()?.seconds;
        Some((began.elapsed().as_secs_f64(), travel, [from, to]))
    };
    let pairs = ends.iter().zip(ends.iter().rev()).take(POSITIONS / 10);
    // The first makes the query's buffers.
    let routes: Vec<_> = pairs.filter_map(timed).skip(1).collect();
    let excess = |&(_, travel, [from, to]): &(f64, f64, [DVec3; 2])| {
        Some(travel / query.route(from, to, &exact).ok()?.seconds)
    };
    let ratios: Vec<f64> =
        routes.iter().step_by(routes.len() / COMPARED + 1).filter_map(excess).collect();
    Across {
        seconds: routes.iter().map(|route| route.0).sum::<f64>() / routes.len().max(1) as f64,
        excess: ratios.iter().sum::<f64>() / ratios.len().max(1) as f64,
    }
}
