//! The little game that runs a scene's movers and triggers.

mod activation;
mod motion;
mod pushing;
mod sight;
mod sighting;

use glam::Vec3;

pub use motion::Phase;
pub use sighting::Sighting;

use crate::physics::Surroundings;
use crate::{Controls, Events, Physics, Player, Scratch};
use activation::Latch;
use motion::Motion;

/// What changes in a scene during play, in local coordinates. The caller owns the players.
///
/// Players pass through each other, and nobody dies: damage is only reported.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    physics: Physics<'a>,

    state: GameState,
}

/// What has happened in a [`Game`]. It borrows nothing, so it can be kept while the scene changes.
#[derive(Clone, Debug, Default)]
pub struct GameState {
    time: f64,
    /// For each mover.
    motions: Vec<Motion>,
    offsets: Vec<Option<Vec3>>,
    /// For each activation of each mover, in order.
    latches: Vec<Latch>,
    /// For each trigger, whether it is gone.
    spent: Vec<bool>,
    /// The triggers touched, the movers that fired and the places picked up since the last look.
    touched: Vec<usize>,
    fired: Vec<usize>,
    picked_up: Vec<usize>,
    keys: Vec<String>,
    /// For each player.
    events: Vec<Events>,
    scratches: Vec<Scratch>,
    /// Where each player was before the mover at hand pushed it.
    unpushed: Vec<Vec3>,
}

impl<'a> Game<'a> {
    /// The scene of `physics`, as it is when the map starts.
    pub fn new(physics: Physics<'a>) -> Self {
        let mut game = Self::resume(physics, GameState::default());
        game.reset();
        game
    }

    /// Goes on with a game that was put aside, in a scene with the same movers and triggers.
    pub fn resume(physics: Physics<'a>, state: GameState) -> Self {
        Self { physics, state }
    }

    /// Puts the game aside.
    pub fn into_state(self) -> GameState {
        self.state
    }

    /// Starts the map again.
    pub fn reset(&mut self) {
        let movers = &self.physics.scene().movers;
        self.state.time = 0.0;
        self.state.motions.clear();
        self.state.motions.extend(movers.iter().map(Motion::new));
        self.state.offsets.clear();
        self.state.offsets.extend(movers.iter().map(|mover| Motion::new(mover).offset(mover)));
        self.state.latches.clear();
        self.state
            .latches
            .resize(movers.iter().map(|m| m.activations.len()).sum(), Latch::default());
        self.state.spent.clear();
        self.state.spent.resize(self.physics.scene().triggers.len(), false);
        self.state.fired.clear();
        self.state.picked_up.clear();
        self.state.keys.clear();
    }

    /// Advances the game and its only player by one tick.
    pub fn tick(&mut self, player: &mut Player, controls: &Controls) -> Events {
        self.tick_all(std::slice::from_mut(player), std::slice::from_ref(controls))[0]
    }

    /// Advances the game by one tick, and returns what happened to each of `players`.
    ///
    /// A player beyond the end of `controls` does nothing.
    pub fn tick_all(&mut self, players: &mut [Player], controls: &[Controls]) -> &[Events] {
        self.state.scratches.resize_with(players.len(), Scratch::default);
        self.state.events.clear();
        self.state.touched.clear();
        for (index, player) in players.iter_mut().enumerate() {
            self.move_player(index, player, &controls.get(index).copied().unwrap_or_default());
        }
        self.activate(players, controls);
        for mover in 0..self.state.motions.len() {
            self.move_mover(mover, players);
        }
        self.state.time += f64::from(self.physics.tick_length());
        &self.state.events
    }

    fn move_player(&mut self, index: usize, player: &mut Player, controls: &Controls) {
        let (physics, scratch) = (&self.physics, &mut self.state.scratches[index]);
        let world = Surroundings::new(physics, scratch, &self.state.offsets, &self.state.spent);
        let events = physics.tick_in(world, player, controls);
        let mut world = Surroundings::new(physics, scratch, &self.state.offsets, &self.state.spent);
        let near = world.triggers_near(player.position);
        self.state.touched.extend(near.filter(|&trigger| world.touched(trigger, player).is_some()));
        self.state.touched.extend(events.teleported.map(|trigger| trigger as usize));
        for &trigger in &self.state.touched {
            self.state.spent[trigger] |= physics.scene().triggers[trigger].once;
        }
        self.state.events.push(events);
    }

    /// Like [`Physics::place`], with the movers where they are now.
    pub fn place(&self, position: Vec3) -> Player {
        let mut scratch = Scratch::default();
        let world =
            Surroundings::new(&self.physics, &mut scratch, &self.state.offsets, &self.state.spent);
        self.physics.place_in(world, position)
    }

    /// Makes later ticks last `seconds`: see [`Physics::with_tick`].
    pub fn set_tick(&mut self, seconds: f32) {
        self.physics = self.physics.with_tick(seconds);
    }

    /// The rules that it is played by.
    pub fn physics(&self) -> &Physics<'a> {
        &self.physics
    }
}

impl std::ops::Deref for Game<'_> {
    type Target = GameState;

    fn deref(&self) -> &GameState {
        &self.state
    }
}

impl GameState {
    /// Goes on with the game for as long as `act` takes, in a scene with the same movers and triggers.
    pub fn play<T>(&mut self, physics: Physics, act: impl FnOnce(&mut Game) -> T) -> T {
        let mut game = Game::resume(physics, std::mem::take(self));
        let outcome = act(&mut game);
        *self = game.state;
        outcome
    }

    /// Tells the game that a player has picked up the level's place with this index, of `class`.
    ///
    /// It fires what the place fires, and from then on is a key for every player.
    pub fn pick_up(&mut self, place: usize, class: &str) {
        self.picked_up.push(place);
        if !self.keys.iter().any(|key| key == class) {
            self.keys.push(class.to_owned());
        }
    }

    /// Makes every mover and trigger do what it does in `other`, a game in the same scene.
    pub fn imitate(&mut self, other: &Self) {
        let lag = self.time - other.time;
        self.motions.clone_from(&other.motions);
        self.motions.iter_mut().for_each(|motion| motion.last_crush += lag);
        self.offsets.clone_from(&other.offsets);
        self.latches.clear();
        self.latches.extend(other.latches.iter().map(|latch| latch.delayed(lag)));
        self.spent.clone_from(&other.spent);
        self.fired.clone_from(&other.fired);
    }

    /// The seconds since the start.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Each mover's offset from its shapes, or `None` while it is absent.
    pub fn offsets(&self) -> &[Option<Vec3>] {
        &self.offsets
    }

    /// What the scene's mover with this index is doing.
    pub fn phase(&self, mover: usize) -> Phase {
        self.motions[mover].phase
    }

    /// The stop at which a train stands, or which it last left.
    pub fn stop(&self, mover: usize) -> usize {
        self.motions[mover].stop
    }

    /// The seconds until a mover that stands still sets out by itself. It may be infinite.
    pub fn wait(&self, mover: usize) -> f32 {
        self.motions[mover].wait as f32
    }
}

impl std::ops::DerefMut for Game<'_> {
    fn deref_mut(&mut self) -> &mut GameState {
        &mut self.state
    }
}
