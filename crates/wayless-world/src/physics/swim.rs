//! Swimming, and jumping out of the water.

use glam::{Vec2, Vec3};

use super::slide::Bumps;
use super::tick::Tick;
use super::{Ground, Immersion};
use crate::LiquidKind;
use crate::movement::Stepping;

/// A jump out of the water that has not ended by then is given up.
const LONGEST_EXIT: f32 = 2.0;

impl Tick<'_, '_> {
    #[inline]
    pub(super) fn feel_water(&mut self) {
        let (figure, position) = (self.figure(), self.player.position);
        let mut liquid_at = |height: f32| self.world.liquid_at(position + Vec3::Z * height);
        self.player.liquid = liquid_at(figure.feet + 1.0);
        self.player.immersion = match self.player.liquid {
            None => Immersion::Dry,
            Some(_) if liquid_at(figure.waist).is_none() => Immersion::Feet,
            Some(_) if liquid_at(figure.eyes).is_none() => Immersion::Waist,
            Some(_) => Immersion::Eyes,
        };
    }

    pub(super) fn swim(&mut self) {
        if self.rules.accelerates_first {
            self.stroke();
            self.drag();
        }
        self.look_for_exit();
        if self.events.left_water && self.physics.water_exit.thrown {
            return self.leave_water();
        }
        self.paddle();
        if self.rules.accelerates_first {
            self.feel_water();
        } else {
            self.stroke();
        }
        if self.underfoot.is_some_and(|floor| self.player.velocity.dot(floor) < 0.0) {
            self.turn_along_floor();
        }
        match self.rules.slide.stepping {
            Stepping::AtWalls if !self.events.left_water => {
                self.travel(if self.player.is_swimming() { 0.0 } else { self.pull() });
            }
            Stepping::Farther => self.with_wind(Self::glide_over_steps),
            _ => self.with_wind(|tick| tick.slide(0.0)),
        }
    }

    fn paddle(&mut self) {
        let Some([water, slime, lava]) = self.rules.water.paddle_speeds else { return };
        if self.controls.jump && !self.events.left_water {
            self.player.ground = Ground::Air;
            self.player.velocity.z = match self.player.liquid {
                Some(LiquidKind::Slime) => slime,
                Some(LiquidKind::Lava) => lava,
                _ => water,
            };
        }
    }

    fn stroke(&mut self) {
        let (rules, controls) = (&self.rules.water, self.controls);
        let jumps_up = controls.jump && rules.paddle_speeds.is_none();
        let wish = controls.wish.extend(if jumps_up { 1.0 } else { controls.rise });
        let (direction, speed) = match wish.normalize_and_length() {
            (_, 0.0) => (Vec3::NEG_Z, rules.sink_speed),
            (direction, share) => {
                (direction, self.slowed(self.physics.swim_speed) * share.min(1.0))
            }
        };
        let Some(acceleration) = rules.acceleration else {
            if !self.events.left_water {
                self.player.velocity = direction * speed;
            }
            return;
        };
        let level = self.underfoot.is_some() && self.player.is_grounded();
        let measured = self.player.velocity * Vec2::ONE.extend(if level { 0.0 } else { 1.0 });
        self.slow_down(measured.length(), 0.0);
        self.player.velocity *= (1.0 - rules.friction * self.rules.tick).max(0.0);
        let velocity = self.player.velocity;
        let reached =
            if rules.caps_whole_speed { velocity.length() } else { velocity.dot(direction) };
        self.accelerate(direction, acceleration * speed, speed - reached);
    }

    /// Comes down on the move's end from just over a step above it, if there is room up there.
    fn glide_over_steps(&mut self) -> Bumps {
        let (stance, velocity) = (self.player.stance, self.player.velocity);
        let end = self.player.position + velocity * self.rules.tick;
        let above = end + Vec3::Z * (self.physics.step_height + 1.0);
        let (trace, _) = self.world.sweep_hull(stance, [above, end], velocity);
        if trace.started_solid {
            return self.slide(0.0);
        }
        self.player.position = trace.end;
        Bumps::default()
    }

    fn look_for_exit(&mut self) {
        let exit = &self.physics.water_exit;
        let is_free = self.player.immersion == Immersion::Waist && !self.keeps_velocity();
        let Some(facing) = self.controls.wish.try_normalize().filter(|_| is_free) else { return };
        let Some(heading) = self.way_out(facing) else { return };
        self.player.exit_velocity = heading * exit.forward_speed;
        let level =
            if exit.thrown { self.player.exit_velocity } else { self.player.velocity.truncate() };
        self.player.velocity = level.extend(exit.up_speed);
        self.player.timers.water_exit = LONGEST_EXIT;
        self.player.jump_held |= !exit.thrown;
        self.events.left_water = true;
    }

    /// The direction of a jump over a low wall ahead.
    fn way_out(&self, facing: Vec2) -> Option<Vec2> {
        let (exit, figure) = (&self.physics.water_exit, self.figure());
        let ahead = facing.extend(0.0) * exit.reach;
        // A throw needs only the far end of the reach to be in the wall.
        let near = if exit.thrown { ahead } else { Vec3::ZERO };
        let feel = |height: f32| {
            let from = self.player.position + Vec3::Z * (figure.origin + height).min(figure.top);
            self.world.sweep_point(from + near, from + ahead)
        };
        let wall = feel(exit.low);
        let heading = if exit.thrown { facing } else { -wall.normal.truncate() };
        (wall.fraction < 1.0 && feel(exit.high).fraction == 1.0).then_some(heading)
    }

    pub(super) fn leave_water(&mut self) {
        let was_dry = self.player.immersion == Immersion::Dry;
        if self.rules.accelerates_first {
            self.feel_water();
        }
        if self.physics.water_exit.thrown {
            self.travel(self.pull());
            self.player.velocity.z -= self.pull();
            if self.player.velocity.z < 0.0 {
                self.player.timers.water_exit = 0.0;
            }
            return;
        }
        if was_dry {
            self.player.timers.water_exit = 0.0;
        }
        self.player.velocity = self.player.exit_velocity.extend(self.player.velocity.z);
        let pull = if was_dry && self.rules.accelerates_first { self.pull() } else { 0.0 };
        self.with_wind(|tick| tick.slide(pull));
    }
}
