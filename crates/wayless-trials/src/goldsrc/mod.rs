//! The Metamod plug-in and the exports, on a real Counter-Strike or Half-Life server.

mod changes;
mod exports;
mod matches;
mod rounds;
mod server;
mod trips;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use rayon::prelude::*;

use server::Setup;

#[derive(Args)]
pub(crate) struct Options {
    /// The folder of a 64-bit Xash3D FWGS server; docs/trials.md says what it must hold
    server: PathBuf,
    /// The plug-in, built with the feature `trials`
    #[arg(long, default_value = "target/release/libwayless_metamod.so")]
    plugin: PathBuf,
    /// Keeps the maps' navigation in this folder from run to run
    #[arg(long)]
    keep: Option<PathBuf>,
    /// Plays Half-Life's deathmatch
    #[arg(long)]
    half_life: bool,
    #[command(subcommand)]
    trial: Trial,
}

#[derive(Subcommand)]
enum Trial {
    /// Sends a bot between random positions
    Trips(trips::Options),
    /// Plays five of ours against five of YaPB's
    Matches(matches::Options),
    /// Has YaPB or the official bot play on our file and on the server's
    Exports(exports::Options),
    /// Changes the map again and again with ten bots, and times them
    Changes(changes::Options),
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let game = if options.half_life { "valve" } else { "cstrike" };
    let setup = Setup {
        folder: &options.server,
        plugin: &options.plugin,
        keep: options.keep.as_deref(),
        game,
        map: "",
        settings: "",
        yapb: None,
    };
    match &options.trial {
        Trial::Trips(options) => trips::run(setup, options),
        Trial::Matches(options) => matches::run(setup, options),
        Trial::Exports(options) => exports::run(setup, options),
        Trial::Changes(options) => changes::run(setup, options),
    }
}

/// A server on each core.
fn on_each<T: Send>(maps: &[String], measure: impl Fn(&str) -> Result<T> + Sync) -> Result<Vec<T>> {
    maps.par_iter().with_max_len(1).map(|map| measure(map).context(map.clone())).collect()
}
