//! Gives agents their routes, a few in each update, and takes away those that a change spoils.

use std::sync::Arc;

use glam::{DVec3, Vec3Swizzles};
use wayless_core::data::{Data, NONE};
use wayless_core::floor::Footing;
use wayless_core::route::{Caution, Delays, Goal, Router};
use wayless_world::Stance;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::body::{Body, Need};
use super::roster::Roster;
use super::{Crowd, MemberId};
use crate::{Filter, Nav, Progress, RouteError, Target};

/// A search that allows for queues is dear, so only one in so many of an update's may.
const CAREFUL: usize = 64;
/// An agent keeps to the route of such a search for so many seconds.
const TRUST: f64 = 3.0;

pub(super) struct Planner {
    /// For the searches that have a budget.
    router: Router,
    /// For each hull, its world's, when the bodies' sectors and routes were last known to be good.
    revisions: Vec<u64>,
    /// `None` lets it follow the size of the crowd.
    pub budget: Option<usize>,
    pub variety: Option<u64>,
    /// The body that is served first in the next update.
    cursor: usize,
    under_way: Option<Search>,
}

/// The search that the router is at. No other with a budget begins until it is over.
struct Search {
    /// The level as it was when it began.
    nav: Nav,
    id: MemberId,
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

impl Crowd {
    /// Takes in what has changed in the world.
    pub(super) fn catch_up(&mut self, all: &Nav) {
        self.planner.revisions.resize(all.hull_count(), 0);
        for (size, revision) in self.planner.revisions.iter_mut().enumerate() {
            let nav = all.hull_at(size);
            let since = std::mem::replace(revision, nav.data.revision());
            if since != *revision {
                let own = self
                    .roster
                    .bodies
                    .iter_mut()
                    .filter(|body| body.is_present && body.size == size);
                own.for_each(|body| revise(nav, since, body));
                self.gates.revise(all);
            }
        }
    }

    pub(super) fn plan(&mut self, all: &Nav) {
        let Self { planner, roster, desks, workers, delays, .. } = self;
        let share = workers.share(roster.bodies.len());
        let mut each =
            |bodies: &mut [Body], need: Need, serve: &(dyn Fn(&mut Body, &mut Router) + Sync)| {
                workers.each(bodies.chunks_mut(share).zip(desks.iter_mut()), |(bodies, desk)| {
                    let due = bodies
                        .iter_mut()
                        .filter(|it| it.need == need && it.flight.traversal().is_none());
                    due.for_each(|body| serve(body, &mut desk.router));
                });
            };
        each(&mut roster.bodies, Need::Repair, &|body, router| {
            repair(&body.nav(all).data, router, body)
        });
        planner.choose(all, roster, delays, self.now);
        let variety = planner.variety;
        each(&mut roster.bodies, Need::SearchNow, &|body, router| {
            _ = search(body.nav(all), router, body, delays, variety)
        });
    }
}

impl Planner {
    pub fn new(all: &Nav) -> Self {
        let revisions =
            (0..all.hull_count()).map(|size| all.hull_at(size).data.revision()).collect();
        Self {
            router: Router::default(),
            revisions,
            budget: None,
            variety: Some(0),
            cursor: 0,
            under_way: None,
        }
    }

    /// Marks those who search in this update, and serves those who have a budget.
    fn choose(&mut self, all: &Nav, roster: &mut Roster, delays: &Arc<Delays>, now: f64) {
        if let Some(search) = self.under_way.take()
            && let Ok(body) = roster.get_mut(search.id)
        {
            self.go_on(all, search, body);
        }
        let bodies = &mut roster.bodies;
        let (mut budget, first) = (self.budget.unwrap_or(64.max(bodies.len() / 16)), self.cursor);
        let mut careful = if **delays == Delays::default() { 0 } else { budget.div_ceil(CAREFUL) };
        for index in (first..bodies.len()).chain(0..first) {
            let body = &mut bodies[index];
            let has_budget = || body.filter.budget < usize::MAX;
            let wants = body.need == Need::Search || body.doubts && careful > 0 && body.way.is_set;
            if budget == 0 {
                break;
            } else if !wants
                || body.flight.traversal().is_some()
                || has_budget() && self.under_way.is_some()
            {
                continue;
            }
            let Some(target) = body.goal else { continue };
            (budget, body.plans, self.cursor) = (budget - 1, body.plans.wrapping_add(1), index + 1);
            (body.need, body.heeds_delays) = (Need::Search, careful > 0);
            if body.heeds_delays {
                (careful, body.doubts, body.doubt_at) = (careful - 1, false, now + TRUST);
            }
            if body.filter.budget == usize::MAX {
                body.need = Need::SearchNow;
            } else if let Some(filter) =
                search(body.nav(all), &mut self.router, body, delays, self.variety)
            {
                self.under_way = Some(Search {
                    nav: body.nav(all).clone(),
                    id: body.id,
                    plans: body.plans,
                    target,
                    filter,
                });
            }
        }
    }

    fn go_on(&mut self, all: &Nav, search: Search, body: &mut Body) {
        let is_wanted = body.plans == search.plans && body.need != Need::Nothing;
        if !is_wanted || body.flight.traversal().is_some() {
            return;
        }
        let (nav, since) = (body.nav(all), search.nav.data.revision());
        let found = self.router.spend_budget(&search.nav.data, &search.filter);
        if found == Err(RouteError::OutOfBudget) {
            self.under_way = Some(search);
            return;
        }
        let (has_moved, has_changed) =
            (body.goal != Some(search.target), since != nav.data.revision());
        match hand_over(&search.nav.data, &self.router, found, body) {
            Ok(true) if has_changed && !body.way.review(nav, since, body.site()) => {
                body.start_again()
            }
            Ok(true) if has_moved => (body.need, body.has_new_goal) = (Need::Repair, true),
            Err(error) if !has_moved && !has_changed => body.halt(Progress::Lost(error)),
            _ => {}
        }
    }
}

fn repair(data: &Data, router: &mut Router, body: &mut Body) {
    let Some(target) = body.goal else { return };
    body.need = match data.goal_at(target, &body.filter) {
        Ok(Goal::Site(goal))
            if body.way.mend((data, router), (body.site(), goal), &body.filter) =>
        {
            Need::Nothing
        }
        Ok(_) => Need::Search,
        Err(error) => return body.halt(Progress::Lost(error)),
    };
    body.has_new_goal &= body.need != Need::Nothing;
}

/// Gives a body its route. If the budget runs out first, it gives the filter to go on with.
fn search(
    nav: &Nav,
    router: &mut Router,
    body: &mut Body,
    delays: &Arc<Delays>,
    variety: Option<u64>,
) -> Option<Filter> {
    let own = body.filter.variety;
    // One whose goal moves on the way is giving chase, and goes straight for it.
    let variety = variety.filter(|_| !(body.has_new_goal && body.way.is_set));
    let seed = variety.map(|seed| xxh3_64_with_seed(&body.id.to_bits().to_le_bytes(), seed));
    let (data, forbidden) = (&nav.data, body.filter.forbidden.len());
    let goal = data.goal_at(body.goal?, &body.filter);
    loop {
        body.filter.forbidden.extend(body.jams.iter().copied());
        body.filter.variety = own.or(seed);
        Caution::of(&mut body.filter).delays = body.heeds_delays.then(|| delays.clone());
        let found = goal.and_then(|goal| {
            router.begin_between(body.site(), goal);
            router.spend_budget(data, &body.filter)
        });
        let unfinished = (found == Err(RouteError::OutOfBudget)).then(|| (*body.filter).clone());
        body.filter.forbidden.truncate(forbidden);
        body.filter.variety = own;
        Caution::of(&mut body.filter).delays = None;
        if unfinished.is_some() {
            return unfinished;
        }
        if hand_over(data, router, found, body).inspect_err(|&it| body.halt(Progress::Lost(it)))
            != Ok(false)
        {
            return None;
        }
    }
}

/// Gives a body what the router has found. `false` if it should search again, without its jams.
fn hand_over(
    data: &Data,
    router: &Router,
    found: Result<(), RouteError>,
    body: &mut Body,
) -> Result<bool, RouteError> {
    let (route, end, before) =
        (router.last(), body.way.end, body.way.is_set.then(|| body.way.left(body.at)));
    if (found.is_err() || route.is_partial) && !body.jams.is_empty() {
        body.jams.clear();
        return Ok(false);
    }
    found?;
    body.way.set(data, route);
    if body.way.end != end {
        body.way.watch_afresh();
    }
    // A longer way round is no setback.
    body.headway.least +=
        before.map_or(f64::INFINITY, |before| (body.way.left(body.at) - before).max(0.0));
    (body.need, body.has_new_goal, body.progress) = (Need::Nothing, false, Progress::Going);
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
