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

mod bot;
mod decision;
mod error;
mod interface;
mod motor;
mod perception;
mod practice;
mod rules;
mod terrain;

pub use bot::Bot;
pub use decision::mind::{Enemy, Mind};
pub use decision::tree::{Leaf, Node, Step, Trace, Tree, Verdict};
pub use error::Error;
pub use interface::{
    Action, Body, Event, FlagState, Handling, Missile, Noise, Other, Surroundings, Thing,
};
pub use motor::legs::Motion;
pub use practice::matches::{Match, Score};
pub use practice::tune::{Tally, Tuner};
pub use rules::arsenal::{Arsenal, Item, Weapon};
pub use rules::character::{Character, Skill};
