//! Source's triggers, and the point entities that pass firings on.

use glam::DVec3;
use wayless_world::{Arrival, Push, TriggerKind};

use crate::entity::{Body, Entity, Map, Role};

/// For players, or for everything.
const FOR_PLAYERS: u32 = 1 | 64;
const PUSHES_ONCE: u32 = 128;

pub(super) fn point(entity: &Entity) -> Role {
    match entity.class() {
        "logic_auto" => Role::Timer,
        "logic_timer" if entity.nonzero("startdisabled").is_none() => Role::Timer,
        "logic_relay" | "logic_timer" => Role::Relay { counts: false },
        _ => Role::None,
    }
}

pub(super) fn region(body: Body, map: &Map) -> Role {
    let entity = body.entity;
    let is_live = entity.has_flag(FOR_PLAYERS) && entity.nonzero("startdisabled").is_none();
    let Some(kind) = kind(entity, map).filter(|_| is_live) else { return Role::None };
    let mut trigger = body.trigger(kind);
    match entity.class() {
        "trigger_hurt" => {
            (trigger.damage, trigger.interval) = (entity.number("damage").unwrap_or(0.0), 0.5)
        }
        "trigger_push" => trigger.once = entity.has_flag(PUSHES_ONCE),
        class => trigger.once = class == "trigger_once",
    }
    Role::Trigger(trigger)
}

fn kind(entity: &Entity, map: &Map) -> Option<TriggerKind> {
    match entity.class() {
        "trigger_multiple" | "trigger_once" => Some(TriggerKind::Switch),
        // Negative damage heals.
        "trigger_hurt" => entity.positive("damage").map(|_| TriggerKind::Hurt),
        "trigger_push" => {
            let speed = entity.nonzero("speed").unwrap_or(100.0);
            let push = if entity.has_flag(PUSHES_ONCE) { Push::Add } else { Push::Carry };
            Some(TriggerKind::Push(push(entity.angles_of("pushdir").forward() * speed)))
        }
        // With a landmark, where one comes out depends on where one went in.
        "trigger_teleport" if entity.text("landmark").is_none() => {
            let to = map.directory.targets(entity).next()?;
            let arrival = Arrival::new(to.origin() + DVec3::Z, to.angles().yaw, DVec3::ZERO);
            Some(TriggerKind::Teleport(vec![arrival]))
        }
        _ => None,
    }
}
