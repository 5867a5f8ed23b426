//! Quake 3 maps: BSP 46.

mod file;
mod geometry;
mod interior;
mod patch;

use wayless_world::{Level, Place, PlaceKind};

use crate::budget::Budget;
use crate::{Cause, entity};
use file::File;
use geometry::Geometry;

pub(crate) fn read(bytes: &[u8]) -> Result<Level, Cause> {
    let budget = Budget::default();
    let file = File::new(bytes)?;
    let geometry = Geometry { file: &file, budget: &budget };
    let world = geometry.world()?;
    let mut level = Level::default();
    level.game = Some("quake3".to_owned());
    level.solids = geometry.solids(&world)?;
    level.liquids = geometry.liquids(&world)?;
    for entity in entity::parse(file.entities.records)? {
        let class = entity.class();
        if matches!(
            class,
            "info_player_deathmatch"
                | "info_player_start"
                | "team_ctf_redspawn"
                | "team_ctf_bluespawn"
        ) {
            level.places.push(Place::new(PlaceKind::Spawn, class, entity.origin()));
        }
    }
    level.interior = interior::find(&file, &level.places, &budget)?;
    Ok(level)
}
