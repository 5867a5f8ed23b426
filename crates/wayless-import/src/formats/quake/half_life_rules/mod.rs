//! What the game code of Half-Life and Counter-Strike makes of each entity.

mod movers;
mod places;
mod triggers;

use wayless_world::{Liquid, TriggerKind};

use super::{Map, geometry};
use crate::Cause;
use crate::entity::{Actor, Body, Entity, Role};

/// The keys of a `multi_manager` that are not targets.
const MANAGER_KEYS: [&str; 7] =
    ["classname", "targetname", "origin", "angle", "angles", "spawnflags", "wait"];

pub(super) fn game_and_actors<'a>(map: &Map<'a>) -> Result<(&'static str, Vec<Actor<'a>>), Cause> {
    let counter_strike = map.directory.all.iter().any(places::is_of_counter_strike);
    let actor = |entity: &'a Entity| {
        let role = match entity.model() {
            Some(model) => brush(entity, model, map)?,
            None => {
                places::point(entity, counter_strike).unwrap_or_else(|| triggers::point(entity))
            }
        };
        let mut actor = Actor::new(entity, role, entity.number("delay").unwrap_or(0.0));
        match entity.class() {
            "multi_manager" => actor.fires = managed(entity),
            // A site fires when the bomb goes off, which ends the round.
            "func_bomb_target" | "info_bomb_target" => actor.fires.clear(),
            _ => {}
        }
        Ok(actor)
    };
    let actors = map.directory.all.iter().map(actor).collect::<Result<_, Cause>>()?;
    Ok((if counter_strike { "counter-strike" } else { "half-life" }, actors))
}

/// Each key is a target, with `#2` after it if it is repeated, and each value a delay.
fn managed(manager: &Entity) -> Vec<(&str, f64)> {
    let targets = manager.numbers().filter(|(key, _)| !MANAGER_KEYS.contains(key));
    targets.map(|(key, delay)| (key.split('#').next().unwrap_or(key), delay.max(0.0))).collect()
}

fn brush(entity: &Entity, model: u32, map: &Map) -> Result<Role, Cause> {
    let body = map.body(entity, model)?;
    if is_passable(entity) {
        contents(body, model, map)
    } else if entity.class().starts_with("trigger_") || entity.class() == "func_ladder" {
        Ok(triggers::region(body, map))
    } else if let Some(zone) = places::zone(&body) {
        Ok(zone)
    } else {
        movers::role(body, map)
    }
}

fn is_passable(entity: &Entity) -> bool {
    const PASSABLE: u32 = 8;
    const PASSABLE_FAN: u32 = 64;
    const PASSABLE_CONVEYOR: u32 = 2;
    match entity.class() {
        "func_illusionary" => true,
        "func_door" | "func_water" => entity.nonzero("skin").is_some() || entity.has_flag(PASSABLE),
        "func_door_rotating" | "func_pendulum" | "func_train" | "func_tracktrain" => {
            entity.has_flag(PASSABLE)
        }
        "func_rotating" => entity.has_flag(PASSABLE_FAN),
        "func_conveyor" => entity.has_flag(PASSABLE_CONVEYOR),
        _ => false,
    }
}

/// What does not block is made of whatever its skin says.
fn contents(body: Body, model: u32, map: &Map) -> Result<Role, Cause> {
    const LADDER: i32 = -16;
    let skin = body.entity.number("skin").unwrap_or(0.0) as i32;
    Ok(match geometry::liquid(skin) {
        Some(kind) => {
            let shapes = map.models.filled(model)?.into_iter().map(|solid| solid.shape);
            body.emptied().fixed(shapes.map(|shape| Liquid::new(kind, shape)).collect())
        }
        None if skin == LADDER => Role::Trigger(body.trigger(TriggerKind::Ladder)),
        // A door that blocks nothing still passes on what fires it.
        None => Role::Relay { counts: false },
    })
}
