//! `wayless build`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::Answer;
use super::info::Summary;
use crate::destination::Destination;
use crate::progress::Seconds;
use crate::source::Source;
use crate::terminal;

/// Compiles a map into a .wnav file
///
/// The file holds all that the other commands need, and a game loads it with the wayless-nav crate.
/// A build that fails leaves an existing file as it was.
#[derive(Args)]
#[command(
    mut_arg("path", |path| path.value_name("MAP").help("A map (.bsp) or a mesh (.obj)")),
    after_help = "\
Examples:
  wayless build arena.bsp
  wayless build de_yard.bsp --game counter-strike -o nav/de_yard.wnav
  wayless build castle.obj --up z --radius 30 --height 180 --step 40    a mesh in centimetres"
)]
pub(crate) struct Arguments {
    /// The file to write [default: the map's, ending in .wnav]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Prints what `info --json` does, and the seconds that each stage took
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    seconds: Seconds,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let source = &arguments.source;
    ensure!(!source.is_built(), "{}: this is built already\n  give the map instead", source.name());
    // A missing map is the likelier fault than a missing folder beside it, so it is reported first.
    let named = arguments.output.clone().map(|path| Destination::new(path, source.files()));
    let named = named.transpose()?;
    let (nav, seconds) = source.build()?;
    let beside = || Destination::new(source.path.with_extension("wnav"), source.files());
    let (destination, bytes) = (named.map_or_else(beside, Ok)?, nav.file_size());
    destination.save(&nav)?;

    let summary = Summary::new(&nav, bytes);
    if arguments.json {
        terminal::print_json(&Report { summary, seconds })?;
    } else {
        let (name, counts, total) = (destination.name(), summary.counts(), seconds.total);
        terminal::print(&format!("{name}: {counts}; {bytes} bytes, in {total:.2} s"))?;
    }
    Ok(Answer::Yes)
}
