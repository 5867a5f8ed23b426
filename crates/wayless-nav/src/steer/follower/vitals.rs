//! A follower's health and air, and whether they will last for the rest of its route.

use super::{Follower, Mode};
use crate::route::Step;
use crate::steer::walker::Walker;
use crate::{Progress, RouteError};

/// Under water, it asks this often whether its air will last, in seconds.
const DOUBT_PERIOD: f64 = 1.0;

impl Follower<'_> {
    /// Tells it the agent's health. It plans again if it would not survive the rest of its route.
    ///
    /// Until it is told, it goes by [`Filter::health`](crate::Filter::health) and the damage that
    /// its model of the game does. What it is told holds for later goals too.
    pub fn set_health(&mut self, health: f64) {
        if health < self.mind.filter.health {
            self.mind.doubt_at = f64::MIN;
        }
        (self.mind.health, self.mind.filter.health) = (Some(health), health);
    }

    /// Tells it for how many more seconds the agent can hold its breath.
    ///
    /// Until it is told, it counts the time that its model of the agent has spent under water.
    pub fn set_air(&mut self, seconds: f64) {
        let Some(breath) = self.stage.physics.rules().water.breath else { return };
        if seconds < self.air() - DOUBT_PERIOD {
            self.mind.doubt_at = f64::MIN;
        }
        self.mind.player.timers.submerged = (breath - seconds as f32).max(0.0).min(breath);
    }

    /// Whether it is on a walk that crosses a hazard on purpose.
    pub fn is_wading(&self) -> bool {
        self.mind.wades
            && self.mind.progress == Progress::Going
            && matches!(self.mind.mode, Mode::Walk(_))
    }

    /// Its health, and the damage that it may still take on the way to this goal.
    pub(crate) fn allowance(&self) -> (f64, f64) {
        (self.mind.filter.health, self.mind.filter.max_damage)
    }

    pub(super) fn air(&self) -> f64 {
        let breath = self.stage.physics.rules().water.breath.unwrap_or(f32::INFINITY);
        (breath - self.mind.player.timers.submerged).into()
    }

    /// Takes in a tick of the model.
    pub(super) fn suffer(&mut self, damage: f64) {
        let mind = &mut self.mind;
        if damage > 0.0 {
            mind.filter.health -= damage;
            mind.filter.max_damage = (mind.filter.max_damage - damage).max(0.0);
            mind.health = mind.health.map(|_| mind.filter.health);
        }
        if damage > 0.0 || mind.player.timers.submerged > 0.0 {
            mind.doubt_at = mind.doubt_at.min(self.game.time() + DOUBT_PERIOD);
        }
    }

    /// Whether the rest of the route has come to do more damage than the agent can bear.
    pub(super) fn is_in_danger(&mut self, walker: &Walker) -> bool {
        if self.game.time() < self.mind.doubt_at {
            return false;
        }
        (self.mind.doubt_at, self.mind.filter.air) = (f64::MAX, self.air());
        let mind = &mut self.mind;
        let Some(here) = self.query.site_at(mind.player.position, &mind.filter) else {
            return false;
        };
        mind.spare.clear();
        mind.spare.extend(mind.turns[walker.next..].iter().map(|&turn| Step::straight(turn)));
        mind.spare.extend(mind.steps.iter().rev());
        self.query.harm_of(here, &mind.spare, &mind.filter).damage > mind.filter.bearable()
    }

    /// Plans on the way. One who is hurt by staying put takes any route that it may survive.
    pub(super) fn plan_again(&mut self) -> Result<(), RouteError> {
        let (progress, planned) = (self.mind.progress, self.plan());
        let is_hurt = self.mind.events.in_hazard || self.mind.player.timers.submerged > 0.0;
        if planned != Err(RouteError::Unreachable) || !is_hurt {
            return planned;
        }
        (self.mind.progress, self.mind.filter.is_desperate) = (progress, true);
        let planned = self.plan();
        self.mind.filter.is_desperate = false;
        planned
    }
}
