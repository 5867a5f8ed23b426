//! Quake and Half-Life maps: BSP 29 and BSP 30. They share a layout, and differ in their rules.

mod file;
mod geometry;
mod half_life_rules;
mod lift;
mod quake_rules;

use wayless_world::{Level, Solid};

use crate::Cause;
use crate::budget::Budget;
use crate::entity::{self, Directory, Entity};
use file::File;
use geometry::Geometry;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Engine {
    Quake,
    HalfLife,
}

/// What a game's rules look at.
struct Map<'a> {
    geometry: Geometry<'a>,
    directory: Directory<'a>,
}

pub(crate) fn read(bytes: &[u8], engine: Engine) -> Result<Level, Cause> {
    let budget = Budget::default();
    let file = File::new(bytes)?;
    let geometry = Geometry::new(&file, engine, &budget)?;
    let mut level = Level::default();
    level.solids.push(Solid::new(geometry.solid(0)?, 0));
    level.liquids = geometry.liquids()?;
    let entities = in_play(entity::parse(file.entities.records)?, engine);
    let map = Map { geometry, directory: Directory::new(&entities) };
    let (game, actors) = match engine {
        Engine::Quake => ("quake", quake_rules::actors(&map)?),
        Engine::HalfLife => half_life_rules::game_and_actors(&map)?,
    };
    level.game = Some(game.to_owned());
    entity::populate(&mut level, actors, &map.directory, &budget)?;
    Ok(level)
}

/// The entities of deathmatch if the map has spawns for it, or else of one player at normal skill.
fn in_play(mut entities: Vec<Entity>, engine: Engine) -> Vec<Entity> {
    const NOT_AT_NORMAL_SKILL: u32 = 512;
    const NOT_IN_DEATHMATCH: u32 = 2048;
    let deathmatch = entities.iter().any(|entity| entity.class() == "info_player_deathmatch");
    let veto = match engine {
        _ if deathmatch => NOT_IN_DEATHMATCH,
        Engine::Quake => NOT_AT_NORMAL_SKILL,
        Engine::HalfLife => 0,
    };
    entities.retain(|entity| !entity.has_flag(veto));
    entities
}
