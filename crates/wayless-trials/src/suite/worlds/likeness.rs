//! Whether two navigations of one level give the same answers, whatever their sectors and volumes.

use fastrand::Rng;
use glam::DVec3;
use wayless_nav::{Filter, Leg, Nav, Sector, Stop};
use wayless_world::Stance;

use crate::suite::findings::{Findings, Tally, spelt};

/// Positions are tried this far round each place that has changed.
const AROUND: f64 = 110.0;
/// One whose answer in the fresh build changes within this is on a boundary, and is left out.
const BOUNDARY: f64 = 0.5;
const POSITIONS: usize = 4000;
const PAIRS: usize = 300;

#[derive(Default)]
pub(super) struct Likeness {
    sectors: Tally,
    free: Tally,
    floor: Tally,
    walks: Tally,
    routes: Tally,
}

fn near(places: &[DVec3], rng: &mut Rng) -> DVec3 {
    let offset = DVec3::new(rng.f64(), rng.f64(), rng.f64() * 0.8 + 0.4) * 2.0 - 1.0;
    places[rng.usize(..places.len())] + offset * AROUND
}

/// What `ask` says of `position`, unless it says otherwise close by.
fn steady<T: PartialEq>(position: DVec3, ask: impl Fn(DVec3) -> T) -> Option<T> {
    let sign = |bits: u32| {
        DVec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { 1.0 } else { -1.0 }))
    };
    Some(ask(position))
        .filter(|own| (0..8).all(|bits| ask(position + sign(bits) * BOUNDARY) == *own))
}

/// Pairs of standing positions that are well inside the floor of `fresh`, most of them near `places`.
fn pairs(fresh: &Nav, places: &[DVec3], rng: &mut Rng) -> Vec<[DVec3; 2]> {
    let mut end = || {
        let point =
            if rng.u8(..4) == 0 { fresh.random_position(|| rng.f64())? } else { near(places, rng) };
        let end = fresh.standpoint(point)?.position();
        let area = |at: DVec3| Some(fresh.sector(fresh.locate(at).sector()?)?.area());
        steady(end + DVec3::Z * 2.0, area)?.map(|_| end)
    };
    let ends: Vec<DVec3> = (0..16 * PAIRS).filter_map(|_| end()).take(2 * PAIRS).collect();
    ends.as_chunks().0.to_vec()
}

impl Likeness {
    pub(super) fn add(&mut self, own: &Nav, fresh: &Nav, places: &[DVec3], rng: &mut Rng) {
        own.sectors().for_each(|sector| self.sectors.add(fault_of(own, sector)));
        for index in 0..POSITIONS {
            let (point, stance) =
                (near(places, rng), [Stance::Standing, Stance::Crouched][index % 2]);
            let is_free = |nav: &Nav, at| !nav.locate_as(stance, at).volumes().is_empty();
            let floor = |nav: &Nav, at| nav.locate_as(stance, at).sector().is_some();
            let stand =
                |nav: &Nav| Some(nav.standpoint_as(stance, point)?.position() + DVec3::Z * 2.0);
            let standing = [own, fresh].into_iter().filter_map(stand);
            // Space that no floor leads to is covered or not by chance.
            let solids = fresh.data().scene.solids(stance);
            let is_void = || {
                let header = &fresh.data().header;
                let local = header.frame.to_local(point) + DVec3::Z * header.sink(stance);
                !is_free(fresh, point) && !solids.is_solid(local.as_vec3(), 0.0)
            };
            let expected = steady(point, |at| is_free(fresh, at)).filter(|_| !is_void());
            judge(&mut self.free, point, is_free(own, point), expected);
            for at in standing.filter(|&at| is_free(own, at) && is_free(fresh, at)) {
                judge(&mut self.floor, at, floor(own, at), steady(at, |at| floor(fresh, at)));
            }
        }
        let mut on_foot = Filter::default();
        on_foot.walk_only = true;
        compare_routes([own, fresh], &pairs(fresh, places, rng), &on_foot, &mut self.walks);
    }

    /// With traversals too.
    pub(super) fn add_routes(&mut self, own: &Nav, fresh: &Nav, places: &[DVec3], rng: &mut Rng) {
        let ends = pairs(fresh, places, rng);
        compare_routes([own, fresh], &ends, &Filter::default(), &mut self.routes);
    }

    pub(super) fn record(self, kind: &str, findings: &mut Findings) {
        let Self { sectors, free, floor, walks, routes } = self;
        findings.record(format!("{kind}: sound sectors"), sectors, 1.0);
        findings.record(format!("{kind}: free positions"), free, 0.999);
        findings.record(format!("{kind}: floor"), floor, 0.995);
        findings.record(format!("{kind}: walks"), walks, 0.99);
        if routes.right + routes.wrong.len() > 0 {
            findings.record(format!("{kind}: routes"), routes, 0.98);
        }
    }
}

/// A sector must be convex but for rounding, and each of its neighbours must link back.
fn fault_of(nav: &Nav, sector: Sector) -> Option<String> {
    let is_sound = sector.links().all(|link| {
        let [from, to] = link.ends().map(|end| end.truncate());
        let is_inside = |corner: DVec3| {
            let way = corner.truncate() - from;
            (to - from).perp_dot(way)
                >= -nav.tolerance() / 32.0 * (way.length() + from.distance(to))
        };
        let is_twin = |other: wayless_nav::Link| {
            other.ends().map(|end| end.truncate()) == [to, from]
                && other.right().is_some_and(|back| back.id() == sector.id())
        };
        link.next().ends()[0].truncate() == to
            && sector.corners().all(is_inside)
            && link.right().is_none_or(|beyond| beyond.links().any(is_twin))
    });
    (!is_sound).then(|| sector.corners().map(spelt).collect::<Vec<_>>().join(", "))
}

fn judge(tally: &mut Tally, at: DVec3, own: bool, fresh: Option<bool>) {
    match fresh {
        Some(fresh) => tally.add((own != fresh).then(|| format!("{} (fresh: {fresh})", spelt(at)))),
        None => tally.left_out += 1,
    }
}

fn compare_routes(navs: [&Nav; 2], pairs: &[[DVec3; 2]], filter: &Filter, tally: &mut Tally) {
    let mut queries = navs.map(Nav::query);
    for &[from, to] in pairs {
        let [own, fresh] =
            queries.each_mut().map(|query| query.route(from, to, filter).ok().cloned());
        let fault = match (own, fresh) {
            (Some(route), None) => Some(("has a way", route, navs[1])),
            (None, Some(route)) => Some(("has no way", route, navs[0])),
            _ => None,
        };
        tally.add(fault.map(|(words, route, other)| {
            let probe = |leg: &Leg| other.probe_as(leg.stance, leg.from, leg.to - leg.from);
            let stop = route.legs.iter().map(probe).find(|probe| probe.stop != Stop::None);
            format!("{words} from {} to {} ({stop:.1?})", spelt(from), spelt(to))
        }));
    }
}
