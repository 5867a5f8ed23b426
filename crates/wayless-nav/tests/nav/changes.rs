//! Agents in a world that changes under them.

use wayless_nav::{Area, Change, Convex, DVec3, Door, Filter, Progress, Route, RouteError};
use wayless_scenes::*;
use wayless_world::{Activator, MoverKind};

#[test]
fn an_agent_learns_at_once_of_a_door_that_locks() {
    for (pose, has_gap) in POSES.into_iter().flat_map(|pose| [(pose, true), (pose, false)]) {
        let mut live = doorway(pose, has_gap).live();
        let mut runner = live.send(WEST, EAST);
        runner.run(&live.world, 0.2);
        live.world.set_door(0, Door::Locked).unwrap();
        runner.tick(&live.world);
        assert_eq!(runner.agent.spoiler(), Some(Change::Door(0)));
        if has_gap {
            assert!(runner.agent.route().unwrap().legs.len() > 1);
        } else {
            assert_eq!(runner.agent.progress(), Progress::Lost(RouteError::Unreachable));
            live.world.set_door(0, Door::Free).unwrap();
            live.assert_as_built();
        }
        assert_eq!(runner.run(&live.world, 6.0), Progress::Arrived);
    }
}

#[test]
fn a_door_that_is_held_open_needs_no_button() {
    for pose in POSES {
        let mut live =
            two_rooms(pose, 96.0, 96.0).button(-285.0).door(Activator::Mover(0), 4.0).live();
        assert_eq!((live.kinds(WEST, EAST), live.kinds(EAST, WEST)), (Some(vec!["door"; 2]), None));
        live.world.set_door(1, Door::Open).unwrap();
        assert_eq!(live.kinds(WEST, EAST), Some(vec![]));
        assert_eq!(live.send(EAST, WEST).run(&live.world, 3.0), Progress::Arrived);
        live.world.set_door(1, Door::Locked).unwrap();
        assert_eq!(live.kinds(WEST, EAST), None);
        live.world.set_door(1, Door::Free).unwrap();
        live.assert_as_built();
        assert_eq!(live.send(WEST, EAST).run(&live.world, 9.0), Progress::Arrived);
    }
}

#[test]
fn a_broken_wall_is_walked_through() {
    for pose in POSES {
        let mut live = two_rooms(pose, 96.0, 96.0).glass(DOORWAY).live();
        assert_eq!(live.kinds(WEST, EAST), Some(vec!["breakable"]));
        live.world.set_door(0, Door::Open).unwrap();
        assert_eq!(live.walk(WEST, EAST).map(|route| route.legs.len()), Ok(1));
    }
}

#[test]
fn a_glass_floor_is_walked_on_until_it_breaks_and_then_dropped_through() {
    for pose in POSES {
        let pane = [[-160.0, -128.0, 96.0], [160.0, 128.0, 100.0]];
        let scene =
            hall(pose).slab([-320.0, -160.0], WIDE, 100.0).slab([160.0, 320.0], WIDE, 100.0);
        let mut live = scene.mover(MoverKind::Breakable { health: 1.0 }, pane, &[]).live();
        let (west, east) = ([-250.0, 0.0, 100.0], [250.0, 0.0, 100.0]);
        assert_eq!(live.area_at([0.0, 0.0, 100.0]), Some(Area::BREAKABLE));
        assert_eq!(live.send(west, east).run(&live.world, 3.0), Progress::Arrived);
        let across = live.walk(west, east).unwrap();
        assert_eq!(live.kinds(west, [0.0; 3]), None);

        live.world.set_door(0, Door::Open).unwrap();
        assert_eq!(live.world.spoiler_of(&across), Some(Change::Door(0)));
        assert_eq!(live.walk(west, east), Err(RouteError::Unreachable));
        assert!(live.world.find_traversals() > 0);
        assert_eq!(live.kinds(west, [0.0; 3]), Some(vec!["drop"]));
        assert_eq!(live.send(west, [0.0; 3]).run(&live.world, 4.0), Progress::Arrived);
    }
}

#[test]
fn only_the_agents_whose_routes_a_change_touches_plan_again() {
    for pose in POSES {
        let mut live = hall(pose).live();
        let mut runners = [-90.0, 90.0].map(|y| live.send([-250.0, y, 0.0], [250.0, y, 0.0]));
        runners.iter_mut().for_each(|runner| _ = runner.run(&live.world, 0.1));
        let block = live.block([0.0, -128.0, 0.0], [40.0, -60.0, 100.0]);
        for runner in &mut runners {
            assert_eq!(runner.run(&live.world, 3.0), Progress::Arrived);
        }
        let heard = runners.map(|runner| (runner.agent.spoiler(), runner.agent.plans()));
        assert_eq!(heard, [(Some(Change::Obstacle(block)), 2), (None, 1)]);
    }
}

#[test]
fn an_agent_leaves_an_obstacle_that_lands_on_it_and_never_through_a_wall() {
    for pose in SQUARE_POSES {
        // The nearest free floor is 33 away, behind a thin wall. On its own side it is 55 away.
        let mut live = hall(pose).block([16.0, -128.0, 0.0], [17.0, 128.0, 320.0]).live();
        let mut runner = live.runner([0.0; 3]);
        live.block([-40.0, -80.0, 0.0], [10.0, 80.0, 100.0]);
        (0..60).for_each(|_| runner.tick(&live.world));
        let feet = live.feet_of(&runner);
        // The game itself nudges a player out of the last unit.
        assert!(feet.distance(DVec3::NEG_X * 55.0) < 2.0, "{feet}");

        live.block([-100.0, -20.0, 0.0], [-50.0, 20.0, 8.0]);
        (0..60).for_each(|_| runner.tick(&live.world));
        assert_near(live.feet_of(&runner).z, 8.5, 1.0);
        runner.go_to(&live.world, live.origin(WEST));
        assert_eq!(runner.run(&live.world, 2.0), Progress::Arrived);
    }
}

#[test]
fn a_crate_is_jumped_on_to_and_from_there_to_a_ledge() {
    for pose in POSES {
        let mut live =
            hall(pose).block([100.0, -128.0, 0.0], [320.0, 128.0, 80.0]).spawn(WEST).live();
        let (top, ledge) = ([70.0, 0.0, 40.0], [200.0, 0.0, 80.0]);
        let block = live.block([40.0, -30.0, 0.0], [100.0, 30.0, 40.0]);
        assert_eq!(live.kinds(WEST, top), None);
        assert!(live.world.find_traversals() > 0);
        assert_eq!(live.world.find_traversals(), 0);
        assert_eq!(live.kinds(WEST, ledge), Some(vec!["jump"; 2]));
        let sector = live.world.locate(live.origin(top)).sector().unwrap();
        assert!(live.world.sector(sector).unwrap().is_reachable());
        assert_eq!(live.send(WEST, ledge).run(&live.world, 6.0), Progress::Arrived);
        assert_eq!(live.send(top, WEST).run(&live.world, 4.0), Progress::Arrived);
        live.world.remove_obstacle(block).unwrap();
        live.assert_as_built();
    }
}

#[test]
fn a_fire_is_gone_round_while_it_is_costly() {
    for pose in POSES {
        let mut live = hall(pose).live();
        let straight = live.walk(WEST, EAST).unwrap();
        let fire = live.world.set_cost("fire", 10.0).unwrap();
        assert_eq!(live.world.spoiler_of(&straight), None);
        let shape = Convex::around(corners_of([-30.0, -30.0, 0.0], [30.0, 30.0, 20.0])).unwrap();
        let patch = live.world.add_area(&shape, live.pose([0.0; 3]), fire).unwrap();
        assert_eq!(live.world.spoiler_of(&straight), Some(Change::Area(patch)));
        assert_eq!(live.area_at([0.0; 3]), Some(fire));
        assert!(live.walk(WEST, EAST).unwrap().length > 408.0);

        live.world.set_cost("fire", 1.0).unwrap();
        let through = live.walk(WEST, EAST).unwrap();
        assert_near(through.length, 400.0, 0.1);
        live.world.set_cost("fire", 3.0).unwrap();
        assert_eq!(live.world.spoiler_of(&through), Some(Change::Cost(fire)));
        live.world.remove_area(patch).unwrap();
        live.assert_as_built();
    }
}

#[test]
fn a_traversal_of_the_users_comes_and_goes() {
    for pose in POSES {
        let mut live = two_rooms(pose, 0.0, 0.0).live();
        let [from, to] = [[-100.0, 0.0, 0.0], [100.0, 0.0, 0.0]].map(|feet| live.origin(feet));
        let wire = live.world.add_traversal(from, to, 0.25).unwrap();
        let route = live.route(WEST, EAST).unwrap();
        assert_eq!(route.legs[1].traversal, live.world.traversal(wire));
        assert_eq!(live.kinds(EAST, WEST), None);
        assert_eq!(live.send(WEST, EAST).run(&live.world, 3.0), Progress::Arrived);

        let block = live.block([90.0, -10.0, 0.0], [110.0, 10.0, 100.0]);
        assert_eq!(live.kinds(WEST, EAST), None);
        live.world.remove_obstacle(block).unwrap();
        let route = live.route(WEST, EAST).unwrap();
        live.world.remove_traversal(wire).unwrap();
        assert_eq!(live.world.spoiler_of(&route), Some(Change::Custom(wire)));
        live.assert_as_built();
    }
}

#[test]
fn an_agent_whose_bridge_is_taken_away_stops_and_says_why() {
    let chasm = Scene::new(PLAIN).banks([-300.0, -100.0], [100.0, 300.0], [-100.0, 100.0]);
    let mut live = chasm.block([-4.0, -128.0, 70.0], [4.0, 128.0, 300.0]).live();
    let plank = live.block([-120.0, -8.0, 0.0], [120.0, 8.0, 4.0]);
    let mut runner = live.send([-280.0, 0.0, 0.0], EAST);
    runner.run(&live.world, 0.2);
    live.world.remove_obstacle(plank).unwrap();
    (0..250).for_each(|_| runner.tick(&live.world));
    assert_eq!(runner.agent.progress(), Progress::Lost(RouteError::Unreachable));
    assert_eq!(runner.agent.spoiler(), Some(Change::Obstacle(plank)));
    assert_near(live.feet_of(&runner).z, 0.0, 0.3);
}

/// Round the pillars of a hall.
fn quarry(seconds: f64) -> Point {
    let angle = seconds * 0.9;
    [150.0 + 110.0 * angle.cos(), 95.0 * angle.sin(), 0.0]
}

fn pillars(pose: Pose) -> Scene {
    hall(pose)
        .block([-120.0, -128.0, 0.0], [-100.0, 60.0, 320.0])
        .block([120.0, -30.0, 0.0], [180.0, 30.0, 320.0])
}

#[test]
fn a_route_is_repaired_as_its_goal_moves_and_stays_near_the_shortest() {
    for pose in POSES {
        let built = pillars(pose).build();
        let (mut query, filter) = (built.nav.query(), Filter::default());
        let mut route: Route = built.route_with(WEST, quarry(0.0), &filter).unwrap();
        let mut repairs = 0;
        for tick in 1..=350 {
            let goal = quarry(f64::from(tick) / 50.0);
            repairs += u32::from(query.repair(&mut route, built.origin(goal), &filter).unwrap());
            assert!(route.legs.last().unwrap().to.distance(built.origin(goal)) < 0.5);
            let is_walk = |leg: &wayless_nav::Leg| {
                built.nav.probe(leg.from, leg.to - leg.from).end.distance(leg.to) < 0.5
            };
            assert!(route.legs.iter().all(is_walk));
            assert!(route.length < 1.25 * built.route_with(WEST, goal, &filter).unwrap().length);
        }
        assert!(repairs > 330, "{repairs}");
    }
}

#[test]
fn an_agent_catches_a_goal_that_moves_with_few_plans() {
    for pose in POSES {
        let live = pillars(pose).live();
        let mut runner = live.send([-280.0, -100.0, 0.0], quarry(0.0));
        while live.feet_of(&runner).distance(quarry(runner.pawn.seconds()).into()) > 12.0 {
            let goal = live.origin(quarry(runner.pawn.seconds()));
            runner.agent.move_goal(&live.world, goal).unwrap();
            runner.tick(&live.world);
            assert!(runner.pawn.seconds() < 4.0);
        }
        assert!(runner.agent.plans() < 10, "{}", runner.agent.plans());
    }
}

#[test]
fn a_volume_has_its_obstacles_cut_out_exactly() {
    let mut live = hall(PLAIN).live();
    let id = live.built.locate(WEST).volumes()[0];
    let size = |live: &Live| {
        let cones = |face: &Vec<DVec3>| {
            face[1..].windows(2).map(|it| face[0].dot(it[0].cross(it[1])) / 6.0).sum::<f64>()
        };
        live.world.volume(id).unwrap().pieces().iter().flatten().map(cones).sum::<f64>()
    };
    let whole = size(&live);
    assert!(!live.world.volume(id).unwrap().is_masked());
    live.block([0.0, 0.0, 100.0], [10.0, 20.0, 130.0]);
    assert!(live.world.volume(id).unwrap().is_masked());
    assert_near(whole - size(&live), 40.0 * 50.0 * 86.0, 0.01);
}

#[test]
fn an_item_is_reached_on_a_slab_and_after_it() {
    let mut live = hall(PLAIN).item([200.0, 0.0, 16.0]).live();
    let fetch = |live: &Live| {
        let nav = live.world.nav();
        let route = nav.route(live.origin(WEST), nav.place("item").unwrap()).unwrap();
        live.built.feet(route.legs.last().unwrap().to).z.round()
    };
    let slab = live.block([100.0, -128.0, 0.0], [320.0, 128.0, 8.0]);
    assert_eq!(fetch(&live), 8.0);
    live.world.remove_obstacle(slab).unwrap();
    assert_eq!(fetch(&live), 0.0);
}

#[test]
fn an_agent_whose_way_ahead_changes_in_mid_jump_goes_on() {
    let ledges = Scene::new(PLAIN).banks([-300.0, -60.0], [60.0, 400.0], WIDE);
    let mut live = ledges.live();
    let mut runner = live.send(WEST, [380.0, 0.0, 0.0]);
    while live.feet_of(&runner).x < -10.0 {
        assert_eq!(runner.run(&live.world, 0.0), Progress::Going);
    }
    let block = live.block([300.0, -40.0, 0.0], [310.0, 40.0, 100.0]);
    assert_eq!(runner.run(&live.world, 4.0), Progress::Arrived);
    assert_eq!(runner.agent.spoiler(), Some(Change::Obstacle(block)));
}

#[test]
fn an_agent_that_got_as_near_as_it_could_goes_on_when_the_way_opens() {
    let mut live = doorway(PLAIN, false).live();
    live.world.set_door(0, Door::Locked).unwrap();
    let (mut runner, filter) = (live.runner(WEST), filter(|it| it.partial = true));
    runner.agent.go_to(&live.world, live.origin(EAST), &filter).unwrap();
    assert_eq!(runner.run(&live.world, 3.0), Progress::Arrived);
    live.world.set_door(0, Door::Open).unwrap();
    runner.run(&live.world, 3.0);
    assert_near(live.feet_of(&runner).x, 200.0, 5.0);
}

#[test]
fn a_button_works_again_once_the_floor_beyond_its_door_is_clear() {
    let mut live =
        two_rooms(PLAIN, 96.0, 96.0).button(-285.0).door(Activator::Mover(0), 4.0).live();
    let beyond = live.block([10.0, -60.0, 0.0], [100.0, 60.0, 100.0]);
    let by_the_button = live.block([-310.0, 60.0, 0.0], [-260.0, 128.0, 100.0]);
    live.world.remove_obstacle(by_the_button).unwrap();
    assert_eq!(live.kinds(WEST, EAST), None);
    live.world.remove_obstacle(beyond).unwrap();
    live.assert_as_built();
}
