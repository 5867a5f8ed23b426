//! Small scenes that navigation tools get wrong, each with its right answer.

mod annotations;
mod carved;
mod chunks;
mod clutter;
mod compiled_hulls;
mod edits;
mod geometry;
mod meshes;
mod volumes;
