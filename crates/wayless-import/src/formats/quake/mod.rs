//! Quake and Half-Life maps: BSP 29, BSP2, 2PSB and BSP 30. The two games differ in their rules.

mod file;
mod geometry;
mod half_life_rules;
mod lift;
mod light;
mod lightmap;
mod quake_rules;

use wayless_world::{Level, Shape};

pub(crate) use half_life_rules::{UNBREAKABLE_HEALTH, train as half_life_train};
pub(crate) use quake_rules::gravity_of;
pub(crate) use quake_rules::{button, door, join_doors, lift_of, secret_door, train};

use crate::bytes::budget::Budget;
use crate::disk::format::Layout;
use crate::entity::{self, Entity, Map, Models};
use crate::{Cause, Mode, ReadOptions};
use file::File;
use geometry::Geometry;

/// The spawn flag that Quake and Quake 2 share.
pub(crate) const NOT_AT_NORMAL_SKILL: u32 = 512;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Engine {
    Quake,
    HalfLife,
}

pub(crate) fn read(
    bytes: &[u8],
    layout: Layout,
    engine: Engine,
    options: &ReadOptions,
) -> Result<Level, Cause> {
    let budget = Budget::default();
    let file = File::new(bytes, layout)?;
    let geometry = Geometry::new(&file, engine, &budget)?;
    let mut level =
        level(&geometry, entity::parse(file.entities.records)?, (engine, options), &budget)?;
    if let Some(Shape::ClipHulls(world)) = level.solids.first().map(|solid| &solid.shape) {
        level.light = light::read(&file, engine, &world.point, &budget);
    }
    Ok(level)
}

/// What the game makes of a map's models and entities.
pub(crate) fn level(
    models: &dyn Models,
    entities: Vec<Entity>,
    (engine, options): (Engine, &ReadOptions),
    budget: &Budget,
) -> Result<Level, Cause> {
    let (entities, mode) = entity::by_flags(
        entities,
        options.mode,
        if engine == Engine::Quake { NOT_AT_NORMAL_SKILL } else { 0 },
    );
    let map = Map::new(models, &entities, budget);
    let (game, mut actors) = match engine {
        Engine::Quake => ("quake", quake_rules::actors(&map, mode)?),
        Engine::HalfLife => half_life_rules::game_and_actors(&map, options.game.as_deref())?,
    };
    let mut level = map.world(game)?;
    if engine == Engine::HalfLife {
        half_life_rules::add_belts(&map, &mut level)?;
        level.gravity = half_life_rules::gravity(&map);
    }
    // Counter-Strike's teams start at both kinds of spawn.
    entity::keep_spawns(
        &mut actors,
        if game == "counter-strike" { Mode::Deathmatch } else { mode },
    );
    entity::populate(&mut level, actors, &map)?;
    Ok(level)
}
