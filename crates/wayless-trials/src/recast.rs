//! Recast and Detour, the peer that the benchmarks run beside.
//!
#![doc = include_str!("../peer/README.md")]

mod brush;
pub mod change;
mod faces;
mod polygon;
mod report;

use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use glam::DVec3;
use wayless_world::{Profile, Up};
use xxhash_rust::xxh3::xxh3_64;

pub use faces::triangles;
pub use report::{Locates, Probes, Report, Route, Routes, Sample};

use crate::cache::cached;
use crate::{folders, program};

const SOURCE: &str = include_str!("../peer/recast.cpp");
const HEADERS: [(&str, &str); 2] =
    [("detour.h", include_str!("../peer/detour.h")), ("mesh.h", include_str!("../peer/mesh.h"))];
const FLAGS: &str = "-std=c++17 -O2 -DNDEBUG -isystem /usr/include/recastnavigation \
                     -x c++ - -lRecast -lDetour -lDetourCrowd -lDetourTileCache";

/// The size of Recast's voxels, in the map's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// Its side in plan.
    pub width: f64,
    /// Its height.
    pub height: f64,
}

impl Cell {
    /// Half the radius of Quake 3's hull, as Recast's documentation advises.
    pub const USUAL: Self = Self { width: 7.5, height: 4.0 };
    /// Fine enough to keep most narrow ways.
    pub const FINE: Self = Self { width: 3.0, height: 2.0 };

    /// For a mesh: so many cells to the agent's radius, and as high as RecastDemo makes them, or
    /// less, so that a whole number of them is a step.
    pub fn per_radius(count: f64, profile: &Profile) -> Self {
        let (width, step) = (profile.standing.radius / count, profile.step_height);
        // Recast rounds the step down.
        Self { width, height: 0.9999 * step / (step / (width / 1.5)).ceil() }
    }
}

/// What to time Detour on. Positions are hull origins, in the map's own units and axes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Queries {
    /// Positions to find the nearest polygon to.
    pub locates: Vec<DVec3>,
    /// The starts and goals of routes.
    pub routes: Vec<[DVec3; 2]>,
    /// The starts and ends of straight walks.
    pub probes: Vec<[DVec3; 2]>,
    /// How many random points of the navigation mesh to give.
    pub samples: usize,
}

/// Builds a navigation mesh for `profile`'s standing hull, and answers `queries` on it.
///
/// Every time is the best of `repeats`. The first call compiles the peer.
pub fn measure(
    triangles: &[[DVec3; 3]],
    profile: &Profile,
    cell: Cell,
    queries: &Queries,
    repeats: u32,
) -> Result<Report> {
    let job = job(triangles, profile, cell, queries, repeats)?;
    Ok(serde_json::from_str(&program::run(&mut Command::new(peer(SOURCE)?), &job)?)?)
}

fn peer(source: &str) -> Result<PathBuf> {
    let source = HEADERS.iter().fold(source.to_owned(), |source, (name, text)| {
        let line = format!("#include \"{name}\"");
        source.replacen(&line, text, 1).replace(&line, "")
    });
    let hash = xxh3_64([&source, FLAGS].concat().as_bytes());
    cached(folders::scratch().join(format!("recast-{hash:016x}")), |draft| {
        let mut compile = Command::new("g++");
        compile.args(FLAGS.split_whitespace()).arg("-o").arg(draft);
        program::run(&mut compile, &source)
            .context("cannot compile the peer; scripts/real-maps installs g++ and librecast-dev")?;
        Ok(())
    })
}

/// The peer's input, as its source reads it.
fn job(
    triangles: &[[DVec3; 3]],
    profile: &Profile,
    cell: Cell,
    queries: &Queries,
    repeats: u32,
) -> Result<String> {
    let mut text = level(triangles, profile, cell)?;
    writeln!(text, "{repeats} {}", queries.samples)?;
    for origins in [&queries.locates, queries.routes.as_flattened(), queries.probes.as_flattened()]
    {
        write_points(&mut text, origins, profile.up, profile.standing.origin_height)?;
    }
    Ok(text)
}

/// What every peer's input starts with, as `read_job` reads it.
fn level(triangles: &[[DVec3; 3]], profile: &Profile, cell: Cell) -> Result<String> {
    let (hull, step, slope) = (profile.standing, profile.step_height, profile.max_slope);
    let mut text = format!("{} {} {step} {slope}\n", hull.radius, hull.height);
    writeln!(text, "{} {}", cell.width, cell.height)?;
    write_points(&mut text, triangles.as_flattened(), profile.up, 0.0)?;
    Ok(text)
}

/// Detour's positions are at the feet.
fn write_points(text: &mut String, points: &[DVec3], up: Up, above_feet: f64) -> Result<()> {
    writeln!(text, "{}", points.len())?;
    for &point in points {
        let point = (y_up(point, up) - above_feet * DVec3::Y).as_vec3();
        writeln!(text, "{} {} {}", point.x, point.y, point.z)?;
    }
    Ok(())
}

/// Turns a point into Recast's axes. A mirror would turn floors into ceilings.
pub fn y_up(point: DVec3, up: Up) -> DVec3 {
    match up {
        Up::Y => point,
        Up::Z => DVec3::new(point.x, point.z, -point.y),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_peer_gets_feet_with_y_up() -> Result<()> {
        let queries = Queries { locates: vec![DVec3::new(1.0, 2.0, 30.0)], ..Queries::default() };
        let job = job(&[], &Profile::built_in("quake3")?, Cell::USUAL, &queries, 3)?;
        assert_eq!(job, "15 56 18 45.573\n7.5 4\n0\n3 0\n1\n1 6 -2\n0\n0\n");
        Ok(())
    }
}
