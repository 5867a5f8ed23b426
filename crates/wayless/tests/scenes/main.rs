//! Small scenes that navigation tools get wrong, each with its right answer.

mod annotations;
mod crowds;
mod file;
mod geometry;
mod local_moves;
mod movers;
mod obstacles;
mod scene;
mod searches;
mod steering;
mod trips;
mod volumes;
