//! How each agent of a crowd moves, and what it tells of its way.

use wayless_nav::{CrowdError, LegKind, Progress, Stuck};
use wayless_scenes::*;

use crate::throng::{TICK, Throng};

#[test]
fn a_lone_agent_keeps_to_its_acceleration_from_start_to_stop() {
    for acceleration in [200.0, 1000.0] {
        let mut throng = Throng::new(hall(TURNED));
        let id = throng.send(WEST, EAST);
        throng.adjust(id, |it| (it.speed, it.acceleration) = (200.0, acceleration));
        let (mut last, mut top) = (throng.member(id).velocity, 0.0_f64);
        throng.finish_watching(5.0, |throng| {
            let velocity = throng.member(id).velocity;
            assert!(velocity.distance(last) <= 1.001 * acceleration * TICK, "{last} to {velocity}");
            (last, top) = (velocity, top.max(velocity.length()));
        });
        assert_near(top, 200.0, 0.1);
        throng.assert_at(id, EAST, 1.0);
    }
}

#[test]
fn an_agent_turns_round_at_its_turning_rate() {
    let mut throng = Throng::new(hall(PLAIN));
    let id = throng.send(WEST, EAST);
    throng.adjust(id, |it| it.turning_rate = 90.0);
    throng.finish(2.0);
    throng.crowd.go_to(id, throng.built.origin(WEST)).unwrap();
    let mut last = throng.member(id).facing;
    let seconds = throng.finish_watching(6.0, |throng| {
        let facing = throng.member(id).facing;
        assert!(facing.angle_between(last).to_degrees() <= 90.1 * TICK);
        last = facing;
    });
    assert!(seconds > 1.0 + 400.0 / 320.0 && last.x < -0.9);
}

#[test]
fn an_agent_stops_at_its_stopping_distance() {
    let mut throng = Throng::new(hall(TURNED));
    let id = throng.send(WEST, EAST);
    throng.adjust(id, |it| it.stopping_distance = 100.0);
    throng.finish(2.0);
    throng.run(1.0);
    assert_eq!(throng.member(id).progress, Progress::Arrived);
    assert_near(throng.feet(id).distance(EAST.into()), 100.0, 1.0);
}

#[test]
fn the_lower_priority_gives_way() {
    for proud in [0, 1] {
        let mut throng = Throng::unvaried(hall(PLAIN));
        let ids = [throng.send(WEST, EAST), throng.send(EAST, WEST)];
        throng.adjust(ids[proud], |it| it.priority = 1);
        throng.finish_watching(2.0, |throng| assert_near(throng.feet(ids[proud]).y, 0.0, 2.0));
    }
}

#[test]
fn agents_walk_through_the_groups_that_they_do_not_avoid() {
    let mut throng = Throng::unvaried(hall(PLAIN));
    let ids = [throng.send(WEST, EAST), throng.send(EAST, WEST)];
    throng.adjust(ids[0], |it| (it.groups, it.avoids) = (1, 1));
    throng.adjust(ids[1], |it| (it.groups, it.avoids) = (2, 2));
    for _ in 0..60 {
        throng.jostle();
        ids.iter().for_each(|&id| assert_near(throng.feet(id).y, 0.0, 0.01));
    }
    throng.assert_at(ids[0], EAST, 1.0);
}

#[test]
fn round_agents_stand_nearer_on_a_diagonal_than_boxes() {
    let distances = [true, false].map(|is_round| {
        let mut scene = hall(PLAIN);
        scene.profile.round = is_round;
        let mut throng = Throng::new(scene);
        let ids = [throng.add([0.0; 3]), throng.add([23.0, 23.0, 0.0])];
        (0..30).for_each(|_| throng.jostle());
        throng.feet(ids[0]).distance(throng.feet(ids[1]))
    });
    assert_near(distances[0], 23.0 * 2_f64.sqrt(), 0.01);
    assert!(distances[1] > 37.0);
}

#[test]
fn five_who_chase_a_sixth_keep_up_and_do_not_jitter() {
    // Five hulls in single file are 150 long.
    let kinds = [(None, 130.0), (Some(0), 150.0)];
    for (is_round, (variety, most)) in
        [true, false].into_iter().flat_map(|it| kinds.map(|kind| (it, kind)))
    {
        let mut scene = Scene::new(PLAIN).room([-500.0, 500.0], [-500.0, 500.0], 128.0);
        scene.profile.round = is_round;
        let mut throng = Throng::new(scene);
        throng.crowd.set_variety(variety);
        let quarry = throng.add([200.0, 0.0, 0.0]);
        throng.crowd.set_speed(quarry, 160.0).unwrap();
        let hunters = [0.0, 1.0, 2.0, 3.0, 4.0].map(|it| throng.add([-300.0, 60.0 * it, 0.0]));
        for tick in 0..600 {
            let (sin, cos) = (f64::from(tick) * TICK / 2.0).sin_cos();
            throng
                .crowd
                .go_to(quarry, throng.built.origin([250.0 * cos, 250.0 * sin, 0.0]))
                .unwrap();
            let goal = throng.member(quarry).position;
            hunters.iter().for_each(|&id| throng.crowd.go_to(id, goal).unwrap());
            throng.tick();
            let lags = hunters.map(|id| throng.member(id).position.distance(goal));
            assert!(tick < 150 || lags.iter().all(|&lag| lag < most), "{tick}: {lags:.0?}");
        }
    }
}

#[test]
fn an_agent_tells_its_leg_its_next_corner_and_what_is_left() {
    let scene = door_in_the_north(TURNED);
    let (from, to) = ([-200.0, 100.0, 0.0], [200.0, 100.0, 0.0]);
    let mut throng = Throng::unvaried(scene.clone());
    let (route, id) = (throng.built.route(from, to).unwrap(), throng.send(from, to));
    throng.crowd.update(&throng.world, 1e-6);
    let member = throng.member(id);
    assert_eq!(member.leg.unwrap().kind, LegKind::Walk);
    assert_near(member.next_corner().unwrap().distance(route.legs[0].to), 0.0, 0.01);
    assert_near(member.distance_left, route.length, 0.1);
    throng.finish(4.0);
    assert_eq!((throng.member(id).leg, throng.member(id).distance_left), (None, 0.0));

    let live = scene.live();
    let mut runner = live.send(from, to);
    runner.tick(&live.world);
    // It gives corners a berth.
    assert_near(
        runner.agent.next_corner(&live.world).unwrap().distance(route.legs[0].to),
        0.0,
        15.0,
    );
    assert_near(runner.agent.distance_left(&live.world), route.length, 30.0);
}

#[test]
fn one_whom_a_firm_agent_shuts_out_says_so_and_goes_on_when_that_leaves() {
    let mut throng = Throng::new(two_rooms(PLAIN, 42.0, 96.0));
    let (guard, id) = (throng.add([0.0; 3]), throng.send(WEST, EAST));
    throng.crowd.set_speed(guard, 0.0).unwrap();
    throng.run(4.0);
    assert_eq!(throng.member(id).stuck, None);
    throng.run(4.0);
    assert_eq!(throng.member(id).stuck, Some(Stuck::Crowded));
    throng.crowd.remove(guard).unwrap();
    throng.finish(6.0);
    assert_eq!(throng.member(id).stuck, None);
}

#[test]
fn an_agent_that_the_game_does_not_move_says_so() {
    let live = hall(PLAIN).live();
    let mut runner = live.send(WEST, EAST);
    let seen = runner.pawn.observe(&live.world);
    let ticks = (0..2000).take_while(|_| {
        runner.agent.steer(&live.world, &seen);
        runner.agent.stuck().is_none()
    });
    assert_near(ticks.count() as f64 * f64::from(live.world.profile().movement.tick), 5.0, 0.1);
    assert_eq!(runner.agent.stuck(), Some(Stuck::Obstructed));
}

#[test]
fn a_manner_that_cannot_be_is_refused() {
    let mut throng = Throng::new(hall(PLAIN));
    let id = throng.add(WEST);
    for bad in [-1.0, f64::NAN] {
        let mut manners = [throng.crowd.manner(id).unwrap(); 3];
        (manners[0].acceleration, manners[1].turning_rate, manners[2].stopping_distance) =
            (bad, bad, bad);
        assert_eq!(
            manners.map(|it| throng.crowd.set_manner(id, &it)),
            [Err(CrowdError::Manner); 3]
        );
    }
}
