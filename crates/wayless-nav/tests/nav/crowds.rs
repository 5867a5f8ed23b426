//! Many agents at once.

use wayless_nav::{CrowdError, Dock, Door, End, Filter, Progress, RouteError, TraversalKind};
use wayless_scenes::*;
use wayless_world::Activator;

use crate::throng::{TICK, Throng, ranks};

/// The seconds from west to east, with the start and the stop.
const ALONE: f64 = 400.0 / 320.0 + 0.15;

#[test]
fn two_groups_of_twenty_swap_sides_through_one_door() {
    for pose in POSES {
        // The first holds one agent, however the scene is turned.
        for width in [42.0, 64.0, 96.0] {
            let mut throng = Throng::new(two_rooms(pose, width, 96.0));
            for seed in 0..3 {
                throng = throng.emptied();
                let trips = throng.swap_sides(seed);
                throng.finish(40.0);
                trips.iter().for_each(|&(id, goal)| throng.assert_at(id, goal, 8.0));
            }
        }
    }
}

#[test]
fn the_same_calls_give_the_same_positions() {
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let mut throng = Throng::new(two_rooms(PLAIN, 64.0, 96.0));
        throng.swap_sides(seed);
        throng.run(3.0);
        Vec::from_iter(throng.crowd.members())
    });
    assert!(first == again && first != other);
}

#[test]
fn of_two_who_meet_in_a_corridor_for_one_one_gives_way_in_the_niche() {
    for pose in POSES {
        for niche in [-150.0, 0.0, 150.0] {
            let scene = hall(pose)
                .block([-320.0, -128.0, 0.0], [320.0, -21.0, 320.0])
                .block([-320.0, 21.0, 0.0], [niche - 22.0, 128.0, 320.0])
                .block([niche + 22.0, 21.0, 0.0], [320.0, 128.0, 320.0])
                .block([niche - 22.0, 70.0, 0.0], [niche + 22.0, 128.0, 320.0]);
            let (mut throng, ends) = (Throng::new(scene), [[-290.0, 0.0, 0.0], [290.0, 0.0, 0.0]]);
            let ids = [throng.send(ends[0], ends[1]), throng.send(ends[1], ends[0])];
            throng.finish(10.0);
            throng.assert_at(ids[0], ends[1], 1.0);
            throng.assert_at(ids[1], ends[0], 1.0);
        }
    }
}

#[test]
fn two_who_meet_in_the_open_hardly_slow() {
    for pose in POSES {
        let mut throng = Throng::new(hall(pose));
        throng.send(WEST, EAST);
        throng.send(EAST, WEST);
        throng.finish(1.15 * ALONE);
    }
}

#[test]
fn fifty_with_one_goal_settle_round_it_and_stop() {
    for pose in POSES {
        let mut throng =
            Throng::new(Scene::new(pose).room([-600.0, 400.0], [-300.0, 300.0], 128.0));
        let goal = [100.0, 0.0, 0.0];
        let ids =
            Vec::from_iter(ranks(50, 10).map(|[x, y, z]| throng.send([x - 550.0, y, z], goal)));
        throng.finish(20.0);
        throng.run(1.0);
        let settled = Vec::from_iter(throng.crowd.members());
        throng.run(3.0);
        assert!(throng.crowd.members().eq(settled));
        // Fifty hulls fill a disc of radius 120.
        ids.iter().for_each(|&id| throng.assert_at(id, goal, 2.0 * 120.0));
        let beyond = ids.iter().filter(|&&id| throng.feet(id).x > goal[0]).count();
        assert!(beyond >= 10, "only {beyond} are on the far side");
    }
}

#[test]
fn nobody_is_pushed_off_a_ledge_or_into_lava() {
    for pose in POSES {
        let scene = Scene::new(pose)
            .banks([-320.0, -60.0], [60.0, 320.0], WIDE)
            .slab([-60.0, 60.0], [-10.0, 10.0], 0.0)
            .slab([-60.0, 60.0], [10.0, 128.0], -16.0)
            .lava([-80.0, 10.0, -16.0], [80.0, 160.0, -4.0]);
        let mut throng = Throng::new(scene);
        let trips = throng.swap_sides(1);
        let walks = Filter::default().on_foot();
        trips.iter().for_each(|&(id, _)| throng.crowd.set_filter(id, &walks).unwrap());
        throng.finish_watching(60.0, |throng| {
            trips.iter().for_each(|&(id, _)| assert_near(throng.feet(id).z, 0.0, 0.25));
        });
        trips.iter().for_each(|&(id, goal)| throng.assert_at(id, goal, 8.0));
    }
}

#[test]
fn agents_on_different_floors_ignore_each_other() {
    for pose in POSES {
        let mut throng = Throng::unvaried(hall(pose).slab([-320.0, 320.0], WIDE, 74.0));
        let ids = [throng.send(WEST, EAST), throng.send([200.0, 0.0, 74.0], [-200.0, 0.0, 74.0])];
        throng.finish_watching(ALONE + TICK, |throng| {
            ids.iter().for_each(|&id| assert_near(throng.feet(id).y, 0.0, 0.01));
        });
    }
}

/// Four go up and four come down. Gives the least time between two rides.
fn take_turns(scene: Scene, kind: TraversalKind, going_down: bool) -> f64 {
    let mut throng = Throng::new(scene);
    let only = TraversalKind::all().fold(Filter::default(), Filter::without).with(kind);
    let mut trips = Vec::new();
    for [x, y, _] in ranks(8, 4) {
        let ends = [[-200.0 - x, y, 0.0], [200.0 + x, y, 200.0]];
        let [from, to] = if going_down && x > 0.0 { [ends[1], ends[0]] } else { ends };
        let id = throng.send(from, to);
        throng.crowd.set_filter(id, &only).unwrap();
        trips.push((id, to));
    }
    let (mut rider, mut pause, mut least_pause) = (None, f64::INFINITY, f64::INFINITY);
    throng.finish_watching(60.0, |throng| {
        let mut riders = throng.crowd.members().filter(|member| member.traversal.is_some());
        let now = riders.next().map(|member| member.id);
        assert_eq!(riders.next(), None);
        if now.is_some() && now != rider {
            least_pause = least_pause.min(pause);
        }
        (rider, pause) = (now, if now.is_some() { 0.0 } else { pause + TICK });
    });
    trips.iter().for_each(|&(id, goal)| throng.assert_at(id, goal, 9.0));
    least_pause
}

#[test]
fn agents_take_turns_at_a_ladder_from_both_ends() {
    for pose in SQUARE_POSES {
        take_turns(hall(pose).ladder(), TraversalKind::Ladder, true);
    }
}

#[test]
fn agents_take_turns_at_a_lift_and_wait_for_it_to_come_back() {
    for pose in POSES {
        let pause = take_turns(hall(pose).lift(Activator::Touch), TraversalKind::Lift, false);
        assert!(pause >= 192.0 / 150.0, "{pause}");
    }
}

#[test]
fn a_crowd_leaves_a_crate_that_is_dropped_on_it_by_its_own_side_of_a_wall() {
    for pose in POSES {
        let mut throng = Throng::new(hall(pose).block([0.0, -128.0, 0.0], [2.0, 128.0, 320.0]));
        let ids = Vec::from_iter(ranks(9, 3).map(|[x, y, z]| throng.add([-22.0 - x, y, z])));
        throng.drop_crate([-50.0, 0.0, 0.0], [100.0, 100.0, 100.0]);
        (0..30).for_each(|_| throng.jostle());
        throng.run(0.5);
        assert!(ids.iter().all(|&id| throng.feet(id).x < 0.0 && throng.feet(id).z < 1.0));
    }
}

#[test]
fn only_the_agent_whose_route_a_crate_lies_on_plans_again() {
    for pose in POSES {
        let mut throng = Throng::unvaried(hall(pose));
        let ends = [90.0, -90.0].map(|y| [[-280.0, y, 0.0], [280.0, y, 0.0]]);
        let ids = ends.map(|[from, to]| throng.send(from, to));
        throng.run(0.2);
        throng.drop_crate([0.0, 90.0, 0.0], [48.0, 48.0, 100.0]);
        throng.finish(2.5);
        assert_eq!(ids.map(|id| throng.member(id).plans), [2, 1]);
        ids.into_iter().zip(ends).for_each(|(id, [_, goal])| throng.assert_at(id, goal, 1.0));
    }
}

#[test]
fn a_crate_that_sweeps_through_a_crowd_leaves_nobody_in_it() {
    let mut throng = Throng::new(two_rooms(PLAIN, 96.0, 96.0));
    let (trips, id) =
        (throng.swap_sides(1), throng.drop_crate([-300.0, 0.0, 0.0], [32.0, 32.0, 100.0]));
    for tick in 0..120 {
        let pose = wayless_nav::Pose::at([f64::from(tick) * 5.0 - 300.0, 0.0, 50.0]);
        throng.world.move_obstacle(id, pose.turned(f64::from(tick))).unwrap();
        throng.jostle();
    }
    throng.world.remove_obstacle(id).unwrap();
    (0..30).for_each(|_| throng.crowd.update(&throng.world, TICK));
    throng.finish(60.0);
    trips.iter().for_each(|&(id, goal)| throng.assert_at(id, goal, 8.0));
}

#[test]
fn an_agent_learns_at_once_that_a_door_is_locked_and_goes_on_when_it_is_not() {
    for pose in POSES {
        let mut throng = Throng::new(two_rooms(pose, 96.0, 96.0).door(Activator::Touch, 2.0));
        let id = throng.send(WEST, EAST);
        throng.run(0.2);
        throng.world.set_door(0, Door::Locked).unwrap();
        throng.tick();
        assert_eq!(throng.member(id).progress, Progress::Lost(RouteError::Unreachable));
        throng.world.set_door(0, Door::Free).unwrap();
        throng.tick();
        throng.finish(2.0);
        throng.assert_at(id, EAST, 1.0);
    }
}

#[test]
fn agents_take_turns_to_ride_a_turning_platform_over_a_chasm() {
    for pose in SQUARE_POSES {
        let banks = Scene::new(pose).banks([-300.0, 0.0], [600.0, 900.0], WIDE);
        let deck = Scene::new(PLAIN).slab([-80.0, 80.0], [-50.0, 50.0], 0.0).object(true);
        // It stands for a second at each end, and takes two to cross.
        let pose_at = |seconds: f64| {
            let share = ((((seconds + 2.5) % 6.0 - 3.0).abs() - 0.5) / 2.0).clamp(0.0, 1.0);
            wayless_nav::Pose::at(pose.put([80.0 + 440.0 * share, 0.0, 0.0])).turned(360.0 * share)
        };
        let mut throng = Throng::new(banks);
        let ferry = throng.world.add_object(&deck, pose_at(0.0)).unwrap();
        let docks = [0.0, 3.0].map(|time| Dock::new(pose_at(time), 3.0));
        throng.world.set_docks(ferry, &docks).unwrap();
        let ends = [(-200.0, 800.0, 60.0), (-200.0, 800.0, -60.0), (800.0, -200.0, 0.0)];
        let trips =
            ends.map(|(from, to, y)| (throng.send([from, y, 0.0], [to, y, 0.0]), [to, y, 0.0]));
        for tick in 0..900 {
            throng.world.move_object(ferry, pose_at(f64::from(tick) * TICK)).unwrap();
            throng.tick();
            for member in throng.crowd.members() {
                let is_over_chasm = (16.0..584.0).contains(&throng.feet(member.id).x);
                assert!(!is_over_chasm || throng.world.aboard(member.position).is_some());
            }
        }
        trips.iter().for_each(|&(id, goal)| throng.assert_at(id, goal, 8.0));
    }
}

#[test]
fn agents_that_are_put_in_each_other_move_apart() {
    let mut throng = Throng::new(hall(PLAIN));
    (0..20).for_each(|_| _ = throng.add([-300.0, 0.0, 0.0]));
    (0..90).for_each(|_| throng.jostle());
    assert_eq!(throng.overlaps(), 0);
}

#[test]
fn a_goal_that_moves_is_followed_with_hardly_a_search() {
    for pose in POSES {
        let mut throng = Throng::new(two_rooms(pose, 64.0, 96.0));
        let id = throng.add([-300.0, 100.0, 0.0]);
        throng.crowd.set_speed(id, 160.0).unwrap();
        for tick in 0..=90 {
            let goal = [300.0, f64::from(tick), 0.0];
            throng.crowd.go_to(id, throng.built.origin(goal)).unwrap();
            throng.tick();
            assert!(throng.member(id).velocity.length() < 160.1);
        }
        throng.finish(2.0);
        throng.assert_at(id, [300.0, 90.0, 0.0], 1.0);
        // One more, when the goal goes behind the door's jamb.
        assert!(throng.member(id).plans <= 2);
    }
}

#[test]
fn an_agent_that_the_game_has_moved_goes_on_from_there() {
    let mut throng = Throng::new(two_rooms(TURNED, 64.0, 96.0));
    let id = throng.send([100.0, 100.0, 0.0], EAST);
    throng.tick();
    throng.crowd.place(&throng.world, id, throng.built.origin([-100.0, 100.0, 30.0])).unwrap();
    assert_near(throng.feet(id).distance([-100.0, 100.0, 0.0].into()), 0.0, 0.25);
    throng.finish(1.5);
    throng.assert_at(id, EAST, 1.0);
}

#[test]
fn plans_are_spread_over_updates() {
    let mut throng = Throng::new(hall(PLAIN));
    throng.crowd.set_plans_per_update(3.try_into().unwrap());
    ranks(8, 4).for_each(|from| _ = throng.send(from, WEST));
    let planned = [(); 3].map(|()| {
        throng.tick();
        throng.crowd.members().map(|member| member.plans).sum::<u32>()
    });
    assert_eq!(planned, [3, 6, 8]);
}

#[test]
fn what_cannot_be_done_is_refused() {
    let mut throng = Throng::new(two_rooms(PLAIN, 20.0, 96.0));
    let gone = throng.add(WEST);
    throng.crowd.remove(gone).unwrap();
    let (shut_in, astray) = (throng.send(WEST, EAST), throng.send(EAST, [f64::NAN; 3]));
    assert_eq!(throng.crowd.member(gone), Err(CrowdError::Gone));
    assert_eq!(throng.crowd.remove(gone), Err(CrowdError::Gone));
    for position in [[f64::NAN; 3], [0.0, 9000.0, 0.0]] {
        assert_eq!(throng.crowd.add(&throng.world, position), Err(CrowdError::OffMap));
    }
    for speed in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(throng.crowd.set_speed(shut_in, speed), Err(CrowdError::Speed));
    }
    for seconds in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        throng.crowd.update(&throng.world, seconds);
    }
    throng.tick();
    assert_eq!(throng.member(shut_in).progress, Progress::Lost(RouteError::Unreachable));
    assert_eq!(throng.member(astray).progress, Progress::Lost(RouteError::OffMap(End::Goal)));
}
