//! An agent's health and air, and whether they will last for the rest of its route.

use wayless_core::route::Caution;

use super::{Agent, Mode, Setting};
use crate::{Nav, Progress, RouteError};

/// Under water, it asks this often whether its air will last, in seconds.
const DOUBT_PERIOD: f64 = 1.0;

impl Agent {
    /// Tells it the agent's health. It plans again if it would not survive the rest of its route.
    ///
    /// Until it is told, it goes by [`Filter::health`](crate::Filter::health) and the damage that
    /// its model of the game does. What it is told holds for later goals too.
    pub fn set_health(&mut self, nav: &Nav, health: f64) {
        self.catch_up(&self.setting(nav));
        if health < self.filter.health {
            self.doubt_at = f64::MIN;
        }
        (self.health, self.filter.health) = (Some(health), health);
    }

    /// Tells it for how many more seconds the agent can hold its breath.
    ///
    /// Until it is told, it counts the time that its model of the agent has spent under water.
    pub fn set_air(&mut self, nav: &Nav, seconds: f64) {
        let at = &self.setting(nav);
        let Some(breath) = at.physics.rules().water.breath else { return };
        if seconds < self.air(at) - DOUBT_PERIOD {
            self.doubt_at = f64::MIN;
        }
        self.player.timers.submerged = (breath - seconds as f32).max(0.0).min(breath);
    }

    /// Whether it is on a walk that crosses a hazard on purpose.
    pub fn is_wading(&self) -> bool {
        self.wades && self.progress == Progress::Going && matches!(self.mode, Mode::Walk(_))
    }

    pub(super) fn air(&self, at: &Setting) -> f64 {
        let breath = at.physics.rules().water.breath.unwrap_or(f32::INFINITY);
        (breath - self.player.timers.submerged).into()
    }

    /// Takes in a tick of the model.
    pub(super) fn suffer(&mut self, damage: f64) {
        if damage > 0.0 {
            self.filter.health -= damage;
            self.filter.max_damage = (self.filter.max_damage - damage).max(0.0);
            self.health = self.health.map(|_| self.filter.health);
        }
        if damage > 0.0 || self.player.timers.submerged > 0.0 {
            self.doubt_at = self.doubt_at.min(self.game.time() + DOUBT_PERIOD);
        }
    }

    /// Whether the rest of the route has come to do more damage than the agent can bear.
    pub(super) fn is_in_danger(&mut self, at: &Setting) -> bool {
        if self.game.time() < self.doubt_at {
            return false;
        }
        (self.doubt_at, self.filter.air) = (f64::MAX, self.air(at));

        let Some(here) = at.data.site_at(self.player.position, &self.filter) else {
            return false;
        };
        self.way.start = here;
        !self.way.is_bearable(at.data, &self.filter)
    }

    /// Plans on the way. One who is hurt by staying put takes any route that it may survive.
    pub(super) fn plan_again(&mut self, at: &Setting) -> Result<(), RouteError> {
        let (progress, planned) = (self.progress, self.plan(at));
        self.despair(at, progress, planned)
    }

    /// Follows a plan that was begun at `progress`.
    pub(super) fn despair(
        &mut self,
        at: &Setting,
        progress: Progress,
        planned: Result<(), RouteError>,
    ) -> Result<(), RouteError> {
        let is_hurt = self.events.in_hazard || self.player.timers.submerged > 0.0;
        if planned != Err(RouteError::Unreachable) || !is_hurt {
            return planned;
        }
        (self.progress, Caution::of(&mut self.filter).is_desperate) = (progress, true);
        let planned = self.plan(at);
        Caution::of(&mut self.filter).is_desperate = self.is_planning();
        planned
    }
}
