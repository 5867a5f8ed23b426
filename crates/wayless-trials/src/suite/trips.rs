//! Agents that follow random routes arrive, and none dies on a route that promised no damage.

use fastrand::Rng;
use wayless_nav::{Ending, Filter, Nav, Target};

use super::findings::{Findings, Tally, spelt};

pub(super) const CHECK: &str = "trips that arrive";

/// What is asked of one map's trips.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Demand {
    /// They are only reported: a mesh has no spawns, so its trips also run over roofs and props.
    Nothing,
    /// Nobody dies unwarned. Arrivals count towards the total of all maps.
    Survival,
    /// The map must also reach the target for arrivals by itself.
    Arrival,
}

pub(super) fn check(
    nav: &Nav,
    count: usize,
    demand: Demand,
    rng: &mut Rng,
    findings: &mut Findings,
) {
    let (mut arrivals, mut deaths) = (Tally::default(), Tally::default());
    let mut end = || -> Option<Target> {
        let place = rng.choice(nav.places()).filter(|_| rng.bool());
        place.map(Target::from).or_else(|| nav.random_position(|| rng.f64()).map(Target::from))
    };
    let pairs = (0..20 * count).filter_map(|_| Some([end()?, end()?]));
    let trips = pairs.filter_map(|[from, to]| {
        Some((nav.simulate(from, to, &Filter::default()).ok()?, from, to))
    });
    for (trip, from, to) in trips.take(count) {
        let fault =
            || format!("{}  {} ({:?})", spelt(from.position()), spelt(to.position()), trip.ending);
        arrivals.add((trip.ending != Ending::Arrived).then(fault));
        deaths.add((trip.ending == Ending::Died && trip.predicted_damage == 0.0).then(fault));
    }
    findings.record(CHECK.into(), arrivals, if demand == Demand::Arrival { 0.99 } else { 0.0 });
    let least = if demand == Demand::Nothing { 0.0 } else { 1.0 };
    findings.record("harmless routes survived".into(), deaths, least);
}
