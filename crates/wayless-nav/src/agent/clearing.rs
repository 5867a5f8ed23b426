//! Steps out of the swing of a door, which the agent itself may be holding up.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec2, Vec3Swizzles};
use wayless_core::pilot::control;
use wayless_world::{Controls, MoverKind};

use super::tuning::{STALL, Widths};
use super::{Agent, Setting};
use crate::Area;

/// Beyond the swing of most doors.
const CLEAR: Widths = Widths(2.5);
/// For so many seconds it stays there, and goes on trying the traversal in its model.
const STAY: f64 = 5.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Retreat {
    traversal: u32,
    to: Vec2,
    until: f64,
}

impl Agent {
    /// `waited` is the time that it has stood at the traversal's start. It retreats once from each.
    pub(super) fn stand_clear(&mut self, at: &Setting, id: u32, waited: f32) -> Option<Controls> {
        if waited > STALL && self.retreat.is_none_or(|it| it.traversal != id) {
            let door = &at.data.scene.movers[at.orders(id).mover()? as usize];
            matches!(door.kind, MoverKind::RotatingDoor { .. }).then_some(())?;
            let here = at.data.footing_under(self.player.position, Area::empty())?.spot;
            let ends = (0..8_u8).map(|nth| {
                let (sine, cosine) = libm::sincosf(f32::from(nth) * FRAC_PI_4);
                let way = Vec2::new(cosine, sine) * CLEAR.of(&at.physics);
                at.data.footing_along(here, way, Area::UNSAFE - Area::MOVER).position().xy()
            });
            let middle = door.body.bounds().centre().xy();
            let to = ends.max_by_key(|it| it.distance(middle) as u32)?;
            self.retreat = Some(Retreat { traversal: id, to, until: self.game.time() + STAY });
        }
        let retreat =
            self.retreat.filter(|it| it.traversal == id && self.game.time() < it.until)?;
        Some(Controls::towards(control::stop_at(&at.physics, &self.player, retreat.to, 1.0)))
    }
}
