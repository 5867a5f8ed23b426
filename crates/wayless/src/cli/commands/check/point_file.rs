//! The report as a point file: lines of `x y z`, which an editor joins into one line to fly along.

use crate::{DVec3, Nav, Report};

/// A leak alone if there is one, as a map compiler gives it, and else a tour of all findings.
pub(super) fn text(report: &Report, nav: &Nav) -> String {
    let points = report.leaks.first().map_or_else(|| tour(report, nav), |leak| leak.path.clone());
    points.iter().map(|DVec3 { x, y, z }| format!("{x:.3} {y:.3} {z:.3}\n")).collect()
}

/// Each finding is a stroke that ends on it, since TrenchBroom refuses a file of one point.
fn tour(report: &Report, nav: &Nav) -> Vec<DVec3> {
    let profile = nav.profile();
    let up = if profile.up == crate::world::Up::Y { DVec3::Y } else { DVec3::Z };
    let from_above = |point: DVec3| [point + up * profile.standing.height, point];
    let items = report.unreachable.iter().map(|item| [item.nearest, item.place.origin]);
    let traps = report.traps.iter().map(|trap| from_above(trap.position));
    let spawns = report.spawns.iter().map(|spawn| from_above(spawn.place.origin));
    let gaps = report.gaps.iter().map(|gap| from_above(gap.position));
    items.chain(traps).chain(spawns).chain(gaps).flatten().collect()
}
