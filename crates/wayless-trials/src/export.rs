//! Tries the files of `wayless export` on real maps.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use wayless_export::Format;
use wayless_nav::Nav;
use wayless_trials::exports::{self, Findings};
use wayless_trials::maps;
use wayless_world::Profile;

#[derive(Args)]
pub(crate) struct Options {
    /// Only these maps: each a file, or the name of one that `maps` lists
    maps: Vec<String>,
    /// Only opens these .graph, .pwf, .nav or .waypoints files, to try the readers themselves
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "maps")]
    open: Vec<PathBuf>,
    /// Only these formats
    #[arg(long, value_name = "FORMAT", value_delimiter = ',')]
    only: Vec<String>,
    /// How many misses to spell out for each file
    #[arg(long, default_value_t = 3)]
    misses: usize,
}

/// The shares of all links, of places that walks join, and of all places, over all maps.
const TARGETS: [f64; 3] = [0.995, 1.0, 0.95];

pub(crate) fn run(options: &Options) -> Result<()> {
    if !options.open.is_empty() {
        return open(&options.open);
    }
    let usual = || anyhow::Ok([maps::benchmark()?, maps::half_life()?, maps::meshes()?].concat());
    let mut paths = Vec::new();
    for name in &options.maps {
        let listed =
            || maps::all().ok()?.into_iter().find(|it| it.name == *name || it.to_string() == *name);
        let path =
            if Path::new(name).is_file() { Some(name.into()) } else { listed().map(|it| it.path) };
        paths.push(path.with_context(|| format!("there is no map {name}"))?);
    }
    if paths.is_empty() {
        paths.extend(usual()?.into_iter().map(|it| it.path));
    }
    println!("| map | format | size | links walked | places on foot | places | floor |");
    let mut totals: Vec<(Format, Findings)> =
        Format::all().map(|it| (it, Findings::default())).collect();
    totals.retain(|it| options.only.is_empty() || options.only.contains(&it.0.name().to_owned()));
    for path in paths {
        let (nav, formats) = build(&path).with_context(|| path.display().to_string())?;
        for (format, total) in totals.iter_mut().filter(|it| formats.contains(&it.0)) {
            let tried = || {
                let export = wayless_export::export(&nav, *format, &Default::default())?;
                export.warnings.iter().for_each(|it| println!("  warning: {it}"));
                exports::try_out(&nav, *format, &export)
            };
            let found = tried().with_context(|| format!("{} as {}", nav.name(), format.name()))?;
            print_row(nav.name(), *format, &found);
            found.misses.iter().take(options.misses).for_each(|it| println!("  {it}"));
            total.size += found.size;
            total.links += found.links;
            total.on_foot += found.on_foot;
            total.places += found.places;
            total.floor += found.floor;
        }
    }
    totals.retain(|(_, total)| total.size > 0);
    ensure!(!totals.is_empty(), "none of these maps is for such a format");
    totals.iter().for_each(|(format, total)| print_row("all", *format, total));
    for (format, Findings { links, on_foot, places, .. }) in totals {
        let targets = if format == Format::Halo2 { [1.0; 3] } else { TARGETS };
        let is_met =
            [links, on_foot, places].into_iter().zip(targets).all(|(it, share)| it.meets(share));
        ensure!(is_met && links.1 > 0, "{} fell short", format.name());
    }
    Ok(())
}

/// The map for the game that such maps are played in, and the formats of that game.
fn build(path: &Path) -> Result<(Nav, &'static [Format])> {
    if path.extension().is_some_and(|it| it == "wnav") {
        let nav = Nav::load(path)?;
        let formats = formats_of(&nav.profile().name).1;
        return Ok((nav, formats));
    }
    let level = wayless_import::read(path)?;
    let (game, formats) = formats_of(level.profile_name());
    let profile = Profile::built_in(game)?;
    Ok((wayless_build::build_with(&level, &profile, &crate::maps::whole(), |_| ())?, formats))
}

fn formats_of(game: &str) -> (&str, &'static [Format]) {
    match game {
        "half-life" | "counter-strike" => (
            "counter-strike",
            &[Format::Yapb, Format::Pwf, Format::Csnav, Format::Halo2, Format::Json],
        ),
        "quake3" | "openarena" | "xonotic" => {
            ("xonotic", &[Format::Xonotic, Format::Halo2, Format::Json])
        }
        _ => (game, &[Format::Halo2]),
    }
}

fn print_row(
    map: &str,
    format: Format,
    Findings { size, links, on_foot, places, floor, .. }: &Findings,
) {
    println!("| {map} | {} | {size} | {links} | {on_foot} | {places} | {floor} |", format.name());
}

fn open(paths: &[PathBuf]) -> Result<()> {
    let (mut opened, mut records) = (0, 0);
    for path in paths {
        match exports::open(path) {
            Ok(count) => (opened, records) = (opened + 1, records + count),
            Err(error) => println!("{}: {error}", path.display()),
        }
    }
    println!("opened {opened} of {}, with {records} waypoints or areas", paths.len());
    ensure!(opened == paths.len(), "some files could not be opened");
    Ok(())
}
