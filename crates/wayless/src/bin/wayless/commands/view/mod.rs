//! `wayless view`

mod answers;
mod file;
mod layers;
mod page;
mod question;
mod server;
mod watch;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use wayless::export::Seal;
use wayless::{Filter, Nav};

use super::Answer;
use crate::destination::Overwrite;
use crate::limits::Limits;
use crate::record::{self, Run};
use crate::source::Source;
use crate::terminal;
use watch::{State, Watcher};

/// Shows a level in 3D, in your browser
///
/// The page is served on loopback until Ctrl-C. When the map's file changes, it is built again and
/// the page follows, so the viewer can stand beside a level editor.
#[derive(Args)]
#[command(after_help = "\
Examples:
  wayless view arena.bsp
  wayless view arena.map --no-open --port 8000
  wayless view arena.wnav --trips trips.json
  wayless view arena.bsp -o arena.html          # one file, to send to a colleague")]
pub(crate) struct Arguments {
    /// Writes one page that needs no server
    #[arg(short, long, value_name = "OUT.html", conflicts_with_all = ["port", "no_open"])]
    output: Option<PathBuf>,
    /// The port to listen on [default: the first free one from 7373]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    port: Option<u16>,
    /// Prints the address, and starts no browser
    #[arg(long)]
    no_open: bool,
    /// Plays back the trips that `simulate --record` or `play --record` kept
    #[arg(long, value_name = "FILE.json")]
    trips: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    source: Source,
}

/// What the page shows.
struct Subject {
    nav: Arc<Nav>,
    filter: Filter,
    recorded: Option<Vec<Run>>,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let source = &arguments.source;
    if let Some(path) = &arguments.output {
        let mut outputs = source.outputs(arguments.overwrite).sparing(&arguments.trips);
        let destination = outputs.claim_repeatable(path)?;
        let subject = open(arguments)?;
        destination.write(Seal::Markup, source.on_threads(|| file::page(&subject))??)?;
        terminal::note(&format!("wrote {}", destination.name()));
        return Ok(Answer::Yes);
    }
    // Before the build, so that a change during it is not missed.
    let watcher = Watcher::new(source.files().into_iter().chain(arguments.trips.clone()).collect());
    let state = Arc::new(Mutex::new(State::new(open(arguments)?)));
    let address = format!("http://{}/", server::start(arguments.port, &state)?);
    terminal::print(&address)?;
    terminal::note(&format!("watching {}; Ctrl-C ends it", source.name()));
    if !arguments.no_open {
        // The call may last as long as the browser does.
        std::thread::spawn(move || {
            if let Err(error) = open::that(&address) {
                terminal::note(&format!("open that address yourself: {error}"));
            }
        });
    }
    watcher.follow(&state, || open(arguments))
}

fn open(arguments: &Arguments) -> Result<Subject> {
    let recorded = arguments.trips.as_deref().map(record::read).transpose()?;
    let nav = arguments.source.open()?;
    let filter = arguments.limits.filter(&nav).with_context(|| arguments.source.name())?;
    Ok(Subject { nav: Arc::new(nav), filter, recorded })
}
