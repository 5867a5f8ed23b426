//! The lower layers of Wayless's run time, which its builder and its exporters share.
//!
//! **This crate is internal.** Any release may change it, so the other crates pin its exact version.
//! A game depends on `wayless-nav`, which passes on the few types of it that users need.
//!
//! Positions are in local coordinates, unless an item says that they are the map's. In any stance, a
//! position is where the standing hull's origin would be over the same feet.
//!
//! Each module uses only those before it:
//!
//! | module | holds |
//! |---|---|
//! | [`search`] | shortest paths, floods and strong components, on any graph |
//! | [`dice`] | seeded random numbers |
//! | [`data`] | the arrays of a compiled level, and their index |
//! | [`mod@file`] | the `.wnav` file |
//! | [`tuning`] | the lengths, times and shares that steering and traversals have in common |
//! | [`floor`] | finding the floor under a position, and walking on it |
//! | [`route`] | the quickest way between two positions |
//! | [`pilot`] | the controls that fly a traversal, and its proof |

pub mod data;
pub mod dice;
pub mod file;
pub mod floor;
pub mod pilot;
pub mod route;
pub mod search;
mod solid;
pub mod tuning;
