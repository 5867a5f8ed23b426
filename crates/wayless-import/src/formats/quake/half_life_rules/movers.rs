//! Half-Life's solid brush entities.

use glam::{DVec2, DVec3};
use wayless_world::{Activator, MoverKind, Slide, Stop};

use crate::Cause;
use crate::entity::{self, Angles, Axis, Body, Entity, Role};
use crate::formats::quake::{Engine, Map, lift};

const STARTS_OPEN: u32 = 1;
const STARTS_ON: u32 = 1;
const ONE_WAY: u32 = 16;

pub(super) fn role(body: Body, map: &Map) -> Result<Role, Cause> {
    const STARTS_OFF: u32 = 1;
    let entity = body.entity;
    Ok(match entity.class() {
        "func_wall" | "func_conveyor" => body.fixed(Vec::new()),
        "func_pushable" => pushable(body),
        // These are solid, and are taken to stay where the map has them.
        "func_healthcharger"
        | "func_recharge"
        | "func_guntarget"
        | "func_tank"
        | "func_tanklaser"
        | "func_tankrocket"
        | "func_tankmortar"
        | "func_trackchange"
        | "func_trackautochange" => body.turned(entity.angles()).fixed(Vec::new()),
        "func_wall_toggle" => {
            body.mover(MoverKind::Toggled { present: !entity.has_flag(STARTS_OFF) }, [], 0.0)
        }
        "func_door" | "func_water" | "momentary_door" => door(body),
        "func_door_rotating" => rotating_door(body),
        "func_button" | "func_rot_button" | "momentary_rot_button" | "button_target" => {
            button(body)
        }
        "func_plat" | "func_platrot" => lift::role(body, Engine::HalfLife),
        "func_train" | "func_tracktrain" | "func_vehicle" => train(body, map)?,
        "func_rotating" => rotating(body),
        "func_pendulum" => pendulum(body),
        "func_breakable" => breakable(body),
        _ => Role::None,
    })
}

fn door(body: Body) -> Role {
    let entity = body.entity;
    let distance = length(&body) - entity.number("lip").unwrap_or(0.0);
    let slide =
        body.slide(distance, entity.has_flag(STARTS_OPEN), speed(entity), entity.reset(0.0));
    opened(body, MoverKind::Door(slide))
}

fn rotating_door(body: Body) -> Role {
    let entity = body.entity;
    let axis = entity.door_axis();
    let open = entity.sign() * entity.number("distance").unwrap_or(0.0);
    let (start, angle) = if entity.has_flag(STARTS_OPEN) { (open, -open) } else { (0.0, open) };
    let body = body.turned(entity.angles().plus(axis, start));
    let either_way = matches!(axis, Axis::Yaw) && !entity.has_flag(ONE_WAY | STARTS_OPEN);
    let (hinge, speed, reset) = (body.hinge(axis), speed(entity), entity.reset(0.0));
    opened(body, MoverKind::RotatingDoor { hinge, angle, either_way, speed, reset })
}

fn opened(body: Body, kind: MoverKind) -> Role {
    const USE_ONLY: u32 = 256;
    let entity = body.entity;
    let by_touch = entity.name().is_none().then_some(Activator::Touch);
    let activator = if entity.has_flag(USE_ONLY) { Some(Activator::Use) } else { by_touch };
    let yields = entity.number("wait").is_none_or(|wait| wait >= 0.0);
    body.mover(kind, activator, damage(entity)).with(|door| door.yields = yields)
}

/// A lever or a wheel is taken as a button that stays where it is.
fn button(body: Body) -> Role {
    const STAYS_PUT: u32 = 1;
    const TOUCH_ONLY: u32 = 256;
    let entity = body.entity;
    let (speed, reset) = (entity.positive("speed").unwrap_or(40.0), entity.reset(1.0));
    let mut slide = Slide::new(DVec3::ZERO, DVec3::ZERO, speed, reset);
    let body = match entity.class() {
        "func_button" if entity.has_flag(STAYS_PUT) => body,
        "func_button" => {
            let travel = length(&body) - entity.nonzero("lip").unwrap_or(4.0);
            slide = body.slide(travel, false, speed, reset);
            body
        }
        _ => body.turned(entity.angles()),
    };
    let by_hand = if entity.has_flag(TOUCH_ONLY) { Activator::Touch } else { Activator::Use };
    let by_shot = entity.positive("health").map(|_| Activator::Shot);
    body.mover(MoverKind::Button(slide), [by_hand].into_iter().chain(by_shot), 0.0)
}

/// A plain train puts its middle on each corner; one on tracks rides a height above them.
pub(crate) fn train(body: Body, map: &Map) -> Result<Role, Cause> {
    const WAITS_TO_BE_FIRED: u32 = 1;
    let entity = body.entity;
    let plain = entity.class() == "func_train";
    let wheels = entity.origin() - DVec3::Z * entity.number("height").unwrap_or(0.0);
    let anchor = if plain { body.middle() } else { wheels };
    let mut speed = speed(entity);
    let kind = entity::train(entity, map, |corner| {
        speed = corner.positive("speed").unwrap_or(speed);
        let wait = corner.number("wait").unwrap_or(0.0);
        let stays = wait < 0.0 || plain && corner.has_flag(WAITS_TO_BE_FIRED);
        Stop::new(corner.origin() - anchor, if stays { f64::INFINITY } else { wait }, speed)
    })?;
    let runs = if plain { entity.name().is_none() } else { entity.nonzero("startspeed").is_some() };
    let damage = entity.nonzero("dmg").unwrap_or(if plain { 2.0 } else { 0.0 });
    let angles = match &kind {
        // One on a track is built facing west, and the game turns it along its first stretch.
        MoverKind::Train { stops, .. } if !plain && stops.len() > 1 => {
            let back = stops[0].offset - stops[1].offset;
            let yaw = if back.truncate() == DVec2::ZERO {
                180.0
            } else {
                libm::atan2(back.y, back.x).to_degrees()
            };
            Angles { pitch: 0.0, yaw, roll: 0.0 }
        }
        _ => entity.angles(),
    };
    Ok(body.turned(angles).mover(kind, runs.then_some(Activator::Automatic), damage))
}

fn rotating(body: Body) -> Role {
    let entity = body.entity;
    let body = body.turned(entity.angles());
    let Some(speed) = entity.positive("speed") else { return body.fixed(Vec::new()) };
    let hinge = body.hinge(entity.fan_axis());
    spinning(body, MoverKind::Rotating { hinge, speed: entity.sign() * speed })
}

fn pendulum(body: Body) -> Role {
    let entity = body.entity;
    let body = body.turned(entity.angles());
    let Some(swing) = entity.nonzero("distance") else { return body.fixed(Vec::new()) };
    // It speeds up evenly towards the middle, at speed² / (2 × swing).
    let period = 4.0 * std::f64::consts::SQRT_2 * swing.abs() / speed(entity);
    let hinge = body.hinge(entity.door_axis());
    spinning(body, MoverKind::Pendulum { hinge, angles: [0.0, swing], period })
}

fn spinning(body: Body, kind: MoverKind) -> Role {
    let entity = body.entity;
    body.mover(kind, entity.has_flag(STARTS_ON).then_some(Activator::Automatic), damage(entity))
}

/// One that can be broken is taken to be got past that way.
fn pushable(body: Body) -> Role {
    const BREAKS: u32 = 128;
    let entity = body.entity;
    if entity.has_flag(BREAKS) {
        return breakable(body);
    }
    let speed = 400.0 - entity.number("friction").unwrap_or(0.0).clamp(0.0, 399.0);
    body.mover(MoverKind::Pushable { speed }, [], 0.0)
}

/// More damage than all of a player's ammunition does. Maps give such health to what only a trigger should break.
pub(crate) const UNBREAKABLE_HEALTH: f64 = 10_000.0;

fn breakable(body: Body) -> Role {
    const ONLY_WHEN_FIRED: u32 = 1;
    const BY_TOUCH_OR_WEIGHT: u32 = 2 | 4;
    const UNBREAKABLE_GLASS: f64 = 7.0;
    let entity = body.entity;
    let body = body.turned(Angles { yaw: 0.0, ..entity.angles() });
    if entity.number("material") == Some(UNBREAKABLE_GLASS) {
        return body.fixed(Vec::new());
    }
    let by_touch = entity.has_flag(BY_TOUCH_OR_WEIGHT).then_some(Activator::Touch);
    let health = entity.positive("health").unwrap_or(0.0);
    let is_frail = health < UNBREAKABLE_HEALTH && !entity.has_flag(ONLY_WHEN_FIRED);
    let activators = [Activator::Shot].into_iter().chain(by_touch).filter(|_| is_frail);
    body.mover(MoverKind::Breakable { health }, activators, 0.0)
}

/// The body's length along its heading, without the unit that the engine adds all round.
fn length(body: &Body) -> f64 {
    body.entity.angles().heading().abs().dot(body.size() - 2.0)
}

fn speed(entity: &Entity) -> f64 {
    entity.positive("speed").unwrap_or(100.0)
}

fn damage(entity: &Entity) -> f64 {
    entity.number("dmg").unwrap_or(0.0)
}
