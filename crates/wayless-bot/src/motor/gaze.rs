//! Turns the head, no faster and no more steadily than the skill allows.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::Skill;

/// The aim's error wanders with about this period, in seconds.
const WANDER: f32 = 0.3;
/// No game lets a player look straight up or down.
const STEEPEST: f32 = 1.5;

pub(crate) struct Gaze {
    /// In radians, and radians a second.
    spread: f32,
    speed: f32,
    error: Vec2,
}

impl Gaze {
    pub fn new(skill: &Skill) -> Self {
        let [spread, speed] = [skill.aim_error, skill.turn_speed].map(|it| it.to_radians() as f32);
        Self { spread, speed, error: Vec2::ZERO }
    }

    /// Where the bot believes `direction` to be.
    pub fn blur(&mut self, direction: Vec3, tick: f32, rng: &mut Rng) -> Vec3 {
        let kept = (1.0 - tick / WANDER).max(0.0);
        // Even draws whose variance is 1.
        let draw = (Vec2::new(rng.f32(), rng.f32()) - 0.5) * 12.0_f32.sqrt();
        self.error = self.error * kept + draw * self.spread * (1.0 - kept * kept).sqrt();
        from_angles(angles(direction) + self.error)
    }

    /// It turns about the upright, as a mouse does, and not over the top.
    pub fn turn(&self, facing: Vec3, wanted: Vec3, tick: f32) -> Vec3 {
        let (from, to) = (angles(facing), angles(wanted));
        let yaw = Vec2::from_angle(from.x).angle_to(Vec2::from_angle(to.x));
        from_angles(from + Vec2::new(yaw, to.y - from.y).clamp_length_max(self.speed * tick))
    }
}

fn angles(way: Vec3) -> Vec2 {
    Vec2::new(way.y.atan2(way.x), way.z.atan2(way.xy().length()).clamp(-STEEPEST, STEEPEST))
}

fn from_angles(angles: Vec2) -> Vec3 {
    let pitch = Vec2::from_angle(angles.y);
    (Vec2::from_angle(angles.x) * pitch.x).extend(pitch.y)
}
