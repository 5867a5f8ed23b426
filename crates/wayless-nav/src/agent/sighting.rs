//! Keeps an agent's model in step with a real game's movers and rounds.

use glam::DVec3;
use wayless_world::{MoverKind, Sighting};

use super::Agent;
use crate::{Nav, Vector};

/// A mover as a game has it now, in the map's units and axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MoverState {
    /// Its entity's origin.
    pub origin: DVec3,
    /// In units a second.
    pub velocity: DVec3,
    /// The degrees by which it has turned about each axis since the map began.
    pub turn: DVec3,
    /// The same, in a second.
    pub spin: DVec3,
    /// If it stands still, for how many seconds it has.
    pub still_for: f64,
    /// Whether it is broken, or switched away.
    pub is_gone: bool,
}

impl MoverState {
    /// One that is there, and has not turned.
    pub fn new<A, B>(origin: impl Vector<A>, velocity: impl Vector<B>) -> Self {
        Self { origin: origin.to_dvec3(), velocity: velocity.to_dvec3(), ..Self::default() }
    }
}

impl Agent {
    /// Tells it how the level's mover with this index really is. It is cheap if the model agrees, so
    /// it can be called for each mover in each tick.
    pub fn sight(&mut self, nav: &Nav, mover: usize, state: &MoverState) {
        let (scene, frame) = (&nav.data.scene, nav.frame());
        let Some(known) = scene.movers.get(mover) else { return };
        let local = |way: DVec3| (frame.turn_to_local(way) * frame.scale()).as_vec3();
        let offset = state.origin - known.model.map_or(DVec3::ZERO, |model| model.origin);
        let mut seen = Sighting::moving(local(offset), local(state.velocity));
        (seen.still_for, seen.is_gone) = (state.still_for as f32, state.is_gone);
        seen.turn = known.kind.hinge().map(|hinge| {
            let [turn, spin] =
                [state.turn, state.spin].map(|it| frame.turn_to_local(it).dot(hinge.axis));
            let start = match known.kind {
                MoverKind::RotatingDoor { angle, .. } if known.parked => angle,
                _ => 0.0,
            };
            [(start + turn) as f32, spin as f32]
        });
        if !self.game.agrees_with(scene, mover, &seen) {
            self.game.play(self.setting(nav).physics, |game| game.sight(mover, &seen));
        }
    }

    /// Tells it that a new round has begun: the level is as it was at first, and it has no goal.
    pub fn restart(&mut self, nav: &Nav) {
        self.game.play(self.setting(nav).physics, |game| game.reset());
        self.filter.done.clear();
        self.forget(nav);
        (self.settled, self.governed_at, self.tried_at) = (None, f64::MIN, f64::MIN);
        self.mark_here();
    }

    /// Changes [`Filter::top_speed`](crate::Filter::top_speed) on the way, as for another weapon.
    pub fn set_top_speed(&mut self, speed: f64) {
        self.filter.top_speed = speed;
    }
}
