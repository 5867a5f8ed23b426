use wayless::world::{LiquidKind, PlaceKind};
use wayless::{CheckOptions, DVec3, Hindrance, Report, SpawnFault};

use crate::scene::{MOVED, PLAIN, Point, Scene, assert_near};

const SIDE: [f64; 2] = [0.0, 512.0];

impl Scene {
    fn spawn(self, feet: Point) -> Self {
        let mut scene = self.spawn_of(None, feet);
        scene.level.places.last_mut().unwrap().touch_box = [DVec3::ZERO; 2];
        scene
    }

    fn item(self, feet: Point) -> Self {
        self.put_place(PlaceKind::Item, "item_health", feet, None)
    }

    fn check(self) -> Report {
        let mut options = CheckOptions::default();
        options.sealed = true;
        self.build().nav.check(&options)
    }

    fn hindrances(self) -> Vec<Hindrance> {
        self.check().unreachable.iter().map(|item| item.hindrance).collect()
    }
}

fn hall() -> Scene {
    Scene::new(PLAIN).room(SIDE, SIDE, 1024.0).spawn([64.0, 256.0, 0.0])
}

/// The hall's floor is raised, but for its last quarter.
fn pit(depth: f64) -> Scene {
    let scene = Scene::new(PLAIN).room(SIDE, SIDE, 512.0).block([0.0; 3], [384.0, 512.0, depth]);
    scene.spawn([64.0, 256.0, depth]).item([200.0, 256.0, depth])
}

fn bars(gap: f64) -> Scene {
    let starts = (0..).map(|bar| f64::from(bar) * (gap + 8.0)).take_while(|&y| y < 512.0);
    let scene = starts.fold(hall(), |it, y| it.block([376.0, y, 0.0], [384.0, y + 8.0, 1024.0]));
    scene.item([448.0, 256.0, 0.0])
}

#[test]
fn a_sound_room_is_clean() {
    let scene = Scene::new(MOVED).room(SIDE, SIDE, 256.0).item([400.0, 400.0, 0.0]);
    let report = scene.spawn([64.0, 64.0, 0.0]).spawn([64.0, 256.0, 0.0]).check();
    assert!(report.is_clean(), "{report:?}");
    assert_eq!((report.pairs, report.connected), (2, 2));
}

#[test]
fn a_pit_that_can_be_entered_and_not_left_is_a_trap() {
    let traps = pit(128.0).check().traps;
    assert_eq!(traps.len(), 1);
    assert!(traps[0].position.x > 384.0 && traps[0].position.z < 25.0 && !traps[0].is_wet);
    assert_near(traps[0].area, (128.0 - 30.0) * (512.0 - 30.0), 100.0);
    assert!(pit(32.0).check().is_clean(), "one can jump out of this one");
}

#[test]
fn a_pit_of_lava_is_no_trap_and_its_item_is_in_a_hazard() {
    let scene = pit(128.0).liquid(LiquidKind::Lava, [384.0, 0.0, 0.0], [512.0, 512.0, 64.0]);
    let report = scene.item([448.0, 256.0, 0.0]).check();
    assert_eq!((report.traps.len(), report.unreachable[0].hindrance), (0, Hindrance::InHazard));
}

#[test]
fn a_pool_whose_rim_is_too_high_is_a_trap() {
    let pool = |top| pit(192.0).liquid(LiquidKind::Water, [384.0, 0.0, 0.0], [512.0, 512.0, top]);
    let traps = pool(96.0).check().traps;
    assert!(traps.len() == 1 && traps[0].is_wet, "{traps:?}");
    assert_eq!(pool(186.0).check().traps, []);
}

#[test]
fn a_spawn_room_that_is_left_one_way_is_no_trap() {
    let balcony = hall().block([384.0, 0.0, 0.0], [512.0, 512.0, 128.0]);
    let report = balcony
        .spawn([448.0, 256.0, 128.0])
        .item([200.0, 256.0, 0.0])
        .item([480.0, 64.0, 128.0])
        .check();
    assert!(report.is_clean() && report.connected == 3, "{report:?}");
    assert!(matches!(report.restricted[..], [(ref item, 1)] if item.origin.x == 480.0));
}

#[test]
fn an_item_64_behind_bars_20_apart_is_behind_a_narrow_gap() {
    let report = bars(20.0).check();
    assert_eq!((report.pairs, report.connected), (1, 0));
    assert_eq!(report.unreachable[0].hindrance, Hindrance::NarrowGap);
    assert_near(report.unreachable[0].nearest.x, 376.0 - 15.0, 1.0);
    assert_eq!(bars(40.0).hindrances(), []);
}

#[test]
fn each_hindrance_is_told_from_the_others() {
    let block = |height| hall().block([320.0, 0.0, 0.0], [512.0, 512.0, height]);
    assert_eq!(block(256.0).item([448.0, 256.0, 0.0]).hindrances(), [Hindrance::InWall]);
    assert_eq!(block(800.0).item([448.0, 256.0, 800.0]).hindrances(), [Hindrance::TooHigh]);
    assert_eq!(block(128.0).item([448.0, 256.0, 128.0]).hindrances(), [Hindrance::RocketJump]);
    assert_eq!(hall().item([256.0, 256.0, 800.0]).hindrances(), [Hindrance::NoFloor]);
    let parted = hall().block([376.0, 0.0, 0.0], [384.0, 512.0, 1024.0]);
    assert_eq!(parted.item([448.0, 256.0, 0.0]).hindrances(), [Hindrance::SealedOff]);
    let islands = Scene::new(PLAIN).slab(SIDE, SIDE, 0.0).slab([3000.0, 3512.0], SIDE, 0.0);
    let islands = islands.spawn([64.0, 256.0, 0.0]).item([3256.0, 256.0, 0.0]);
    assert_eq!(islands.hindrances(), [Hindrance::TooFar]);
}

#[test]
fn spawns_in_a_wall_and_over_nothing_are_named() {
    let scene = hall().block([320.0, 0.0, 0.0], [512.0, 512.0, 256.0]).spawn([448.0, 256.0, 0.0]);
    let spawns = scene.spawn([-400.0, 256.0, 0.0]).check().spawns;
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
        assert!(!nav.locate_as(wayless::Stance::Crouched, point).volumes().is_empty(), "{point}");
    }
}

#[test]
fn changes_say_what_became_reachable_or_unreachable() {
    let [shut, open] = [20.0, 40.0].map(|gap| bars(gap).build().nav);
    let (opened, closed) = (open.changes_since(&shut), shut.changes_since(&open));
    assert_eq!((opened.reachable.len(), opened.unreachable.len()), (1, 0));
    assert_eq!((closed.reachable.len(), closed.unreachable.len()), (0, 1));
    assert!(opened.floor_gained > 40_000.0 && closed.floor_lost == opened.floor_gained);
    assert_eq!(open.changes_since(&open), wayless::Changes::default());
}
