//! Quake 3 maps: BSP 46, and Quake Live's 47, which only adds a lump.

mod file;
mod geometry;
mod interior;
mod light;
mod mode;
mod movers;
mod patch;
mod places;
mod triggers;

use std::collections::BTreeMap;

use wayless_world::Level;

pub(crate) use patch::facets;

use crate::Cause;
use crate::bytes::budget::Budget;
use crate::entity::{self, Actor, Entity, Map, Models, Role};
use file::File;
use geometry::Geometry;

const USUAL_GRAVITY: f64 = 800.0;

pub(crate) fn read(bytes: &[u8], game: &str) -> Result<Level, Cause> {
    let budget = Budget::default();
    let file = File::new(bytes)?;
    let geometry = Geometry { file: &file, budget: &budget };
    let entities = entity::parse(file.entities.records)?;
    let light = light::read(&file, entities.iter().find(|entity| entity.class() == "worldspawn"));
    let mut level = level(&geometry, entities, &budget)?;
    (level.game, level.light) = (Some(game.to_owned()), light);
    level.interior = interior::find(&file, &level.places, &budget)?;
    Ok(level)
}

/// What the game makes of a map's models and entities.
pub(crate) fn level(
    models: &dyn Models,
    entities: Vec<Entity>,
    budget: &Budget,
) -> Result<Level, Cause> {
    let entities = mode::in_play(entities);
    let map = Map::new(models, &entities, budget);
    let mut level = map.world("quake3")?;
    level.gravity = entity::gravity(&entities);
    let actors = actors(&map, level.gravity.unwrap_or(USUAL_GRAVITY))?;
    entity::populate(&mut level, actors, &map.directory, budget)?;
    Ok(level)
}

fn actors<'a>(map: &Map<'a>, gravity: f64) -> Result<Vec<Actor<'a>>, Cause> {
    let mut actors = Vec::new();
    let mut teams = BTreeMap::<_, Vec<_>>::new();
    for (index, entity) in map.directory.all.iter().enumerate() {
        actors.push(Actor::new(entity, role(entity, map, gravity)?, triggers::delay(entity)));
        if entity.class() == "func_door" && entity.model().is_some() {
            // A door of no team is a team by itself.
            teams.entry(entity.text("team").ok_or(index)).or_default().push(index);
        }
    }
    for team in teams.values() {
        movers::join_doors(map, team, &mut actors)?;
    }
    Ok(actors)
}

fn role(entity: &Entity, map: &Map, gravity: f64) -> Result<Role, Cause> {
    let Some(model) = entity.model() else {
        return Ok(places::role(entity).unwrap_or_else(|| triggers::point(entity, map)));
    };
    match entity.class() {
        "func_static" => Ok(map.body(entity, model)?.fixed(map.models.liquids(model)?)),
        class if class.starts_with("trigger_") => {
            Ok(triggers::region(map.region(entity, model)?, map))
        }
        _ => movers::role(map.body(entity, model)?, map, gravity),
    }
}
