//! Reads what `wayless export` writes as each file's own consumer does, and tries it out.
//!
//! The readers were written from the consumers' sources, and share no code with the exporter.

mod csnav;
mod cursor;
mod halo2;
mod json;
mod ladders;
mod net;
mod podbot;
#[cfg(test)]
mod tests;
mod walker;
mod xonotic;

use std::fmt;
use std::ops::AddAssign;
use std::path::Path;

use anyhow::{Context, Result, bail};
use glam::DVec3;
use wayless_export::{Export, Format};
use wayless_nav::{Filter, Nav, TraversalKind};

/// How many of something were right, and of how many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally(pub usize, pub usize);

/// What trying one file found.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// Waypoints, areas or sectors.
    pub size: usize,
    /// Links that were walked in the simulation. For Halo 2, positions that their refs lead to.
    pub links: Tally,
    /// Pairs of a spawn and a place that walks alone join, and that the file still does.
    pub on_foot: Tally,
    /// The same with every kind of traversal that the bot knows.
    pub places: Tally,
    /// The same to random positions on the floor.
    pub floor: Tally,
    /// Where the links start.
    pub stops: Vec<DVec3>,
    /// A line for each that was wrong.
    pub misses: Vec<String>,
}

impl Tally {
    fn count(&mut self, is_right: bool) -> bool {
        *self += Self(is_right.into(), 1);
        is_right
    }

    /// Whether at least this share was right.
    pub fn meets(self, share: f64) -> bool {
        self.0 as f64 >= share * self.1 as f64
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        (self.0, self.1) = (self.0 + other.0, self.1 + other.1);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} of {}", self.0, self.1)
    }
}

/// Reads `export` back. It is an error if its consumer would refuse it, or find fault with it.
pub fn try_out(nav: &Nav, format: Format, export: &Export) -> Result<Findings> {
    use TraversalKind::*;
    let companion = |suffix: &str| {
        let found = export.companions.iter().find(|it| it.suffix == suffix);
        Ok::<_, anyhow::Error>(std::str::from_utf8(&found.context("a file is missing")?.bytes)?)
    };
    let (net, unknown): (_, &[TraversalKind]) = match format {
        Format::Yapb => (podbot::read_graph(&export.bytes)?.checked(nav)?, &[Train]),
        Format::Pwf => (podbot::read_pwf(&export.bytes)?.checked(nav)?, &[Train]),
        Format::Csnav => (
            csnav::read(&export.bytes)?.checked(nav)?,
            &[Train, Lift, Teleport, Pad, Swim, WaterExit],
        ),
        Format::Xonotic => {
            let waypoints = std::str::from_utf8(&export.bytes)?;
            let texts = [waypoints, companion(".cache")?, companion(".hardwired")?];
            (xonotic::load(nav, texts)?, &[Train, Lift, Ladder, CrouchJump, Breakable])
        }
        Format::Json => (json::load(&export.bytes)?, &[]),
        Format::Halo2 => return halo2::try_out(nav, &export.bytes, companion(".json")?),
        _ => bail!("{} has no links to try", format.name()),
    };
    let mut filter = unknown.iter().fold(Filter::default(), |filter, &kind| filter.without(kind));
    filter.max_damage = 25.0;
    let stops = net.links.iter().map(|it| it.ends[0]).collect();
    let mut findings = Findings { size: net.size, stops, ..Findings::default() };
    walker::walk_all(nav, &net, &mut findings);
    net.compare(nav, &filter, &mut findings);
    Ok(findings)
}

/// Opens someone else's file, by its extension, and gives how many waypoints or areas it has.
pub fn open(path: &Path) -> Result<usize> {
    let bytes = std::fs::read(path)?;
    match path.extension().and_then(|it| it.to_str()) {
        Some("graph") => Ok(podbot::read_graph(&bytes)?.waypoints.len()),
        Some("pwf") => Ok(podbot::read_pwf(&bytes)?.waypoints.len()),
        Some("nav") => Ok(csnav::read(&bytes)?.areas.len()),
        Some("waypoints") => {
            // With no cache, the game makes the links itself.
            let cache = path.with_extension("waypoints.cache");
            if cache.exists() {
                xonotic::links(&std::fs::read_to_string(cache)?)?;
            }
            Ok(xonotic::waypoints(std::str::from_utf8(&bytes)?)?.len())
        }
        _ => bail!("there is no reader for this extension"),
    }
}
