//! What follows from the rules, in local units and seconds.

use glam::Vec3;

use super::tick::nearest_whole;
use super::{Immersion, Physics, Player};
use crate::movement::Stepping;
use crate::{Movement, Scene, Stance};

/// Snapping may round all of a weak gravity away, and then a jump never ends.
const MOST_TICKS: usize = 100_000;

impl<'a> Physics<'a> {
    /// The scene that it moves players in.
    pub fn scene(&self) -> &'a Scene {
        self.scene
    }

    /// The profile's rules, with lengths in local units.
    pub fn rules(&self) -> &Movement {
        &self.rules
    }

    /// The seconds in a tick.
    pub fn tick_length(&self) -> f32 {
        self.rules.tick
    }

    /// The downward acceleration.
    pub fn gravity(&self) -> f32 {
        self.gravity
    }

    /// That which `player` feels.
    #[inline]
    pub fn gravity_on(&self, player: &Player) -> f32 {
        self.scene.gravity * player.gravity.unwrap_or(1.0)
    }

    /// How far a player runs from rest before it has `share` of the top speed.
    pub fn run_up(&self, share: f32) -> f32 {
        let (ground, tick) = (&self.rules.ground, self.rules.tick);
        let Some(rate) = ground.acceleration else { return 0.0 };
        let next = |&speed: &f32| {
            let kept = (speed - speed.max(ground.stop_speed) * ground.friction * tick).max(0.0);
            Some(kept + rate * self.run_speed * tick)
                .filter(|&next| next < share * self.run_speed && next > speed + tick)
        };
        std::iter::successors(Some(0.0), next).take(MOST_TICKS).sum::<f32>() * tick
    }

    /// How far short of a solid a move stops.
    pub fn skin(&self) -> f32 {
        self.skin
    }

    /// Half the hull's width.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.figure(Stance::Standing).radius
    }

    /// The highest riser that is walked.
    pub fn step_height(&self) -> f32 {
        self.step_height
    }

    /// The top speed on dry ground.
    pub fn run_speed(&self, stance: Stance) -> f32 {
        if stance == Stance::Crouched { self.crouch_speed } else { self.run_speed }
    }

    /// The top speed in water.
    pub fn swim_speed(&self) -> f32 {
        self.swim_speed
    }

    /// The speed up a ladder of a player who faces it squarely.
    pub fn ladder_speed(&self) -> f32 {
        self.ladder_speed
    }

    /// The upward speed that a jump gives.
    pub fn jump_speed(&self) -> f32 {
        self.jump_speed
    }

    /// How far a jump lifts the feet of a rested player who takes `stance` in the air.
    pub fn jump_height(&self, stance: Stance) -> f32 {
        let tucks = stance == Stance::Crouched && self.can_crouch;
        self.jump_heights().fold(0.0, f32::max) + if tucks { self.rules.crouch.tuck } else { 0.0 }
    }

    /// The highest ledge that such a jump gets on to: a step more, in a game that steps in mid-air.
    pub fn ledge_height(&self, stance: Stance) -> f32 {
        let steps = self.rules.slide.stepping == Stepping::MidAir;
        self.jump_height(stance) + if steps { self.step_height } else { 0.0 }
    }

    /// The time from a jump to its landing on the same level, in whole ticks.
    pub fn jump_time(&self) -> f32 {
        (self.jump_heights().count() + 1) as f32 * self.rules.tick
    }

    /// The damage of a landing at `speed`.
    pub(super) fn fall_damage(&self, speed: f32, stance: Stance, immersion: Immersion) -> f32 {
        let Some(fall) = &self.rules.fall else { return 0.0 };
        let wet = (immersion as usize).checked_sub(1).map_or(1.0, |depth| fall.wet[depth]);
        let speed =
            speed * (wet * if stance == Stance::Crouched { fall.crouched } else { 1.0 }).sqrt();
        if speed <= fall.safe_speed {
            return 0.0;
        }
        if let Some(damage) = fall.in_deathmatch.filter(|_| self.scene.deathmatch) {
            return damage;
        }
        let hard = fall.hard.filter(|&[from, _]| speed > from).map_or(0.0, |[_, more]| more);
        fall.damage + hard + fall.damage_per_speed * (speed - fall.safe_speed) / self.scale
    }

    /// The damage of a landing at `speed`, standing, on dry ground.
    pub fn dry_fall_damage(&self, speed: f32) -> f32 {
        self.fall_damage(speed, Stance::Standing, Immersion::Dry)
    }

    /// The highest harmless fall from rest, standing, on to dry ground. It may be infinite.
    pub fn safe_fall_height(&self) -> f32 {
        let height = |speed: f32| speed * speed / (2.0 * self.gravity);
        self.rules.fall.map_or(f32::INFINITY, |fall| height(fall.safe_speed))
    }

    /// The height after each tick of a jump that ends in the air.
    fn jump_heights(&self) -> impl Iterator<Item = f32> {
        let pull = self.gravity * self.rules.tick;
        let early = if self.rules.gravity_first { pull } else { pull / 2.0 };
        let (mut height, mut speed) = (0.0, self.jump_speed);
        let heights = (0..MOST_TICKS).map(move |_| {
            height += (speed - early) * self.rules.tick;
            speed -= pull;
            if let Some(unit) = self.rules.velocity_snap {
                speed = nearest_whole(Vec3::Z * speed / unit).z * unit;
            }
            height
        });
        heights.take_while(|&height| height > 0.0)
    }
}
