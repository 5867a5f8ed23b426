use glam::DVec3;
use wayless_world::{
    Activator, Arrival, Hull, Level, LiquidKind, MoverKind, PlaceKind, Push, Reset, Team,
    TriggerKind,
};

use crate::compiler::quake;
use crate::quake::hulls;
use crate::{activators, at, meets, slide};

fn level(entities: &str) -> Level {
    quake(30).entities(entities).level()
}

#[test]
fn the_third_hull_is_the_crouched_player() {
    let level = level("info_player_start");
    let (hull, tree) = &hulls(&level.solids[0].shape).grown[2];
    assert_eq!((*hull, level.game.as_deref()), (Hull::new(16.0, 36.0, 18.0), Some("half-life")));
    assert!(tree.contains(at(0, 0, 17)) && !tree.contains(at(0, 0, 19)));
    assert_eq!(level.places[0].team, None);
}

#[test]
fn a_bomb_site_makes_a_counter_strike_map() {
    let level = level("func_bomb_target *; info_player_start; info_player_deathmatch");
    assert_eq!(level.game.as_deref(), Some("counter-strike"));
    let teams: Vec<_> = level.places.iter().map(|place| place.team).collect();
    assert_eq!(teams, [Some(Team::Red), Some(Team::Blue), None]);
    assert_eq!(level.places[2].kind, PlaceKind::Objective);
    assert_eq!(level.places[2].origin, at(8, 32, 48));
}

#[test]
fn crates_that_only_the_bomb_breaks_are_solid() {
    let level = level("func_bomb_target *, target b; func_breakable *, targetname b, spawnflags 1");
    assert_eq!((level.solids.len(), level.movers.len()), (2, 0));
}

#[test]
fn a_buy_zone_belongs_to_a_team_and_is_no_objective() {
    let place = &level("func_buyzone *, team 2").places[0];
    assert_eq!((place.kind, place.team), (PlaceKind::Zone, Some(Team::Blue)));
}

#[test]
fn a_skin_makes_a_liquid_or_a_ladder() {
    let level = level(
        "func_water *, skin -5, origin 0 0 100; func_illusionary *, skin -16; func_illusionary *, skin -1; func_ladder *",
    );
    assert_eq!(level.solids.len(), 1);
    assert_eq!(level.movers.len(), 0);
    assert_eq!(level.liquids[1].kind, LiquidKind::Lava);
    assert!(meets(&level.liquids[1].shape, at(8, 8, 190), 0.0));
    assert_eq!(level.triggers.iter().filter(|t| t.kind == TriggerKind::Ladder).count(), 2);
}

#[test]
fn a_button_is_used_and_fires_through_a_manager() {
    let level = level(
        "func_door *, targetname gate, angles 0 90 0, wait -1; func_button *, target both;
         multi_manager, targetname both, gate#1 1.5, wall 0; func_wall_toggle *, targetname wall",
    );
    let [door, button, wall] = &level.movers[..] else { panic!("{:?}", level.movers) };
    assert_eq!((slide(door).active, slide(door).reset), (at(0, 64, 0), Reset::Never));
    assert_eq!((door.activations[0].delay, activators(button)), (1.5, vec![Activator::Use]));
    assert_eq!(activators(wall), [Activator::Relay(0)]);
    assert_eq!(level.relays[0].activations[0].by, Activator::Mover(1));
}

#[test]
fn a_rotating_door_that_starts_open_is_turned() {
    let door = &level("func_door_rotating *, distance 90, spawnflags 1, origin 200 0 0").movers[0];
    assert!(meets(&door.shapes[0], at(140, 8, 8), 0.0));
    let MoverKind::RotatingDoor { angle, hinge, .. } = door.kind else { panic!("{:?}", door.kind) };
    assert_eq!((angle, hinge.pivot), (-90.0, at(200, 0, 0)));
}

#[test]
fn glass_that_cannot_be_broken_is_a_solid() {
    let level = level(
        "func_breakable *, health 20; func_breakable *, material 7; func_breakable *, spawnflags 1",
    );
    assert_eq!(level.solids.len(), 3);
    let [glass] = &level.movers[..] else { panic!("{:?}", level.movers) };
    assert_eq!(glass.kind, MoverKind::Breakable { health: 20.0 });
}

#[test]
fn a_teleporter_stops_the_player_a_push_carries_and_healing_is_no_hazard() {
    let level = level(
        "trigger_teleport *, target out; info_target, targetname out; trigger_push *; trigger_hurt *, dmg -5",
    );
    let teleport = TriggerKind::Teleport(vec![Arrival::new(at(0, 0, 37), 0.0, DVec3::ZERO)]);
    let push = TriggerKind::Push(Push::Carry(at(100, 0, 0)));
    assert_eq!(level.triggers.into_iter().map(|t| t.kind).collect::<Vec<_>>(), [teleport, push]);
}

#[test]
fn a_single_dose_of_damage_is_a_hazard_only_if_it_kills() {
    let entities = "trigger_multiple *, target a; game_player_hurt, targetname a, dmg";
    let hazards = |damage| level(&format!("{entities} {damage}")).triggers.len();
    assert_eq!([65, 100].map(hazards), [0, 1]);
}

#[test]
fn a_train_on_a_track_is_turned_from_west_to_its_first_stretch() {
    let holds = |end: &str, point| {
        let track =
            format!("path_track, targetname a, target b; path_track, targetname b, origin {end}");
        meets(
            &level(&format!("func_tracktrain *, target a, startspeed 100; {track}")).movers[0]
                .shapes[0],
            point,
            0.0,
        )
    };
    assert!(holds("-100 0 0", at(8, 60, 48)) && !holds("-100 0 0", at(-8, -60, 48)));
    assert!(holds("100 0 0", at(-8, -60, 48)) && !holds("100 0 0", at(8, 60, 48)));
}

#[test]
fn no_shot_breaks_what_has_more_health_than_a_player_has_ammunition() {
    let level = level("func_breakable *, health 500; func_breakable *, health 99999999");
    assert_eq!(Vec::from_iter(level.movers.iter().map(activators)), [[Activator::Shot]]);
}

#[test]
fn a_trigger_round_a_whole_team_fires_at_the_start() {
    let fires = |second: &str| {
        let spawns = format!("info_player_start, origin 8 8 8; info_player_start, origin {second}");
        let level =
            level(&format!("trigger_once *, target a; func_door *, targetname a; {spawns}"));
        activators(&level.movers[0]).contains(&Activator::Start)
    };
    assert!(fires("8 16 8") && !fires("8 900 8"));
}
