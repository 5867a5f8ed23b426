//! From an agent's goal to its route.

use wayless_core::data::{NONE, Site};
use wayless_core::route::{Caution, Goal, Itinerary, Step};
use wayless_world::Ground;

use super::walker::{self, Walker};
use super::{Agent, Mode, Progress, Retry, Setting};
use crate::{End, Filter, IntoTarget, Nav, ObjectId, RouteError, Target};

impl Agent {
    /// Sets the goal, and plans from where the agent is. A traversal that is under way is finished
    /// first.
    ///
    /// If there is no route, the agent is [lost](Progress::Lost), and tries again as a world changes.
    ///
    /// It spends at most [`Filter::budget`] on planning in each call and each tick, and stands still
    /// [meanwhile](Agent::is_planning).
    pub fn go_to<A>(
        &mut self,
        nav: &Nav,
        goal: impl IntoTarget<A>,
        filter: &Filter,
    ) -> Result<(), RouteError> {
        self.aim(nav, (None, goal.into_target()), filter)
    }

    /// Like [`Agent::go_to`], for a goal on an object and in its frame.
    pub fn go_aboard<A>(
        &mut self,
        nav: &Nav,
        object: ObjectId,
        goal: impl IntoTarget<A>,
        filter: &Filter,
    ) -> Result<(), RouteError> {
        self.aim(nav, (Some(object), goal.into_target()), filter)
    }

    fn aim(
        &mut self,
        nav: &Nav,
        target: (Option<ObjectId>, Target),
        filter: &Filter,
    ) -> Result<(), RouteError> {
        let at = &self.setting(nav);
        self.catch_up(at);
        let known =
            self.filter.done.iter().zip(&filter.done).take_while(|(own, new)| own == new).count();
        filter.done[known..].iter().for_each(|&deed| self.note(nav, deed));
        self.filter.clone_from(filter);
        self.filter.health = self.health.unwrap_or(filter.health);
        self.set_air(nav, filter.air.min(self.air(at)));
        (self.player.team, self.callers, self.suspect) =
            (filter.team, filter.forbidden.len(), NONE);
        self.retreat = None;
        (self.target, self.spoiler, self.retry) = (Some(target), None, Retry::default());
        self.set_out(at)
    }

    /// Moves the goal, as for a player who is chased. Where it can, it repairs the end of its route
    /// as [`Query::repair`](crate::Query::repair) does, and else it plans again.
    ///
    /// A goal that was on an object stays in that object's frame.
    pub fn move_goal<A>(&mut self, nav: &Nav, goal: impl IntoTarget<A>) -> Result<(), RouteError> {
        let (at, target) = (&self.setting(nav), goal.into_target());
        self.catch_up(at);
        let object = self.target.and_then(|(object, _)| object);
        let moved = self
            .target
            .replace((object, target))
            .map_or(0.0, |(_, old)| old.position().distance(target.position()));
        self.headway.least += nav.data.header.local(moved);
        if object.is_some() || self.progress != Progress::Going {
            return self.set_out(at);
        } else if self.voyage.is_some() {
            // It plans when it lands.
            return Ok(());
        }
        let moved = at.data.goal_at(target, &self.filter).and_then(|goal| {
            match (std::mem::replace(&mut self.goal, goal), goal) {
                (Goal::Site(_), Goal::Site(site)) if self.repair(at, site).is_some() => Ok(()),
                _ => self.plan_after_flight(at),
            }
        });
        moved.inspect_err(|&error| self.progress = Progress::Lost(error))
    }

    fn repair(&mut self, at: &Setting, goal: Site) -> Option<()> {
        self.way.start = match self.mode {
            Mode::Walk(_) => self.here(at)?,
            Mode::Fly(..) if !self.way.steps.is_empty() => self.flight[1],
            // It is about to plan, and will have the new goal then.
            _ => return Some(()),
        };
        let kept = self.router.mend(at.data, &mut self.way, goal, &self.filter)?;
        if matches!(self.mode, Mode::Walk(_)) && self.way.walk().len() == self.way.steps.len() {
            let (old, new) = self.way.steps.split_at_mut(kept);
            let before = old.last().map_or(self.way.start, |step| step.to);
            walker::widen(new, before, at.data, self.filter.unsafe_areas());
        }
        Some(())
    }

    pub(super) fn here(&self, at: &Setting) -> Option<Site> {
        Some(at.data.footing_of_player(&self.player)?.site())
    }

    /// Starts afresh for its target, and forgets what has failed on the way so far.
    pub(super) fn set_out(&mut self, at: &Setting) -> Result<(), RouteError> {
        let Some(target) = self.target else { return Ok(()) };
        self.filter.forbidden.truncate(self.callers);
        let caution = Caution::of(&mut self.filter);
        caution.snags.clear();
        caution.is_desperate = false;
        (self.progress, self.aboard, self.planning) = (Progress::Going, None, None);
        self.headway = Default::default();
        self.mark_here();
        let planned = self.voyage_for(at, target).and_then(|voyage| {
            self.voyage = voyage;
            let Some(end) = voyage.map_or(Some(target.1), |voyage| voyage.shore(at.nav)) else {
                self.mode = Mode::Adrift(None);
                return Ok(());
            };
            self.goal = at.data.goal_at(end, &self.filter)?;
            self.plan_after_flight(at)
        });
        planned.inspect_err(|&error| (self.progress, self.voyage) = (Progress::Lost(error), None))
    }

    fn plan_after_flight(&mut self, at: &Setting) -> Result<(), RouteError> {
        let (flight, progress) = (self.mode, self.progress);
        let mut planned = self.plan(at);
        if let Mode::Fly(..) = flight {
            // What lies under a flight may lead nowhere.
            if planned.is_err() {
                self.progress = progress;
                planned = self.plan_from(at, Ok(self.flight[1]));
            }
            (self.mode, self.planning) = (flight, None);
            self.way.steps.clear();
        }
        planned
    }

    pub(super) fn plan(&mut self, at: &Setting) -> Result<(), RouteError> {
        let is_held_up = matches!(self.player.ground, Ground::Mover(_));
        let beside = is_held_up.then(|| self.here(at)).flatten();
        let start =
            at.data.site_at(beside.map_or(self.player.position, |it| it.position), &self.filter);
        self.plan_from(at, start.ok_or(RouteError::OffMap(End::Start)))
    }

    fn plan_from(
        &mut self,
        at: &Setting,
        start: Result<Site, RouteError>,
    ) -> Result<(), RouteError> {
        (self.plans, self.mode, self.filter.air) =
            (self.plans + 1, Mode::Adrift(None), self.air(at));
        self.planning = None;
        self.settle(at);
        match start {
            Ok(start) => self.router.begin_between(start, self.goal),
            Err(error) => return self.take_route(at, Err(error)),
        }
        self.plan_on(at)
    }

    /// Goes on with a search from an earlier tick.
    pub(super) fn think(&mut self, at: &Setting) {
        self.planning.take_if(|_| self.progress != Progress::Going);
        let mut planned = if self.is_planning() { self.plan_on(at) } else { Ok(()) };
        if !self.is_planning() && !std::mem::take(&mut Caution::of(&mut self.filter).is_desperate) {
            planned = self.despair(at, Progress::Going, planned);
        }
        let is_walking = planned.is_ok() && matches!(self.mode, Mode::Walk(_));
        // The goal may have moved meanwhile.
        if let Goal::Site(goal) = self.goal
            && is_walking
            && goal.position != self.way.end().position
            && self.repair(at, goal).is_none()
        {
            self.mode = Mode::Adrift(None);
        }
    }

    /// Spends one tick's budget on the search that has been begun.
    fn plan_on(&mut self, at: &Setting) -> Result<(), RouteError> {
        let earlier = self.planning.take();
        let found =
            self.router.spend_budget(earlier.as_ref().map_or(at.data, |it| &it.data), &self.filter);
        if found == Err(RouteError::OutOfBudget) {
            (self.planning, self.has_route) = (earlier.or_else(|| Some(at.nav.clone())), false);
            // To think is not to be stuck.
            self.mark.1 += f64::from(at.physics.tick_length());
            return Ok(());
        }
        if found.is_ok() && Itinerary::of(self.router.last()).revision != at.data.revision() {
            return self.take_old_route(at);
        }
        self.take_route(at, found)
    }

    /// The world has changed since the search began.
    fn take_old_route(&mut self, at: &Setting) -> Result<(), RouteError> {
        self.way.set(self.router.last());
        if let Some(spoiler) = at.nav.review(&mut self.way) {
            self.spoiler = Some(spoiler);
            self.way.steps.clear();
            return Ok(());
        }
        self.has_route = true;
        self.follow_way(at);
        Ok(())
    }

    fn take_route(
        &mut self,
        at: &Setting,
        found: Result<(), RouteError>,
    ) -> Result<(), RouteError> {
        self.has_route = found.is_ok();
        found.inspect_err(|&error| self.progress = Progress::Lost(error))?;
        self.way.set(self.router.last());
        self.follow_way(at);
        Ok(())
    }

    fn follow_way(&mut self, at: &Setting) {
        if self.router.last().is_partial {
            self.goal = Goal::Site(self.way.end());
        }
        // Planning again is no progress.
        let mark = self.mark;
        self.begin_walk(at, self.way.start);
        self.mark = mark;
    }

    /// Sets out on the steps up to the next traversal.
    pub(super) fn begin_walk(&mut self, at: &Setting, start: Site) {
        if self.way.walk().is_empty() {
            self.way.steps.insert(0, Step::straight(start));
        }
        let (count, mut from) = (self.way.walk().len(), start);
        let wades = |step: &Step| step.wades(at.data, std::mem::replace(&mut from, step.to));
        self.wades = self.way.wades && self.way.walk().iter().any(wades);
        walker::widen(&mut self.way.steps[..count], start, at.data, self.filter.unsafe_areas());
        self.mode = Mode::Walk(Walker::new(start));
        (self.governed_at, self.tried_at) = (f64::MIN, f64::MIN);
        self.mark_here();
    }
}
