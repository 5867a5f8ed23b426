use wayless_nav::{CheckOptions, Hindrance, Report, SpawnFault, Stance};
use wayless_scenes::*;

const SIDE: [f64; 2] = [0.0, 512.0];

fn check(scene: Scene) -> Report {
    scene.build().nav.check(&options(|it: &mut CheckOptions| it.sealed = true))
}

fn hall() -> Scene {
    Scene::new(PLAIN).room(SIDE, SIDE, 1024.0).spawn([64.0, 256.0, 0.0])
}

/// The hall's floor is raised, but for its last quarter.
fn pit(depth: f64) -> Scene {
    let scene = Scene::new(PLAIN).room(SIDE, SIDE, 512.0).block([0.0; 3], [384.0, 512.0, depth]);
    scene.spawn([64.0, 256.0, depth]).item([200.0, 256.0, depth + 24.0])
}

fn bars(gap: f64) -> Scene {
    let starts = (0..).map(|bar| f64::from(bar) * (gap + 8.0)).take_while(|&y| y < 512.0);
    let scene = starts.fold(hall(), |it, y| it.block([376.0, y, 0.0], [384.0, y + 8.0, 1024.0]));
    scene.item([448.0, 256.0, 24.0])
}

#[test]
fn a_sound_room_is_clean() {
    let scene = Scene::new(MOVED).room(SIDE, SIDE, 256.0).item([400.0, 400.0, 24.0]);
    let report = check(scene.spawn([64.0, 64.0, 0.0]).spawn([64.0, 256.0, 0.0]));
    assert!(report.is_clean(), "{report:?}");
    assert_eq!((report.pairs, report.connected), (2, 2));
}

#[test]
fn a_pit_that_can_be_entered_and_not_left_is_a_trap() {
    let traps = check(pit(128.0)).traps;
    assert_eq!(traps.len(), 1);
    assert!(traps[0].position.x > 384.0 && traps[0].position.z < 25.0 && !traps[0].is_wet);
    assert_near(traps[0].area, (128.0 - 30.0) * (512.0 - 30.0), 100.0);
    assert!(check(pit(32.0)).is_clean(), "one can jump out of this one");
}

#[test]
fn a_pit_of_lava_is_no_trap_and_its_item_is_in_a_hazard() {
    let scene = pit(128.0).lava([384.0, 0.0, 0.0], [512.0, 512.0, 64.0]);
    let report = check(scene.item([448.0, 256.0, 24.0]));
    assert_eq!((report.traps.len(), report.unreachable[0].hindrance), (0, Hindrance::InHazard));
}

#[test]
fn a_pool_whose_rim_is_too_high_is_a_trap() {
    let pool = |top| pit(192.0).water([384.0, 0.0, 0.0], [512.0, 512.0, top]);
    let traps = check(pool(96.0)).traps;
    assert!(traps.len() == 1 && traps[0].is_wet, "{traps:?}");
    assert_eq!(check(pool(186.0)).traps, []);
}

#[test]
fn a_spawn_room_that_is_left_one_way_is_no_trap() {
    let balcony = hall().block([384.0, 0.0, 0.0], [512.0, 512.0, 128.0]);
    let scene = balcony.spawn([448.0, 256.0, 128.0]).item([200.0, 256.0, 24.0]);
    let report = check(scene.item([480.0, 64.0, 152.0]));
    assert!(report.is_clean() && report.connected == 3, "{report:?}");
    assert!(matches!(report.restricted[..], [(ref item, 1)] if item.origin.x == 480.0));
}

#[test]
fn an_item_64_behind_bars_20_apart_is_behind_a_narrow_gap() {
    let report = check(bars(20.0));
    assert_eq!((report.pairs, report.connected), (1, 0));
    assert_eq!(report.unreachable[0].hindrance, Hindrance::NarrowGap);
    assert_near(report.unreachable[0].nearest.x, 376.0 - 15.0, 1.0);
    assert_eq!(check(bars(40.0)).unreachable, []);
}

#[test]
fn each_hindrance_is_told_from_the_others() {
    let block = |height| hall().block([320.0, 0.0, 0.0], [512.0, 512.0, height]);
    let parted = hall().block([376.0, 0.0, 0.0], [384.0, 512.0, 1024.0]);
    let islands = Scene::new(PLAIN).banks(SIDE, [3000.0, 3512.0], SIDE).spawn([64.0, 256.0, 0.0]);
    for (scene, [x, z], hindrance) in [
        (block(256.0), [448.0, 24.0], Hindrance::InWall),
        (block(800.0), [448.0, 824.0], Hindrance::TooHigh),
        (block(128.0), [448.0, 152.0], Hindrance::RocketJump),
        (hall(), [256.0, 824.0], Hindrance::NoFloor),
        (parted, [448.0, 24.0], Hindrance::SealedOff),
        (islands, [3256.0, 24.0], Hindrance::TooFar),
    ] {
        let items = check(scene.item([x, 256.0, z])).unreachable;
        assert_eq!(Vec::from_iter(items.iter().map(|item| item.hindrance)), [hindrance]);
    }
}

#[test]
fn spawns_in_a_wall_and_over_nothing_are_named() {
    let scene = hall().block([320.0, 0.0, 0.0], [512.0, 512.0, 256.0]).spawn([448.0, 256.0, 0.0]);
    let spawns = check(scene.spawn([-400.0, 256.0, 0.0])).spawns;
    let faults: Vec<_> = spawns.iter().map(|spawn| (spawn.place.origin.x, spawn.fault)).collect();
    assert_eq!(faults, [(448.0, SpawnFault::InWall), (-400.0, SpawnFault::OverNothing)]);
}

#[test]
fn a_hole_in_the_roof_is_a_leak_with_a_path_through_it() {
    let scene = Scene::new(PLAIN).slab(SIDE, SIDE, 0.0).walls(SIDE, SIDE, [-16.0, 272.0]);
    let nav = scene.slab([0.0, 448.0], SIDE, 272.0).spawn([64.0, 256.0, 0.0]).build().nav;
    let mut options = CheckOptions::default();
    assert_eq!(nav.check(&options).leaks, []);
    options.sealed = true;
    let path = &nav.check(&options).leaks[0].path;
    assert!(path[0].distance(nav.places()[0].origin) < 1.0 && path[path.len() - 1].z > 272.0);
    for (ends, share) in path.windows(2).flat_map(|ends| (0..64).map(move |it| (ends, it))) {
        let point = ends[0].lerp(ends[1], f64::from(share) / 64.0);
        assert!(!nav.locate_as(Stance::Crouched, point).volumes().is_empty(), "{point}");
    }
}

#[test]
fn changes_say_what_became_reachable_or_unreachable() {
    let [shut, open] = [20.0, 40.0].map(|gap| bars(gap).build().nav);
    let (opened, closed) = (open.changes_since(&shut), shut.changes_since(&open));
    assert_eq!((opened.reachable.len(), opened.unreachable.len()), (1, 0));
    assert_eq!((closed.reachable.len(), closed.unreachable.len()), (0, 1));
    assert!(opened.floor_gained > 40_000.0 && closed.floor_lost == opened.floor_gained);
    assert_eq!(open.changes_since(&open), wayless_nav::Changes::default());
}
