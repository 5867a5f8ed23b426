//! What the game code of Half-Life and Counter-Strike makes of each entity.

mod logic;
mod movers;
mod places;
mod triggers;

use wayless_world::{Level, Liquid, TriggerKind};

pub(crate) use movers::{UNBREAKABLE_HEALTH, train};

use super::{Map, geometry};
use crate::Cause;
use crate::entity::{Actor, Body, Entity, Role};

/// What a player weighs in the game, unless a trigger says otherwise.
const GRAVITY: f64 = 800.0;

/// `named` is the game that the caller has named.
pub(super) fn game_and_actors<'a>(
    map: &Map<'a>,
    named: Option<&str>,
) -> Result<(&'static str, Vec<Actor<'a>>), Cause> {
    let counter_strike = named == Some("counter-strike")
        || map.directory.all.iter().any(places::is_of_counter_strike);
    let is_uniform = gravity(map).is_some();
    let actor = |entity: &'a Entity| {
        let role = match entity.model() {
            Some(_) if is_uniform && entity.class() == "trigger_gravity" => Role::Inert,
            Some(model) => brush(entity, model, map)?,
            None => {
                places::point(entity, counter_strike).unwrap_or_else(|| triggers::point(entity))
            }
        };
        logic::actor(entity, role, map)
    };
    let actors = map.directory.all.iter().map(actor).collect::<Result<_, Cause>>()?;
    Ok((if counter_strike { "counter-strike" } else { "half-life" }, actors))
}

/// A trigger's gravity stays with a player. So if all agree, and every spawn is in one, it is the map's.
pub(super) fn gravity(map: &Map) -> Option<f64> {
    let of_class = |start: &'static str| {
        map.directory.all.iter().filter(move |it| it.class().starts_with(start))
    };
    let zones = Vec::from_iter(of_class("trigger_gravity").take(64));
    let factor = zones.first()?.positive("gravity")?;
    let is_in_one = |spawn: &Entity| {
        let mut boxes = zones.iter().map(|zone| map.bounds(zone));
        boxes.any(|[min, max]| {
            (min - 36.0).cmple(spawn.origin()).all() && (max + 36.0).cmpge(spawn.origin()).all()
        })
    };
    let agree = zones.iter().all(|zone| zone.number("gravity") == Some(factor));
    (agree && of_class("info_player_").all(is_in_one)).then_some(factor * GRAVITY)
}

pub(super) fn add_belts(map: &Map, level: &mut Level) -> Result<(), Cause> {
    const ONLY_SEEN: u32 = 1 | 2;
    for belt in map
        .directory
        .all
        .iter()
        .filter(|it| it.class() == "func_conveyor" && !it.has_flag(ONLY_SEEN))
    {
        let velocity = belt.angles().heading() * belt.nonzero("speed").unwrap_or(100.0);
        level.triggers.extend(
            belt.model()
                .map(|model| map.body(belt, model))
                .transpose()?
                .map(|body| body.belt(velocity)),
        );
    }
    Ok(())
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
        _ if entity.nonzero("zhlt_noclip").is_some() && entity.class() == "func_wall" => true,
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
        None => Role::RELAY,
    })
}
