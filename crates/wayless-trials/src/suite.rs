//! The checks on real maps.

use anyhow::{Context, Result, ensure};
use wayless_trials::maps::{self, Map};
use wayless_trials::referee::{self, Referee, Sampling};
use wayless_world::Stance;

pub(crate) fn run() -> Result<()> {
    for map in maps::all()? {
        import(&map).with_context(|| map.to_string())?;
    }
    sample(&maps::benchmark()?[0])
}

fn import(map: &Map) -> Result<()> {
    let level = wayless_import::read(&map.path)?;
    ensure!(!level.solids.is_empty(), "the level has no solids");
    println!("{map:32} {:6} solids {:4} places", level.solids.len(), level.places.len());
    Ok(())
}

fn sample(map: &Map) -> Result<()> {
    let spawns = referee::spawns(&wayless_import::read(&map.path)?);
    let samples =
        Referee::new(&map.path, Stance::Standing)?.sample(&spawns, Sampling::default())?;
    let (standing, air, wall) = (samples.standing.len(), samples.air.len(), samples.wall.len());
    println!("{map}: {standing} positions standing, {air} in the air, {wall} in a wall");
    Ok(())
}
