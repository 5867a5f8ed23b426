//! Getting out of sight, and keeping out of it.

use glam::{DVec3, Vec3};
use wayless_world::Stance;

use super::Tactics;
use super::sight::Sight;
use crate::{End, Filter, Query, RouteError, Vector};

/// A second in sight counts as so many out of it.
const DREAD: f32 = 20.0;
/// Cover must also hide from a threat that steps this far aside.
const SIDESTEP: f32 = 24.0;
/// A leg is tested for exposure at every so many units.
const STRIDE: f32 = 24.0;

/// A way that is seen as little as can be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HiddenRoute {
    /// Take the quickest route to each of these in turn. The last is the goal.
    pub stops: Vec<DVec3>,
    /// The time that it takes.
    pub seconds: f64,
    /// How much of that time is spent in sight.
    pub exposed_seconds: f64,
}

impl Tactics {
    /// The post that is quickest to get to from `position`, within `seconds`, of which a player at
    /// `threat` sees nothing. A way that leads towards the threat counts as longer.
    pub fn cover<A, B>(
        &self,
        position: impl Vector<A>,
        threat: impl Vector<B>,
        seconds: f64,
    ) -> Option<DVec3> {
        let (start, threat) = (self.post_near(self.local(position))?, self.local(threat));
        let now = self.source.now();
        let sight = Sight::of(&now);
        let far = |post| self.posts.position(post).distance(threat);
        let is_hidden = |post| {
            let target = self.posts.position(post);
            let aside = (target - threat).cross(Vec3::Z).normalize_or_zero() * SIDESTEP;
            !now.data.is_masked(Stance::Standing, target)
                && [threat, threat + aside, threat - aside]
                    .iter()
                    .all(|&from| !sight.sees(from, target))
        };
        let weigh = |from, to| if far(to) < far(from) { 2.0 } else { 1.0 };
        // A change may have cut the ways between posts, which are those of the world as it was.
        let mut query = (now.data.revision() != self.nav.data.revision()).then(|| now.query());
        let is_cover = |post| {
            let is_near = |query: &mut Query| {
                let [from, to] = [start, post].map(|it| self.in_map(self.posts.position(it)));
                query.route(from, to, &Filter::default()).is_ok_and(|it| it.seconds <= seconds)
            };
            is_hidden(post) && query.as_mut().is_none_or(is_near)
        };
        let (_, found) = self.search(([start], seconds as f32), weigh, is_cover);
        Some(self.in_map(self.posts.position(found?)))
    }

    /// The way from `from` to `to` on which players at `threats` see least of the agent: a second in
    /// their sight counts as twenty.
    pub fn hidden_route<A, B>(
        &self,
        from: impl Vector<A>,
        to: impl Vector<B>,
        threats: &[DVec3],
    ) -> Result<HiddenRoute, RouteError> {
        let (from, to) = (from.to_dvec3(), to.to_dvec3());
        let threats: Vec<Vec3> = threats.iter().map(|&threat| self.local(threat)).collect();
        let now = self.source.now();
        let sight = Sight::of(&now);
        let is_seen = |point| threats.iter().any(|&threat| sight.sees(threat, point));
        let (mut query, filter) = (now.query(), Filter::default());
        // The seconds of the quickest route, and how many of them are in sight.
        let mut measure = |from: DVec3, to: DVec3| {
            let route = query.route(from, to, &filter)?;
            let exposed = route.legs.iter().map(|leg| {
                let [from, to] = [leg.from, leg.to].map(|end| self.nav.to_local(end, leg.stance));
                let count = (from.distance(to) / STRIDE).ceil().max(1.0);
                let points = (0..count as u32).map(|at| from.lerp(to, (at as f32 + 0.5) / count));
                leg.seconds * points.filter(|&it| is_seen(it)).count() as f64 / f64::from(count)
            });
            Ok([route.seconds, exposed.sum()])
        };
        let [seconds, exposed_seconds] = measure(from, to)?;
        let quickest = HiddenRoute { stops: vec![to], seconds, exposed_seconds };
        let start = self.post_near(self.local(from)).ok_or(RouteError::OffMap(End::Start))?;
        let mut seen = vec![None; self.posts.sites.len()];
        let weigh = |from, to: usize| {
            let [from, end] = [from, to].map(|post| self.posts.position(post));
            let shown =
                [*seen[to].get_or_insert_with(|| is_seen(end)), is_seen(from.midpoint(end))];
            1.0 + (DREAD - 1.0) / 2.0 * shown.map(f32::from).iter().sum::<f32>()
        };
        let goal = self.post_near(self.local(to));
        let (paths, end) = self.search(([start], f32::MAX), weigh, |post| Some(post) == goal);
        let posts = end.into_iter().flat_map(|end| paths.way_back(end));
        let mut points: Vec<DVec3> = posts.map(|it| self.in_map(self.posts.position(it))).collect();
        points.insert(0, to);
        let hidden = shorten(from, points, &mut measure);
        let cost = |it: &HiddenRoute| it.seconds + f64::from(DREAD - 1.0) * it.exposed_seconds;
        Ok(hidden.ok().filter(|hidden| cost(hidden) < cost(&quickest)).unwrap_or(quickest))
    }
}

/// Leaves out each of `points`, which are last first, that hides nothing.
fn shorten(
    mut at: DVec3,
    mut points: Vec<DVec3>,
    measure: &mut impl FnMut(DVec3, DVec3) -> Result<[f64; 2], RouteError>,
) -> Result<HiddenRoute, RouteError> {
    let mut route = HiddenRoute { stops: Vec::new(), seconds: 0.0, exposed_seconds: 0.0 };
    while let Some(mut stop) = points.pop() {
        let mut so_far = measure(at, stop)?;
        while let Some(&next) = points.last() {
            let direct = measure(at, next)?;
            if direct[1] > so_far[1] + measure(stop, next)?[1] + 1e-3 {
                break;
            }
            (stop, so_far) = (next, direct);
            points.pop();
        }
        route.seconds += so_far[0];
        route.exposed_seconds += so_far[1];
        route.stops.push(stop);
        at = stop;
    }
    Ok(route)
}
