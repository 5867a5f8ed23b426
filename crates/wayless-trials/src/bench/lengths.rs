//! How much longer our walks are than the shortest.

use glam::DVec3;
use wayless_nav::{Filter, Leg, Nav};
use wayless_trials::shortest::{Yardstick, plan};

/// The ratios of lengths in plan.
pub(super) struct Excess {
    pub(super) mean: f64,
    pub(super) worst: f64,
}

/// A walk that wades or crouches is left out, since the quickest is then not the shortest.
pub(super) fn against_shortest(nav: &Nav, pairs: &[[DVec3; 2]], filter: &Filter) -> Excess {
    let (yardstick, mut query) = (Yardstick::new(nav), nav.query());
    let ratio = |&[from, to]: &[DVec3; 2]| {
        let route = query.route(from, to, filter).ok()?;
        let is_plain = route.seconds * nav.profile().run_speed <= route.length * 1.0001;
        let ends = [route.legs.first()?.from, route.legs.last()?.to];
        let length = |leg: &Leg| plan(nav, leg.from).distance(plan(nav, leg.to));
        let shortest = yardstick.length(ends).filter(|_| is_plain)?;
        Some(route.legs.iter().map(length).sum::<f64>() / shortest)
    };
    let ratios: Vec<f64> = pairs.iter().filter_map(ratio).collect();
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    Excess { mean, worst: ratios.into_iter().fold(f64::NAN, f64::max) }
}
