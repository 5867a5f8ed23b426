//! Small scenes that navigation tools get wrong, each with its right answer.

mod agents;
mod annotations;
#[cfg(feature = "arena")]
mod bots;
mod changes;
mod compiled_hulls;
mod crowds;
mod edits;
mod file;
mod geometry;
mod harm;
mod local_moves;
mod meshes;
mod movers;
mod objects;
mod obstacles;
mod rays;
mod scene;
mod searches;
mod state;
mod steering;
mod tactics;
mod trips;
mod upheaval;
mod volumes;
