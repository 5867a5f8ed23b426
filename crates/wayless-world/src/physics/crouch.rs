//! Changing stance.

use glam::Vec3;

use super::tick::Tick;
use crate::Stance;

impl Tick<'_, '_> {
    pub(super) fn crouch(&mut self) {
        let (before, rules) = (self.player.stance, &self.rules.crouch);
        let was_crouching = std::mem::take(&mut self.player.is_crouching);
        match (before, self.controls.crouch) {
            (Stance::Standing, true) => self.go_down(was_crouching),
            (Stance::Standing, false) if was_crouching => self.spring_up(),
            (Stance::Crouched, false) => self.stand_up(),
            _ => {}
        }
        // The games that slow every move do so before they change the hull.
        let stance = if rules.slows_everywhere { before } else { self.player.stance };
        self.is_slowed = stance == Stance::Crouched
            || rules.slows_at_once && (self.controls.crouch || was_crouching);
    }

    fn go_down(&mut self, has_begun: bool) {
        if !has_begun {
            self.player.timers.crouching = self.rules.crouch.time;
        }
        if !self.player.is_grounded() {
            self.take(Stance::Crouched, self.rules.crouch.tuck);
        } else if self.player.timers.crouching == 0.0 {
            // A compiled crouched hull may have a higher floor. The games that tuck rise on to it.
            let mut lifts = 0..=(2.0 * self.rules.crouch.tuck) as u16;
            lifts.any(|lift| self.take(Stance::Crouched, lift.into()));
        } else {
            self.player.is_crouching = true;
        }
    }

    fn stand_up(&mut self) {
        let drop = if self.player.is_grounded() { 0.0 } else { self.rules.crouch.tuck };
        self.take(Stance::Standing, -drop);
    }

    /// A crouch that is let go half way lifts the player as if the hull had shrunk.
    fn spring_up(&mut self) {
        let lift = if self.player.is_grounded() { self.rules.crouch.tuck } else { 0.0 };
        self.player.is_crouching = !self.take(Stance::Standing, lift);
    }

    /// Takes `stance` with the feet `lift` higher, if there is room.
    fn take(&mut self, stance: Stance, lift: f32) -> bool {
        let position = self.player.position + Vec3::Z * lift;
        if !self.world.fits(stance, position) {
            return false;
        }
        (self.player.stance, self.player.position) = (stance, position);
        self.player.timers.crouching = 0.0;
        if self.rules.crouch.tuck > 0.0 {
            self.feel_water();
        }
        self.feel_ground();
        true
    }
}
