//! Queries and reports on a mesh, which has jumps and volumes only if they are asked for.

use wayless_nav::{
    CheckOptions, Gap, Hindrance, NoVolumes, Object, Pose as At, Report, RouteError, Stance,
    Unchecked, World,
};
use wayless_scenes::*;
use wayless_world::Up;

const NEAR: Point = [-3.0, 2.0, 0.0];
const FAR: Point = [3.0, 2.0, 0.0];

/// For a person, with z up.
fn mesh(pose: Pose) -> Scene {
    let mut scene = Scene::new(pose).game("person");
    (scene.level.game, scene.profile.up) = (Some("person".into()), Up::Z);
    scene
}

fn ground(scene: Scene, [x0, x1]: [f64; 2]) -> Scene {
    scene.quad([[x0, -4.0, 0.0], [x1, -4.0, 0.0], [x1, 4.0, 0.0], [x0, 4.0, 0.0]])
}

/// A wall across x = 0, with a doorway at y = 1.
fn wall(scene: Scene, door: f64, thickness: f64) -> Scene {
    let ([west, east], half) = ([-thickness / 2.0, thickness / 2.0], door / 2.0);
    scene
        .block([west, -5.0, 0.0], [east, 1.0 - half, 3.0])
        .block([west, 1.0 + half, 0.0], [east, 5.0, 3.0])
}

fn rooms(pose: Pose, door: f64, thickness: f64) -> Scene {
    wall(ground(mesh(pose), [-6.0, 4.0]), door, thickness)
}

fn check(scene: &Scene) -> Report {
    scene.build().nav.check(&CheckOptions::default())
}

#[test]
fn a_query_that_needs_volumes_names_the_option() {
    let scene = rooms(PLAIN, 1.0, 0.2);
    let (plain, whole) = (scene.build().reloaded().nav, scene.build_whole().reloaded().nav);
    assert!(!plain.has_volumes() && !plain.has_jumps() && whole.has_volumes() && whole.has_jumps());
    assert_eq!(plain.waypoints(Stance::Standing).err(), Some(NoVolumes));
    assert_eq!(plain.verify_volumes().err(), Some(NoVolumes));
    assert!(plain.fly(NEAR, FAR).unwrap_err().to_string().contains("BuildOptions::volumes"));
    assert_eq!(whole.fly(NEAR, FAR).err(), None);
    assert!(!whole.waypoints(Stance::Standing).unwrap().is_empty());
    let blames_jumps =
        |nav: &wayless_nav::Nav| nav.explain(RouteError::Unreachable).contains("jumps");
    assert!(blames_jumps(&plain) && !blames_jumps(&whole));
}

#[test]
fn without_volumes_a_sound_goes_the_way_of_a_walk() {
    let (listener, source) = ([-2.0, -2.0, 0.0], [2.0, -2.0, 0.0]);
    let hear = |door| rooms(PLAIN, door, 0.2).build().nav.tactics().hear(listener, source, 20.0);
    assert_near(hear(1.0).unwrap().distance, 6.7, 0.4);
    assert_eq!(hear(0.0), None);
}

#[test]
fn a_flight_starts_and_ends_on_a_slope() {
    let built = mesh(PLAIN).terrain(2, 5.0, |x, _| 0.5 * x).build_whole();
    let route = built.nav.fly([-3.0, 0.0, -1.5], [3.0, 1.0, 1.5]).unwrap();
    assert_near(route.length, 6.8, 0.2);
}

#[test]
fn a_spawn_on_a_steep_slope_is_not_in_a_wall() {
    let mut scene = mesh(PLAIN).terrain(2, 5.0, |x, _| 0.9 * x).spawn([0.0; 3]);
    scene.profile.step_height = 0.1;
    assert_eq!(check(&scene).spawns, []);
}

#[test]
fn with_no_spawn_the_islands_are_listed_largest_first() {
    let report = check(&ground(ground(mesh(PLAIN), [-3.0, 0.0]), [1.0, 7.0]));
    let [large, small] = &report.islands[..] else { panic!("{:?}", report.islands) };
    assert_near(large.area, 5.4 * 7.4, 0.4);
    assert_near(small.area, 2.4 * 7.4, 0.4);
    assert!(large.position.x > 1.0 && small.position.x < 0.0);
    assert_eq!((report.gaps, report.unchecked), (vec![], vec![Unchecked::Reach, Unchecked::Jumps]));
}

#[test]
fn a_doorway_that_is_nearly_wide_enough_is_measured() {
    for (pose, is_round) in [(PLAIN, true), (TURNED, true), (MOVED, true), (PLAIN, false)] {
        for (door, thickness) in [(0.47, 0.1), (0.52, 1.0), (0.58, 0.3)] {
            let mut scene = rooms(pose, door, thickness);
            scene.profile.round = is_round;
            let (gaps, case) = (check(&scene).gaps, format!("{door} {pose:?} {is_round}"));
            let [Gap { position, width, needed, .. }] = gaps[..] else {
                panic!("{case}: {gaps:?}")
            };
            assert!(position.distance(pose.put([0.0, 1.0, 0.0])) < 0.05, "{case}: {position}");
            assert!((width - door).abs() < 0.015 && needed == 0.6, "{case}: {width}");
        }
    }
}

#[test]
fn no_gap_is_told_of_that_a_slimmer_agent_would_not_pass() {
    let door = || rooms(PLAIN, 0.5, 0.6);
    let banks = ground(ground(mesh(PLAIN), [-6.0, -0.3]), [0.3, 4.0]);
    for (name, scene) in [
        ("too narrow", rooms(PLAIN, 0.4, 0.2)),
        ("open", rooms(PLAIN, 0.7, 0.2)),
        ("low lintel", door().block([-0.1, 0.0, 1.5], [0.1, 2.0, 3.0])),
        ("bar", door().block([-0.01, 1.09, 0.0], [0.01, 1.1, 3.0])),
        ("no floor", wall(banks, 0.5, 0.6)),
    ] {
        assert_eq!(check(&scene).gaps, [], "{name}");
    }
}

#[test]
fn a_report_says_only_what_its_data_can_show() {
    let mut scene = rooms(PLAIN, 0.5, 0.2).spawn(NEAR).item([3.0, 1.0, 0.2]);
    scene.level.places[1].touch_box = [[-0.2; 3].into(), [0.2; 3].into()];
    let sealed = options(|it: &mut CheckOptions| it.sealed = true);
    let [plain, whole] = [scene.build(), scene.build_whole()].map(|it| it.nav.check(&sealed));
    assert_eq!((plain.unreachable[0].hindrance, plain.gaps.len()), (Hindrance::CutOff, 1));
    assert_eq!(plain.unchecked, [Unchecked::Jumps, Unchecked::Leaks]);
    assert_eq!((whole.unchecked, whole.leaks.len()), (vec![], 1));
}

#[test]
fn scenery_of_brushes_and_triangles_blocks_with_both() {
    let fence = [[2.0, -1.0, 0.0], [2.0, 1.0, 0.0], [2.0, 1.0, 2.0], [2.0, -1.0, 2.0]];
    let scenery = mesh(PLAIN).block([-1.0, -1.0, 0.0], [0.0, 1.0, 1.0]).quad(fence).build();
    let mut world = World::new(ground(mesh(PLAIN), [-6.0, 4.0]).build().nav);
    world.add_scenery(&Object::new(scenery.nav), At::at([0.0; 3])).unwrap();
    assert_near(world.probe([-4.0, 0.0, 0.0], [9.0, 0.0, 0.0]).end.x, -1.3, 0.02);
    assert_near(world.probe([1.0, 0.0, 0.0], [9.0, 0.0, 0.0]).end.x, 1.7, 0.02);
    assert!(world.cast_ray([1.0, 0.3, 1.0], [3.0, 0.3, 1.0]).is_some());
}

#[test]
fn a_plank_that_fills_the_gap_between_two_banks_joins_them() {
    let mut world = World::new(ground(ground(mesh(PLAIN), [-6.0, -1.0]), [1.0, 4.0]).build().nav);
    assert_eq!(world.route(NEAR, FAR), Err(RouteError::Unreachable));
    let plank = wayless_nav::Convex::cuboid([2.0, 2.0, 0.2]).unwrap();
    world.add_obstacle(&plank, At::at([0.0, 2.0, -0.1])).unwrap();
    assert_near(world.route(NEAR, FAR).unwrap().length, 6.0, 0.01);
}

#[test]
fn a_platform_docks_at_a_ledge_and_not_through_a_wall() {
    let deck = mesh(PLAIN).block([-1.0, -1.0, -0.2], [1.0, 1.0, 0.0]).object(false);
    let docks = |scene: Scene, x: f64| {
        let (mut world, pose) = (World::new(scene.build().nav), At::at([x, 0.0, 0.0]));
        let id = world.add_object(&deck, pose).unwrap();
        world.set_docks(id, &[wayless_nav::Dock::new(pose, 1.0)]).is_ok()
    };
    let bank = || ground(mesh(PLAIN), [-6.0, 0.0]);
    let fence = [[0.0, -4.0, 0.0], [0.0, 4.0, 0.0], [0.0, 4.0, 1.0], [0.0, -4.0, 1.0]];
    assert!(docks(bank(), 1.0) && docks(bank(), 1.1));
    assert!(!docks(bank(), 1.4) && !docks(bank().quad(fence), 1.0));
}
