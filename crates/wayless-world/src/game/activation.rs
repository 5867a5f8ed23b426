//! Which movers are set off in a tick.

use wayless_geom::Aabb;

use super::motion::Cause;
use super::{Game, Phase};
use crate::{Activation, Activator, Controls, Ground, MoverKind, Player};

/// How far from a player's position the use key works, in local units.
const USE_REACH: f32 = 64.0;

/// The state of one [`Activation`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Latch {
    /// Whether its activator was at work in the last tick.
    held: bool,
    /// When a signal that is on its way through relays arrives, and whether it was new.
    due: Option<(f64, bool)>,
    /// Whether a partial activation has been counted.
    counted: bool,
}

impl Latch {
    pub fn delayed(self, seconds: f64) -> Self {
        Self { due: self.due.map(|(time, is_new)| (time + seconds, is_new)), ..self }
    }

    /// Takes this tick's state of the activator. If a signal arrives, returns whether it is new.
    fn signal(&mut self, is_on: bool, delay: f64, now: f64) -> Option<bool> {
        let was_on = std::mem::replace(&mut self.held, is_on);
        if is_on {
            self.due.get_or_insert((now + delay, !was_on));
        }
        self.due.take_if(|&mut (time, _)| time <= now).map(|(_, is_new)| is_new)
    }
}

impl Game<'_> {
    pub(super) fn activate(&mut self, players: &[Player], controls: &[Controls]) {
        let (heard, mut first) = (self.state.fired.len(), 0);
        for (index, mover) in self.physics.scene().movers.iter().enumerate() {
            for (number, activation) in mover.activations.iter().enumerate() {
                let is_on = match activation.by {
                    Activator::Mover(other) => self.state.fired[..heard].contains(&other),
                    _ => self.is_at_work(&activation.by, index, players, controls),
                };
                let latch = &mut self.state.latches[first + number];
                let signal = latch.signal(is_on, activation.delay, self.state.time);
                if let Some(is_new) = signal
                    && self.completes(&mover.activations, first, number)
                {
                    self.set_off(index, &activation.by, is_new);
                }
            }
            first += mover.activations.len();
        }
        self.state.fired.drain(..heard);
        self.state.picked_up.clear();
    }

    fn set_off(&mut self, mover: usize, by: &Activator, is_new: bool) {
        let is_relayed = matches!(
            by,
            Activator::Automatic
                | Activator::Mover(_)
                | Activator::Trigger(_)
                | Activator::Pickup(_)
        );
        let kind = &self.physics.scene().movers[mover].kind;
        if self.state.motions[mover].set_off(kind, Cause { is_new, is_relayed }) {
            self.state.fired.push(mover);
        }
    }

    /// Whether activation `number` works alone, or is the last of the partial ones to arrive.
    fn completes(&mut self, all: &[Activation], first: usize, number: usize) -> bool {
        if !all[number].partial {
            return true;
        }
        let latches = &mut self.state.latches[first..first + all.len()];
        latches[number].counted = true;
        let is_full = all.iter().zip(&*latches).all(|(way, latch)| !way.partial || latch.counted);
        if is_full {
            latches.iter_mut().for_each(|latch| latch.counted = false);
        }
        is_full
    }

    fn is_at_work(
        &self,
        by: &Activator,
        mover: usize,
        players: &[Player],
        controls: &[Controls],
    ) -> bool {
        match by {
            Activator::Automatic => self.is_due_to_run(mover),
            Activator::Touch => self.is_touched(mover, players),
            Activator::Key(class) => {
                self.is_touched(mover, players) && self.state.keys.contains(class)
            }
            Activator::Approach([min, max]) => {
                let zone = Aabb { min: min.as_vec3(), max: max.as_vec3() };
                players.iter().any(|p| self.physics.hull_at(p.position, p.stance).touches(&zone))
            }
            Activator::Use => {
                let mut users = players.iter().zip(controls).filter(|(_, keys)| keys.use_key);
                users.any(|(player, _)| self.is_in_reach(mover, player))
            }
            Activator::Shot => controls.iter().any(|keys| keys.shoot == Some(mover as u32)),
            Activator::Trigger(trigger) => self.state.touched.contains(trigger),
            Activator::Pickup(place) => self.state.picked_up.contains(place),
            Activator::Mover(_) => false,
        }
    }

    /// The game sets a mover off at the start, and again whenever it has come back by itself.
    fn is_due_to_run(&self, mover: usize) -> bool {
        let kind = &self.physics.scene().movers[mover].kind;
        let cycles = kind.slide().is_some() || matches!(kind, MoverKind::RotatingDoor { .. });
        self.state.time == 0.0 || cycles && self.state.motions[mover].phase == Phase::Rest
    }

    fn is_touched(&self, mover: usize, players: &[Player]) -> bool {
        let mover = mover as u32;
        players.iter().any(|player| player.ground == Ground::Mover(mover))
            || self.state.events.iter().any(|events| events.touched == Some(mover))
    }

    fn is_in_reach(&self, mover: usize, player: &Player) -> bool {
        let bounds = self.physics.scene().movers[mover].body.points().bounds();
        let position = player.position - self.state.offsets[mover].unwrap_or_default();
        bounds.distance_squared(position) <= USE_REACH * USE_REACH
    }
}
