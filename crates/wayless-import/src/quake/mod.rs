//! Quake and Half-Life maps: BSP 29 and BSP 30.

mod file;
mod geometry;

use wayless_world::{Level, Place, PlaceKind, Solid};

use crate::budget::Budget;
use crate::{Cause, entity};
use file::File;
use geometry::Geometry;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Engine {
    Quake,
    HalfLife,
}

pub(crate) fn read(bytes: &[u8], engine: Engine) -> Result<Level, Cause> {
    let budget = Budget::default();
    let file = File::new(bytes)?;
    let geometry = Geometry::new(&file, engine, &budget)?;
    let mut level = Level::default();
    level.game = Some(if engine == Engine::Quake { "quake" } else { "half-life" }.to_owned());
    level.solids.push(Solid::new(geometry.solid(0)?, 0));
    level.liquids = geometry.liquids()?;
    for entity in entity::parse(file.entities.records)? {
        let class = entity.class();
        if matches!(class, "info_player_deathmatch" | "info_player_start") {
            level.places.push(Place::new(PlaceKind::Spawn, class, entity.origin()));
        }
    }
    Ok(level)
}
