//! Builds maps of every format, and sets two forms of one level side by side.

mod glb;
mod likeness;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use glam::DVec3;
use rayon::prelude::*;
use wayless_nav::{Filter, Nav};
use wayless_trials::maps::{self, Map};
use wayless_world::{Level, Place, PlaceKind};

#[derive(Args)]
pub(crate) struct Options {
    /// These files in place of the shared maps; every spawn must then lead to every objective
    maps: Vec<PathBuf>,
    /// Leaves out the Quake and Half-Life maps that nothing is compared with; `suite` builds those
    #[arg(long, conflicts_with = "maps")]
    brief: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut maps: Vec<_> = options.maps.iter().map(|path| Map::own(path)).collect();
    if maps.is_empty() {
        maps = maps::every_shared()?;
    }
    if options.brief {
        let all = maps.clone();
        let is_in_suite = |map: &Map| matches!(map.collection, "quake" | "half-life");
        maps.retain(|map| !is_in_suite(map) || all.iter().any(|it| is_form_of(it, map)));
    }
    let navs: Vec<_> = maps.par_iter().map(|map| build(map, &read(&map.path)?)).collect();
    let (mut built, mut misses) = (Vec::new(), 0);
    println!("| map | game | sectors | spawns located | spawns to objectives |");
    for (map, nav) in maps.iter().zip(navs) {
        match nav {
            Ok(nav) => {
                misses += report(map, &nav);
                built.push((map, nav));
            }
            Err(error) => {
                println!("| {map} | {error:#} |");
                misses += 1;
            }
        }
    }
    println!("\n| map | beside | floor | pairs that agree, on foot | with traversals |");
    for (map, nav) in &built {
        for (original, other) in built.iter().filter(|(it, _)| is_form_of(map, it)) {
            misses += likeness::report(&format!("{map} | {original}"), [nav, other]);
        }
        if map.collection == "mesh" {
            let level = wayless_import::from_bytes("a.glb", &glb::of(&read(&map.path)?))?;
            misses += likeness::report(&format!("as GLB | {map}"), [&build(map, &level)?, nav]);
        }
    }
    ensure!(misses == 0, "{misses} checks failed");
    Ok(())
}

fn read(path: &Path) -> Result<Level> {
    Ok(wayless_import::read(path)?)
}

fn build(map: &Map, level: &Level) -> Result<Nav> {
    wayless_build::build_with(level, &map.profile(level)?, &crate::maps::whole(), |_| ())
        .with_context(|| map.to_string())
}

/// Whether `map` is the source of a Quake map, or that map in another layout.
fn is_form_of(map: &Map, original: &Map) -> bool {
    matches!(map.collection, "editor" | "variants")
        && original.collection == "quake"
        && map.name.split('_').next() == Some(&original.name)
}

/// Prints the map's row, and counts its misses.
fn report(map: &Map, nav: &Nav) -> usize {
    let all = |kind| nav.places().iter().filter(move |place| place.kind == kind);
    let lost: Vec<_> = all(PlaceKind::Spawn).filter(|spawn| !is_located(nav, spawn)).collect();
    let pairs = all(PlaceKind::Spawn).flat_map(|a| all(PlaceKind::Objective).map(move |b| (a, b)));
    let mut query = nav.query();
    let is_parted = |&(spawn, goal): &(&Place, &Place)| {
        let mut filter = Filter::default();
        filter.team = spawn.team;
        query.route(spawn, goal, &filter).is_err()
    };
    let parted: Vec<_> = pairs.clone().filter(is_parted).collect();
    let (spawns, pairs) = (all(PlaceKind::Spawn).count(), pairs.count());
    println!(
        "| {map} | {} | {} | {} of {spawns} | {} of {pairs} |",
        nav.profile().name,
        nav.sectors().len(),
        spawns - lost.len(),
        pairs - parted.len()
    );
    lost.iter().take(3).for_each(|spawn| println!("  no floor under {}", spawn.origin));
    for (spawn, goal) in parted.iter().take(3) {
        println!("  no route from {} to {} at {}", spawn.origin, goal.class, goal.origin);
    }
    usize::from(!lost.is_empty()) + usize::from(!parted.is_empty())
}

/// The games lift a player out of the floor, by up to a step, and then let it fall.
fn is_located(nav: &Nav, spawn: &Place) -> bool {
    let lifted = [0.0, 0.5, 1.0].map(|it| spawn.origin + DVec3::Z * nav.profile().step_height * it);
    lifted.into_iter().find_map(|start| nav.standpoint(start)).is_some_and(|rest| {
        let location = nav.locate(rest.position());
        location.sector().is_some() && !location.volumes().is_empty()
    })
}
