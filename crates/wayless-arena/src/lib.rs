//! An OpenArena network client. It joins an unmodified server as any player does.
//!
//! A [`Client`] plays one [`Round`] on each [`Map`]. In each tick of a round the caller reads the
//! [`Snapshot`] and the [`Event`]s, and gives an [`Input`]. [`Fighter`], [`Tour`] and [`Roam`] are such callers.
//!
//! ```no_run
//! use wayless_arena::{Client, Maps, Options};
//! use wayless_nav::{Filter, Nav};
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

mod arms;
mod client;
mod connection;
mod error;
mod event;
mod fighter;
mod handshake;
mod items;
mod keys;
mod link;
mod maps;
mod paks;
mod path;
mod prediction;
mod roam;
mod round;
mod rules;
mod snapshot;
#[cfg(test)]
mod tests;
mod tour;
mod wire;

pub use arms::{Powerup, Powerups, Weapon};
pub use client::{Client, Map, Options};
pub use error::Error;
pub use event::{Event, Sound};
pub use fighter::{Fighter, arsenal};
pub use items::ItemSighting;
pub use keys::Input;
pub use maps::{MapFile, Maps};
pub use prediction::Footprint;
pub use roam::Roam;
pub use round::Round;
pub use snapshot::{Entity, EntityKind, Life, Me, Snapshot};
pub use tour::Tour;
