//! When an agent begins a traversal, and how it sees one through.

use glam::Vec3;
use wayless_core::pilot::{Outcome, Phase, Pilot, Stage};
use wayless_world::{Controls, Game, Stance};

use super::slip::SLIPS;
use super::tuning::{ARRIVAL, LAG, MOMENT, PATIENCE, STALL};
use super::{Agent, Mode, Setting};
use crate::TraversalId;

/// A traversal is first tried in the mind when its start is a run of this many seconds away.
const APPROACH: f32 = 0.5;
/// The seconds between such tries: at first, and once it is plain that the wait is a long one.
const TRY_PERIODS: [f32; 2] = [0.03, 0.12];
/// A try may do this much more damage than the proof did, since no two landings are quite alike.
const SCRATCH: f32 = 1.0;

/// A move that has nothing to do with movers is given up once one has kept it from it for so many seconds.
const CROWDED_OUT: f32 = 3.0;
/// One that waits for a door is given up after so many. The agent itself may be what blocks that.
const SHUT_OUT: f32 = 8.0;
/// They count from when no signal that may open it is on its way, or from so many seconds into the wait.
const EXPECTANT: f32 = 120.0;

impl Agent {
    /// Whether it has left out a traversal on the way to this goal, since a mover stays in its way.
    pub(super) fn gives_way(&mut self, at: &Setting, id: u32, waited: f32) -> bool {
        let orders = at.orders(id);
        let now = self.game.time();
        if self.game.logic().is_expecting() && waited < EXPECTANT {
            self.expected_at = now;
        }
        let in_vain = waited.min((now - self.expected_at).abs() as f32);
        let is_overdue =
            if orders.needs_game() { in_vain > SHUT_OUT } else { waited > CROWDED_OUT };
        let gives_way = is_overdue
            && !orders.rides()
            && orders.deed.is_none()
            && !orders.is_carried()
            && self.suspect != id;
        if gives_way {
            self.suspect = id;
            self.give_up(at, id);
        }
        gives_way
    }

    pub(super) fn fly(&mut self, at: &Setting, mut pilot: Pilot, id: u32) -> Option<Controls> {
        let (orders, level) = (at.orders(id), (at.data, &at.physics));
        if pilot.has_begun {
            pilot.observe(orders, level, Some(&self.game), &self.player, &self.events);
        }
        self.mark_here();
        match pilot.phase {
            Phase::Done if !self.way.steps.is_empty() => self.begin_walk(at, orders.to),
            Phase::Done => self.mode = Mode::Adrift(None),
            Phase::Failed => self.give_up(at, id),
            _ => {
                let controls = pilot.controls(orders, &at.physics, Some(&self.game), &self.player);
                self.mode = Mode::Fly(pilot, id);
                return Some(controls);
            }
        }
        None
    }

    /// A traversal that fails twice running is not tried again on the way to this goal.
    fn give_up(&mut self, at: &Setting, id: u32) {
        if std::mem::replace(&mut self.suspect, id) == id {
            self.filter.forbidden.push(TraversalId(id));
        }
        self.mode = Mode::Adrift(Some(at.orders(id).to.position));
    }

    pub(super) fn be_carried(
        &mut self,
        at: &Setting,
        mut pilot: Pilot,
        id: u32,
    ) -> (Controls, Option<Vec3>) {
        let orders = *at.orders(id);
        pilot.seconds += at.physics.tick_length();
        let share = (pilot.seconds / orders.seconds).min(1.0);
        self.mode = if share < 1.0 { Mode::Fly(pilot, id) } else { Mode::Adrift(None) };
        (Controls::default(), Some(orders.from.position.lerp(orders.to.position, share)))
    }

    /// Whether a traversal, begun now, would do as well as from rest at its start. One that has
    /// been `waited` for long enough is begun whatever the model says.
    pub(super) fn may_begin(&mut self, at: &Setting, id: u32, waited: f32) -> bool {
        let (orders, now) = (at.orders(id), self.game.time());
        let distance = orders.from.position.distance(self.player.position);
        let has_movers = !at.data.scene.movers.is_empty() || orders.needs_game();
        if orders.is_carried() || self.manner.hands_over(orders.kind) {
            return distance < ARRIVAL.of(&at.physics) || waited > STALL / 2.0;
        }
        let period = TRY_PERIODS[usize::from(waited > STALL)];
        let is_far = distance > APPROACH * at.physics.run_speed(Stance::Standing);
        if is_far
            || self.is_too_early(at, orders)
            || now - self.tried_at < period.into()
            || !self.can_steer()
        {
            return false;
        }
        // The route counts on a breath at its start.
        let is_under = self.player.timers.submerged > 0.0;
        let may_breathe = || at.physics.breathes_at(orders.from.position, Stance::Standing);
        if is_under && waited < STALL && may_breathe() {
            return false;
        }
        self.tried_at = now;
        let allowed = orders.seconds + distance / at.physics.run_speed(self.player.stance) + LAG;
        let most = (orders.damage + SCRATCH).min(self.filter.bearable().max(orders.damage));
        let has_stopped = waited > 2.0 * MOMENT;
        // One who is drowning is hurt by waiting too.
        let is_good = |outcome: Outcome| {
            (outcome.damage <= most || is_under) && (outcome.seconds <= allowed || has_stopped)
        };
        // The first moment at which it works is the one at which it only just does.
        let slips = if has_stopped { &SLIPS[..1] } else { &SLIPS };
        slips.iter().all(|slip| {
            let mut game = has_movers.then(|| Game::resume(at.physics, self.game.clone()));
            let (orders, player) = slip.applied(orders, &at.physics, self.player);
            let fly =
                |stage: &mut Stage| stage.rehearse(&orders, game.as_mut(), player, |_, _, _| ());
            at.rehearse(&mut self.scratch, fly).is_some_and(is_good)
        }) || waited > if has_movers { PATIENCE } else { STALL }
    }
}
