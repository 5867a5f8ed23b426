//! What a game tells a bot, and what it is told, in the map's own units and axes.

use glam::DVec3;
use wayless_nav::{Command, Observation};
use wayless_world::{Team, Vector};

/// The bot's own player, as a tick begins.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The game's clock.
    pub seconds: f64,
    /// How much later on that clock a shot of this tick meets the other players. It may be negative.
    pub shot_lag: f64,
    /// Where it is, and how it moves.
    pub agent: Observation,
    /// The way that it looks.
    pub facing: DVec3,
    /// With none, it is dead.
    pub health: f32,
    /// Its armour.
    pub armour: f32,
    /// The weapon in its hands.
    pub weapon: Option<usize>,
    /// For each of the arsenal's weapons, its shots, or `None` if it lacks that weapon.
    pub ammo: Vec<Option<u32>>,
    /// Of the shots of the weapon in its hands, those in the clip, if it has one.
    pub loaded: Option<u32>,
    /// The speed of its run, if that is less than the profile's.
    pub top_speed: Option<f64>,
    /// Its side, in a team game.
    pub team: Option<Team>,
    /// Whether it carries the other team's flag.
    pub has_flag: bool,
}

/// What the game has near the bot at one time. It may hold much that the bot cannot see, and must
/// hold all that it can.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Surroundings {
    /// That time.
    pub seconds: f64,
    /// The other living players.
    pub players: Vec<Other>,
    /// What is in flight.
    pub missiles: Vec<Missile>,
    /// The items that are there to be taken.
    pub items: Vec<Thing>,
}

/// Another player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Other {
    /// The same for as long as it plays.
    pub id: u32,
    /// Where it is, and how it moves.
    pub agent: Observation,
    /// The way that it looks, or zero if that is not known.
    pub facing: DVec3,
    /// Its side. Without one it is an enemy.
    pub team: Option<Team>,
    /// The weapon in its hands.
    pub weapon: Option<usize>,
    /// A flash shows it even in the dark.
    pub is_firing: bool,
    /// Whether it is seen only from near by.
    pub is_invisible: bool,
    /// Whether it carries a flag.
    pub has_flag: bool,
}

impl Other {
    /// A player of no team, with nothing in its hands.
    pub fn new(id: u32, agent: Observation) -> Self {
        Self { id, agent, ..Self::default() }
    }
}

/// What a weapon fired.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Missile {
    /// The index of that weapon.
    pub weapon: usize,
    /// Where it is.
    pub position: DVec3,
    /// In units a second.
    pub velocity: DVec3,
}

impl Missile {
    /// A missile of the weapon with this index.
    pub fn new<A, B>(weapon: usize, position: impl Vector<A>, velocity: impl Vector<B>) -> Self {
        let (position, velocity) = (position.to_dvec3(), velocity.to_dvec3());
        Self { weapon, position, velocity }
    }
}

/// An item in the world: at its place, dropped, or on something that moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thing {
    /// The same for as long as it is there.
    pub id: u32,
    /// The index of its class among the arsenal's items.
    pub item: usize,
    /// Where it is.
    pub position: DVec3,
}

impl Thing {
    /// An item of the class with this index.
    pub fn new<A>(id: u32, item: usize, position: impl Vector<A>) -> Self {
        let position = position.to_dvec3();
        Self { id, item, position }
    }
}

/// Something that has just happened.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A sound was made at this position, by a player of this team if that is known.
    Sound(Noise, DVec3, Option<Team>),
    /// The bot took an item of the class with this index.
    Took(usize),
    /// The bot was hurt from this direction.
    Hurt(DVec3),
    /// The bot's shot hurt an enemy.
    Hit,
    /// The player with this id died.
    Died(u32),
    /// The game announced what has become of this team's flag.
    Flag(Team, FlagState),
}

/// What made a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Noise {
    /// A player stepped, jumped, fired, cried out or spawned.
    Player,
    /// A player took an item of the class with this index.
    Pickup(usize),
}

/// What has become of a flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlagState {
    /// It is at its base.
    #[default]
    Home,
    /// A player has it.
    Carried,
    /// It lies where its carrier died.
    Dropped,
}

/// What the bot's player does for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// How to move.
    pub movement: Command,
    /// The way to look, of unit length.
    pub facing: DVec3,
    /// Whether to hold the trigger.
    pub fire: bool,
    /// Whether to reload.
    pub reload: bool,
    /// The weapon to hold.
    pub weapon: Option<usize>,
    /// Whether it has long been where no route leads on, and would rather spawn again.
    pub gives_up: bool,
}

/// What a [`Leaf`](crate::Leaf) does with the bot's hands for one tick, in place of fighting.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Handling {
    /// The weapon to hold, if it matters.
    pub weapon: Option<usize>,
    /// The way to turn, if it matters.
    pub facing: Option<DVec3>,
    /// Whether to hold the trigger, once that weapon is in its hands.
    pub fire: bool,
    /// Whether to hold the use key.
    pub use_key: bool,
    /// Whether to crouch.
    pub crouch: bool,
}
