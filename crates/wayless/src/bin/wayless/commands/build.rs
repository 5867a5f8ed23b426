//! `wayless build`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;
use wayless::Nav;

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
    /// The file to write [default: the map's, ending in .wnav; with --chunks, a folder named as the map]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Writes a folder of square chunks of this size, for a game that streams its level
    #[arg(long, value_name = "SIZE")]
    chunks: Option<f64>,
    /// Builds an object whose sectors hold however it is turned, such as a rotating platform
    #[arg(long)]
    turns: bool,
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
    let file = arguments.output.clone().filter(|_| arguments.chunks.is_none());
    let named = file.map(|path| Destination::new(path, source.files())).transpose()?;
    let (nav, seconds) = source.build(arguments.turns)?;
    let (name, bytes) = if let Some(size) = arguments.chunks {
        let folder = arguments.output.clone().unwrap_or_else(|| source.path.with_extension(""));
        save_chunks(&nav, size, &folder).with_context(|| folder.display().to_string())?
    } else {
        let beside = || Destination::new(source.path.with_extension("wnav"), source.files());
        let destination = named.map_or_else(beside, Ok)?;
        destination.save(&nav)?;
        (destination.name(), nav.file_size())
    };

    let summary = Summary::new(&nav, bytes);
    if arguments.json {
        terminal::print_json(&Report { summary, seconds })?;
    } else {
        let (counts, total) = (summary.counts(), seconds.total);
        terminal::print(&format!("{name}: {counts}; {bytes} bytes, in {total:.2} s"))?;
    }
    Ok(Answer::Yes)
}

/// Gives what it wrote in words, and in bytes.
fn save_chunks(nav: &Nav, size: f64, folder: &Path) -> Result<(String, usize)> {
    let (chunks, mut bytes) = (nav.chunks(size)?, 0);
    std::fs::create_dir_all(folder)?;
    for chunk in &chunks {
        let [column, row] = chunk.index();
        let path = folder.join(format!("{column}_{row}.wnav"));
        chunk.save(&path)?;
        bytes += path.metadata()?.len() as usize;
    }
    Ok((format!("{} ({} chunks)", folder.display(), chunks.len()), bytes))
}
