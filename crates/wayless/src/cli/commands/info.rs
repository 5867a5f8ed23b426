//! `wayless info`

use std::collections::BTreeMap;

use anyhow::Result;
use clap::Args;
use rayon::prelude::*;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::Answer;
use crate::cli::position;
use crate::cli::source::Source;
use crate::cli::terminal::{self, printable};
use crate::{DVec3, Nav, Volume};

/// The overlaps of so many volumes are counted.
const SAMPLE: usize = 128;

/// Says what a file holds, and lists its places by name
#[derive(Args)]
#[command(after_help = "\
Examples:
  wayless info arena.wnav
  wayless info arena.bsp --json")]
pub(crate) struct Arguments {
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    /// Works out every overlap for its count, which is otherwise an estimate in a large level
    #[arg(long, requires = "json")]
    count_overlaps: bool,
    #[command(flatten)]
    source: Source,
}

#[derive(Serialize)]
pub(super) struct Summary<'a> {
    game: &'a str,
    sectors: usize,
    links: usize,
    volumes: usize,
    #[serde(flatten)]
    overlaps: Overlaps<'a>,
    traversals: BTreeMap<&'static str, usize>,
    has_jumps: bool,
    has_volumes: bool,
    /// The names of the other agents that it was built for.
    hulls: Vec<&'a str>,
    bytes: usize,
    places: Vec<Place<'a>>,
}

#[derive(Serialize)]
struct Place<'a> {
    class: &'a str,
    origin: DVec3,
    /// What `--from` and `--to` call it.
    name: String,
}

/// No file lists them, and there can be millions. So they are counted only if JSON is written, and
/// then only for a sample of the volumes unless all are asked for.
struct Overlaps<'a> {
    nav: &'a Nav,
    sample: usize,
}

impl Serialize for Overlaps<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let later = |volume: Volume| volume.overlaps_with(|other| other.id() > volume.id()).len();
        let stride = self.nav.volumes().len().div_ceil(self.sample).max(1);
        let sample = self.nav.volumes().skip(stride / 2).step_by(stride);
        let count = stride * sample.par_bridge().map(later).sum::<usize>();
        json!({"overlaps": count, "overlaps_are_exact": stride == 1}).serialize(out)
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Answer> {
    let nav = arguments.source.open()?;
    let mut summary = Summary::new(&nav, nav.file_size());
    if arguments.count_overlaps {
        summary.overlaps.sample = usize::MAX;
    }
    if arguments.json {
        terminal::print_json(&summary)?;
    } else {
        terminal::print(&summary.text(&nav))?;
    }
    Ok(Answer::Yes)
}

impl<'a> Summary<'a> {
    pub(super) fn new(nav: &'a Nav, bytes: usize) -> Self {
        Self {
            game: &nav.profile().name,
            sectors: nav.sectors().len(),
            links: nav.links().len(),
            volumes: nav.volumes().len(),
            overlaps: Overlaps { nav, sample: SAMPLE },
            traversals: traversals(nav),
            has_jumps: nav.has_jumps(),
            has_volumes: nav.has_volumes(),
            hulls: nav.hull_names().collect(),
            bytes,
            places: places(nav),
        }
    }

    pub(super) fn counts(&self) -> String {
        let Self { sectors, links, volumes, .. } = self;
        let traversals: usize = self.traversals.values().sum();
        let mut counts = format!("{sectors} sectors, {links} links");
        if self.has_volumes {
            counts += &format!(", {volumes} volumes");
        }
        if self.has_jumps || traversals > 0 {
            counts += &format!(", {traversals} traversals");
        }
        counts
    }

    fn text(&self, nav: &Nav) -> String {
        let mut lines = vec![
            format!("map     {}", printable(nav.name())),
            format!("game    {}, {:?} up", printable(self.game), nav.profile().up),
            format!("agent   {}", agent(nav)),
        ];
        lines.extend(self.hulls.iter().filter_map(|name| {
            Some(format!("hull    {}: {}", printable(name), agent(nav.hull(name)?)))
        }));
        lines.push(format!("holds   {}", self.counts()));
        lines.extend(self.traversals.iter().map(|(kind, count)| format!("  {kind:12} {count:6}")));
        let lacks = [
            (self.has_jumps, "jumps and drops (--jumps)"),
            (self.has_volumes, "volumes (--volumes)"),
        ];
        let lacks = Vec::from_iter(lacks.into_iter().filter(|(has, _)| !has).map(|(_, what)| what));
        lines.extend((!lacks.is_empty()).then(|| format!("lacks   {}", lacks.join(", "))));
        lines.push(format!("bytes   {}", self.bytes));
        lines.push(format!("places  {}", self.places.len()));
        for Place { name, origin, .. } in &self.places {
            lines.push(format!("  {:32} {}", printable(name), position::show(*origin, nav)));
        }
        lines.join("\n")
    }
}

fn agent(nav: &Nav) -> String {
    let (profile, length) = (nav.profile(), |length| position::show_length(length, nav));
    let sizes = [profile.standing.radius, profile.standing.height, profile.step_height];
    let ([radius, height, step], slope) = (sizes.map(length), profile.max_slope);
    let shape = if profile.round { "round" } else { "box" };
    format!("radius {radius}, height {height}, step {step}, slope {slope}°, {shape}")
}

fn traversals(nav: &Nav) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    for traversal in nav.traversals() {
        *counts.entry(traversal.kind().name()).or_default() += 1;
    }
    counts
}

fn places(nav: &Nav) -> Vec<Place<'_>> {
    let named = nav.places().iter().zip(nav.place_names());
    named.map(|(place, name)| Place { class: &place.class, origin: place.origin, name }).collect()
}
