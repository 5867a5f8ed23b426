//! The equipment that measures Wayless: real maps, a real engine as referee, and Recast as peer.
//!
//! Building this crate needs no system package. Running it does: `scripts/real-maps` installs them.

pub mod aas;
mod cache;
pub mod exports;
mod folders;
pub mod generated;
pub mod maps;
mod program;
pub mod recast;
pub mod referee;
pub mod shortest;
