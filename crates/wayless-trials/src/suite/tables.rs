//! A route from a table is as quick as the one that the any-angle search finds.

use fastrand::Rng;
use wayless_nav::{Filter, Leg, Nav, Route};
use wayless_trials::shortest::plan;

use super::findings::{Findings, Tally, spelt};

pub(super) const CHECK: &str = "routes as quick as the exact";

/// What the searches make least: the time as if walks were level, and a little for damage.
fn cost(nav: &Nav, route: &Route) -> f64 {
    let level =
        |leg: &Leg| plan(nav, leg.from).distance(plan(nav, leg.to)) / leg.from.distance(leg.to);
    let seconds =
        |leg: &Leg| leg.seconds * if leg.kind.name() == "walk" { level(leg) } else { 1.0 };
    route.legs.iter().map(seconds).sum::<f64>() + route.damage / 100.0
}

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
            usual.zip(exact).map_or(usual == exact, |(a, b)| (a - b).abs() <= b / 1000.0 + 0.01);
        tally.add(
            (!agree).then(|| format!("{}  {} ({usual:.2?}, {exact:.2?})", spelt(from), spelt(to))),
        );
    }
    findings.record(CHECK.into(), tally, 0.0);
}
