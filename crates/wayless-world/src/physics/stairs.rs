//! A move that is made again a step higher when it is blocked.

use glam::Vec3;

use super::slide::{Bumps, deflect};
use super::tick::Tick;
use super::{Ground, Immersion};
use crate::Trace;
use crate::movement::{Footing, Stepping};

/// A player's position and velocity.
#[derive(Clone, Copy)]
struct Motion(Vec3, Vec3);

impl Tick<'_, '_> {
    /// Moves for one tick, up a step if need be. Gravity adds the speed `pull`.
    #[inline]
    pub(super) fn travel(&mut self, pull: f32) {
        self.with_wind(|tick| {
            let start = tick.motion();
            let bumps = tick.slide(pull);
            if bumps.any { tick.step(start, pull, bumps).unwrap_or(bumps) } else { bumps }
        });
    }

    /// Makes a move with the wind added to a velocity that is within the game's limit.
    #[inline]
    pub(super) fn with_wind(&mut self, make: impl FnOnce(&mut Self) -> Bumps) {
        if let Some(limit) = self.rules.velocity_limit.map(Vec3::splat) {
            self.player.velocity = self.player.velocity.clamp(-limit, limit);
        }
        let wind = self.player.wind.with_z(0.0);
        self.player.velocity += wind;
        let bumps = make(self);
        self.player.velocity -= wind;
        self.events.blocked = bumps.obstacle;
        if self.rules.ground.footing == Footing::Falling {
            self.stand_on(bumps.floor);
        }
    }

    fn motion(&self) -> Motion {
        Motion(self.player.position, self.player.velocity)
    }

    fn restore(&mut self, Motion(position, velocity): Motion) {
        (self.player.position, self.player.velocity) = (position, velocity);
    }

    /// Replaces the move from `start` that has just been made, or leaves it and returns `None`.
    fn step(&mut self, start: Motion, pull: f32, low: Bumps) -> Option<Bumps> {
        let blocked = self.motion();
        self.restore(start);
        let high = match self.rules.slide.stepping {
            Stepping::Farther => self.step_if_farther(blocked),
            Stepping::AtWalls => self.step_at_wall(pull, low),
            Stepping::MidAir => self.step_in_mid_air(pull, blocked),
        };
        if high.is_none() {
            self.restore(blocked);
        }
        high
    }

    /// Moves straight up or down as far as there is room.
    fn shift(&mut self, height: f32) -> Trace {
        let (trace, _) = self.sweep(Vec3::Z * height);
        self.player.position = trace.end;
        trace
    }

    fn step_if_farther(&mut self, Motion(low_end, low_velocity): Motion) -> Option<Bumps> {
        if !self.player.is_grounded() {
            return None;
        }
        let (start, step) = (self.player.position, self.physics.step_height);
        self.shift(step);
        let bumps = self.slide(0.0);
        // A ramp is met a skin short, so the way down may need that much more.
        let clings = self.rules.ground.footing == Footing::Clinging;
        let floor = self.shift(-step - if clings { self.physics.ground_reach } else { 0.0 });
        self.player.velocity.z = low_velocity.z;
        let gain = |end: Vec3| (end - start).truncate().length_squared();
        (self.physics.is_floor(floor.normal) && gain(floor.end) >= gain(low_end)).then_some(bumps)
    }

    fn step_at_wall(&mut self, pull: f32, low: Bumps) -> Option<Bumps> {
        let has_hold = self.player.ground != Ground::Air || self.player.immersion != Immersion::Dry;
        if low.wall.is_none() || !has_hold {
            return None;
        }
        let climb = (self.player.velocity.z - pull) * self.rules.tick;
        self.shift(self.physics.step_height);
        self.player.velocity.z = 0.0;
        let bumps = self.slide(0.0);
        if let Some(wall) = bumps.wall.filter(|_| self.rules.slide.wall_friction) {
            self.rub(wall);
        }
        let floor = self.shift(climb - self.physics.step_height);
        self.physics.is_floor(floor.normal).then_some(Bumps { floor: low.floor, ..bumps })
    }

    /// Slows a player who faces a wall by more than 30 degrees, to half when facing it squarely.
    fn rub(&mut self, wall: Vec3) {
        let kept =
            1.5 + wall.dot(self.controls.wish.extend(self.controls.rise).normalize_or_zero());
        if kept < 1.0 {
            let velocity = self.player.velocity;
            self.player.velocity = (deflect(velocity, wall, 1.0) * kept).with_z(velocity.z);
        }
    }

    fn step_in_mid_air(&mut self, pull: f32, Motion(_, low_velocity): Motion) -> Option<Bumps> {
        let (start, step) = (self.player.position, self.physics.step_height);
        if low_velocity.z > 0.0 && !self.physics.is_floor(self.sweep(Vec3::NEG_Z * step).0.normal) {
            return None;
        }
        let raised = self.shift(step).end.z - start.z;
        let bumps = self.slide(pull);
        let floor = self.shift(-raised);
        self.player.velocity = deflect(self.player.velocity, floor.normal, self.overclip());
        Some(bumps)
    }
}
