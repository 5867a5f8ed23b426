//! Routes from one corner of a large level to the other.

use std::time::Instant;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use wayless_nav::{Filter, Nav};
use wayless_trials::shortest::plan;

/// The ends are those of so many random positions that are farthest apart.
const POSITIONS: usize = 3000;
const PAIRS: usize = 50;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Across {
    /// The mean seconds of a query. Each pair is asked once, so little of its way is in the cache.
    pub(super) seconds: f64,
}

pub(super) fn measure(nav: &Nav) -> Across {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut ends: Vec<DVec3> =
        (0..POSITIONS).filter_map(|_| nav.random_position(|| rng.f64())).collect();
    ends.sort_by(|&a, &b| plan(nav, a).element_sum().total_cmp(&plan(nav, b).element_sum()));
    let (mut query, filter) = (nav.query(), Filter::default());
    let timed = |(&from, &to): (&DVec3, &DVec3)| {
        let began = Instant::now();
        query.route(from, to, &filter).ok()?;
        Some(began.elapsed().as_secs_f64())
    };
    let pairs = ends.iter().zip(ends.iter().rev()).take(PAIRS);
    // The first makes the query's buffers.
    let times: Vec<f64> = pairs.filter_map(timed).skip(1).collect();
    Across { seconds: times.iter().sum::<f64>() / times.len().max(1) as f64 }
}
