//! A route is within 5% of the one that the any-angle search finds.

use fastrand::Rng;
use wayless_nav::{Filter, Nav};
use wayless_trials::shortest::cost;

use super::findings::{Findings, Tally, spelt};

pub(super) const CHECK: &str = "routes near the exact";

pub(super) fn check(nav: &Nav, count: usize, rng: &mut Rng, findings: &mut Findings) {
    let (mut query, mut tally) = (nav.query(), Tally::default());
    let mut end = || nav.random_position(|| rng.f64());
    for (index, [from, to]) in (0..count).filter_map(|index| Some((index, [end()?, end()?]))) {
        let [usual, exact] = [false, true].map(|exact| {
            let mut filter = Filter::default();
            (filter.walk_only, filter.exact) = (index % 2 == 0, exact);
            query.route(from, to, &filter).ok().map(|route| cost(nav, route))
        });
        let agree =
            usual.zip(exact).map_or(usual == exact, |(a, b)| (a - b).abs() <= b / 20.0 + 0.01);
        tally.add(
            (!agree).then(|| format!("{}  {} ({usual:.2?}, {exact:.2?})", spelt(from), spelt(to))),
        );
    }
    findings.record(CHECK.into(), tally, 0.0);
}
