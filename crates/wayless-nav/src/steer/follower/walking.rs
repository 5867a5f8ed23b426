//! One tick of a follower's walk, and what it does when that stalls.

use glam::{Vec3, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_world::{Controls, MoverKind, Stance};

use super::{Follower, Mode, PATIENCE, STALL};
use crate::Area;
use crate::data::Site;
use crate::steer::crowd::{self, Dodge};
use crate::steer::pilot::Pilot;
use crate::steer::walker::{Course, Walker};
use crate::steer::{control, governor};

/// A walk that gets less far than this has got nowhere.
const STRIDE: f32 = 28.0;

impl Follower<'_> {
    pub(super) fn walk(&mut self, mut walker: Walker) -> Option<Controls> {
        if self.is_in_danger(&walker) {
            self.mind.mode = Mode::Adrift(None);
            return None;
        }
        let (now, position) = (self.game.time(), self.mind.player.position);
        let ahead = self
            .mind
            .steps
            .last()
            .map(|step| step.traversal)
            .filter(|_| walker.next + 1 == self.mind.turns.len());
        if position.distance(self.mind.mark.0) > STRIDE {
            self.mind.mark = (position, now);
        }
        let waited = (now - self.mind.mark.1) as f32;
        let is_waiting =
            ahead.is_some_and(|id| self.orders(id).from.position.distance(position) < 12.0);
        if let Some(id) =
            ahead.filter(|&id| self.may_begin(id, if is_waiting { waited } else { 0.0 }))
        {
            self.mind.steps.pop();
            self.mind.flight = [self.orders(id).from, self.orders(id).to];
            self.mind.mode = Mode::Fly(Pilot::new(self.orders(id)), id);
            return None;
        }
        let crouches = self.mind.filter.stance == Some(Stance::Crouched);
        let panes = self.panes();
        let mut barred = self.mind.filter.unsafe_areas();
        barred.set(Area::HAZARD, !self.mind.wades);
        let course = Course { turns: &self.mind.turns, barred, crouches, panes: &panes };
        walker.observe(&self.mind.events);
        let is_due = now - self.mind.governed_at >= governor::PERIOD.into();
        if is_due && self.mind.player.is_grounded() && walker.sidestep.seconds <= 0.0 {
            let gait = governor::choose(&mut self.stage, &course, walker, self.mind.player);
            (self.mind.share, walker.sidestep, self.mind.governed_at) =
                (gait.share, gait.sidestep, now);
        }
        let controls = walker.controls(
            &course,
            self.stage.data,
            &self.stage.physics,
            &self.mind.player,
            self.mind.share,
        );
        let controls = controls.map(|controls| self.dodge(controls, self.mind.turns[walker.next]));
        let is_held_up =
            is_waiting || self.mind.events.touched.is_some() && waited < PATIENCE / 4.0;
        let is_thrown = self
            .mind
            .events
            .teleported
            .or(self.mind.events.pushed)
            .take_if(|_| self.mind.mark.1 < now)
            .is_some();
        // Planning again and again in one spot is a stall too.
        let blind = || {
            Controls::towards(
                (self.mind.turns[walker.next].position - position).xy().normalize_or_zero(),
            )
        };
        match controls.or_else(|| (waited >= STALL).then(blind)).filter(|_| !is_thrown) {
            Some(mut controls) if waited < STALL || is_held_up => {
                controls.use_key = self.mind.events.touched.is_some();
                self.mind.mode = Mode::Walk(walker);
                Some(controls)
            }
            // A hop clears most of what snags a walk. If it does not, another way is sought.
            Some(controls) => {
                if std::mem::replace(&mut self.mind.stalled_at, position).distance(position)
                    < STRIDE
                {
                    self.mind.filter.snags.push(position);
                }
                (self.mind.mode, self.mind.mark.1) =
                    (Mode::Adrift(Some(self.mind.turns[walker.next].position)), now);
                Some(controls.jumping(true))
            }
            None => {
                self.mind.mode = Mode::Adrift(None);
                None
            }
        }
    }

    /// In a world, each breakable mover's offset, and `None` for the other movers.
    fn panes(&self) -> SmallVec<[Option<Vec3>; 16]> {
        let data = self.stage.data;
        let all = data
            .scene
            .movers
            .iter()
            .zip(self.game.offsets())
            .take_while(|_| data.overlay.is_some());
        all.map(|(mover, offset)| {
            offset.filter(|_| matches!(mover.kind, MoverKind::Breakable { .. }))
        })
        .collect()
    }

    fn dodge(&self, mut controls: Controls, turn: Site) -> Controls {
        let (physics, player) = (&self.stage.physics, &self.mind.player);
        if self.mind.crowd.is_empty() || !player.is_grounded() || player.is_swimming() {
            return controls;
        }
        let way = (turn.position.xy(), self.mind.filter.unsafe_areas());
        match crowd::dodge(&self.mind.crowd, self.stage.data, physics, player, way) {
            Some(Dodge::Towards(to)) => {
                controls.wish = control::run(physics, player, to, self.mind.share)
            }
            Some(Dodge::Hop) => controls.jump = !player.jump_held,
            None => {}
        }
        controls
    }
}
