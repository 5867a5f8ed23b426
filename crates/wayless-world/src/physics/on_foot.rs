//! Running, jumping and steering in the air.

use glam::{Vec2, Vec3};

use super::slide::deflect;
use super::tick::Tick;
use super::{Ground, Immersion};
use crate::movement::Footing;

impl Tick<'_, '_> {
    pub(super) fn go_on_foot(&mut self) {
        if !self.rules.accelerates_first {
            self.jump();
        }
        if self.player.is_grounded() {
            self.run_on_ground();
        } else {
            self.steer_in_air();
        }
        if self.rules.accelerates_first {
            self.drag();
            self.jump();
            self.feel_water();
        }
        match self.rules.ground.footing {
            Footing::Sloping if self.player.is_grounded() => self.follow_slope(),
            Footing::Level | Footing::Clinging if self.player.is_grounded() => self.go_level(),
            _ => self.fall(),
        }
    }

    fn jump(&mut self) {
        if !self.controls.jump {
            return;
        }
        if !self.player.is_grounded() || self.player.jump_held {
            // Where the feet are set down, a jump pressed before the landing is lost.
            self.player.jump_held |= self.rules.ground.footing == Footing::Level;
            return;
        }
        let (speed, rules) = (self.physics.jump_speed * self.vigour(), &self.rules.jump);
        let velocity = &mut self.player.velocity;
        if let Some([limit, slowed]) = rules.brake
            && velocity.length() > limit
        {
            *velocity *= slowed / velocity.length();
        }
        velocity.z = if self.rules.accelerates_first { velocity.z + speed } else { speed };
        self.player.timers.fatigue = rules.fatigue_time;
        (self.player.ground, self.underfoot) = (Ground::Air, None);
        (self.player.jump_held, self.events.jumped) = (true, true);
    }

    fn vigour(&self) -> f32 {
        1.0 - self.player.timers.fatigue * self.rules.jump.fatigue
    }

    /// The wish as a direction, and as a speed of at most `top_speed`.
    #[inline]
    fn level_wish(&self, top_speed: f32) -> (Vec3, f32) {
        let (direction, share) = self.controls.wish.normalize_and_length();
        (direction.extend(0.0), top_speed * share.min(1.0))
    }

    fn run_on_ground(&mut self) {
        let (mut direction, speed) = self.level_wish(self.top_speed());
        let Some(mut acceleration) = self.rules.ground.acceleration else {
            self.player.velocity = direction * speed;
            return;
        };
        if self.moves_level() {
            self.player.velocity.z = 0.0;
        }
        let is_skidding = self.player.timers.skid > 0.0;
        let friction = if is_skidding { 0.0 } else { self.friction() };
        self.slow_down(self.player.velocity.truncate().length(), friction);
        self.player.velocity *= Vec2::splat(self.vigour()).extend(1.0);
        if is_skidding {
            acceleration = self.rules.air.acceleration.unwrap_or(acceleration);
        }
        if let Some(floor) = self.underfoot {
            direction = deflect(direction, floor, self.overclip()).normalize_or_zero();
        }
        let lacking = speed - self.player.velocity.dot(direction);
        self.accelerate(direction, acceleration * speed, lacking);
    }

    fn top_speed(&self) -> f32 {
        let dry = if self.is_slowed { self.physics.crouch_speed } else { self.physics.run_speed };
        let wading = self.rules.water.wading_speed.filter(|_| self.player.liquid.is_some());
        wading.map_or(dry, |wading| wading.min(dry))
    }

    fn friction(&mut self) -> f32 {
        let (rules, velocity) = (&self.rules.ground, self.player.velocity);
        let (Some(edge), Some(heading)) = (rules.edge, velocity.truncate().try_normalize()) else {
            return rules.friction;
        };
        // A hull is put with its own origin where a point would be.
        let figure = self.figure();
        let height = if edge.with_hull { figure.feet - figure.origin } else { figure.feet };
        let from = self.player.position + (heading * edge.ahead).extend(height);
        let stance = edge.with_hull.then_some(self.player.stance);
        let trace = self.world.feel_below(stance, [from, from - Vec3::Z * edge.depth], velocity);
        if trace.fraction == 1.0 { rules.friction * edge.factor } else { rules.friction }
    }

    /// Takes the ground's `friction` and the water's drag from a player who goes at `speed`.
    #[inline]
    pub(super) fn slow_down(&mut self, speed: f32, friction: f32) {
        if speed < self.physics.scale && self.rules.ground.footing == Footing::Sloping {
            self.player.velocity *= Vec3::Z;
            return;
        }
        let drag = if self.rules.accelerates_first { 0.0 } else { self.drag_rate() };
        let loss = speed.max(self.rules.ground.stop_speed) * friction + speed * drag;
        if loss > 0.0 && speed > 0.0 {
            self.player.velocity *= (speed - loss * self.rules.tick).max(0.0) / speed;
        }
    }

    pub(super) fn drag(&mut self) {
        if self.player.immersion != Immersion::Dry {
            self.player.velocity *= (1.0 - self.drag_rate() * self.rules.tick).max(0.0);
        }
    }

    fn drag_rate(&self) -> f32 {
        self.rules.water.drag * f32::from(self.player.immersion as u8)
    }

    fn steer_in_air(&mut self) {
        self.slow_down(self.player.velocity.length(), 0.0);
        let (direction, speed) = self.level_wish(self.slowed(self.physics.run_speed));
        let (velocity, rules) = (self.player.velocity, &self.rules.air);
        if let Some(acceleration) = rules.acceleration {
            let goal = rules.wish_cap.map_or(speed, |cap| cap.min(speed));
            self.accelerate(direction, acceleration * speed, goal - velocity.dot(direction));
        } else if speed > 0.0 && velocity.truncate().length() <= 1.001 * self.physics.run_speed {
            self.player.velocity = (direction * speed).with_z(velocity.z);
        }
        if let Some(steep) = self.underfoot {
            self.player.velocity = deflect(self.player.velocity, steep, self.overclip());
        }
    }

    fn follow_slope(&mut self) {
        if self.player.timers.skid > 0.0 {
            self.player.velocity.z -= self.pull();
        }
        self.turn_along_floor();
        if (self.player.velocity + self.player.wind).truncate() != Vec2::ZERO {
            self.travel(0.0);
        }
    }

    /// Turns the velocity to lie in the face underfoot, and keeps its speed.
    pub(super) fn turn_along_floor(&mut self) {
        if let Some(floor) = self.underfoot {
            let velocity = self.player.velocity;
            let along = deflect(velocity, floor, self.overclip());
            self.player.velocity = along.normalize_or_zero() * velocity.length();
        }
    }

    fn go_level(&mut self) {
        if (self.player.velocity + self.player.wind).length() < self.physics.scale
            && self.rules.ground.footing == Footing::Level
        {
            self.player.velocity = Vec3::ZERO;
            return;
        }
        self.travel(0.0);
        self.late_pull = self.pull() / 2.0;
        if self.rules.ground.footing == Footing::Clinging {
            self.player.velocity.z = 0.0;
            self.set_down(self.physics.step_height + self.physics.ground_reach);
        }
    }

    fn fall(&mut self) {
        // An upward wind is an acceleration.
        let pull = self.pull() - self.player.wind.z * self.rules.tick;
        self.travel(if self.player.is_swimming() { 0.0 } else { pull });
        if self.moves_level() && !self.rules.gravity_first {
            // The second half waits until it is known where the move has ended.
            self.late_pull = pull / 2.0;
            self.player.velocity.z += self.late_pull;
        }
    }
}
