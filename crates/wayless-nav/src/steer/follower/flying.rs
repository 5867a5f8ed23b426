//! When a follower begins a traversal, and how it sees one through.

use glam::Vec3;
use wayless_world::{Controls, Stance};

use super::{Follower, Mode, PATIENCE, STALL};
use crate::TraversalId;
use crate::steer::pilot::{Phase, Pilot};
use crate::steer::rehearsal::Outcome;
use crate::steer::slip::SLIPS;

/// How near the start of a traversal, in local units, it is first tried in the mind.
const APPROACH: f32 = 160.0;
/// The seconds between such tries.
const TRY_PERIOD: f32 = 0.03;

impl Follower<'_> {
    pub(super) fn fly(&mut self, mut pilot: Pilot, id: u32) -> Option<Controls> {
        let orders = &self.stage.data.traversals[id as usize];
        if pilot.has_begun {
            pilot.observe(
                orders,
                &self.stage,
                Some(&self.game),
                &self.mind.player,
                &self.mind.events,
            );
        }
        self.mind.mark = (self.mind.player.position, self.game.time());
        match pilot.phase {
            Phase::Done if !self.mind.steps.is_empty() => self.begin_walk(orders.to),
            Phase::Done => self.mind.mode = Mode::Adrift(None),
            Phase::Failed => self.give_up(id),
            _ => {
                let controls = pilot.controls(
                    orders,
                    &self.stage.physics,
                    Some(&self.game),
                    &self.mind.player,
                );
                self.mind.mode = Mode::Fly(pilot, id);
                return Some(controls);
            }
        }
        None
    }

    /// A traversal that fails twice running is not tried again on the way to this goal.
    fn give_up(&mut self, id: u32) {
        if std::mem::replace(&mut self.mind.suspect, id) == id {
            self.mind.filter.forbidden.push(TraversalId(id));
        }
        self.mind.mode = Mode::Adrift(Some(self.orders(id).to.position));
    }

    pub(super) fn be_carried(&mut self, mut pilot: Pilot, id: u32) -> (Controls, Option<Vec3>) {
        let orders = *self.orders(id);
        pilot.seconds += self.stage.physics.tick_length();
        let share = (pilot.seconds / orders.seconds).min(1.0);
        self.mind.mode = if share < 1.0 { Mode::Fly(pilot, id) } else { Mode::Adrift(None) };
        (Controls::default(), Some(orders.from.position.lerp(orders.to.position, share)))
    }

    /// Whether a traversal, begun now, would do as well as from rest at its start. One that has
    /// been `waited` for long enough is begun whatever the model says.
    pub(super) fn may_begin(&mut self, id: u32, waited: f32) -> bool {
        let (orders, now) = (&self.stage.data.traversals[id as usize], self.game.time());
        let distance = orders.from.position.distance(self.mind.player.position);
        let has_movers = !self.stage.data.scene.movers.is_empty();
        if orders.is_carried() {
            return distance < 4.0 || waited > STALL / 2.0;
        }
        let period = if waited > STALL { 4.0 * TRY_PERIOD } else { TRY_PERIOD };
        let can_steer = self.mind.player.is_grounded()
            || self.mind.player.is_swimming()
            || self.mind.player.ladder.is_some();
        if distance > APPROACH || now - self.mind.tried_at < period.into() || !can_steer {
            return false;
        }
        // The route counts on a breath at its start.
        let is_under = self.mind.player.timers.submerged > 0.0;
        if is_under
            && waited < STALL
            && self.stage.physics.breathes_at(orders.from.position, Stance::Standing)
        {
            return false;
        }
        self.mind.tried_at = now;
        let allowed = orders.seconds
            + distance / self.stage.physics.run_speed(self.mind.player.stance)
            + 0.25;
        let most = (orders.damage + 1.0).min(self.mind.filter.bearable().max(orders.damage));
        // One who is drowning is hurt by waiting too.
        let is_good = |outcome: Outcome| {
            (outcome.damage <= most || is_under) && (outcome.seconds <= allowed || waited > 0.2)
        };
        // The first moment at which it works is the one at which it only just does.
        let slips = if waited > 0.2 { &SLIPS[..1] } else { &SLIPS };
        slips.iter().all(|slip| {
            let mut game = has_movers.then(|| self.game.clone());
            let (orders, player) = slip.applied(orders, &self.stage, self.mind.player);
            self.stage.rehearse(&orders, game.as_mut(), player, |_, _, _| ()).is_some_and(is_good)
        }) || waited > if has_movers { PATIENCE } else { STALL }
    }
}
