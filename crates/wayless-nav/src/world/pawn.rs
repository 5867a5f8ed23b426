//! One agent in the game's physics, in a world that changes.

use glam::{DAffine3, DVec3, Vec3};
use wayless_world::{Game, GameState, Player, Stance};

use super::{ObjectId, World};
use crate::{Command, Observation, Simulation};

/// A [`Simulation`] that outlives the changes of its [`World`]. Objects carry it.
///
/// It meets an object's real solids with its own box, not the object's sectors.
#[derive(Clone, Debug)]
pub struct Pawn {
    state: GameState,
    player: Player,
    damage: f64,
    /// The object that it stands on, and where that was.
    carrier: Option<(ObjectId, DAffine3)>,
}

impl Pawn {
    /// In a game that has just begun, at rest, with its standing origin at `position`.
    pub fn new(world: &World, position: impl Into<DVec3>) -> Self {
        Self::of(world, Simulation::new(world.nav(), position))
    }

    fn of(world: &World, Simulation { game, player, damage, .. }: Simulation) -> Self {
        let below = player.position - Vec3::Z * 4.0 * game.physics().skin().max(0.125);
        let carrier = world.mobile_at(player.stance, below).filter(|_| player.is_grounded());
        let carrier = carrier.and_then(|id| Some((id, world.place_of(id)?)));
        Self { state: game.into_state(), player, damage, carrier }
    }

    /// Its player, once the object under it has moved.
    fn carried(&self, world: &World) -> Player {
        let moved = self.carrier.and_then(|(id, was)| Some(world.place_of(id)? * was.inverse()));
        let position = self.player.position;
        let mut player = self.player;
        player.position =
            moved.map_or(position, |it| it.transform_point3(position.into()).as_vec3());
        player
    }

    /// The agent as it is now.
    pub fn observe(&self, world: &World) -> Observation {
        Observation::of(&self.carried(world), world.nav())
    }

    /// The damage that it has taken, out of a health of 100.
    pub fn damage(&self) -> f64 {
        self.damage
    }

    /// Advances the game by one of the profile's ticks.
    pub fn tick(&mut self, world: &World, command: &Command) {
        let (nav, mut player) = (world.nav(), self.carried(world));
        let game = Game::resume(nav.physics(), std::mem::take(&mut self.state));
        // An object pushes what it runs into.
        if world.mobile_at(player.stance, player.position).is_some() {
            player.position = game.place(player.position).position;
        }
        let mut simulation = Simulation { nav, game, player, damage: self.damage };
        simulation.tick(command);
        *self = Self::of(world, simulation);
    }
}

impl World {
    /// The object whose solids a hull is in.
    fn mobile_at(&self, stance: Stance, position: Vec3) -> Option<ObjectId> {
        let mut near = self.patchwork.overlay().cutters.touching(position.into());
        let (slot, _) =
            near.find(|(_, it)| it.effect.is_solid() && it.holds(stance, position, 0.0))?;
        let owns =
            |key: &&u64| self.bodies.get(key).is_some_and(|body| body.cutters.contains(&slot));
        self.mobiles.keys().find(owns).map(|&key| ObjectId(key))
    }
}
