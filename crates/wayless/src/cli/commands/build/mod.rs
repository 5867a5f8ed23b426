//! `wayless build`

mod chunks;
mod collection;
mod ledger;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::Answer;
use super::info::Summary;
use crate::cli::destination::{Overwrite, probe_folder};
use crate::cli::progress::Seconds;
use crate::cli::source::Source;
use crate::cli::terminal;
use crate::import;

/// Compiles a map into a .wnav file
///
/// The file holds all that the other commands need, and a game loads it with the wayless-nav crate.
/// A build that fails leaves an existing file as it was.
///
/// Given a folder or an archive, it builds every map in it but those that are unchanged. A map
/// that fails does not stop the rest, and the exit status is then 2.
#[derive(Args)]
#[command(
    mut_arg("path", |path| path.value_name("MAP").help("A map (.bsp, .map), a mesh (.glb, .gltf, .obj, .stl), an archive (.pak, .pk3, .zip), ARCHIVE/NAME, or a folder")),
    mut_arg("allow_stale", |flag| flag.hide(true)),
    after_help = "\
Examples:
  wayless build arena.bsp
  wayless build de_yard.bsp --game counter-strike -o nav/de_yard.wnav
  wayless build baseoa -o nav                     every map in a game's folder and its archives
  wayless build baseoa/pak1-maps.pk3/oa_dm4       one map in an archive
  wayless build level.glb --jumps --volumes       a mesh, for more than walking
  wayless build castle.obj --up z --radius 30 --height 180 --step 40    a mesh in centimetres"
)]
pub(crate) struct Arguments {
    /// The file to write, or for many maps the folder [default: beside the map, ending in .wnav; with --chunks, a folder named as the map]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Writes a folder of square chunks of this size, for a game that streams its level
    #[arg(long, value_name = "SIZE")]
    chunks: Option<f64>,
    /// Builds an object whose sectors hold however it is turned, such as a rotating platform
    #[arg(long)]
    turns: bool,
    /// Builds even those maps of a folder or an archive that are unchanged
    #[arg(long)]
    force: bool,
    /// Prints what `info --json` does, and the seconds that each stage took
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overwrite: Overwrite,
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
    ensure!(
        source.hulls.chosen.is_none(),
        "--as chooses among the hulls of a level that is built\n  give --hull to add one"
    );
    ensure!(
        source.hulls.more.is_empty() || arguments.chunks.is_none(),
        "a chunk holds one hull\n  build the chunks of each agent by themselves"
    );
    // An archive with one map in it may be built into a file.
    let is_to_file = arguments.output.as_deref().is_some_and(is_wnav);
    if import::is_collection(&source.path) && !is_to_file && arguments.chunks.is_none() {
        return collection::run(arguments);
    }
    let beside = import::unpacked_path(&source.path);
    // A missing map is the likelier fault than a missing folder beside it, so it is reported first.
    if !import::holder(&source.path).exists() {
        source.read()?;
    }
    let mut outputs = source.outputs(arguments.overwrite);
    let (nav, seconds, name, bytes);
    if let Some(size) = arguments.chunks {
        let folder = arguments.output.clone().unwrap_or_else(|| beside.with_extension(""));
        probe_folder(&folder)?;
        let all;
        (all, nav, seconds) = chunks::build(source, size, arguments.turns)?;
        (name, bytes) = chunks::save(&all, &folder, outputs)?;
    } else {
        let path = arguments.output.clone().unwrap_or_else(|| beside.with_extension("wnav"));
        let destination = outputs.claim(&path)?;
        (nav, seconds) = source.build(arguments.turns)?;
        destination.save(&nav)?;
        (name, bytes) = (destination.name(), nav.file_size());
    }

    let summary = Summary::new(&nav, bytes);
    if arguments.json {
        terminal::print_json(&Report { summary, seconds })?;
    } else {
        terminal::print(&in_words(&name, &summary, bytes, seconds))?;
    }
    Ok(Answer::Yes)
}

fn in_words(name: &str, summary: &Summary, bytes: usize, seconds: Seconds) -> String {
    format!("{name}: {}; {bytes} bytes, in {:.2} s", summary.counts(), seconds.total)
}

fn is_wnav(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wnav"))
}
