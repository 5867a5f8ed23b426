//! What a pilot uses and shoots, and how it knows that its deed is done.

use glam::Vec3;
use wayless_world::{Controls, GameState, Phase as Motion, Physics, Player, Reset};

use super::{Phase, Pilot};
use crate::data::{Manoeuvre, Press, Traversal};
use crate::tuning::{LAG, LIFT};

impl Pilot {
    pub(super) fn use_hands(
        &self,
        orders: &Traversal,
        (physics, game): (&Physics, &GameState),
        player: &Player,
        controls: &mut Controls,
    ) {
        let Some(target) = orders.opener().filter(|&it| (it as usize) < game.offsets().len())
        else {
            return;
        };
        let (index, mover) = (target as usize, &physics.scene().movers[target as usize]);
        let is_due = match orders.manoeuvre {
            Manoeuvre::Ride { switch: Some(_), .. } => self.phase == Phase::Ride && !self.has_done,
            Manoeuvre::Ride { .. } => {
                self.phase == Phase::Ride && game.phase(index) != Motion::Going
            }
            Manoeuvre::Press(_) => !self.has_done,
            // A second use would shut it again.
            _ => mover.kind.reset() != Some(Reset::Toggle) || game.phase(index) == Motion::Rest,
        };
        let hits = |aim: Vec3| {
            let trace = game.shot_in(physics, physics.eyes_at(player.position, player.stance), aim);
            let bounds =
                mover.body.points().bounds().translated(game.offsets()[index].unwrap_or_default());
            trace.fraction == 1.0 || bounds.distance_squared(trace.end) <= LIFT
        };
        // A game may act only as the key goes down, so it is tapped.
        controls.use_key = is_due && self.seconds % (2.0 * LAG) < LAG;
        controls.shoot =
            (is_due && orders.shoots() && orders.aim().is_none_or(hits)).then_some(target);
    }
}

impl Traversal {
    /// Whether it only stands and shoots.
    pub(super) fn shoots_from_afar(&self) -> bool {
        matches!(self.manoeuvre, Manoeuvre::Press(Press { shoots: true, .. }))
    }

    /// The point of its deed.
    pub fn aim(&self) -> Option<Vec3> {
        match self.manoeuvre {
            Manoeuvre::Press(press) => Some(press.point),
            Manoeuvre::Ride { switch, .. } => switch,
            _ => None,
        }
    }
}

/// A press of a `.wnav` of version 1 does not name its trigger. It is done once its mover has set out.
pub(super) fn is_done(orders: &Traversal, physics: &Physics, game: &GameState) -> bool {
    let scene = physics.scene();
    match (orders.deed, orders.mover()) {
        (Some(deed), _) => game.deeds().contains(&deed) || game.logic().is_done(scene, deed),
        (None, Some(mover)) => {
            let start =
                if scene.movers[mover as usize].parked { Motion::Active } else { Motion::Rest };
            game.phase(mover as usize) != start
        }
        (None, None) => false,
    }
}
