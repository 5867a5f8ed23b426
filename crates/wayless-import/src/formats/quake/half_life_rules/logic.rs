//! When each of Half-Life's entities fires, and what it does when it is fired.

use wayless_world::{MoverKind, Reset, Signal};

use crate::Cause;
use crate::entity::{self, Actor, Entity, Input, Map, Output, Role, When};

/// The keys of a `multi_manager` that are not targets.
const MANAGER_KEYS: [&str; 7] =
    ["classname", "targetname", "origin", "angle", "angles", "spawnflags", "wait"];
/// What is modelled as less than it is.
const ROUGH: &str = "func_tracktrain func_vehicle func_platrot func_trackchange func_trackautochange \
    momentary_door func_pushable func_guntarget func_friction scripted_sequence aiscripted_sequence \
    scripted_sentence monstermaker trigger_changetarget env_global item_longjump";

pub(super) fn actor<'a>(entity: &'a Entity, role: Role, map: &Map<'a>) -> Result<Actor<'a>, Cause> {
    const ONCE: u32 = 1;
    const STARTS_OPEN: u32 = 1;
    const STARTS_OFF: u32 = 2;
    let (class, mut actor) =
        (entity.class(), Actor::new(entity, role, entity.number("delay").unwrap_or(0.0)));
    (actor.master, actor.is_rough) =
        (entity.text("master"), ROUGH.split_whitespace().any(|it| it == class));
    let reset = if let Role::Mover { mover, .. } = &actor.role { mover.kind.reset() } else { None };
    match class {
        "multi_manager" => actor.outputs = managed(entity),
        "trigger_auto" | "trigger_relay" => {
            // With no such key it is 0, which means off.
            let input = match entity.number("triggerstate").unwrap_or(0.0) {
                2.0 => Input::Use,
                state => Input::Switch(state != 0.0),
            };
            actor
                .outputs
                .iter_mut()
                .filter(|it| it.input == Input::Use)
                .for_each(|it| it.input = input);
            actor.once = entity.has_flag(ONCE);
            actor.send_at(&[if class == "trigger_auto" { When::Start } else { When::Fired }]);
        }
        "func_door" | "func_door_rotating" | "func_water" => {
            actor.send_at(&[When::Stop(1), When::Stop(0)]);
            let shut = When::Stop(entity.has_flag(STARTS_OPEN).into());
            actor.outputs.extend(entity.text("netname").map(|name| Output::new(shut, name)));
        }
        "func_button" | "func_rot_button" if reset != Some(Reset::Never) => {
            // On its way back it takes back what it gave a master. One that toggles fires all again.
            let is_master = |it: &&Output| {
                it.target
                    .ok()
                    .and_then(|name| map.directory.find(name))
                    .is_some_and(|it| it.class() == "multisource")
            };
            let again =
                actor.outputs.iter().filter(|it| reset == Some(Reset::Toggle) || is_master(it));
            let again = Vec::from_iter(again.map(|&it| Output { when: When::Stop(0), ..it }));
            actor.outputs.extend(again);
        }
        "trigger_hurt" | "trigger_push" => {
            (actor.on_use, actor.is_locked) = (Some(Signal::Flip), entity.has_flag(STARTS_OFF))
        }
        "trigger_multiple" | "trigger_once" => {
            actor.on_use = None;
            if class == "trigger_once" && actor.master.is_none() && holds_a_team(entity, map) {
                actor.send_at(&[When::Start]);
            }
        }
        "trigger_teleport" => actor.outputs.clear(),
        "trigger_counter" => actor.once = true,
        "game_counter" => actor.once = !entity.has_flag(2),
        "func_wall_toggle" => actor.heeds_state = true,
        "func_train" | "func_tracktrain" => {
            let fired = |corner: &'a Entity| {
                Vec::from_iter(corner.text("message").map(|name| Output::new(When::Fired, name)))
            };
            entity::fire_at_corners(&mut actor, (entity, map), fired)?;
        }
        "scripted_sequence" | "aiscripted_sequence" if entity.name().is_none() => {
            actor.send_at(&[When::Start])
        }
        // A site fires when the bomb goes off, which ends the round.
        "func_bomb_target" | "info_bomb_target" => actor.outputs.clear(),
        _ => {}
    }
    if matches!(&actor.role, Role::Mover { mover, .. } if mover.kind == MoverKind::Target) {
        (actor.outputs, actor.on_use) = (
            entity
                .text("triggertarget")
                .map(|name| Output::new(When::Fired, name))
                .into_iter()
                .collect(),
            None,
        );
    }
    Ok(actor)
}

/// Whether all of one team's spawns are in a trigger, which is how a map hears that a round begins.
fn holds_a_team(trigger: &Entity, map: &Map) -> bool {
    let [min, max] = map.bounds(trigger);
    let holds = |spawn: &Entity| spawn.origin().clamp(min, max).distance(spawn.origin()) <= 16.0;
    ["info_player_start", "info_player_deathmatch"].into_iter().any(|class| {
        let spawns = map.directory.all.iter().filter(|it| it.class() == class);
        spawns.clone().nth(1).is_some() && spawns.clone().all(holds)
    })
}

/// Each key is a target, with `#2` after it if it is repeated, and each value a delay.
fn managed(manager: &Entity) -> Vec<Output<'_>> {
    let targets = manager.numbers().filter(|(key, _)| !MANAGER_KEYS.contains(key));
    targets
        .map(|(key, delay)| Output {
            delay: delay.max(0.0),
            ..Output::new(When::Fired, key.split('#').next().unwrap_or(key))
        })
        .collect()
}
