//! Queries, worlds, agents and the file, in small scenes that each have a right answer.

mod advice;
mod agents;
mod changes;

mod contracts;
mod corridors;
mod crowds;
mod file;
mod harm;
mod hulls;
mod jams;
mod local_moves;
mod manners;
mod meshes;
mod movers;
mod objects;
mod obstacles;
mod rays;
mod report;
mod searches;
mod state;
mod steering;
mod surroundings;
mod tactics;
mod throng;
mod trips;
mod upheaval;
mod variety;
