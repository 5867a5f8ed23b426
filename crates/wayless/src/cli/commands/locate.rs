//! `wayless locate`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;

use super::Answer;
use crate::cli::agent::StanceName;
use crate::cli::batch::{Batch, Question, Reporting};
use crate::cli::source::Source;
use crate::cli::terminal;
use crate::{Location, Nav, Stance};

/// Says which volumes and which sector each position is in
///
/// Nothing is snapped: a position in a wall is in no volume, and one in mid-air is in no sector.
/// A mesh has volumes only with --volumes.
#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '96 96 24' | wayless locate demo.wnav --batch -
  wayless locate arena.wnav --batch positions.tsv --json --stats")]
pub(crate) struct Arguments {
    /// A file of lines `x y z`, or - for standard input
    #[arg(long, value_name = "FILE")]
    batch: PathBuf,
    /// The hull that must fit
    #[arg(long, default_value = "standing")]
    stance: StanceName,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    source: Source,
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let batch = Batch::open(&arguments.batch)?;
    let nav = &arguments.source.open()?;
    let stance = arguments.stance.of(nav.profile()).with_context(|| arguments.source.name())?;
    if !nav.has_volumes() {
        terminal::note("note: only sectors are given; for volumes, build the map with --volumes");
    }
    batch.answer(Locate { nav, stance }, nav, &arguments.reporting)?;
    Ok(Answer::Yes)
}

struct Locate<'a> {
    nav: &'a Nav,
    stance: Stance,
}

#[derive(Serialize)]
struct Json {
    volumes: Vec<u32>,
    sector: Option<u64>,
}

impl Question<3> for Locate<'_> {
    type Reply = Location;

    fn ask(&mut self, position: [f64; 3]) -> Location {
        self.nav.locate_as(self.stance, position)
    }

    fn json(location: &Location) -> impl Serialize {
        let volumes = location.volumes().iter().map(|id| id.0).collect();
        Json { volumes, sector: location.sector().map(|id| id.0) }
    }

    fn text(location: &Location, nav: &Nav) -> String {
        let ids: Vec<_> = location.volumes().iter().map(|id| id.0.to_string()).collect();
        match location.sector() {
            Some(sector) if !nav.has_volumes() => format!("on sector {}", sector.0),
            None if !nav.has_volumes() => "on no sector".into(),
            _ if ids.is_empty() => "in no volume".into(),
            Some(sector) => format!("in volumes {}, on sector {}", ids.join(","), sector.0),
            None => format!("in volumes {}, on no sector", ids.join(",")),
        }
    }
}
