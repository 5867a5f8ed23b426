//! The game as a player sees it, and the player's keys.

pub(crate) mod arms;
pub(crate) mod event;
pub(crate) mod items;
pub(crate) mod keys;
pub(crate) mod path;
pub(crate) mod prediction;
pub(crate) mod snapshot;
