//! `wayless view`

mod agent;
mod answers;
mod file;
mod findings;
mod layers;
mod page;
mod question;
mod server;
mod watch;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use agent::CommandLine;
use anyhow::{Context, Result, anyhow};
use clap::{Args, value_parser};
use watch::{Session, Watcher};

use super::Answer;
use crate::cli::destination::Overwrite;
use crate::cli::extras::Extras;
use crate::cli::limits::Limits;
use crate::cli::record::{self, Run};
use crate::cli::source::Source;
use crate::cli::terminal;
use crate::export::Seal;
use crate::{Filter, Nav, NoVolumes};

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
    /// The trips of `--trips`, or why they cannot be read.
    recorded: Option<Result<Vec<Run>, String>>,
    /// Those of the build.
    warnings: Vec<String>,
    /// What the page's form shows.
    agent: serde_json::Value,
    /// The files that the map draws on.
    neighbours: Vec<PathBuf>,
    /// The map, if it can be built again when the page asks for the volumes that `nav` lacks.
    map: Option<Source>,
    rebuilt: OnceLock<Result<Nav, String>>,
}

impl Subject {
    fn offers_volumes(&self) -> bool {
        self.nav.has_volumes() || self.map.is_some()
    }

    /// A mesh's volumes take far longer to build than its floor, so they wait until they are wanted.
    fn with_volumes(&self) -> Result<&Nav> {
        if self.nav.has_volumes() {
            return Ok(&self.nav);
        }
        let map = self.map.as_ref().ok_or(NoVolumes)?;
        let build = || map.open_with(Extras::VOLUMES).map_err(|error| format!("{error:#}"));
        self.rebuilt.get_or_init(build).as_ref().map_err(|error| anyhow!("{error}"))
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let (source, line) = (&arguments.source, CommandLine::typed());
    // A record that breaks later spoils only the trips.
    arguments.trips.as_deref().map(record::read).transpose()?;
    if let Some(path) = &arguments.output {
        let mut outputs = source.outputs(arguments.overwrite).sparing(&arguments.trips);
        let destination = outputs.claim_repeatable(path)?;
        let subject = open(arguments, &line)?;
        destination.write(Seal::Markup, source.on_threads(|| file::page(&subject))??)?;
        terminal::note(&format!("wrote {}", destination.name()));
        return Ok(Answer::Yes);
    }
    // Before the build, so that a change during it is not missed.
    let watcher = Watcher::new(source.files().into_iter().chain(arguments.trips.clone()).collect());
    let session = Arc::new(Session::new(open(arguments, &line)?, line));
    let address = format!("http://{}/", server::start(arguments.port, &session)?);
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
    watcher.follow(&session)
}

fn open(arguments: &Arguments, line: &CommandLine) -> Result<Subject> {
    let source = &arguments.source;
    let read = |path| record::read(path).map_err(|error| format!("{error:#}"));
    let (recorded, (nav, mut warnings)) =
        (arguments.trips.as_deref().map(read), source.open_warily()?);
    warnings.extend(recorded.clone().and_then(Result::err));
    let filter = arguments.limits.filter(&nav).with_context(|| source.name())?;
    let is_served = arguments.output.is_none();
    let (map, agent) = (
        (is_served && !source.is_built()).then(|| source.clone()),
        agent::form(&nav, source, is_served.then_some(line)),
    );
    let names = nav.data().header.provenance.iter().flat_map(|it| it.neighbours.keys());
    let neighbours = names.map(|name| source.path.with_file_name(name)).collect();
    Ok(Subject {
        nav: Arc::new(nav),
        filter,
        recorded,
        warnings,
        agent,
        neighbours,
        map,
        rebuilt: OnceLock::new(),
    })
}
