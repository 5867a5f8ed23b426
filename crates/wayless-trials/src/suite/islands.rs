//! Two positions that links join, by way of safe floor, always have a walk.

use fastrand::Rng;
use glam::DVec3;
use wayless_nav::{Area, Filter, LinkFlags, Nav, Sector};
use wayless_world::Up;

use super::findings::{Findings, Tally, spelt};

pub(super) fn check(nav: &Nav, count: usize, rng: &mut Rng, findings: &mut Findings) {
    let parts = safe_parts(nav);
    let starts: Vec<_> =
        parts.iter().flat_map(|part| part.iter().map(move |it| (it, part))).collect();
    let (mut query, mut tally) = (nav.query(), Tally::default());
    let mut on_foot = Filter::default();
    on_foot.walk_only = true;
    for _ in 0..count {
        let Some(&(start, part)) = rng.choice(&starts) else { break };
        let [from, to] = [*start, part[rng.usize(..part.len())]].map(|it| point_on(nav, it, rng));
        let error = query.route(from, to, &on_foot).err();
        tally.add(error.map(|error| format!("{}  {} ({error:?})", spelt(from), spelt(to))));
    }
    findings.record("routes on one island".into(), tally, 1.0);
}

/// What is left of the islands without what routes keep out of.
fn safe_parts(nav: &Nav) -> Vec<Vec<Sector<'_>>> {
    let mut barred: Vec<_> = nav.sectors().map(|it| it.area().intersects(Area::UNSAFE)).collect();
    let mut claim = |sector: &Sector| !std::mem::replace(&mut barred[sector.id().0 as usize], true);
    let mut parts = Vec::new();
    for seed in nav.sectors() {
        let (mut part, mut done) = (Vec::from_iter(Some(seed).filter(&mut claim)), 0);
        while let Some(&sector) = part.get(done) {
            let wide = sector.links().filter(|link| !link.flags().contains(LinkFlags::NARROW));
            part.extend(wide.filter_map(|link| link.right()).filter(&mut claim));
            done += 1;
        }
        // A position on a sliver is also, within the tolerance, on floor that may not be joined to it.
        part.retain(|sector| is_wider_than(sector, 4.0 * nav.tolerance()));
        parts.push(part);
    }
    parts
}

fn is_wider_than(sector: &Sector, width: f64) -> bool {
    sector.links().all(|link| {
        let [from, to] = link.ends();
        sector.corners().any(|corner| (corner - from).reject_from(to - from).length() > width)
    })
}

/// A position on `sector`, clear of its bumps.
fn point_on(nav: &Nav, sector: Sector, rng: &mut Rng) -> DVec3 {
    let weighted = sector.corners().map(|corner| corner.extend(1.0) * (rng.f64().powi(3) + 0.01));
    let sum: glam::DVec4 = weighted.sum();
    let up = if nav.profile().up == Up::Y { DVec3::Y } else { DVec3::Z };
    sum.truncate() / sum.w + up * sector.bumps()
}
