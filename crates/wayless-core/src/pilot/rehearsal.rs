//! Runs a traversal in the mind, to see how it ends.

use std::ops::Deref;

use glam::{Vec3, Vec3Swizzles};
use wayless_world::{Controls, Events, Game, Immersion, Physics, Player, Scratch};

use super::{Phase, Pilot, control};
use crate::data::{Air, Area, Data, HEALTH, Traversal};

/// The time that a player is given to show that it can stop after landing.
const BRAKING: f32 = 0.5;
/// At this share of the top speed it has shown that.
const BRAKED: f32 = 0.25;

/// How a traversal went.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// As it was on landing.
    pub player: Player,
    /// Until then.
    pub seconds: f32,
    /// That it took on the way.
    pub damage: f32,
    /// When it touched its place.
    pub touch_seconds: f32,
}

/// The game's movement, and the memory for trying things in it.
pub struct Stage<'a> {
    /// The level.
    pub data: &'a Data,
    /// Its rules.
    pub physics: Physics<'a>,
    /// For their ticks.
    pub scratch: Scratch,
    /// A flight that falls below this has failed.
    pub bottom: f32,
}

impl<'a> Stage<'a> {
    /// With the profile's tick.
    pub fn new(data: &'a Data) -> Self {
        Self { data, physics: data.physics(), scratch: Scratch::default(), bottom: f32::MIN }
    }

    /// A player at rest at `position`.
    pub fn place(&mut self, position: Vec3) -> Player {
        self.physics.place(position, &mut self.scratch)
    }

    /// Advances `player` by one tick, among the movers of `game` if there is one.
    #[inline]
    pub fn tick(
        &mut self,
        game: Option<&mut Game>,
        player: &mut Player,
        controls: &Controls,
    ) -> Events {
        match game {
            Some(game) => {
                let events = game.tick(player, controls);
                self.data.pick_up(game, player);
                events
            }
            None => self.physics.tick(player, controls, &mut self.scratch),
        }
    }

    /// Flies `orders` from where `player` is, showing `watch` each tick. `None` if it goes wrong.
    pub fn rehearse(
        &mut self,
        orders: &Traversal,
        mut game: Option<&mut Game>,
        mut player: Player,
        mut watch: impl FnMut(&Pilot, &Player, &Events),
    ) -> Option<Outcome> {
        let (mut pilot, mut damage, mut touch_seconds) = (Pilot::new(orders), 0.0, 0.0);
        let mut plunge = 0.0_f32;
        while pilot.phase < Phase::Done && player.position.z > self.bottom {
            let state = game.as_deref().map(Game::deref);
            let controls = pilot.controls(orders, &self.physics, state, &player);
            let events = self.tick(game.as_deref_mut(), &mut player, &controls);
            if !pilot.has_touched {
                touch_seconds = pilot.seconds;
            }
            let state = game.as_deref().map(Game::deref);
            pilot.observe(orders, (self.data, &self.physics), state, &player, &events);
            damage += events.damage;
            if player.immersion != Immersion::Dry || events.teleported.or(events.pushed).is_some() {
                plunge = 0.0;
            } else if !player.is_grounded() && player.ladder.is_none() {
                plunge = plunge.max(-player.velocity.z);
            } else if plunge > 0.0
                && self.physics.dry_fall_damage(std::mem::take(&mut plunge)) >= HEALTH
            {
                // Only a glancing blow or a ladder has saved it, and the least slip would miss those.
                return None;
            }
            watch(&pilot, &player, &events);
        }
        let is_open_ended = orders.to.is_afloat()
            || orders.air == Air::Exploring
            || self.data.is_exit(orders.place());
        let arrived = pilot.phase == Phase::Done
            && damage < HEALTH
            && (is_open_ended || self.can_stop(orders, game, player));
        arrived.then_some(Outcome { player, seconds: pilot.seconds, damage, touch_seconds })
    }

    /// Whether a player who has landed can keep from sliding on into trouble.
    fn can_stop(
        &mut self,
        orders: &Traversal,
        mut game: Option<&mut Game>,
        mut player: Player,
    ) -> bool {
        let slow = BRAKED * self.physics.run_speed(player.stance);
        for _ in 0..(BRAKING / self.physics.tick_length()) as usize {
            if player.is_swimming() || player.is_grounded() && player.velocity.length() < slow {
                break;
            }
            let wish = control::stop_at(&self.physics, &player, orders.to.position.xy(), 0.0);
            let controls = Controls::towards(wish).crouching(orders.tucks);
            let events = self.tick(game.as_deref_mut(), &mut player, &controls);
            if events.in_hazard || events.teleported.or(events.pushed).is_some() {
                return false;
            }
        }
        self.data.site_below(player.position, Area::empty()).is_some_and(|here| {
            !self.data.area_of(here).intersects(Area::UNSAFE)
                && self.data.island_of(here) == self.data.island_of(orders.to)
        })
    }
}

/// The position at each tick of a traversal, from rest at its start.
pub fn path_of(data: &Data, orders: &Traversal) -> Vec<Vec3> {
    let (mut stage, mut path) = (Stage::new(data), vec![orders.from.position]);
    let player = stage.place(orders.from.position);
    let mut game = data.game_for(orders);
    let record = |_: &Pilot, player: &Player, _: &Events| path.push(player.position);
    if stage.rehearse(orders, game.as_mut(), player, record).is_none() {
        path.truncate(1);
    }
    path.push(orders.to.position);
    path
}
