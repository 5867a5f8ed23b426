//! What a player stands on, and getting out of a solid.

use glam::{IVec3, Vec3};

use super::Ground;
use super::tick::Tick;
use crate::movement::Footing;
use crate::{Stance, Trace};

impl Tick<'_, '_> {
    pub(super) fn settle(mut self) {
        let (position, skin) = (self.player.position, self.physics.skin);
        let fits = [Stance::Standing, Stance::Crouched]
            .map(|stance| self.world.fits(stance, position + Vec3::Z * skin));
        if fits == [false, true] {
            self.player.stance = Stance::Crouched;
        }
        self.work_free();
        self.feel_water();
        // Over a mesh's slope, working free has lifted the hull by whole units.
        let lifted = if self.physics.scene.soup().is_some() { 1.0 } else { 0.0 };
        self.set_down(self.physics.ground_reach + lifted);
    }

    /// Looks for floor under the feet, in the games that do.
    pub(super) fn feel_ground(&mut self) {
        let footing = self.rules.ground.footing;
        if footing == Footing::Falling {
            return;
        }
        let probe = Vec3::NEG_Z * self.physics.ground_reach;
        let (mut trace, mut ground) = self.sweep(probe);
        if trace.started_solid && self.work_free() {
            (trace, ground) = self.sweep(probe);
        }
        let is_on_face = trace.normal != Vec3::ZERO && !self.is_leaving(trace.normal);
        self.underfoot = (is_on_face && footing == Footing::Sloping).then_some(trace.normal);
        if !(is_on_face && self.physics.is_floor(trace.normal)) {
            self.player.ground = Ground::Air;
            return;
        }
        if footing != Footing::Sloping && !self.player.is_swimming() {
            self.player.position = trace.end;
        }
        self.player.timers.water_exit = 0.0;
        self.stand_on(ground);
    }

    fn is_leaving(&self, normal: Vec3) -> bool {
        let (velocity, rules) = (self.player.velocity, &self.rules.ground);
        let away =
            if rules.footing == Footing::Sloping { velocity.dot(normal) } else { velocity.z };
        velocity.z > 0.0 && away > rules.leave_speed
    }

    /// A player who moves level keeps no upward or downward speed on the floor.
    pub(super) fn level_off(&mut self) {
        let is_on_foot = self.player.ladder.is_none() && !self.player.is_swimming();
        if self.moves_level() && self.player.is_grounded() && is_on_foot {
            self.player.velocity.z = 0.0;
        } else if is_on_foot {
            self.player.velocity.z -= self.late_pull;
        }
    }

    pub(super) fn moves_level(&self) -> bool {
        matches!(self.rules.ground.footing, Footing::Level | Footing::Clinging)
    }

    pub(super) fn stand_on(&mut self, ground: Ground) {
        if !self.player.is_grounded() && ground != Ground::Air {
            self.land();
        }
        self.player.ground = ground;
    }

    /// Puts the player on any floor within `depth` below.
    pub(super) fn set_down(&mut self, depth: f32) {
        let (Trace { end, normal, .. }, ground) = self.sweep(Vec3::NEG_Z * depth);
        if self.physics.is_floor(normal) {
            (self.player.position, self.player.ground) = (end, ground);
        }
    }

    /// Moves a player who is in a solid to a free position close by, or up to a step higher.
    #[cold]
    pub(super) fn work_free(&mut self) -> bool {
        let (skin, step) = (self.physics.skin, self.physics.hover());
        let around = (0..27).map(|n| IVec3::new(n % 3 - 1, n / 3 % 3 - 1, 1 - n / 9).as_vec3());
        let sideways = [skin, 1.0].into_iter().flat_map(|far| around.clone().map(move |n| n * far));
        let upwards = (2..=step as u32 + 1).map(|height| Vec3::Z * height as f32);
        let offsets = [Vec3::ZERO, Vec3::Z * skin].into_iter().chain(sideways).chain(upwards);
        let (position, stance) = (self.player.position, self.player.stance);
        let free = offsets.map(|offset| position + offset).find(|&to| self.world.fits(stance, to));
        self.player.position = free.unwrap_or(position);
        self.events.stuck = free.is_none();
        free.is_some()
    }
}
