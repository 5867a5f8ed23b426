//! Levels that are edited.

use wayless_build::BuildError;
use wayless_nav::{Change, ChangeError, DVec3};
use wayless_scenes::*;
use wayless_world::Solid;

/// Clears a box, puts `blocks` in it, and rebuilds that region of `built`.
fn edit(scene: &mut Scene, built: &Built, corners: [Point; 2], blocks: &[[Point; 2]]) -> Built {
    let corners = corners.map(|corner| scene.pose.put(corner));
    let solids: Vec<_> =
        blocks.iter().map(|&[min, max]| Solid::new(scene.cuboid(min, max), 0)).collect();
    wayless_build::replace_solids(&mut scene.level, &scene.profile, corners, solids).unwrap();
    let nav = wayless_build::rebuild(&built.nav, &scene.level, corners).unwrap();
    Built { nav, pose: scene.pose }.reloaded()
}

#[test]
fn an_edit_opens_a_door_in_a_wall_and_another_fills_it_in() {
    for pose in SQUARE_POSES {
        let mut scene = two_rooms(pose, 0.0, 0.0);
        let door = [[-40.0, 20.0, 0.0], [40.0, 60.0, 80.0]];
        let opened = edit(&mut scene, &two_rooms(pose, 0.0, 0.0).build(), door, &[]);
        assert_near(opened.length(WEST, EAST), 94.0 + 2.0 * 153f64.hypot(35.0) + 0.5, 0.5);
        assert!(!opened.locate([0.0, 40.0, 10.0]).volumes().is_empty());
        assert_eq!(opened.trip(WEST, EAST), Some(vec![]));
        let filled = edit(&mut scene, &opened, door, &[door]);
        assert!(!filled.joins(WEST, EAST) && filled.locate([0.0, 40.0, 10.0]).volumes().is_empty());
    }
}

#[test]
fn an_edit_finds_the_new_jumps_and_keeps_those_far_away() {
    for pose in SQUARE_POSES {
        let road = || Scene::new(pose).banks([-300.0, 1500.0], [1620.0, 1900.0], [-64.0, 64.0]);
        let (mut scene, far) = (road(), [1800.0, 0.0, 0.0]);
        let gap =
            edit(&mut scene, &road().build(), [[-60.0, -100.0, -50.0], [60.0, 100.0, 50.0]], &[]);
        assert!(!gap.joins(WEST, EAST));
        assert_eq!(gap.trip(WEST, far), Some(vec!["jump"; 2]));
        assert_eq!(gap.nav.traversals().len(), scene.build().nav.traversals().len());
    }
}

#[test]
fn an_edit_in_the_place_of_another_is_sewn_in_too() {
    let (mut scene, post) = (hall(PLAIN), [[0.0, 60.0, 0.0], [20.0, 80.0, 100.0]]);
    let first = edit(&mut scene, &hall(PLAIN).build(), post, &[post]);
    assert_near(edit(&mut scene, &first, post, &[]).walk(WEST, EAST).unwrap().length, 400.0, 0.01);
}

#[test]
fn an_edit_cuts_a_hole_in_a_mesh() {
    let field = || Scene::new(PLAIN).terrain(4, 200.0, |x, y| (x + y) / 20.0);
    let hole =
        edit(&mut field(), &field().build(), [[-50.0, -300.0, -99.0], [50.0, 300.0, 99.0]], &[]);
    let (west, east) = ([-200.0, 0.0, 0.0], [200.0, 0.0, 20.0]);
    assert_eq!(hole.locate([0.0, 0.0, 3.0]).sector(), None);
    assert_near(hole.length(west, east), 70.0 + 2.0 * 165f64.hypot(285.0) + 1.0, 2.0);
    let outcome = wayless_build::rebuild(&hole.nav, &field().level, [DVec3::NAN; 2]);
    assert!(matches!(outcome, Err(BuildError::EditOutOfRange)));
}

#[test]
fn a_world_keeps_its_obstacles_and_its_untouched_routes_through_an_edit() {
    let mut live = hall(MOVED).live();
    let block = live.block([-150.0, 60.0, 0.0], [-130.0, 128.0, 100.0]);
    let [north, south] =
        [100.0, -100.0].map(|y| live.walk([-250.0, y, 0.0], [250.0, y, 0.0]).unwrap());
    let kept = live.world.locate(live.origin(EAST)).sector().unwrap();
    let pillar = [[100.0, -128.0, 0.0], [120.0, -60.0, 320.0]];
    live.world.set_level(edit(&mut hall(MOVED), &live.built, pillar, &[pillar]).nav).unwrap();
    assert_eq!(live.world.spoiler_of(&north), None);
    assert_eq!(live.world.spoiler_of(&south), Some(Change::Level));
    assert_eq!(live.area_at([-140.0, 100.0, 0.0]), None);
    assert!(live.world.sector(kept).is_none());
    live.world.remove_obstacle(block).unwrap();
    assert!(live.area_at([-140.0, 100.0, 0.0]).is_some());
    assert_eq!(live.world.set_level(hall(PLAIN).build().nav), Err(ChangeError::Mismatch));
}
