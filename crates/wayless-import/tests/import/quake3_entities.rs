use glam::DVec3;
use wayless_world::{Activator, Arrival, Level, MoverKind, Push, Reset, Slide, Team, TriggerKind};

use crate::compiler::quake3;
use crate::{activators, at, meets, slide};

fn level(entities: &str) -> Level {
    quake3(&[], &[]).entities(entities).level()
}

fn classes(level: &Level) -> Vec<&str> {
    level.places.iter().map(|place| place.class.as_str()).collect()
}

#[test]
fn spawns_come_first_and_unknown_items_are_dropped() {
    let level = level(
        "item_quad, spawnflags 1; team_CTF_redspawn; item_botroam; ammo_cells; info_player_deathmatch, origin 1 2 3",
    );
    let expected = ["info_player_deathmatch", "team_ctf_redspawn", "item_quad", "ammo_cells"];
    assert_eq!(classes(&level), expected);
    assert_eq!((level.places[0].origin, level.places[1].team), (at(1, 2, 3), Some(Team::Red)));
    assert!(level.places[2].drop_box.is_none() && level.places[3].drop_box.is_some());
}

#[test]
fn a_map_with_both_flags_is_read_as_capture_the_flag() {
    let items = "item_quad, notteam 1; item_haste, notfree 1; item_regen, gametype ctf dd; item_invis, notq3a 1";
    assert_eq!(classes(&level(items)), ["item_quad"]);
    let level = level(&format!("{items}; team_CTF_redflag; team_CTF_blueflag"));
    assert_eq!(classes(&level)[..2], ["item_haste", "item_regen"]);
}

#[test]
fn entity_text_may_be_untidy() {
    let mut bsp = quake3(&[], &[]);
    bsp.lumps[0] =
        b"// note\r\nstray }{classname worldspawn \"message\" \"{\xff}\" Gravity 400x odd}\
        {\"classname\" \"item_quad\" \"origin\" \" 1 2.0\" \0 junk"
            .to_vec();
    let level = bsp.level();
    assert_eq!((level.gravity, level.places[0].origin), (Some(400.0), at(1, 2, 0)));
}

#[test]
fn a_static_entity_is_moved_to_its_origin_and_not_turned() {
    let level = level("func_static *, origin 100 0 0, angle 90; func_group *");
    assert_eq!(level.solids.len(), 1);
    assert!(meets(&level.solids[0].shape, at(108, 60, 90), 0.0));
}

#[test]
fn a_plain_door_opens_for_whoever_comes_near() {
    let door = &level("func_door *, angle -1").movers[0];
    assert_eq!(slide(door), Slide::new(DVec3::ZERO, at(0, 0, 90), 400.0, Reset::After(2.0)));
    assert_eq!(activators(door), [Activator::Approach([at(-122, -2, -2), at(138, 66, 98)])]);
}

#[test]
fn a_door_that_nothing_fires_is_a_solid_where_it_starts() {
    let level = level(
        "func_door *, targetname gate, angle -1, spawnflags 1; target_relay, targetname idle, target gate",
    );
    assert_eq!(level.movers, []);
    assert!(meets(&level.solids[0].shape, at(8, 8, 180), 0.0));
}

#[test]
fn a_button_opens_a_team_of_doors_through_a_loop_of_relays() {
    let level = level(
        "func_door *, team pair; func_door *, team pair, targetname gate; func_button *, target A;
         target_relay, targetname a, target b; target_relay, targetname b, target a;
         target_delay, targetname b, target gate, wait 3",
    );
    assert_eq!(level.fired_by(&Activator::Mover(2)).collect::<Vec<_>>(), [0, 1]);
    assert_eq!(level.movers[0].activations.iter().map(|way| way.delay).collect::<Vec<_>>(), [3.0]);
}

#[test]
fn a_lift_rests_at_the_bottom() {
    let lift = &level("func_plat *, height 200").movers[0];
    assert_eq!(slide(lift), Slide::new(at(0, 0, -200), DVec3::ZERO, 200.0, Reset::After(1.0)));
}

#[test]
fn a_train_runs_only_on_a_path_that_goes_round() {
    let open = "func_train *, target a; path_corner, targetname a, target b, wait 2; path_corner, targetname b, origin 0 0 50";
    assert_eq!(level(open).movers, []);
    let kind = level(&format!("{open}, target a")).movers.remove(0).kind;
    let MoverKind::Train { stops, loops_to } = kind else { panic!("{kind:?}") };
    assert_eq!((stops[0].wait, stops[1].offset, loops_to), (2.0, at(0, 0, 50), Some(0)));
}

#[test]
fn a_platform_bobs_and_a_pendulum_swings_about_its_own_heading() {
    let level = level("func_bobbing *, spawnflags 2; func_pendulum *, angle 90");
    let bobbing = MoverKind::Bobbing { amplitude: at(0, 32, 0), period: 4.0, phase: 0.0 };
    assert_eq!(level.movers[0].kind, bobbing);
    let MoverKind::Pendulum { hinge, .. } = level.movers[1].kind else { panic!("no pendulum") };
    assert_eq!(hinge.axis, DVec3::Y);
    assert!(meets(&level.movers[1].shapes[0], at(-60, 8, 8), 0.0));
}

#[test]
fn teleporters_and_pads_aim_at_their_targets() {
    let level = level(
        "trigger_teleport *, target top; trigger_push *, target top; trigger_push *, target lost;
         target_position, targetname top, origin 0 0 300, angle 90",
    );
    let teleport = TriggerKind::Teleport(vec![Arrival::new(at(0, 0, 301), 90.0, at(0, 400, 0))]);
    let pad = TriggerKind::Push(Push::Arc { from: at(8, 32, 48), apex: at(0, 0, 300) });
    assert_eq!(level.triggers.into_iter().map(|t| t.kind).collect::<Vec<_>>(), [teleport, pad]);
}

#[test]
fn what_hurts_at_the_start_or_kills_through_a_target_is_a_hazard() {
    let level = level(
        "trigger_hurt *; trigger_hurt *, spawnflags 1; trigger_multiple *, target end; target_kill, targetname end",
    );
    let hazards: Vec<_> = level.triggers.into_iter().map(|t| (t.kind, t.damage)).collect();
    assert_eq!(hazards, [(TriggerKind::Hurt, 50.0), (TriggerKind::Hurt, f64::INFINITY)]);
}
