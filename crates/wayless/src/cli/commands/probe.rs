//! `wayless probe`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;

use super::Answer;
use crate::cli::agent::StanceName;
use crate::cli::batch::{Batch, Question, Reporting};
use crate::cli::position;
use crate::cli::source::Source;
use crate::world::Up;
use crate::{DVec3, Nav, Probe, Stance, Stop};

/// Says how far one can safely walk in a straight line
///
/// The walk starts on the floor under `x y z` and follows the floor for the length of (dx, dy), or
/// until a wall, a ledge or a hazard. Where y is up, dx and dy run along x and z.
#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '768 300 24  512 0' | wayless probe demo.wnav --batch -
  wayless probe arena.wnav --batch strafes.tsv --stance crouched --json")]
pub(crate) struct Arguments {
    /// A file of lines `x y z dx dy`, or - for standard input
    #[arg(long, value_name = "FILE")]
    batch: PathBuf,
    /// The hull that walks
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
    batch.answer(Walk { nav, stance }, nav, &arguments.reporting)?;
    Ok(Answer::Yes)
}

struct Walk<'a> {
    nav: &'a Nav,
    stance: Stance,
}

#[derive(Serialize)]
struct Json {
    end: DVec3,
    stop: &'static str,
}

impl Question<5> for Walk<'_> {
    type Reply = Probe;

    fn ask(&mut self, [x, y, z, dx, dy]: [f64; 5]) -> Probe {
        let way = match self.nav.profile().up {
            Up::Y => [dx, 0.0, dy],
            Up::Z => [dx, dy, 0.0],
        };
        self.nav.probe_as(self.stance, [x, y, z], way)
    }

    fn json(probe: &Probe) -> impl Serialize {
        Json { end: probe.end, stop: name(probe.stop) }
    }

    fn text(probe: &Probe, nav: &Nav) -> String {
        let end = position::show(probe.end, nav);
        match probe.stop {
            Stop::None => format!("clear to {end}"),
            stop => format!("{} at {end}", name(stop)),
        }
    }
}

fn name(stop: Stop) -> &'static str {
    match stop {
        Stop::None => "none",
        Stop::Ledge => "ledge",
        Stop::Hazard => "hazard",
        Stop::OffMap => "off-map",
        _ => "wall",
    }
}
