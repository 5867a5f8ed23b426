//! A rocket, as far as it matters to the player who fired it.

use glam::Vec3;

use super::Ground;
use super::tick::{Tick, after_tick};
use crate::Stance;
use crate::movement::RocketRules;

impl Tick<'_, '_> {
    #[inline]
    pub(super) fn fly_rocket(&mut self) {
        let Some(rules) = &self.rules.rocket else { return };
        if let (None, Some(aim)) = (self.player.rocket, self.controls.rocket) {
            self.player.rocket = self.fire(rules, aim);
        }
        let Some((burst, time)) = self.player.rocket else { return };
        let time = after_tick(time, self.rules.tick);
        self.player.rocket = (time > 0.0).then_some((burst, time));
        if time == 0.0 {
            self.blast(rules, burst);
        }
    }

    /// Where and when it will burst, unless that is too far off to matter.
    fn fire(&self, rules: &RocketRules, aim: Vec3) -> Option<(Vec3, f32)> {
        let stoop = self.physics.figure(Stance::Standing).eyes - self.figure().eyes;
        let height = self.figure().feet + rules.muzzle_height - stoop;
        let (muzzle, range) = (self.player.position + Vec3::Z * height, 4.0 * rules.radius);
        let trace = self.world.sweep_point(muzzle, muzzle + aim.try_normalize()? * range);
        let time = (trace.fraction * range - rules.head_start) / rules.speed;
        (trace.fraction < 1.0).then_some((trace.end, time))
    }

    fn blast(&mut self, rules: &RocketRules, burst: Vec3) {
        let hull = self.physics.hull_at(self.player.position, self.player.stance);
        let nearest = if rules.to_hull { burst.clamp(hull.min, hull.max) } else { hull.centre() };
        let strength = 1.0 - nearest.distance(burst) / rules.radius;
        if strength <= 0.0
            || self.world.sweep_point(hull.centre(), burst.lerp(hull.centre(), 0.01)).fraction < 1.0
        {
            return;
        }
        let target = self.player.position + Vec3::Z * (self.figure().origin + rules.lift);
        self.player.velocity += (target - burst).normalize_or_zero() * rules.knockback * strength;
        if !self.keeps_velocity() {
            self.player.timers.skid = rules.skid * strength.max(0.25);
        }
        self.take_off();
        self.events.damage += rules.damage * strength;
        self.events.blasted = true;
    }

    /// A player who has been thrown upwards no longer stands.
    pub(super) fn take_off(&mut self) {
        if self.player.velocity.z > self.rules.ground.leave_speed {
            self.player.ground = Ground::Air;
        }
    }
}
