//! How it moves and turns.

pub(crate) mod footwork;
pub(crate) mod gaze;
mod jam;
pub(crate) mod legs;
