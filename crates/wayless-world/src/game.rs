//! The little game that runs a scene's movers and triggers.

mod activation;
mod nearby;
mod pushing;
mod shoving;
mod sight;
mod sighting;

use glam::Vec3;

use nearby::Nearby;
pub use sighting::Sighting;

use crate::physics::{Fittings, Surroundings};
use crate::{
    Controls, Deed, Door, Events, LogicState, MoverKind, Need, Node, Phase, Physics, Player,
    Scratch, Turn,
};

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
    logic: LogicState,
    /// For each mover.
    offsets: Vec<Option<Vec3>>,
    turns: Vec<Option<Turn>>,
    /// For each trigger, whether it is off or gone, as of this revision of the logic.
    off: (Vec<bool>, u32),
    /// How many signals had arrived when the idle movers were last put in place.
    placed: Option<u32>,
    /// What the players did in the last tick, and what they do in this one.
    deeds: [Vec<Deed>; 2],
    /// The places that have been picked up since the last tick, with their classes.
    picked_up: Vec<(u32, String)>,
    /// For each player.
    events: Vec<Events>,
    scratches: Vec<Scratch>,
    nearby: Vec<Nearby>,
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
    pub fn resume(physics: Physics<'a>, mut state: GameState) -> Self {
        // A door may have been let go meanwhile.
        state.placed = None;
        Self { physics, state }
    }

    /// Puts the game aside.
    pub fn into_state(self) -> GameState {
        self.state
    }

    /// Starts the map again.
    pub fn reset(&mut self) {
        self.state.logic.reset(self.physics.scene());
        self.state.deeds.iter_mut().for_each(Vec::clear);
        self.state.picked_up.clear();
        self.arrange();
    }

    /// A game that goes on from `logic`.
    #[doc(hidden)]
    pub fn from_logic(physics: Physics<'a>, logic: LogicState) -> Self {
        let mut game = Self::resume(physics, GameState { logic, ..GameState::default() });
        game.arrange();
        game
    }

    /// Makes `needs` hold, by no cause and to no other effect.
    #[doc(hidden)]
    pub fn assume(&mut self, needs: impl IntoIterator<Item = Need>) {
        needs.into_iter().for_each(|need| self.state.logic.assume(self.physics.scene(), need));
        self.arrange();
    }

    /// Tells the game that somebody has done `deed`, unless that is known or can do nothing now.
    pub fn note(&mut self, deed: Deed) {
        let scene = self.physics.scene();
        if scene.has(deed) && !self.state.logic.is_done(scene, deed) {
            self.state.logic.begin(scene, deed, true);
        }
    }

    /// Puts all movers and triggers as the logic has them.
    fn arrange(&mut self) {
        let count = self.physics.scene().movers.len();
        self.state.offsets.resize(count, None);
        self.state.turns.resize(count, None);
        for mover in 0..count {
            let motion = self.state.logic.motions[mover];
            self.put(mover, self.placement(mover, &motion));
        }
        self.switch_triggers();
    }

    fn switch_triggers(&mut self) {
        let (scene, GameState { logic, off: (off, revision), .. }) =
            (self.physics.scene(), &mut self.state);
        *revision = logic.revision;
        off.clear();
        off.extend(
            (0..scene.triggers.len() as u32).map(|it| !logic.is_free(scene, Node::Trigger(it))),
        );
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
        self.state.nearby.resize_with(players.len(), Nearby::default);
        self.state.events.clear();
        self.state.deeds.swap(0, 1);
        self.state.deeds[1].clear();
        for (index, player) in players.iter_mut().enumerate() {
            self.move_player(index, player, &controls.get(index).copied().unwrap_or_default());
        }
        self.activate(players, controls);
        if self.state.off.1 != self.state.logic.revision {
            self.switch_triggers();
        }
        let is_placed =
            self.state.placed.replace(self.state.logic.signals) == Some(self.state.logic.signals);
        for (index, mover) in
            self.physics.scene().movers.iter().enumerate().take(self.offsets.len())
        {
            let is_still = self.logic.motions[index].is_idle()
                && !matches!(mover.kind, MoverKind::Pushable { .. });
            if !(is_placed && is_still && mover.door == Door::Free) {
                self.move_mover(index, players);
            }
        }
        self.state.logic.time += f64::from(self.physics.tick_length());
        &self.state.events
    }

    fn move_player(&mut self, index: usize, player: &mut Player, controls: &Controls) {
        self.look_around(index, player.position);
        let GameState {
            offsets, turns, off: (off, _), nearby, scratches, deeds: [_, deeds], ..
        } = &mut self.state;
        let (physics, scratch, fittings) = (
            &self.physics,
            &mut scratches[index],
            Fittings {
                offsets,
                turns,
                off,
                near: Some((nearby[index].within, &nearby[index].movers)),
            },
        );
        let events =
            physics.tick_in(Surroundings::new(physics, scratch, fittings), player, controls);
        let mut world = Surroundings::new(physics, scratch, fittings);
        let near = world.triggers_near(player.position);
        let touched = near.filter_map(|place| world.touched(place, player));
        for deed in touched.map(|(index, _)| index).chain(events.teleported).map(Deed::Trigger) {
            deeds.extend((!deeds.contains(&deed)).then_some(deed));
        }
        self.state.events.push(events);
    }

    /// Like [`Physics::place`], with the movers where they are now.
    pub fn place(&self, position: Vec3) -> Player {
        let mut scratch = Scratch::default();
        let fittings =
            Fittings { offsets: &self.offsets, turns: &self.turns, off: &self.off.0, near: None };
        let world = Surroundings::new(&self.physics, &mut scratch, fittings);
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
        self.picked_up.push((place as u32, class.to_owned()));
    }

    /// Makes every mover and trigger do what it does in `other`, a game in the same scene.
    pub fn imitate(&mut self, other: &Self) {
        let (time, revision) = (self.logic.time, self.logic.revision);
        self.logic.clone_from(&other.logic);
        self.logic.postpone(time - other.logic.time);
        (self.logic.time, self.logic.revision) = (time, revision.wrapping_add(1));
        self.offsets.clone_from(&other.offsets);
        self.turns.clone_from(&other.turns);
        self.off.0.clone_from(&other.off.0);
    }

    /// The state of its logic.
    #[doc(hidden)]
    pub fn logic(&self) -> &LogicState {
        &self.logic
    }

    /// What the players did in the last tick.
    pub fn deeds(&self) -> &[Deed] {
        &self.deeds[1]
    }

    /// How far each mover has turned about its hinge, if it has.
    pub fn turns(&self) -> &[Option<Turn>] {
        &self.turns
    }

    /// The seconds since the start.
    pub fn time(&self) -> f64 {
        self.logic.time
    }

    /// Each mover's offset from its shapes, or `None` while it is absent.
    pub fn offsets(&self) -> &[Option<Vec3>] {
        &self.offsets
    }

    /// What the scene's mover with this index is doing.
    pub fn phase(&self, mover: usize) -> Phase {
        self.logic.motions[mover].phase
    }

    /// The stop at which a train stands, or which it last left.
    pub fn stop(&self, mover: usize) -> usize {
        self.logic.motions[mover].stop
    }

    /// The seconds until a mover that stands still sets out by itself. It may be infinite.
    pub fn wait(&self, mover: usize) -> f32 {
        self.logic.motions[mover].wait as f32
    }
}

impl std::ops::DerefMut for Game<'_> {
    fn deref_mut(&mut self) -> &mut GameState {
        &mut self.state
    }
}
