//! Gives agents their routes, a few in each update, and takes away those that a change spoils.

use glam::{DVec3, Vec3Swizzles};
use wayless_core::data::{Data, NONE};
use wayless_core::floor::Footing;
use wayless_core::route::{Goal, Router};
use wayless_world::Stance;

use super::body::{Body, Need};
use crate::{Filter, Nav, Progress, RouteError, Target};

pub(super) struct Planner {
    router: Router,
    /// The world's, when the bodies' sectors and routes were last known to be good.
    revision: u64,
    pub budget: usize,
    /// The body that is served first in the next update.
    cursor: usize,
    under_way: Option<Search>,
}

/// The search that the router is at. No other begins until it is over.
struct Search {
    /// The level as it was when it began.
    nav: Nav,
    body: usize,
    /// The body's count of plans, and its goal, at that time.
    plans: u32,
    target: Target,
    /// With the traversals at which the body has been jammed.
    filter: Filter,
}

/// Where an agent stands who is at a caller's position.
pub(super) fn footing(nav: &Nav, position: DVec3, stance: Stance) -> Option<Footing> {
    let point = nav.to_local(position, stance);
    point.is_finite().then(|| nav.settle(point)).flatten()
}

impl Planner {
    pub fn new(nav: &Nav) -> Self {
        Self {
            router: Router::default(),
            revision: nav.data.revision(),
            budget: 64,
            cursor: 0,
            under_way: None,
        }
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
        if let Some(search) = self.under_way.take() {
            self.go_on(nav, search, &mut bodies[..]);
        }
        for index in (first..bodies.len()).chain(0..first) {
            let body = &mut bodies[index];
            if self.under_way.is_some() {
                break;
            } else if body.need == Need::Nothing || body.flight.traversal().is_some() {
                continue;
            }
            if let Err(error) = self.serve(nav, (index, body), &mut budget) {
                body.halt(Progress::Lost(error));
                self.cursor = index + 1;
            }
        }
    }

    fn serve(
        &mut self,
        nav: &Nav,
        (index, body): (usize, &mut Body),
        budget: &mut usize,
    ) -> Result<(), RouteError> {
        let Some(target) = body.goal.filter(|_| *budget > 0 || body.need == Need::Repair) else {
            return Ok(());
        };
        let (data, goal) = (&nav.data, nav.data.goal_at(target, &body.filter)?);
        if let (Need::Repair, Goal::Site(goal)) = (body.need, goal)
            && body.way.mend((data, &mut self.router), (body.site(), goal), &body.filter)
        {
            body.need = Need::Nothing;
            return Ok(());
        }
        body.need = Need::Search;
        if *budget == 0 {
            return Ok(());
        }
        (*budget, body.plans, self.cursor) = (*budget - 1, body.plans.wrapping_add(1), index + 1);
        loop {
            let forbidden = body.filter.forbidden.len();
            body.filter.forbidden.extend(body.jams.iter().copied());
            self.router.begin_between(body.site(), goal);
            let found = self.router.spend_budget(data, &body.filter);
            self.under_way = (found == Err(RouteError::OutOfBudget)).then(|| Search {
                nav: nav.clone(),
                body: index,
                plans: body.plans,
                target,
                filter: body.filter.clone(),
            });
            body.filter.forbidden.truncate(forbidden);
            if self.under_way.is_some() || self.hand_over(data, found, body)? {
                return Ok(());
            }
        }
    }

    fn go_on(&mut self, nav: &Nav, search: Search, bodies: &mut [Body]) {
        let body = &mut bodies[search.body];
        if !body.is_present
            || body.plans != search.plans
            || body.need == Need::Nothing
            || body.flight.traversal().is_some()
        {
            return;
        }
        let (data, since) = (&search.nav.data, search.nav.data.revision());
        let found = self.router.spend_budget(data, &search.filter);
        if found == Err(RouteError::OutOfBudget) {
            return self.under_way = Some(search);
        }
        let has_moved = body.goal != Some(search.target);
        match self.hand_over(data, found, body) {
            Ok(true) if since != self.revision && !body.way.review(nav, since, body.site()) => {
                body.start_again()
            }
            Ok(true) if has_moved => body.need = Need::Repair,
            Err(error) if !has_moved && since == self.revision => body.halt(Progress::Lost(error)),
            _ => {}
        }
    }

    /// Gives a body what the router has found. `false` if it should search again, without its jams.
    fn hand_over(
        &self,
        data: &Data,
        found: Result<(), RouteError>,
        body: &mut Body,
    ) -> Result<bool, RouteError> {
        let (route, end) = (self.router.last(), body.way.end);
        if (found.is_err() || route.is_partial) && !body.jams.is_empty() {
            body.jams.clear();
            return Ok(false);
        }
        found?;
        body.way.set(data, route);
        if body.way.end != end {
            body.way.watch_afresh();
        }
        (body.need, body.progress) = (Need::Nothing, Progress::Going);
        Ok(true)
    }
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
