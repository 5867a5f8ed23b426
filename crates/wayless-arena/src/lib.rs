//! An OpenArena network client. It joins an unmodified server as any player does.
//!
//! A [`Client`] plays one [`Round`] on each [`Map`]. In each tick of a round the caller reads the
//! [`Snapshot`] and the [`Event`]s, and gives an [`Input`]. [`Fighter`], [`Tour`] and [`Roam`] are such callers.
//!
//! ```no_run
//! use wayless_arena::{Client, Maps, Options};
//! use wayless_nav::{Agent, Filter, Nav};
//!
//! let maps = Maps::new(&Maps::usual_folders(), |_map| Ok(Nav::load("oa_dm4.wnav")?));
//! let mut client = Client::connect("127.0.0.1:27960".parse()?, &maps, &Options::default())?;
//! let map = client.next_map()?;
//! let mut round = client.play(&map);
//! let mut agent = Agent::new(map.nav(), &round.agent());
//! agent.go_to(map.nav(), map.nav().place("weapon_rocketlauncher")?, &Filter::default())?;
//! while round.wait()? {
//!     round.brief(&mut agent);
//!     let command = agent.steer(map.nav(), &round.agent());
//!     round.act(&command.into());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client;
mod error;
mod players;
mod server;
mod state;
#[cfg(test)]
mod tests;
mod wire;

pub use client::round::Round;
pub use client::{Client, Map, Options};
pub use error::Error;
pub use players::fighter::{Fighter, arsenal};
pub use players::roam::Roam;
pub use players::tour::Tour;
pub use server::maps::{MapFile, Maps};
pub use state::arms::{Powerup, Powerups, Weapon};
pub use state::event::{Event, Sound};
pub use state::items::ItemSighting;
pub use state::keys::Input;
pub use state::prediction::Footprint;
pub use state::snapshot::{Entity, EntityKind, Life, Me, Snapshot};
