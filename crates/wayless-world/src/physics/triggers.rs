//! What triggers do to a player. Switches are left to the game.

use glam::Vec3;

use super::Ground;
use super::tick::{Tick, after_tick};
use crate::{Arrival, Push, SceneTrigger, TriggerKind};

impl Tick<'_, '_> {
    #[inline]
    pub(super) fn touch_triggers(&mut self) {
        let wind = std::mem::take(&mut self.player.wind);
        self.finish_delay();
        for place in self.world.triggers_near(self.player.position) {
            if self.events.teleported.is_some() {
                return;
            }
            let Some((index, trigger)) = self.world.touched(place, self.player) else { continue };
            match trigger.kind {
                TriggerKind::Ladder | TriggerKind::Switch | TriggerKind::BotClip => {}
                _ if trigger.delay > 0.0 => {
                    self.player.delayed.get_or_insert((index, trigger.delay as f32));
                }
                _ => self.undergo(index, trigger),
            }
        }
        if self.player.wind == Vec3::ZERO && self.events.teleported.is_none() {
            // Out of a wind, its speed becomes the player's own.
            self.player.velocity += wind.with_z(0.0);
        }
    }

    fn finish_delay(&mut self) {
        let Some((index, time)) = self.player.delayed else { return };
        let time = after_tick(time, self.rules.tick);
        self.player.delayed = (time > 0.0).then_some((index, time));
        if let (0.0, Some(trigger)) = (time, self.physics.scene.triggers.get(index as usize)) {
            self.undergo(index, trigger);
        }
    }

    fn undergo(&mut self, index: u32, trigger: &SceneTrigger) {
        match &trigger.kind {
            TriggerKind::Hurt => {
                self.events.damage += trigger.damage as f32 * self.rules.tick;
                (self.events.hurt, self.events.in_hazard) = (Some(index), true);
            }
            TriggerKind::Teleport(arrivals) if !arrivals.is_empty() => {
                self.teleport(&arrivals[self.player.luck as usize % arrivals.len()]);
                self.events.teleported = Some(index);
            }
            TriggerKind::Push(push) => {
                self.push(index, *push);
                self.events.pushed = Some(index);
            }
            TriggerKind::Conveyor(velocity) if self.player.is_grounded() => {
                self.player.wind = velocity.as_vec3().with_z(0.0)
            }
            &TriggerKind::Gravity(factor) => self.player.gravity = Some(factor as f32),
            _ => {}
        }
    }

    fn teleport(&mut self, arrival: &Arrival) {
        let player = &mut *self.player;
        (player.position, player.velocity) =
            (arrival.position.as_vec3(), arrival.velocity.as_vec3());
        (player.ground, player.ladder, player.wind) = (Ground::Air, None, Vec3::ZERO);
        player.timers.skid = self.rules.ground.teleport_skid;
        (player.timers.landing, player.timers.water_exit) = (0.0, 0.0);
        self.feel_water();
    }

    fn push(&mut self, index: u32, push: Push) {
        let velocity = push.velocity(self.physics.scene.gravity.into()).as_vec3();
        match push {
            Push::Set(_) | Push::Arc { .. } => self.player.velocity = velocity,
            Push::Add(_) if self.player.kicked_by.replace(index) == Some(index) => {}
            Push::Add(_) => self.player.velocity += velocity,
            Push::Carry(_) => self.player.wind += velocity,
        }
        self.take_off();
    }
}
