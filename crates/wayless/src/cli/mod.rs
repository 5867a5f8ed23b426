//! The `wayless` program.

mod agent;
mod batch;
#[cfg(feature = "arena")]
mod character;
mod commands;
mod destination;
mod entities;
mod extras;
mod hulls;
mod limits;
mod no_route;
mod parts;
mod position;
mod progress;
mod record;
mod settings;
mod source;
mod terminal;

use std::ffi::OsString;

use clap::Parser;

pub use commands::check::Findings;
use commands::{Answer, Command};

/// Navigation for game bots, without waypoints.
///
/// Wayless works out, exactly, where a player can be in a map and how to get from any such place to
/// any other. It reads the maps of Quake 1 to 3, Half-Life and Source (.bsp), editors' files (.map)
/// and meshes (.glb, .gltf, .obj, .stl), also from within archives (.pak, .pk3, .zip).
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Start here:
  wayless demo                                          needs no file
  wayless build arena.bsp                               writes arena.wnav
  wayless route arena.wnav --from spawn:0 --to spawn:1
  wayless view arena.wnav

A position is the origin of the player's hull, in the map's own units and axes.
Exit status: 0 done, 1 the answer is no, 2 bad input or usage."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Runs the program, whose name is the first of `arguments`, and gives its exit status. For bad usage
/// or `--help` it ends the process.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    match Arguments::parse_from(arguments).command.run() {
        Ok(Answer::Yes) => 0,
        Ok(Answer::No) => 1,
        Err(error) => {
            terminal::note(&format!("error: {error:#}"));
            2
        }
    }
}
