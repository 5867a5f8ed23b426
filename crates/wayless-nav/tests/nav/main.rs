//! Queries, worlds, agents and the file, in small scenes that each have a right answer.

mod agents;
mod changes;
mod contracts;
mod crowds;
mod file;
mod harm;
mod local_moves;
mod meshes;
mod movers;
mod objects;
mod obstacles;
mod rays;
mod report;
mod searches;
mod state;
mod steering;
mod tactics;
mod trips;
mod upheaval;
