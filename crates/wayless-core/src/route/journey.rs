//! A route through a level's states: from errand to errand, and then to the goal.
//!
//! Each stretch is searched in one state, and then replayed, since a trigger on its way may change that.

use std::task::{Poll, ready};

use wayless_world::LogicState;

use super::errands::Planner;
use super::pace::Pace;
use super::planning::Plan;
use super::replay::{Hitch, Replay, TRESPASS};
use super::{Filter, Goal, Itinerary, RouteError, Router, State, Step, legs};
use crate::data::{Area, Data, NONE, Site};

/// A route has at most so many stretches, those that are taken back included.
const MOST_STRETCHES: u32 = 256;
/// It is begun again without an errand that no search gets to, at most so many times.
const MOST_FUTILE: usize = 4;

#[derive(Default)]
pub(super) struct Journey {
    /// The route's own, while one is under way.
    ends: Option<(Site, Goal)>,
    /// That after the filter's deeds.
    listed: LogicState,
    /// That after `steps`, if they have changed it, and room for the next.
    states: [LogicState; 2],
    has_changed: bool,
    steps: Vec<Step>,
    /// The traversals that are yet to be taken, the next last.
    errands: Vec<u32>,
    /// Where it makes for in place of a goal in a mover's way, with the steps from there on.
    approach: Option<Site>,
    tail: Vec<Step>,
    futile: Vec<u32>,
    stretches: u32,
    /// Whether errands have been planned from where it is, and whether they have been given up.
    has_planned: bool,
    has_given_up: bool,
    pub(super) planner: Planner,
}

impl Journey {
    #[inline]
    pub(super) fn abandon(&mut self) {
        self.ends = None;
    }

    /// The state in which a route under `filter` starts.
    #[inline]
    pub(super) fn first_state<'a>(
        &'a mut self,
        data: &'a Data,
        filter: &'a Filter,
    ) -> Option<&'a LogicState> {
        self.list(data, filter);
        first_state(data, filter, &self.listed)
    }

    #[inline]
    fn list(&mut self, data: &Data, filter: &Filter) {
        if !filter.done.is_empty() {
            self.listed.clone_from(&data.index.logic.start);
            for &deed in filter.done.iter().filter(|&&deed| data.scene.has(deed)) {
                if !self.listed.is_done(&data.scene, deed) {
                    self.listed.perform(&data.scene, deed, f32::MIN);
                }
            }
        }
    }

    /// Whether a way needs nothing of the level's state, and leaves it as it is.
    pub(super) fn is_idle(&mut self, data: &Data, filter: &Filter, way: &Itinerary) -> bool {
        self.list(data, filter);
        let Some(first) = first_state(data, filter, &self.listed) else { return true };
        let (own, mut at) = (&mut self.states[1], way.start);
        let mut replay = Replay { data, team: filter.team, first, own, has_changed: false };
        let is_plain = |step: &Step| {
            !step.is_firm && replay.make(std::mem::replace(&mut at, step.to), step).is_ok()
        };
        way.steps.iter().all(is_plain) && !replay.has_changed
    }

    fn start_over(&mut self) {
        self.steps.clear();
        self.errands.clear();
        self.tail.clear();
        (self.has_changed, self.has_planned, self.approach) = (false, false, None);
    }

    /// The ends of the next stretch.
    fn next(&self, data: &Data, (start, goal): (Site, Goal)) -> (Site, Goal) {
        let errand = self.errands.last().map(|&id| data.traversals[id as usize].from);
        (
            self.steps.last().map_or(start, |step| step.to),
            errand.or(self.approach).map_or(goal, Goal::Site),
        )
    }
}

#[inline]
fn first_state<'a>(
    data: &'a Data,
    filter: &'a Filter,
    listed: &'a LogicState,
) -> Option<&'a LogicState> {
    match &filter.caution.state {
        State::Ideal => None,
        _ if !data.index.logic.matters || filter.walk_only => None,
        State::Known(state) => Some(state),
        State::Listed if filter.done.is_empty() => Some(&data.index.logic.start),
        State::Listed => Some(listed),
    }
}

impl Router {
    /// Goes on with its plan while `steps` are left. Once that is over, it holds the route.
    #[inline]
    pub(super) fn pursue(
        &mut self,
        data: &Data,
        filter: &Filter,
        steps: &mut usize,
    ) -> Poll<Result<(), RouteError>> {
        let (start, goal) = self.plan.as_ref().ok_or(RouteError::NotBegun)?.ends();
        let is_plain = self.journey.ends.is_none()
            && (!data.index.logic.matters || filter.walk_only)
            && !(data.area_of(start) | goal.area(data)).intersects(TRESPASS);
        if is_plain {
            return self.pursue_in((data, None), filter, steps);
        }
        let mut journey = std::mem::take(&mut self.journey);
        if journey.ends.is_none() {
            journey.start_over();
            journey.list(data, filter);
            journey.futile.clear();
            (journey.ends, journey.stretches, journey.has_given_up) =
                (Some((start, goal)), 0, false);
        }
        let outcome = self.travel(&mut journey, data, filter, steps);
        journey.ends = journey.ends.filter(|_| outcome.is_pending());
        self.journey = journey;
        outcome
    }

    fn travel(
        &mut self,
        journey: &mut Journey,
        data: &Data,
        filter: &Filter,
        steps: &mut usize,
    ) -> Poll<Result<(), RouteError>> {
        let ends = journey.ends.ok_or(RouteError::NotBegun)?;
        loop {
            let first = first_state(data, filter, &journey.listed);
            let state = if journey.has_changed { Some(&journey.states[0]) } else { first };
            let found = ready!(self.pursue_in((data, state), filter, steps));
            if journey.has_given_up {
                return Poll::Ready(found);
            }
            let goes_on = match found {
                Ok(()) if !self.route.is_partial => match self.follow(journey, data, filter) {
                    Ok(true) => return Poll::Ready(self.end(journey, data, filter)),
                    Ok(false) => true,
                    Err(_) => return Poll::Ready(Err(RouteError::Unreachable)),
                },
                Ok(()) | Err(RouteError::Unreachable) => journey.recover(data, filter, steps),
                Err(error) => return Poll::Ready(Err(error)),
            };
            journey.stretches += 1;
            if !goes_on && journey.stretches == 1 {
                return Poll::Ready(found);
            } else if !goes_on || journey.stretches > MOST_STRETCHES {
                if !ends.1.allows_partial(data, filter) || journey.stretches > MOST_STRETCHES {
                    return Poll::Ready(Err(RouteError::Unreachable));
                }
                journey.start_over();
                journey.has_given_up = true;
            }
            let (at, goal) = journey.next(data, ends);
            self.plan = Some(Plan::new(at, goal));
        }
    }

    /// Adds to the journey what can be kept of the stretch just found, and says whether it is over.
    fn follow(
        &mut self,
        journey: &mut Journey,
        data: &Data,
        filter: &Filter,
    ) -> Result<bool, Hitch> {
        let way = &mut self.route.itinerary;
        let mut is_whole = true;
        let (start, end) = (data.area_of(way.start), data.area_of(way.end()));
        if let Some([out, into]) =
            (start | end).intersects(TRESPASS).then(|| way.trespass(data)).flatten()
        {
            if !start.intersects(TRESPASS) {
                journey.approach = Some(into.1);
                journey.tail.clear();
                journey
                    .tail
                    .extend(way.steps[into.0..].iter().map(|step| Step { even: None, ..*step }));
                return Ok(false);
            }
            way.steps.truncate(out.0);
            way.steps.push(Step::straight(out.1));
            is_whole = false;
        }
        let errand = journey
            .errands
            .last()
            .filter(|_| is_whole)
            .map(|&id| Step::by(id, data.traversals[id as usize].to));
        let (mut at, mut kept) = (way.start, 0);
        if let Some(first) = first_state(data, filter, &journey.listed) {
            let [now, own] = &mut journey.states;
            let first = if journey.has_changed { now } else { first };
            let mut replay = Replay { data, team: filter.team, first, own, has_changed: false };
            for step in way.steps.iter().chain(&errand) {
                match replay.make(std::mem::replace(&mut at, step.to), step) {
                    Ok(()) => kept += 1,
                    Err(Hitch::Shut) => break,
                    Err(hitch) => return Err(hitch),
                }
            }
            if replay.has_changed {
                journey.states.swap(0, 1);
                journey.has_changed = true;
            }
        } else {
            kept = way.steps.len();
        }
        journey.steps.extend(way.steps.iter().chain(&errand).take(kept));
        journey.has_planned &= kept == 0;
        if kept < way.steps.len() + errand.iter().len() {
            journey.steps.last_mut().into_iter().for_each(|step| step.is_firm = true);
            journey.errands.clear();
            return Ok(false);
        }
        Ok(is_whole && journey.errands.pop().is_none())
    }

    /// Makes one route of all the stretches.
    fn end(
        &mut self,
        journey: &mut Journey,
        data: &Data,
        filter: &Filter,
    ) -> Result<(), RouteError> {
        let (start, goal) = journey.ends.ok_or(RouteError::NotBegun)?;
        if journey.stretches > 0 {
            let way = &mut self.route.itinerary;
            way.steps.clear();
            way.steps.extend(journey.steps.iter().chain(&journey.tail));
            (way.start, way.place) =
                (start, if let Goal::Place(place) = goal { place } else { NONE });
            legs::write(
                &Pace::between(filter, data.for_route(start, goal), start, goal).after(1),
                &mut self.route,
            );
        }
        let has_needs = |step: &Step| {
            data.traversals.get(step.traversal as usize).is_some_and(|it| !it.needs.is_empty())
        };
        if let Some(first) = first_state(data, filter, &journey.listed)
            .filter(|_| journey.steps.iter().any(has_needs))
        {
            let own = &mut journey.states[1];
            Replay { data, team: filter.team, first, own, has_changed: false }
                .add_waits(&mut self.route);
        }
        if self.route.damage > filter.bearable().into() {
            Err(RouteError::Unreachable)
        } else {
            Ok(())
        }
    }

    /// The state of the level at the end of the route that it last found under `filter`.
    pub fn last_state<'a>(&'a self, data: &'a Data, filter: &'a Filter) -> &'a LogicState {
        let first =
            first_state(data, filter, &self.journey.listed).unwrap_or(&data.index.logic.start);
        if self.journey.has_changed && data.index.logic.matters {
            &self.journey.states[0]
        } else {
            first
        }
    }
}

impl Journey {
    /// Goes on from a stretch that has no route. `false` if nothing is left to try.
    fn recover(&mut self, data: &Data, filter: &Filter, steps: &mut usize) -> bool {
        let Some(ends) = self.ends else { return false };
        if self.has_planned {
            // The plan has a step that no search finds, as where the way does too much harm.
            let Some(&errand) = self.errands.last().filter(|_| self.futile.len() < MOST_FUTILE)
            else {
                return false;
            };
            self.futile.push(errand);
            self.start_over();
            return true;
        }
        self.errands.clear();
        let (at, goal) = self.next(data, ends);
        let Some(first) = first_state(data, filter, &self.listed) else { return false };
        let mut pace = Pace::new(filter, data, Area::empty());
        pace.futile = &self.futile;
        let state = if self.has_changed { &self.states[0] } else { first };
        let is_planned =
            self.planner.plan(&pace, state, (at, goal), &mut self.errands) == Some(true);
        *steps = steps.saturating_sub(self.planner.steps());
        self.errands.reverse();
        self.has_planned = true;
        is_planned && !self.errands.is_empty()
    }
}
