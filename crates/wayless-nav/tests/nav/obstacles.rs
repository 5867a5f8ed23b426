//! Obstacles that come, move and go.

use wayless_nav::{Area, Change, ChangeError, Convex, DVec3, RouteError, Stance};
use wayless_scenes::*;

#[test]
fn a_crate_in_a_door_closes_it_until_it_is_removed() {
    for pose in POSES {
        let mut live = two_rooms(pose, 64.0, 96.0).live();
        let (from, to) = ([-200.0, 100.0, 0.0], [200.0, 100.0, 0.0]);
        let before = live.walk(from, to).unwrap();
        let block = live.block([-24.0, -24.0, 0.0], [24.0, 24.0, 64.0]);
        assert_eq!(live.route(from, to), Err(RouteError::Unreachable));
        assert_eq!(live.world.spoiler_of(&before), Some(Change::Obstacle(block)));
        assert!(live.world.locate(live.origin([0.0; 3])).volumes().is_empty());
        live.world.remove_obstacle(block).unwrap();
        live.assert_as_built();
        assert_eq!(live.walk(from, to).unwrap().legs, before.legs);
        assert_eq!(live.world.remove_obstacle(block), Err(ChangeError::Unknown));
    }
}

#[test]
fn two_obstacles_close_the_way_if_the_hull_does_not_fit_between() {
    for pose in SQUARE_POSES {
        for (gap, is_open) in [(29.0, false), (30.1, false), (31.0, true)] {
            let mut live = hall(pose).live();
            live.block([-20.0, -128.0, 0.0], [20.0, 20.0, 100.0]);
            live.block([-20.0, 20.0 + gap, 0.0], [20.0, 128.0, 100.0]);
            assert_eq!(live.walk(WEST, EAST).is_ok(), is_open, "{gap}");
        }
    }
}

#[test]
fn a_crack_between_two_obstacles_does_not_cut_the_floor_beyond_them() {
    for degrees in [0.0, 90.0] {
        let mut live = Scene::new(POSES[0]).slab([-300.0, 300.0], [-300.0, 300.0], 0.0).live();
        let shape = Convex::cuboid([40.0, 40.0, 200.0]).unwrap();
        let turn = |point: Point| Pose { degrees, ..PLAIN }.turn(point);
        for y in [35.05, -35.05] {
            live.world.add_obstacle(&shape, wayless_nav::Pose::at(turn([0.0, y, 0.0]))).unwrap();
        }
        let length = |from, to| live.walk(turn(from).into(), turn(to).into()).unwrap().length;
        for x in [-100.0, 100.0] {
            assert_near(length([x, -50.0, 0.0], [x, 50.0, 0.0]), 100.0, 0.01);
        }
        assert!(length([-100.0, 0.0, 0.0], [100.0, 0.0, 0.0]) > 250.0);
    }
}

#[test]
fn obstacles_that_overlap_are_removed_in_either_order() {
    for (pose, first) in POSES.into_iter().flat_map(|pose| [(pose, 0), (pose, 1)]) {
        let mut live = two_rooms(pose, 64.0, 96.0).live();
        let blocks = [
            live.block([-60.0, -40.0, 0.0], [0.0, 10.0, 64.0]),
            live.block([-30.0, -10.0, 0.0], [30.0, 50.0, 12.0]),
        ];
        live.world.remove_obstacle(blocks[first]).unwrap();
        assert_eq!(live.walk(WEST, EAST).is_ok(), first == 0);
        live.world.remove_obstacle(blocks[1 - first]).unwrap();
        live.assert_as_built();
    }
}

#[test]
fn a_walk_round_an_obstacle_is_the_shortest() {
    for pose in SQUARE_POSES {
        let mut live = hall(pose).live();
        live.block([-20.0, -20.0, 0.0], [20.0, 40.0, 100.0]);
        let shortest = 70.0 + 2.0 * 165f64.hypot(35.0);
        assert_near(live.walk(WEST, EAST).unwrap().length, shortest + 0.5, 0.5);
    }
}

#[test]
fn an_obstacle_on_a_bridge_leaves_the_road_below_untouched() {
    for pose in POSES {
        let mut live = hall(pose).slab([-40.0, 40.0], WIDE, 96.0).live();
        let (north, south) = ([0.0, 80.0, 96.0], [0.0, -80.0, 96.0]);
        let [road, deck] = [live.walk(WEST, EAST), live.walk(north, south)].map(Result::unwrap);
        let below = live.built.locate([0.0; 3]).sector();
        live.block([-50.0, -20.0, 96.0], [50.0, 20.0, 196.0]);
        assert_eq!(live.world.spoiler_of(&road), None);
        assert_eq!(live.world.locate(live.origin([0.0; 3])).sector(), below);
        assert!(live.world.spoiler_of(&deck).is_some());
        assert_eq!(live.walk(north, south), Err(RouteError::Unreachable));
    }
}

#[test]
fn a_top_within_a_step_is_walked_over() {
    for pose in POSES {
        for (height, is_walked) in [(18.0, true), (19.0, false)] {
            let mut live = hall(pose).live();
            live.block([-20.0, -128.0, 0.0], [20.0, 128.0, height]);
            let legs = live.walk(WEST, EAST).map(|route| route.legs.len());
            assert_eq!(legs.ok(), is_walked.then_some(1));
            assert_eq!(live.area_at([0.0, 0.0, height]), Some(Area::OBSTACLE));
        }
    }
}

#[test]
fn a_plank_bridges_a_chasm() {
    for pose in POSES {
        // On the ledges, flush with them, and sunk between them.
        for (reach, top) in [(120.0, 4.0), (100.0, 0.0), (100.0, -12.0)] {
            let mut live =
                Scene::new(pose).banks([-300.0, -100.0], [100.0, 300.0], [-100.0, 100.0]).live();
            live.block([-reach, -8.0, top - 4.0], [reach, 8.0, top]);
            assert_eq!(live.walk(WEST, EAST).map(|route| route.legs.len()), Ok(1), "{top}");
            assert!(live.walk(EAST, WEST).is_ok());
        }
    }
}

#[test]
fn a_ramp_and_a_pile_of_boxes_lead_up_to_a_ledge() {
    for pose in POSES {
        let (scene, top) =
            (|| hall(pose).block([100.0, -128.0, 0.0], [300.0, 128.0, 48.0]), [200.0, 0.0, 48.0]);
        let mut live = scene().live();
        assert_eq!(live.walk(WEST, top), Err(RouteError::Unreachable));
        let side = |y| [[0.0, y, 0.0], [100.0, y, 0.0], [100.0, y, 48.0]];
        live.hull_of(&[side(-20.0), side(20.0)].concat());
        assert!(live.walk(WEST, top).is_ok() && live.walk(top, WEST).is_ok());

        let mut live = scene().live();
        live.block([20.0, -20.0, 0.0], [100.0, 20.0, 16.0]);
        assert_eq!(live.walk(WEST, top), Err(RouteError::Unreachable));
        live.block([60.0, -20.0, 16.0], [100.0, 20.0, 32.0]);
        assert!(live.walk(WEST, top).is_ok() && live.walk(top, WEST).is_ok());
    }
}

#[test]
fn a_beam_overhead_makes_the_agent_crouch() {
    for pose in POSES {
        for (room, stance) in
            [(57.0, Some(Stance::Standing)), (55.0, Some(Stance::Crouched)), (39.0, None)]
        {
            let mut live = hall(pose).live();
            live.block([-20.0, -128.0, room], [20.0, 128.0, 200.0]);
            let route = live.walk(WEST, EAST).ok();
            assert_eq!(route.map(|route| route.legs[route.legs.len() / 2].stance), stance);
        }
    }
}

#[test]
fn an_obstacle_closes_the_jump_that_it_is_in_the_way_of() {
    for pose in POSES {
        let mut live = Scene::new(pose).banks([-300.0, -60.0], [60.0, 300.0], [-20.0, 20.0]).live();
        let jump = live.route(WEST, EAST).unwrap();
        let wall = live.block([-4.0, -200.0, 20.0], [4.0, 200.0, 200.0]);
        assert_eq!(live.world.spoiler_of(&jump), Some(Change::Obstacle(wall)));
        assert_eq!(live.route(WEST, EAST), Err(RouteError::Unreachable));
        live.world.move_obstacle(wall, live.pose([-280.0, 0.0, 0.0])).unwrap();
        assert_eq!(live.world.spoiler_of(&jump), None);
        assert_eq!(live.route(WEST, EAST).unwrap().legs, jump.legs);
    }
}

#[test]
fn an_obstacle_that_never_rests_takes_no_more_memory_and_reuses_no_id() {
    let mut live = two_rooms(POSES[1], 64.0, 96.0).live();
    let shape = Convex::cuboid([40.0; 3]).unwrap();
    let block = live.world.add_obstacle(&shape, live.pose([0.0, 0.0, 20.0])).unwrap();
    let (mut kept, mut sizes) = (Vec::new(), Vec::new());
    // A lap takes 500 ticks.
    for tick in 0..6000 {
        let angle = f64::from(tick) * std::f64::consts::TAU / 500.0;
        let pose = live.pose([200.0 * angle.cos(), 120.0 * angle.sin(), 20.0]);
        live.world.move_obstacle(block, pose.turned(angle.to_degrees())).unwrap();
        let nav = live.world.nav();
        let corners = |id| {
            nav.sector(id).map(|it| it.corners().map(DVec3::round).fold(DVec3::MAX, DVec3::min))
        };
        if tick % 50 == 0 {
            kept.extend(nav.sectors().map(|it| (it.id(), corners(it.id()))));
            assert!(kept.iter().all(|&(id, was)| corners(id).is_none() || corners(id) == was));
        }
        let data = nav.data();
        sizes.push([data.floor.sectors.len(), data.floor.links.len(), data.graph.nodes.len()]);
    }
    assert_eq!(sizes[1500], sizes[5999]);
    live.world.remove_obstacle(block).unwrap();
    live.assert_as_built();
}

#[test]
fn bad_changes_are_refused_and_change_nothing() {
    let mut live = hall(POSES[0]).live();
    assert_eq!(Convex::cuboid([f64::NAN; 3]), Err(ChangeError::OutOfRange));
    assert_eq!(Convex::around([[0.0; 3]; 65]), Err(ChangeError::Corners));
    assert_eq!(Convex::around([[0.0; 3]; 0]), Err(ChangeError::Corners));
    let (shape, at) = (Convex::cuboid([8.0; 3]).unwrap(), wayless_nav::Pose::at);
    for pose in [at([1e9; 3]), at([f64::NAN; 3]), at([0.0; 3]).turned(f64::INFINITY)] {
        assert_eq!(live.world.add_obstacle(&shape, pose), Err(ChangeError::OutOfRange));
    }
    let painted = live.world.add_area(&shape, at([0.0; 3]), Area::WATER);
    assert_eq!(painted, Err(ChangeError::NotPaintable));
    assert_eq!(live.world.set_cost("fire", 0.0), Err(ChangeError::NotPositive));
    assert_eq!(live.world.set_door(0, wayless_nav::Door::Open), Err(ChangeError::NotADoor(0)));
    assert_eq!(live.world.revision(), 0);
    // A point and a line are shapes too.
    live.hull_of(&[[0.0, 0.0, 30.0]]);
    live.hull_of(&[[50.0, -128.0, 30.0], [50.0, 128.0, 30.0]]);
    assert_eq!(live.area_at([0.0; 3]), None);
    assert_eq!(live.walk(WEST, EAST), Err(RouteError::Unreachable));
}
