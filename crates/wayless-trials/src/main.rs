//! Runs the trials. `scripts/real-maps` installs what they need and calls this.

mod bench;
mod export;
mod goldsrc;
mod imports;
mod live;
#[cfg(feature = "rays")]
mod meshes;
mod paths;
#[cfg(feature = "rays")]
mod rays;
#[cfg(feature = "rays")]
mod reader;
mod suite;
mod table;
mod variety;

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use wayless_trials::generated::Landscape;
use wayless_trials::maps;

/// Measures Wayless on real maps.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Checks every real map, and fails if a result falls short
    Suite(suite::Options),
    /// Sets changed worlds, edits and joined chunks beside fresh builds, and fails if they differ
    Worlds(suite::worlds::Options),
    /// Builds maps of every format, compares two forms of one level, and fails if they differ
    Imports(imports::Options),
    /// Casts rays at meshes beside parry, and fails if they disagree away from edges
    #[cfg(feature = "rays")]
    Rays(rays::Options),
    /// Builds meshes beside Recast, sweeps a capsule along routes, and fails if floor is lost or hit
    #[cfg(feature = "rays")]
    Meshes(meshes::Options),
    /// Sends agents into real OpenArena servers, and fails if a result falls short
    Live(live::Options),
    /// Sets our bot against OpenArena's own on real servers, and fails if a result falls short
    Fights(live::fights::Options),
    /// Reads back each format of `wayless export`, walks its links, and fails if a result falls short
    Export(export::Options),
    /// Has OpenArena's own bots play on our area files and on the shipped ones
    Bots(live::bots::Options),
    /// Runs the Metamod plug-in on a Counter-Strike or Half-Life server that you have
    Goldsrc(goldsrc::Options),
    /// Prints the name and file of every real map
    Maps,
    /// Times Wayless beside Recast and Detour
    Bench(bench::Options),
    /// Times walks beside Detour's, with costs, an open door, obstacles and chunks
    #[cfg(feature = "rays")]
    Routes(bench::routes::Options),
    /// Times a chunk: its build, and putting it in a world
    #[cfg(feature = "rays")]
    Stream(bench::stream::Options),
    /// Finds each real map's slowest route, and how far routes are from the quickest
    Tails(bench::tails::Options),
    /// Times obstacles beside Detour's tile cache, and crowds beside DetourCrowd
    Change(bench::change::Options),
    /// Times Wayless beside rerecast, polyanya and landmass
    #[cfg(feature = "rust-peers")]
    RustPeers(bench::Options),
    /// Counts and times volumes beside the empty leaves of a BSP tree
    Leaves(bench::leaves::Options),
    /// Times the surface stage beside Recast on every OpenArena map
    Surfaces(bench::surfaces::Options),
    /// Measures how a build's time and memory grow with the size of a level
    Scale(bench::scale::Options),
    /// The same with volumes and jumps, on levels of seven kinds
    Growth,
    /// Counts and times the shared meshes' volumes and jumps, for a round agent and for a box
    Clutter,
    /// Checks varied routes and their corridors on real maps
    Variety(variety::Options),
    /// Plots the paths of a crowd in four scenes, as an SVG file
    Paths { file: PathBuf },
    /// Writes a large level: an OBJ file in metres with y up, or for teleporters a Quake `.map`
    Generate {
        landscape: Landscape,
        /// About how many triangles, or what else the landscape counts
        size: usize,
        file: PathBuf,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Builds one map and prints what that cost, for `bench`
    #[command(hide = true)]
    WholeBuild {
        map: PathBuf,
        threads: NonZeroUsize,
        #[arg(long)]
        across: bool,
        #[arg(long)]
        whole: bool,
    },
}

fn main() -> Result<()> {
    match Arguments::parse().command {
        Command::Suite(options) => suite::run(&options),
        Command::Worlds(options) => suite::worlds::run(&options),
        Command::Imports(options) => imports::run(&options),
        #[cfg(feature = "rays")]
        Command::Rays(options) => rays::run(&options),
        #[cfg(feature = "rays")]
        Command::Meshes(options) => meshes::run(&options),
        Command::Live(options) => live::run(&options),
        Command::Fights(options) => live::fights::run(&options),
        Command::Export(options) => export::run(&options),
        Command::Bots(options) => live::bots::run(&options),
        Command::Goldsrc(options) => goldsrc::run(&options),
        Command::Maps => list_maps(),
        Command::Bench(options) => bench::run(&options),
        #[cfg(feature = "rays")]
        Command::Routes(options) => bench::routes::run(&options),
        #[cfg(feature = "rays")]
        Command::Stream(options) => bench::stream::run(&options),
        Command::Tails(options) => bench::tails::run(&options),
        Command::Change(options) => bench::change::run(&options),
        #[cfg(feature = "rust-peers")]
        Command::RustPeers(options) => bench::rust_peers::run(&options),
        Command::Leaves(options) => bench::leaves::run(&options),
        Command::Surfaces(options) => bench::surfaces::run(&options),
        Command::Scale(options) => bench::scale::run(&options),
        Command::Growth => bench::scale::growth(),
        Command::Clutter => bench::clutter::run(),
        Command::Variety(options) => variety::run(&options),
        Command::Paths { file } => paths::run(&file),
        Command::Generate { landscape, size, file, seed } => {
            let out = File::create(&file).with_context(|| file.display().to_string())?;
            Ok(landscape.write(size, seed, out)?)
        }
        Command::WholeBuild { map, threads, across, whole } => {
            bench::whole_build::report(&map, threads, across, whole)
        }
    }
}

fn list_maps() -> Result<()> {
    for map in maps::all()? {
        println!("{map}\t{}", map.path.display());
    }
    Ok(())
}
