//! Quake 2's triggers. Each is the box around its brushes, whatever their shape.

use glam::DVec3;
use wayless_world::{Arrival, Push, Shape, Solid, TriggerKind};

use crate::entity::{Angles, Body, Entity, Map, Role};

/// The engine widens both the trigger's box and the player's by a unit.
const REACH: f64 = 2.0;
const TELEPORTER: [DVec3; 2] = [DVec3::new(-8.0, -8.0, 8.0), DVec3::new(8.0, 8.0, 24.0)];

fn boxed(entity: &Entity, [min, max]: [DVec3; 2], surface: u32) -> Body<'_> {
    let shape = Shape::cuboid(min - REACH, max + REACH);
    Body::new(entity, vec![Solid::new(shape, surface)], [min, max])
}

pub(super) fn region(entity: &Entity, bounds: [DVec3; 2], model: u32) -> Role {
    const NOT_FOR_PLAYERS: u32 = 2;
    const HURT_STARTS_OFF: u32 = 1;
    const HURTS_SLOWLY: u32 = 16;
    const PUSHES_ONCE: u32 = 1;
    let body = boxed(entity, bounds, model);
    let mut trigger;
    match entity.class() {
        "trigger_multiple" | "trigger_once" if !entity.has_flag(NOT_FOR_PLAYERS) => {
            trigger = body.trigger(TriggerKind::Switch);
            trigger.once = entity.class() == "trigger_once" || entity.number("wait") == Some(-1.0);
        }
        "trigger_hurt" if !entity.has_flag(HURT_STARTS_OFF) => {
            let hits_a_second = if entity.has_flag(HURTS_SLOWLY) { 1.0 } else { 10.0 };
            trigger = body.trigger(TriggerKind::Hurt);
            trigger.damage = entity.positive("dmg").unwrap_or(5.0) * hits_a_second;
            trigger.interval = 1.0 / hits_a_second;
        }
        "trigger_push" if entity.angles() != Angles::default() => {
            let speed = 10.0 * entity.nonzero("speed").unwrap_or(1000.0);
            trigger = body.trigger(TriggerKind::Push(Push::Set(entity.angles().heading() * speed)));
            trigger.once = entity.has_flag(PUSHES_ONCE);
        }
        class => return Role::Relay { counts: class == "trigger_counter" },
    }
    Role::Trigger(trigger)
}

pub(super) fn point(entity: &Entity, map: &Map) -> Role {
    const TIMER_STARTS_ON: u32 = 1;
    const EXIT_HEIGHT: f64 = 10.0;
    match entity.class() {
        "trigger_always" => Role::Timer,
        "func_timer" if entity.has_flag(TIMER_STARTS_ON) => Role::Timer,
        "trigger_relay" | "trigger_key" | "func_timer" => Role::Relay { counts: false },
        "trigger_counter" => Role::Relay { counts: true },
        "misc_teleporter" => map.directory.targets(entity).next().map_or(Role::None, |to| {
            let position = to.origin() + DVec3::Z * EXIT_HEIGHT;
            let arrival = Arrival::new(position, to.angles().yaw, DVec3::ZERO);
            Role::Trigger(
                boxed(entity, TELEPORTER, 0).trigger(TriggerKind::Teleport(vec![arrival])),
            )
        }),
        _ => Role::None,
    }
}
