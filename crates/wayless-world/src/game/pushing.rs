//! A mover's move, and what it does to the players on it and in its way.

use glam::Vec3;

use super::motion::Motion;
use super::{Game, Phase};
use crate::physics::Surroundings;
use crate::{Door, Ground, MoverKind, Player};

/// The games move their movers about this often, and hurt a blocker each time.
const CRUSH_INTERVAL: f64 = 0.05;

impl Game<'_> {
    pub(super) fn move_mover(&mut self, index: usize, players: &mut [Player]) {
        let (mover, motion) = (&self.physics.scene().movers[index], &mut self.state.motions[index]);
        if mover.door != Door::Free {
            // When it is let go, it is as it was at the start.
            *motion = Motion::new(mover);
            self.state.offsets[index] = (mover.door == Door::Locked).then_some(Vec3::ZERO);
            return;
        }
        if motion.is_idle() && motion.offset(mover) == self.state.offsets[index] {
            return;
        }
        if players.iter().any(|player| player.ground == Ground::Mover(index as u32)) {
            motion.bear_rider(&mover.kind);
        }
        let next = motion.advanced(&mover.kind, self.physics.tick_length().into());
        let arrives = motion.phase == Phase::Going && next.phase == Phase::Active;
        if self.shift(index, next.offset(mover), players) {
            self.state.motions[index] = next;
            if arrives && matches!(mover.kind, MoverKind::Button(_)) {
                self.state.fired.push(index);
            }
        } else if mover.yields {
            self.state.motions[index].turn_back(&mover.kind);
        }
    }

    /// Puts a mover at `to`, with the players that it carries or pushes, unless one blocks it.
    fn shift(&mut self, mover: usize, to: Option<Vec3>, players: &mut [Player]) -> bool {
        let from = std::mem::replace(&mut self.state.offsets[mover], to);
        let Some(to) = to.filter(|&to| Some(to) != from) else { return true };
        self.state.unpushed.clear();
        self.state.unpushed.extend(players.iter().map(|player| player.position));
        // Nothing stops what kills outright.
        let is_unstoppable = self.physics.scene().movers[mover].crush_damage == f64::INFINITY;
        let mut is_free = true;
        for (index, player) in players.iter_mut().enumerate() {
            if !self.push(mover, [from.unwrap_or(to), to], index, player) {
                self.crush(mover, index);
                is_free = is_unstoppable;
            }
        }
        if !is_free {
            self.state.offsets[mover] = from;
            players
                .iter_mut()
                .zip(&self.state.unpushed)
                .for_each(|(p, &before)| p.position = before);
        }
        is_free
    }

    /// Takes a player along, if it rides the mover or is in its way. `false` if it has no room.
    fn push(
        &mut self,
        mover: usize,
        [from, to]: [Vec3; 2],
        index: usize,
        player: &mut Player,
    ) -> bool {
        let (body, stance) = (&self.physics.scene().movers[mover].body, player.stance);
        let overlaps = |position: Vec3| {
            let position = position - to;
            body.bounds().touches(&position.into())
                && body.solids(stance).trace(position, position, 0.0).started_solid
        };
        if player.ground != Ground::Mover(mover as u32) && !overlaps(player.position) {
            return true;
        }
        self.state.offsets[mover] = None;
        let scratch = &mut self.state.scratches[index];
        let mut world = Surroundings::new(&self.physics, scratch, &self.state.offsets, &[]);
        // A player may stand so close that rounding alone would leave it inside.
        let further = (to - from).normalize_or_zero() * self.physics.skin();
        let ends = [Vec3::ZERO, further, Vec3::Z * self.physics.skin()].into_iter();
        let mut ends =
            ends.map(|more| world.sweep(player, player.position + (to - from) + more).0.end);
        let free = ends.find(|&end| !overlaps(end));
        self.state.offsets[mover] = Some(to);
        player.position = free.unwrap_or(player.position);
        free.is_some()
    }

    fn crush(&mut self, mover: usize, player: usize) {
        let (motion, events) = (&mut self.state.motions[mover], &mut self.state.events[player]);
        events.crushed = true;
        // All who block it in one tick are hurt.
        if self.state.time == motion.last_crush
            || self.state.time >= motion.last_crush + CRUSH_INTERVAL
        {
            motion.last_crush = self.state.time;
            events.damage += self.physics.scene().movers[mover].crush_damage as f32;
        }
    }
}
