//! One tick of an agent's walk, and what it does when that stalls.

use glam::{Vec3, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_core::data::Site;
use wayless_core::pilot::{Pilot, control};
use wayless_core::route::Caution;
use wayless_world::{Controls, MoverKind, Phase, Stance};

use super::dodge::{self, Dodge};
use super::tuning::{NEAR, STALL, STRIDE};
use super::walker::{Course, Walker};
use super::{Agent, Mode, Setting, governor};
use crate::{Area, Stuck};

/// A walk waits so many seconds for a mover that it touches to make way. Few doors take longer.
const HOLD_UP: f32 = 5.0;

impl Agent {
    pub(super) fn walk(&mut self, at: &Setting, mut walker: Walker) -> Option<Controls> {
        if self.is_in_danger(at) {
            self.mode = Mode::Adrift(None);
            return None;
        }
        let (now, position) = (self.game.time(), self.player.position);
        let (count, stride) = (self.way.walk().len(), STRIDE.of(&at.physics));
        let ahead = self.way.steps.get(count).map(|step| step.traversal).filter(|_| count == 1);
        if position.distance(self.mark.0) > stride {
            self.mark = (position, now);
        }
        let waited = (now - self.mark.1) as f32;
        let is_near = |id| at.orders(id).from.position.distance(position) < NEAR.of(&at.physics);
        let is_waiting = ahead.is_some_and(is_near);
        let waited_there = if is_waiting { waited } else { 0.0 };
        if let Some(id) = ahead.filter(|&id| self.may_begin(at, id, waited_there)) {
            self.way.pass(2);
            self.flight = [at.orders(id).from, at.orders(id).to];
            self.is_in_other_hands = self.manner.hands_over(at.orders(id).kind);
            self.mode = Mode::Fly(Pilot::new(at.orders(id)), id);
            return None;
        }
        if ahead.is_some_and(|id| self.gives_way(at, id, waited_there)) {
            return None;
        }
        if let Some(controls) = ahead.and_then(|id| self.stand_clear(at, id, waited_there)) {
            return Some(controls);
        }
        let crouches = self.filter.stance == Some(Stance::Crouched);
        let panes = self.panes(at);
        let mut barred = self.filter.unsafe_areas();
        barred.set(Area::HAZARD, !self.wades);
        let course = Course { turns: &self.way.steps[..count], barred, crouches, panes: &panes };
        walker.observe(&self.events);
        let is_due = now - self.governed_at >= governor::PERIOD.into();
        if is_due && self.player.is_grounded() && walker.sidestep.seconds <= 0.0 {
            let gait = at.rehearse(&mut self.scratch, |stage| {
                governor::choose(stage, &course, walker, self.player)
            });
            (self.share, walker.sidestep, self.governed_at) = (gait.share, gait.sidestep, now);
        }
        let top = self.manner.speed as f32 / at.physics.run_speed(Stance::Standing);
        self.share = self.share.min(top);
        let controls = walker.controls(&course, at.data, &at.physics, &self.player, self.share);
        self.way.pass(std::mem::take(&mut walker.next));
        let turn = self.way.steps[0].to;
        let controls = controls.map(|controls| self.dodge(at, controls, turn));
        if is_waiting || self.events.touched.is_some() {
            self.headway.hindrance = Stuck::Waiting;
        }
        let is_held_up =
            is_waiting && self.can_steer() || self.events.touched.is_some() && waited < HOLD_UP;
        let is_thrown =
            self.events.teleported.or(self.events.pushed).take_if(|_| self.mark.1 < now).is_some();
        // Planning again and again in one spot is a stall too.
        let blind = || Controls::towards((turn.position - position).xy().normalize_or_zero());
        match controls.or_else(|| (waited >= STALL).then(blind)).filter(|_| !is_thrown) {
            Some(mut controls) if waited < STALL || is_held_up => {
                // To use a door that is open may shut it.
                let is_shut = |mover: u32| {
                    matches!(self.game.phase(mover as usize), Phase::Rest | Phase::Returning)
                };
                controls.use_key = self.events.touched.is_some_and(is_shut);
                self.mode = Mode::Walk(walker);
                Some(controls)
            }
            // A hop clears most of what snags a walk. If it does not, another way is sought.
            Some(controls) => {
                if std::mem::replace(&mut self.stalled_at, position).distance(position) < stride {
                    Caution::of(&mut self.filter).snags.push(position);
                }
                // One who steers at a steep slope hangs on it, so it lets go.
                (self.mode, self.mark.1) =
                    (Mode::Adrift(self.can_steer().then_some(turn.position)), now);
                Some(controls.jumping(true))
            }
            None => {
                self.mode = Mode::Adrift(None);
                None
            }
        }
    }

    /// In a world, each breakable mover's offset, and `None` for the other movers.
    fn panes(&self, at: &Setting) -> SmallVec<[Option<Vec3>; 16]> {
        let movers = at.data.scene.movers.iter().take_while(|_| at.data.overlay.is_some());
        let breaks = movers.map(|mover| matches!(mover.kind, MoverKind::Breakable { .. }));
        breaks.zip(self.game.offsets()).map(|(breaks, offset)| offset.filter(|_| breaks)).collect()
    }

    fn dodge(&mut self, at: &Setting, mut controls: Controls, turn: Site) -> Controls {
        let (physics, player) = (&at.physics, &self.player);
        if !player.is_grounded() || player.is_swimming() {
            return controls;
        }
        if let Some(advice) = self.advice {
            let (way, speed) = (
                (turn.position - player.position).xy().normalize_or_zero(),
                self.share * physics.run_speed(player.stance),
            );
            // Its own steering is better where nobody is in the way.
            if advice.dot(way) < 0.97 * speed {
                controls.wish = self.wish_for(at, advice.clamp_length_max(speed));
                (self.mark.1, self.headway.hindrance) = (self.game.time(), Stuck::Crowded);
            }
            return controls;
        } else if self.others.is_empty() {
            return controls;
        }
        let way = (turn.position.xy(), self.filter.unsafe_areas());
        let dodge = dodge::dodge(&self.others, at.data, physics, player, way);
        if dodge.is_some() {
            self.headway.hindrance = Stuck::Crowded;
        }
        match dodge {
            Some(Dodge::Towards(to)) => {
                controls.wish = control::run(physics, player, to, self.share)
            }
            Some(Dodge::Hop) => controls.jump = !player.jump_held,
            None => {}
        }
        controls
    }
}
