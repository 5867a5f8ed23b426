//! `wayless check`

mod json;
mod point_file;
mod tactics;
mod volumes;
pub(super) mod words;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::BoolishValueParser;
use wayless_core::file::Replacement;

use super::Answer;
use crate::cli::destination::Overwrite;
use crate::cli::extras::Extras;
use crate::cli::source::Source;
use crate::cli::terminal;
use crate::export::Seal;
use crate::picture::{self, Options};
use crate::{CheckOptions, Nav, Report};

/// Reports items that no one can reach, traps, bad spawns, leaks, and how the level will be fought in
///
/// A player may use any traversal that is survived, but for a rocket jump. The exit status is 1 if
/// anything is wrong. For single player, it gives the steps to the exit and finds where a player
/// gets locked out. With no spawn, it lists the floor's islands and the gaps that nearly join them.
#[derive(Args)]
#[command(
    mut_arg("volumes", |flag| flag.help("Verifies the volumes' contracts instead").help_heading(None::<&str>).conflicts_with_all(["picture", "points", "since", "sealed"])),
    after_help = "\
Examples:
  wayless check arena.bsp --picture faults.png --points arena.pts
  wayless check arena.bsp --since yesterday.wnav
  wayless check arena.wnav --volumes --json")]
pub(crate) struct Arguments {
    /// Draws what is wrong
    #[arg(long, value_name = "OUT.png")]
    picture: Option<PathBuf>,
    /// Writes a line through what is wrong, as a point file for TrenchBroom or Radiant
    #[arg(long, value_name = "OUT.pts|OUT.lin")]
    points: Option<PathBuf>,
    /// Also says what became reachable or unreachable since this build
    #[arg(long, value_name = "OLD.wnav")]
    since: Option<PathBuf>,
    /// Whether a way out of the level is a leak [default: yes for a map file, unless the game is person]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    sealed: Option<bool>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    source: Source,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let source = &arguments.source;
    if source.extras.volumes {
        return volumes::run(&source.open()?, arguments.json);
    }
    let mut outputs = source.outputs(arguments.overwrite).sparing(&arguments.since);
    let picture = arguments.picture.as_ref().map(|it| outputs.claim_repeatable(it)).transpose()?;
    let points = arguments.points.as_ref().map(|path| outputs.claim(path)).transpose()?;
    let old = arguments.since.as_ref().map(Nav::load).transpose()?;
    let needs = Extras { volumes: arguments.sealed == Some(true), ..Extras::default() };
    // Built as the old one was, or all that jumps lead to would seem lost.
    let jumps = old.as_ref().is_some_and(Nav::has_jumps);
    let nav = source.open_with(Extras { jumps, ..needs })?;
    needs.require(&nav).with_context(|| source.name())?;
    if old.is_some() && jumps != nav.has_jumps() {
        terminal::note("warning: only one of the two was built with --jumps");
    }
    let (report, changes) =
        (report(&nav, arguments.sealed), old.map(|old| nav.changes_since(&old)));
    let mut files = Replacement::default();
    if let Some(destination) = picture {
        let png = draw(&nav, &report).with_context(|| source.name())?;
        destination.draft(&mut files, &Seal::Png.put_on(png))?;
    }
    if let Some(destination) = points {
        let text = point_file::text(&report, &nav);
        destination.draft(&mut files, &Seal::Decimals.put_on(text.into()))?;
    }
    files.commit()?;
    let tactics = tactics::Findings::of(&nav);
    if arguments.json {
        let mut object = json::of(&report, changes.as_ref(), &nav);
        object["tactics"] = tactics.json();
        terminal::print_json(&object)?;
    } else {
        let findings = words::of(&report, changes.as_ref(), &nav);
        terminal::print(&format!("{findings}\n\n{}", tactics.words(&nav)))?;
    }
    Ok(if report.is_clean() { Answer::Yes } else { Answer::No })
}

/// What the command finds wrong with a level.
pub struct Findings {
    /// Whether that is nothing.
    pub is_clean: bool,
    /// As it prints them.
    pub words: String,
    /// The same with `--json`.
    pub json: String,
}

impl Findings {
    /// `sealed` is as `--sealed`.
    pub fn of(nav: &Nav, sealed: Option<bool>) -> Self {
        let report = report(nav, sealed);
        Self {
            is_clean: report.is_clean(),
            words: words::of(&report, None, nav),
            json: json::of(&report, None, nav).to_string(),
        }
    }
}

pub(super) fn report(nav: &Nav, sealed: Option<bool>) -> Report {
    let mut options = CheckOptions::default();
    options.sealed = sealed.unwrap_or(nav.map_hash() != 0 && nav.profile().name != "person");
    nav.check(&options)
}

fn draw(nav: &Nav, report: &Report) -> Result<Vec<u8>> {
    let options = Options { report: Some(report.clone()), ..Options::default() };
    Ok(picture::render(nav, &options)?)
}
