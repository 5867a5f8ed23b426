//! Gives agents their routes, a few in each update, and takes away those that a change spoils.

use glam::{DVec3, Vec3Swizzles};
use wayless_core::data::{Data, NONE};
use wayless_core::floor::Footing;
use wayless_core::route::{Goal, Router};
use wayless_world::Stance;

use super::body::{Body, Need};
use crate::{Nav, Progress, RouteError};

pub(super) struct Planner {
    router: Router,
    /// The world's, when the bodies' sectors and routes were last known to be good.
    revision: u64,
    pub budget: usize,
    /// The body that is served first in the next update.
    cursor: usize,
}

/// Where an agent stands who is at a caller's position.
pub(super) fn footing(nav: &Nav, position: DVec3, stance: Stance) -> Option<Footing> {
    let point = nav.to_local(position, stance);
    point.is_finite().then(|| nav.settle(point)).flatten()
}

impl Planner {
    pub fn new(nav: &Nav) -> Self {
        Self { router: Router::default(), revision: nav.data.revision(), budget: 64, cursor: 0 }
    }

    /// Takes in what has changed in the world. `false` if nothing has.
    pub fn catch_up(&mut self, nav: &Nav, bodies: &mut [Body]) -> bool {
        let since = std::mem::replace(&mut self.revision, nav.data.revision());
        if since != self.revision {
            let present = bodies.iter_mut().filter(|body| body.is_present);
            present.for_each(|body| revise(nav, since, body));
        }
        since != self.revision
    }

    pub fn plan(&mut self, nav: &Nav, bodies: &mut [Body]) {
        let (mut budget, first) = (self.budget, self.cursor);
        for index in (first..bodies.len()).chain(0..first) {
            let body = &mut bodies[index];
            if body.need == Need::Nothing || body.flight.traversal().is_some() {
                continue;
            }
            match serve((&nav.data, &mut self.router), body, &mut budget) {
                Ok(true) => self.cursor = index + 1,
                Ok(false) => {}
                Err(error) => {
                    body.halt(Progress::Lost(error));
                    self.cursor = index + 1;
                }
            }
        }
    }
}

/// Whether it took a search.
fn serve(
    (data, router): (&Data, &mut Router),
    body: &mut Body,
    budget: &mut usize,
) -> Result<bool, RouteError> {
    let Some(target) = body.goal.filter(|_| *budget > 0 || body.need == Need::Repair) else {
        return Ok(false);
    };
    let goal = data.goal_at(target, &body.filter)?;
    if let (Need::Repair, Goal::Site(goal)) = (body.need, goal)
        && body.way.mend((data, router), (body.site(), goal), &body.filter)
    {
        body.need = Need::Nothing;
        return Ok(false);
    }
    body.need = Need::Search;
    if *budget == 0 {
        return Ok(false);
    }
    (*budget, body.plans) = (*budget - 1, body.plans.wrapping_add(1));
    let (end, forbidden) = (body.way.end, body.filter.forbidden.len());
    body.filter.forbidden.extend(body.jams.iter().copied());
    let mut search = |body: &mut Body| {
        let route = router.between(data, body.site(), goal, &body.filter)?;
        body.way.set(data, route);
        Ok(route.is_partial)
    };
    let mut found = search(body);
    body.filter.forbidden.truncate(forbidden);
    if found != Ok(false) && !body.jams.is_empty() {
        body.jams.clear();
        found = search(body);
    }
    found?;
    if body.way.end != end {
        body.way.watch_afresh();
    }
    (body.need, body.progress) = (Need::Nothing, Progress::Going);
    Ok(true)
}

fn revise(nav: &Nav, since: u64, body: &mut Body) {
    let (data, mut here) = (&nav.data, body.site());
    let mut is_spoilt = body.way.is_partial;
    if body.is_buried(data) || !nav.refresh(since, &mut here) {
        is_spoilt = true;
        // One who is walled in is tried again after the next change.
        body.sector = NONE;
        nav.settle(here.position).into_iter().for_each(|footing| body.stand(data, footing));
    } else if body.is_on_foot() {
        body.stand(data, data.footing_at(data.floor.nearest_spot(here.sector, body.at.xy())));
    }
    is_spoilt |= !body.flight.revise(nav, since);
    let start = body.flight.landing().unwrap_or(body.site());
    let must_plan = match body.progress {
        Progress::Going => body.way.is_set && (is_spoilt || !body.way.review(nav, since, start)),
        progress => matches!(progress, Progress::Lost(_)),
    };
    if must_plan {
        body.start_again();
    }
}

impl Body {
    /// Whether it is off the floor, neither flying nor swimming.
    fn is_buried(&self, data: &Data) -> bool {
        let point = self.at.as_vec3();
        self.is_afloat()
            && self.flight.traversal().is_none()
            && (data.scene.liquid_at(point).is_none()
                || data.is_in_solid(Stance::Crouched, point, 0.0))
    }
}
