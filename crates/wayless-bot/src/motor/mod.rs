//! How it moves and turns.

pub(crate) mod footwork;
pub(crate) mod gaze;
pub(crate) mod legs;
