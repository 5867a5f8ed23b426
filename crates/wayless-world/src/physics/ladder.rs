//! Climbing.

use glam::Vec3;

use super::tick::Tick;
use crate::{SceneTrigger, TriggerKind};

impl<'a> Tick<'_, 'a> {
    #[inline]
    pub(super) fn find_ladder(&mut self) -> Option<&'a SceneTrigger> {
        let near = self.world.triggers_near(self.player.position);
        let mut touched = near.filter_map(|place| self.world.touched(place, self.player));
        let found = touched.find(|(_, trigger)| matches!(trigger.kind, TriggerKind::Ladder));
        self.player.ladder = found.map(|(index, _)| index);
        found.map(|(_, ladder)| ladder)
    }

    pub(super) fn climb(&mut self, ladder: &SceneTrigger) {
        if self.rules.ladder.free {
            let wish = self.controls.wish.extend(if self.controls.jump {
                1.0
            } else {
                self.controls.rise
            });
            self.player.velocity =
                wish.clamp_length_max(1.0) * self.slowed(self.physics.ladder_speed);
            return self.with_wind(|tick| tick.slide(0.0));
        }
        let normal = ladder.ladder_normal(self.player.position + Vec3::Z * self.figure().origin);
        if self.controls.jump {
            let speed = self.rules.ladder.jump_speed.unwrap_or(self.physics.run_speed);
            (self.player.velocity, self.events.jumped) = (normal * speed, true);
            return self.travel(self.pull());
        }
        self.player.velocity = self.climbing_velocity(normal);
        self.with_wind(|tick| tick.slide(0.0));
    }

    /// The wish, with its part into the ladder turned to go up it. It is all or nothing.
    fn climbing_velocity(&self, normal: Vec3) -> Vec3 {
        let facing = self.controls.wish.extend(self.controls.rise).normalize_or_zero();
        let wish = facing * self.slowed(self.physics.ladder_speed);
        let away = wish.dot(normal);
        let up = normal.cross(Vec3::Z.cross(normal).normalize_or_zero());
        let velocity = wish - (normal + up) * away;
        if away > 0.0 && self.has_floor_under_middle() {
            velocity + normal * self.physics.ladder_speed
        } else {
            velocity
        }
    }

    fn has_floor_under_middle(&self) -> bool {
        let under = self.player.position + Vec3::Z * (self.figure().feet - 1.0);
        self.world.sweep_point(under + Vec3::Z * 2.0, under).fraction < 1.0
    }
}
