//! Quake and Half-Life maps: BSP 29, BSP2, 2PSB and BSP 30. The two games differ in their rules.

mod file;
mod geometry;
mod half_life_rules;
mod lift;
mod light;
mod lightmap;
mod quake_rules;

use wayless_world::{Level, Shape};

pub(crate) use quake_rules::secret_door;

use crate::Cause;
use crate::bytes::budget::Budget;
use crate::disk::format::Layout;
use crate::entity::{self, Entity, Map, Models};
use file::File;
use geometry::Geometry;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Engine {
    Quake,
    HalfLife,
}

pub(crate) fn read(bytes: &[u8], layout: Layout, engine: Engine) -> Result<Level, Cause> {
    let budget = Budget::default();
    let file = File::new(bytes, layout)?;
    let geometry = Geometry::new(&file, engine, &budget)?;
    let mut level = level(&geometry, entity::parse(file.entities.records)?, engine, &budget)?;
    if let Some(Shape::ClipHulls(world)) = level.solids.first().map(|solid| &solid.shape) {
        level.light = light::read(&file, engine, &world.point, &budget);
    }
    Ok(level)
}

/// What the game makes of a map's models and entities.
pub(crate) fn level(
    models: &dyn Models,
    entities: Vec<Entity>,
    engine: Engine,
    budget: &Budget,
) -> Result<Level, Cause> {
    let entities = in_play(entities, engine);
    let map = Map::new(models, &entities, budget);
    let (game, actors) = match engine {
        Engine::Quake => ("quake", quake_rules::actors(&map)?),
        Engine::HalfLife => half_life_rules::game_and_actors(&map)?,
    };
    let mut level = map.world(game)?;
    entity::populate(&mut level, actors, &map.directory, budget)?;
    Ok(level)
}

/// The entities of deathmatch if the map has spawns for it, or else of one player at normal skill.
pub(crate) fn in_play(mut entities: Vec<Entity>, engine: Engine) -> Vec<Entity> {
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
