//! Travel times from one start to many goals.

use std::task::Poll;

use super::method::Method;
use super::pace::Pace;
use super::planning::Plan;
use super::{Filter, RouteError, Router, Target};
use crate::data::Data;

impl Router {
    /// For each goal, the seconds of the way to it, if there is one.
    pub fn travel_times(
        &mut self,
        data: &Data,
        from: Target,
        goals: impl Iterator<Item = Target>,
        filter: &Filter,
    ) -> Result<&[Option<f64>], RouteError> {
        let start = data.start_at(from, filter)?;
        let pace = Pace::new(filter, data, data.area_of(start));
        let searches_once = Method::searches_once(data, goals.size_hint().0);
        self.search.is_complete = false;
        self.times.clear();
        for goal in goals {
            let Ok(goal) = data.goal_at(goal, filter) else {
                self.times.push(None);
                continue;
            };
            // A goal in a hazard opens that to the route, and a swimmer may have to sink first.
            let is_usual = !goal.area(data).intersects(pace.barred) && !start.is_afloat();
            let (mut plan, mut outcome) = (Plan::new(start, goal), Poll::Pending);
            if searches_once && is_usual {
                if !self.search.is_complete {
                    self.search.reach_all(&pace, start);
                }
                self.found.clear();
                self.search.aim_at(&pace, goal);
                let arrives = self.search.trace_back(data, &mut self.found);
                outcome = self.judge(&mut plan, &pace, arrives);
            }
            let outcome = if let Poll::Ready(outcome) = outcome {
                outcome
            } else {
                self.complete(data, plan, filter)
            };
            let route = &self.route;
            let seconds = (outcome.is_ok() && !route.is_partial).then_some(route.seconds);
            self.times.push(seconds);
        }
        Ok(&self.times)
    }
}
