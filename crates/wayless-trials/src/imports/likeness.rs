//! Whether two builds of one level have the same floor, and join the same places.

use fastrand::Rng;
use glam::DVec3;
use wayless_nav::{Filter, Nav, Sector, Target};
use wayless_world::Up;

/// The share by which floors may differ, and the share of pairs that may.
const TOLERANCE: f64 = 0.01;
/// How many ends are drawn in a level that has no places.
const RANDOM_ENDS: usize = 60;

/// Prints the row that starts with `title`, and counts its misses.
pub(super) fn report(title: &str, navs: [&Nav; 2]) -> usize {
    let [own, other] = navs.map(floor_area);
    let ends = ends(navs);
    let pairs = ends.len() * ends.len();
    let [on_foot, at_all] = [true, false].map(|walk_only| agreeing(navs, &ends, walk_only));
    let change = own / other - 1.0;
    println!("| {title} | {:+.3}% | {on_foot} of {pairs} | {at_all} of {pairs} |", 100.0 * change);
    let is_alike = |count: usize| count as f64 >= (1.0 - TOLERANCE) * pairs as f64 && pairs > 0;
    let same_places = navs[0].places().len() == navs[1].places().len();
    let checks = [change.abs() <= TOLERANCE, same_places, is_alike(on_foot), is_alike(at_all)];
    checks.into_iter().filter(|&passed| !passed).count()
}

/// Of what a player can get to, in plan.
fn floor_area(nav: &Nav) -> f64 {
    let up = if nav.profile().up == Up::Y { DVec3::Y } else { DVec3::Z };
    let area = |sector: Sector| {
        let ends = sector.links().map(|link| link.ends());
        ends.map(|[from, to]| from.cross(to).dot(up) / 2.0).sum::<f64>().abs()
    };
    nav.sectors().filter(Sector::is_reachable).map(area).sum()
}

/// Each end as either build names it.
fn ends([own, other]: [&Nav; 2]) -> Vec<[Target; 2]> {
    if !other.places().is_empty() {
        let both = own.places().iter().zip(other.places());
        return both.map(|(a, b)| [a.into(), b.into()]).collect();
    }
    let mut rng = Rng::with_seed(1);
    let positions = (0..RANDOM_ENDS).filter_map(|_| other.random_position(|| rng.f64()));
    positions.map(|position| [position.into(); 2]).collect()
}

/// How many ordered pairs have a route in both builds or in neither.
fn agreeing(navs: [&Nav; 2], ends: &[[Target; 2]], walk_only: bool) -> usize {
    let (mut queries, mut filter) = (navs.map(Nav::query), Filter::default());
    filter.walk_only = walk_only;
    let pairs = ends.iter().flat_map(|from| ends.iter().map(move |to| (from, to)));
    let agree = |(from, to): &(&[Target; 2], &[Target; 2])| {
        let [a, b] = [0, 1].map(|it| queries[it].route(from[it], to[it], &filter).is_ok());
        a == b
    };
    pairs.filter(agree).count()
}
