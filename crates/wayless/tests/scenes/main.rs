//! Small scenes that navigation tools get wrong, each with its right answer.

mod annotations;
mod changes;
mod crowds;
mod edits;
mod file;
mod geometry;
mod local_moves;
mod movers;
mod objects;
mod obstacles;
mod scene;
mod searches;
mod steering;
mod trips;
mod upheaval;
mod volumes;
