//! Runs the trials. `scripts/real-maps` installs what they need and calls this.

mod recast_table;
mod suite;

use anyhow::Result;
use clap::{Parser, Subcommand};
use wayless_trials::maps;

/// Measures Wayless on real maps.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Checks every real map (the default)
    Suite,
    /// Prints the name and file of every real map
    Maps,
    /// Prints the figures of Recast and Detour
    Recast(recast_table::Options),
}

fn main() -> Result<()> {
    match Arguments::parse().command.unwrap_or(Command::Suite) {
        Command::Suite => suite::run(),
        Command::Maps => list_maps(),
        Command::Recast(options) => recast_table::run(&options),
    }
}

fn list_maps() -> Result<()> {
    for map in maps::all()? {
        println!("{map}\t{}", map.path.display());
    }
    Ok(())
}
