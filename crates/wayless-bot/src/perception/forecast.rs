//! Where a player who was seen will be, by the game's own movement.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_world::{Controls, Physics, Player, Scratch, Stance};

use crate::perception::memory::Contact;
use crate::terrain::Terrain;

/// The seconds in a step of a forecast, and the most steps.
const STEP: f32 = 0.05;
const MOST: usize = 40;

pub(crate) struct Forecast {
    scratch: Scratch,
    /// Whose it is, and from when.
    of: Option<(u32, f64)>,
    wish: Vec2,
    /// A player is taken to keep to its wish for so many seconds, and for half as long again as it has
    /// kept its course. After that, anywhere is as likely.
    lead: f32,
    steps: Vec<Player>,
}

impl Forecast {
    pub fn new(lead: f32) -> Self {
        let (scratch, of, wish, steps) = Default::default();
        Self { scratch, of, wish, lead, steps }
    }

    /// The player at the time `seconds`.
    pub fn at(&mut self, terrain: &Terrain, contact: &Contact, seconds: f64) -> Player {
        let physics = &terrain.physics().with_tick(STEP);
        if self.of.replace((contact.other.id, contact.seen_at)) != self.of {
            self.begin(physics, contact);
        }
        let along = ((seconds - contact.seen_at) as f32 / STEP).clamp(0.0, MOST as f32);
        while self.steps.len() < along as usize + 2 {
            let mut player = self.steps[self.steps.len() - 1];
            let keeping = ((self.lead + contact.steady / 2.0) / STEP + 1.0
                - self.steps.len() as f32)
                .clamp(0.0, 1.0);
            let controls =
                Controls::towards(self.wish * keeping).crouching(player.stance == Stance::Crouched);
            let before = player;
            let events = physics.tick(&mut player, &controls, &mut self.scratch);

            let is_still = events.teleported.is_some() || events.stuck;
            self.steps.push(if is_still { before } else { player });
        }
        let (mut player, next) = (self.steps[along as usize], self.steps[along as usize + 1]);
        player.position = player.position.lerp(next.position, along.fract());
        player
    }

    fn begin(&mut self, physics: &Physics, contact: &Contact) {
        // A game may round a position down on to the floor.
        let mut player =
            physics.place(contact.player.position + Vec3::Z * 0.125, &mut self.scratch);
        (player.velocity, player.stance) = (contact.player.velocity, contact.player.stance);
        self.wish = self.wish_of(physics, contact, player.is_grounded());
        self.steps.clear();
        self.steps.push(player);
    }

    /// What friction does not explain of a change of velocity, the player's keys do.
    fn wish_of(&self, physics: &Physics, contact: &Contact, is_grounded: bool) -> Vec2 {
        let (velocity, top) =
            (contact.player.velocity.xy(), physics.run_speed(contact.player.stance));
        let (ground, steady) = (&physics.rules().ground, (velocity / top).clamp_length_max(1.0));
        let (Some((before, gap)), Some(rate), true) =
            (contact.before, ground.acceleration, is_grounded)
        else {
            return steady;
        };
        let push =
            (velocity - before.xy() * (1.0 - ground.friction * gap).max(0.0)) / (rate * top * gap);
        let effort = push.length().max(steady.length()).min(1.0);
        if push.length() < 0.1 { Vec2::ZERO } else { push.normalize() * effort }
    }
}
