//! DetourCrowd, Detour's tile cache, and routes on a mesh that has changed.

use std::fmt::Write;
use std::process::Command;

use anyhow::Result;
use glam::DVec3;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wayless_world::Profile;

use super::{Cell, Routes, level, peer, write_points};
use crate::program;

const SOURCE: &str = include_str!("../../peer/change.cpp");

/// Agents that each run to and fro between two hull origins.
#[derive(Clone, Debug, PartialEq)]
pub struct Shuttles {
    /// Each one's start and first goal.
    pub ends: Vec<[DVec3; 2]>,
    /// An agent this near its goal has arrived, and turns back.
    pub near: f64,
    /// The seconds that one update stands for.
    pub tick: f64,
    /// How many updates there are.
    pub updates: u32,
}

/// How [`Shuttles`] went.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Traffic {
    /// The time for each update, with the setting of goals.
    pub seconds: Vec<f64>,
    /// How many times an agent arrived.
    pub arrivals: u32,
    /// How many pairs of agents are in each other at the end.
    pub overlaps: u32,
}

/// Cubes that are each added and moved about, after which the oldest is removed.
#[derive(Clone, Debug, PartialEq)]
pub struct Crates {
    /// The length of an edge.
    pub side: f64,
    /// None is removed until there are more than this.
    pub present: usize,
    /// The degrees by which each is turned, and the hull origins at whose feet it stands in turn.
    pub stops: Vec<(f64, [DVec3; 3])>,
}

/// What has been done to a level before routes are timed in it.
#[derive(Clone, Debug, PartialEq)]
pub enum Alteration {
    /// The floor in some boxes has a cost. With no box, the level is as it was built.
    Painted {
        /// Of each unit there.
        cost: f64,
        /// Two opposite corners of each.
        boxes: Vec<[DVec3; 2]>,
    },
    /// Cubes stand in the tile cache.
    Obstructed {
        /// The length of an edge.
        side: f64,
        /// The hull origin at whose feet each stands, and the degrees by which it is turned.
        cubes: Vec<(DVec3, f64)>,
    },
}

/// Times routes between hull origins in an altered level, as the best of `repeats`.
pub fn routes(
    (triangles, profile, cell): (&[[DVec3; 3]], &Profile, Cell),
    alteration: &Alteration,
    ends: &[[DVec3; 2]],
    repeats: u32,
) -> Result<Routes> {
    let (mut job, up, feet) =
        (level(triangles, profile, cell)?, profile.up, profile.standing.origin_height);
    match alteration {
        Alteration::Painted { cost, boxes } => {
            writeln!(job, "painted {cost}")?;
            write_points(&mut job, boxes.as_flattened(), up, 0.0)?;
        }
        Alteration::Obstructed { side, cubes } => {
            writeln!(job, "obstructed {side}")?;
            write_points(&mut job, &Vec::from_iter(cubes.iter().map(|cube| cube.0)), up, feet)?;
            cubes.iter().try_for_each(|cube| writeln!(job, "{}", cube.1.to_radians()))?;
        }
    }
    writeln!(job, "{repeats}")?;
    write_points(&mut job, ends.as_flattened(), up, feet)?;
    run(&job)
}

/// Runs `shuttles` in DetourCrowd.
pub fn crowd(triangles: &[[DVec3; 3]], profile: &Profile, shuttles: &Shuttles) -> Result<Traffic> {
    let Shuttles { ends, near, tick, updates } = shuttles;
    let mut job = level(triangles, profile, Cell::USUAL)?;
    let speed = profile.run_speed;
    let acceleration = speed * profile.movement.ground.acceleration.map_or(1.0 / tick, f64::from);
    writeln!(job, "crowd {speed} {acceleration} {near} {tick} {updates}")?;
    write_points(&mut job, ends.as_flattened(), profile.up, profile.standing.origin_height)?;
    run(&job)
}

/// The seconds that the tile cache takes to bring each of `crates` to each of its stops.
pub fn crates(
    triangles: &[[DVec3; 3]],
    profile: &Profile,
    crates: &Crates,
) -> Result<Vec<[f64; 3]>> {
    let mut job = level(triangles, profile, Cell::USUAL)?;
    writeln!(job, "crates {} {} {}", crates.side, crates.present, crates.stops.len())?;
    for (degrees, stops) in &crates.stops {
        writeln!(job, "{}", degrees.to_radians())?;
        write_points(&mut job, stops, profile.up, profile.standing.origin_height)?;
    }
    run(&job)
}

fn run<T: DeserializeOwned>(job: &str) -> Result<T> {
    Ok(serde_json::from_str(&program::run(&mut Command::new(peer(SOURCE)?), job)?)?)
}
