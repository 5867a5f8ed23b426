//! Damage from falls and from liquids.

use super::Immersion;
use super::tick::Tick;
use crate::LiquidKind;

impl Tick<'_, '_> {
    pub(super) fn land(&mut self) {
        let [height, rising] = self.start;
        let speed = if self.rules.fall.is_some_and(|fall| fall.exact) {
            let fallen = height - self.player.position.z;
            (rising * rising + 2.0 * self.physics.scene.gravity * fallen).max(0.0).sqrt()
        } else {
            (-rising).max(0.0)
        };
        if self.events.landed.replace(speed).is_none() {
            let player = &self.player;
            self.events.damage += self.physics.fall_damage(speed, player.stance, player.immersion);
        }
        if -rising > self.rules.ground.landing_speed {
            let timers = &mut self.player.timers;
            timers.landing = self.rules.ground.landing_time;
            // The games have one timer for both, so a landing prolongs a skid.
            if timers.skid > 0.0 && timers.landing > 0.0 {
                timers.skid = timers.landing;
            }
        }
    }

    #[inline]
    pub(super) fn suffer_liquids(&mut self) {
        let (rules, immersion) = (&self.rules.water, self.player.immersion);
        let timers = &mut self.player.timers;
        let is_under = immersion == Immersion::Eyes;
        timers.submerged = if is_under { timers.submerged + self.rules.tick } else { 0.0 };
        let (dose, times) = match self.player.liquid {
            None => return,
            Some(LiquidKind::Slime) => (rules.slime, immersion as u8),
            Some(LiquidKind::Lava) => (rules.lava, immersion as u8),
            _ if rules.breath.is_some_and(|breath| timers.submerged > breath) => {
                (rules.drowning, 1)
            }
            _ => return,
        };
        self.events.in_hazard |= self.player.liquid != Some(LiquidKind::Water);
        if timers.dose == 0.0 {
            timers.dose = dose.interval;
            self.events.damage += dose.damage * f32::from(times);
        }
    }
}
