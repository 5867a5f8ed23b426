//! Source's solid brush entities. Their angles turn them, and `movedir` gives a heading.

use glam::DVec3;
use wayless_world::{Activator, MoverKind, Reset, Slide, Stop};

use super::places;
use crate::Cause;
use crate::entity::{self, Axis, Body, Entity, Map, Role};
use crate::formats::quake::{UNBREAKABLE_HEALTH, half_life_train};

const PASSABLE: u32 = 8;

pub(super) fn role(entity: &Entity, model: u32, map: &Map) -> Result<Role, Cause> {
    const PASSABLE_DOOR: u32 = PASSABLE | 4;
    const PASSABLE_FAN: u32 = 64;
    let body = map.body(entity, model)?.turned(entity.angles());
    Ok(match entity.class() {
        "func_brush" => brush(body),
        "func_wall"
        | "func_lod"
        | "func_monitor"
        | "func_reflective_glass"
        | "func_physbox"
        | "func_physbox_multiplayer"
        | "func_conveyor"
        | "func_healthcharger"
        | "func_recharge"
        | "func_tank"
        | "func_water_analog"
        | "func_water" => body.fixed(map.models.liquids(model)?),
        "func_respawnroomvisualizer" => {
            let room = entity.text("respawnroomname").and_then(|name| map.directory.find(name));
            match room
                .and_then(places::team)
                .filter(|_| entity.number("solid_to_enemies") != Some(0.0))
            {
                None => Role::Inert,
                team => map
                    .region(entity, model)?
                    .turned(entity.angles())
                    .mover(MoverKind::Barrier, [], 0.0)
                    .with(|it| it.team = team),
            }
        }
        "func_pushable" => body.mover(MoverKind::Pushable { speed: 100.0 }, [], 0.0),
        "func_train" if !entity.has_flag(PASSABLE) => half_life_train(body, map)?,
        "func_wall_toggle" => {
            body.mover(MoverKind::Toggled { present: !entity.has_flag(1) }, [], 0.0)
        }
        "func_door" if !entity.has_flag(PASSABLE_DOOR) => {
            let open = travel(&body, 0.0);
            let ends = if starts_open(entity) { [open, DVec3::ZERO] } else { [DVec3::ZERO, open] };
            door(body, MoverKind::Door(Slide::new(ends[0], ends[1], speed(entity), reset(entity))))
        }
        "func_door_rotating" if !entity.has_flag(PASSABLE_DOOR) => rotating_door(body),
        "func_movelinear" if !entity.has_flag(PASSABLE) => {
            let distance = entity.positive("movedistance");
            let open = distance.map_or_else(|| travel(&body, 0.0), |far| heading(entity) * far);
            let slide = Slide::new(DVec3::ZERO, open, speed(entity), Reset::Toggle);
            body.mover(MoverKind::Door(slide), [], damage(entity))
        }
        "func_button" | "func_rot_button" | "momentary_rot_button" => button(body),
        "func_tracktrain" if !entity.has_flag(PASSABLE) => train(body, map)?,
        "func_rotating" if !entity.has_flag(PASSABLE_FAN) => {
            let axis = entity.fan_axis();
            let speed = entity.sign() * entity.positive("maxspeed").unwrap_or(100.0);
            let kind = MoverKind::Rotating { hinge: body.hinge(axis), speed };
            body.mover(kind, entity.has_flag(1).then_some(Activator::Automatic), damage(entity))
        }
        "func_breakable" | "func_breakable_surf" => breakable(body),
        "func_door" | "func_door_rotating" | "func_movelinear" | "func_train"
        | "func_tracktrain" | "func_rotating" => Role::RELAY,
        _ => Role::None,
    })
}

/// Never solid, always solid, or solid while it is switched on.
fn brush(body: Body) -> Role {
    let present = body.entity.nonzero("startdisabled").is_none();
    match body.entity.number("solidity") {
        Some(1.0) => Role::Inert,
        Some(2.0) => body.fixed(Vec::new()),
        _ => body.mover(MoverKind::Toggled { present }, [], 0.0),
    }
}

fn door(body: Body, kind: MoverKind) -> Role {
    const OPENERS: [(u32, Activator); 2] = [(256, Activator::Use), (1024, Activator::Touch)];
    let entity = body.entity;
    let opens = |(flag, _): &(u32, Activator)| entity.has_flag(*flag);
    let openers = OPENERS.into_iter().filter(opens).map(|(_, activator)| activator);
    let yields = entity.nonzero("forceclosed").is_none() && reset(entity) != Reset::Never;
    body.mover(kind, openers, damage(entity)).with(|door| door.yields = yields)
}

fn rotating_door(body: Body) -> Role {
    const ONE_WAY: u32 = 16;
    let entity = body.entity;
    let axis = entity.door_axis();
    let open = entity.sign() * entity.number("distance").unwrap_or(0.0);
    let (start, angle) = if starts_open(entity) { (open, -open) } else { (0.0, open) };
    let body = body.turned(entity.angles().plus(axis, start));
    let either_way = matches!(axis, Axis::Yaw) && !entity.has_flag(ONE_WAY) && start == 0.0;
    let (hinge, speed, reset) = (body.hinge(axis), speed(entity), reset(entity));
    door(body, MoverKind::RotatingDoor { hinge, angle, either_way, speed, reset })
}

/// A door that is a model, hinged at its origin. `body` is turned as it is when shut.
pub(super) fn model_door(body: Body) -> Role {
    const NOT_BY_HAND: u32 = 32768;
    let entity = body.entity;
    let way = entity.number("opendir").unwrap_or(0.0);
    let angle = entity.nonzero("distance").unwrap_or(90.0) * if way == 1.0 { -1.0 } else { 1.0 };
    let reset = entity.positive("returndelay").map_or(Reset::Toggle, Reset::After);
    let kind = MoverKind::RotatingDoor {
        hinge: body.hinge(Axis::Yaw),
        angle,
        either_way: way == 0.0,
        speed: speed(entity),
        reset,
    };
    body.mover(kind, (!entity.has_flag(NOT_BY_HAND)).then_some(Activator::Use), 0.0)
        .with(|door| door.yields = true)
}

/// A lever or a wheel is taken as a button that stays where it is.
fn button(body: Body) -> Role {
    const STAYS_PUT: u32 = 1;
    const PRESSERS: [(u32, Activator); 3] =
        [(256, Activator::Touch), (512, Activator::Shot), (1024, Activator::Use)];
    let entity = body.entity;
    let slides = entity.class() == "func_button" && !entity.has_flag(STAYS_PUT);
    let pressed = if slides { travel(&body, 4.0) } else { DVec3::ZERO };
    let slide = Slide::new(DVec3::ZERO, pressed, speed(entity), reset(entity));
    let works = |(flag, _): &(u32, Activator)| entity.has_flag(*flag);
    let pressers = PRESSERS.into_iter().filter(works).map(|(_, activator)| activator);
    body.mover(MoverKind::Button(slide), pressers, 0.0)
}

fn train(body: Body, map: &Map) -> Result<Role, Cause> {
    let entity = body.entity;
    let wheels = entity.origin() - DVec3::Z * entity.number("height").unwrap_or(0.0);
    let speed = entity.positive("speed").or(entity.positive("startspeed")).unwrap_or(100.0);
    let kind =
        entity::train(entity, map, |corner| Stop::new(corner.origin() - wheels, 0.0, speed))?;
    Ok(body.mover(kind, entity.positive("speed").map(|_| Activator::Automatic), damage(entity)))
}

fn breakable(body: Body) -> Role {
    const ONLY_WHEN_FIRED: u32 = 1;
    const UNBREAKABLE_GLASS: f64 = 7.0;
    let entity = body.entity;
    if entity.number("material") == Some(UNBREAKABLE_GLASS) {
        return body.fixed(Vec::new());
    }
    let health = entity.positive("health");
    let by_shot = health
        .filter(|&it| it < UNBREAKABLE_HEALTH && !entity.has_flag(ONLY_WHEN_FIRED))
        .map(|_| Activator::Shot);
    body.mover(MoverKind::Breakable { health: health.unwrap_or(0.0) }, by_shot, 0.0)
}

fn heading(entity: &Entity) -> DVec3 {
    entity.angles_of("movedir").forward()
}

/// The body's own length less a lip, without the unit that the engine adds all round.
fn travel(body: &Body, usual_lip: f64) -> DVec3 {
    let (heading, lip) = (heading(body.entity), body.entity.nonzero("lip").unwrap_or(usual_lip));
    heading * (heading.abs().dot(body.size() - 2.0) - lip)
}

pub(super) fn starts_open(entity: &Entity) -> bool {
    entity.has_flag(1) || entity.nonzero("spawnpos").is_some()
}

fn speed(entity: &Entity) -> f64 {
    entity.positive("speed").unwrap_or(100.0)
}

fn reset(entity: &Entity) -> Reset {
    entity.reset(1.0)
}

fn damage(entity: &Entity) -> f64 {
    entity.number("dmg").unwrap_or(0.0)
}
