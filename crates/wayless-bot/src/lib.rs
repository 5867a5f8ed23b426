//! A bot that sees, hears, chooses and fights. It knows no game and no network.
//!
//! A game describes its weapons and items in an [`Arsenal`]. In each tick it tells a [`Bot`] about its
//! own [`Body`], and gets an [`Action`]. Whenever it has news it passes on the [`Surroundings`] and the
//! [`Event`]s, whole: the bot keeps only what it can see or hear, and acts on that after its reaction
//! time. [`Match`] is a small game that does all this.
//!
//! ```no_run
//! use wayless_bot::{Arsenal, Bot, Character, Match};
//!
//! let nav = wayless_nav::Nav::load("arena.wnav")?;
//! let arsenal = Arsenal::from_toml(&std::fs::read_to_string("arsenal.toml")?)?;
//! let (tactics, character) = (nav.tactics(), Character::default());
//! let mut game = Match::new(&tactics, &arsenal, 1);
//! for seed in 0..2 {
//!     game.join(Bot::new(&tactics, &arsenal, &character, seed), None);
//! }
//! game.run(600.0);
//! println!("{:?}\n{}", game.score(0), game.bot(0).trace());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arsenal;
mod bot;
mod character;
mod error;
mod footwork;
mod forecast;
mod fuzzy;
mod gaze;
mod gunner;
mod interface;
mod judgement;
mod leaves;
mod legs;
mod matches;
mod memory;
mod mind;
mod senses;
mod terrain;
mod tree;
mod tune;
mod wants;

pub use arsenal::{Arsenal, Item, Weapon};
pub use bot::Bot;
pub use character::{Character, Skill};
pub use error::Error;
pub use interface::{Action, Body, Event, FlagState, Missile, Noise, Other, Surroundings, Thing};
pub use matches::{Match, Score};
pub use mind::{Enemy, Mind};
pub use tree::{Leaf, Motion, Node, Step, Trace, Tree, Verdict};
pub use tune::{Tally, Tuner};
