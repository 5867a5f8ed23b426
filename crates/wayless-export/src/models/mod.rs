//! The forms of a level that several formats are written from.

pub(crate) mod doors;
pub(crate) mod figures;
pub(crate) mod graph;
pub(crate) mod perils;
pub(crate) mod plots;
pub(crate) mod runner;
pub(crate) mod spots;
