//! Gives agents their routes, a few in each update, and takes away those that a change spoils.

use glam::{DVec3, Vec3Swizzles};
use wayless_world::Stance;

use super::body::{Body, Need};
use crate::data::{Data, Footing, NONE};
use crate::route::{Goal, QueryMemory};
use crate::{Progress, Query, RouteError, World};

pub(super) struct Planner {
    memory: QueryMemory,
    /// The world's, when the bodies' sectors and routes were last known to be good.
    revision: u64,
    pub budget: usize,
    /// The body that is served first in the next update.
    cursor: usize,
}

/// Where an agent stands who is at a caller's position.
pub(super) fn footing(world: &World, position: DVec3, stance: Stance) -> Option<Footing> {
    let point = world.nav().to_local(position, stance);
    point.is_finite().then(|| world.settle(point)).flatten()
}

impl Planner {
    pub fn new(world: &World) -> Self {
        Self { memory: QueryMemory::default(), revision: world.revision(), budget: 64, cursor: 0 }
    }

    /// Takes in what has changed in the world. `false` if nothing has.
    pub fn catch_up(&mut self, world: &World, bodies: &mut [Body]) -> bool {
        let since = std::mem::replace(&mut self.revision, world.revision());
        if since != self.revision {
            let present = bodies.iter_mut().filter(|body| body.is_present);
            present.for_each(|body| revise(world, since, body));
        }
        since != self.revision
    }

    pub fn plan(&mut self, world: &World, bodies: &mut [Body]) {
        let mut query = world.nav().query_with(std::mem::take(&mut self.memory));
        let (mut budget, first) = (self.budget, self.cursor);
        for index in (first..bodies.len()).chain(0..first) {
            let body = &mut bodies[index];
            if body.need == Need::Nothing || body.flight.traversal().is_some() {
                continue;
            }
            match serve(&mut query, body, &mut budget) {
                Ok(true) => self.cursor = index + 1,
                Ok(false) => {}
                Err(error) => {
                    body.halt(Progress::Lost(error));
                    self.cursor = index + 1;
                }
            }
        }
        self.memory = query.into_memory();
    }
}

/// Whether it took a search.
fn serve(query: &mut Query, body: &mut Body, budget: &mut usize) -> Result<bool, RouteError> {
    let Some(target) = body.goal.filter(|_| *budget > 0 || body.need == Need::Repair) else {
        return Ok(false);
    };
    let (data, goal) = (&query.nav.data, query.goal(target, &body.filter)?);
    if let (Need::Repair, Goal::Site(goal)) = (body.need, goal)
        && body.way.mend(query, (body.site(), goal), &body.filter)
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
        let route = query.between(body.site(), goal, &body.filter)?;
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

fn revise(world: &World, since: u64, body: &mut Body) {
    let (data, mut here) = (&world.nav().data, body.site());
    let mut is_spoilt = body.way.is_partial;
    if body.is_buried(data) || !world.refresh(since, &mut here) {
        is_spoilt = true;
        // One who is walled in is tried again after the next change.
        body.sector = NONE;
        world.settle(here.position).into_iter().for_each(|footing| body.stand(data, footing));
    } else if body.is_on_foot() {
        body.stand(data, data.footing_at(data.floor.nearest_spot(here.sector, body.at.xy())));
    }
    is_spoilt |= !body.flight.revise(world, since);
    let start = body.flight.landing().unwrap_or(body.site());
    let must_plan = match body.progress {
        Progress::Going => body.way.is_set && (is_spoilt || !body.way.review(world, since, start)),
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
                || data.scene.solids(Stance::Crouched).is_solid(point, 0.0))
    }
}
