//! Routes over traversals, and agents that follow them.

use wayless_nav::{DVec3, Filter, Pawn, Progress, TraversalKind};
use wayless_scenes::*;
use wayless_world::{Push, TriggerKind};

#[test]
fn a_ledge_is_jumped_up_to_the_height_of_a_jump_and_a_step() {
    for pose in POSES {
        for (height, kinds) in
            [(19.0, Some(vec!["jump"])), (62.0, Some(vec!["jump"])), (69.0, None)]
        {
            let built = hall(pose).ledge(height).build();
            assert_eq!(built.trip(WEST, [200.0, 0.0, height]), kinds, "{height}");
            assert_eq!(built.trip([200.0, 0.0, height], WEST), Some(vec!["drop"]));
        }
    }
}

#[test]
fn a_long_gap_needs_a_run_up_and_headroom() {
    for pose in POSES {
        let (from, to) = ([-4.0, 0.0, 0.0], [400.0, 0.0, 0.0]);
        assert_eq!(gap(pose, 300.0, 255.0).build().trip(from, to), Some(vec!["jump"]));
        let cramped = gap(pose, 8.0, 255.0).block([-40.0, -200.0, 0.0], [-8.0, 200.0, 300.0]);
        assert_eq!(cramped.build().trip([9.0, 0.0, 0.0], to), None);
        let roofed = gap(pose, 300.0, 255.0).slab([-300.0, 600.0], [-300.0, 300.0], 86.0);
        assert_eq!(roofed.build().trip(from, to), None);
    }
}

#[test]
fn a_drop_that_hurts_is_taken_only_if_damage_is_allowed() {
    for pose in POSES {
        let ground = Scene::new(pose).slab([-900.0, 300.0], [-128.0, 400.0], 0.0);
        let stairs =
            ground.block([0.0, -128.0, 0.0], [300.0, 400.0, 320.0]).each(0..20, |scene, step| {
                let (x, top) = (-40.0 * step, 320.0 - 16.0 * step);
                scene.block([x - 40.0, 300.0, 0.0], [x, 400.0, top])
            });
        let (built, top, foot) = (stairs.build(), [100.0, 0.0, 320.0], [-100.0, 0.0, 0.0]);
        let careful = filter(|it| it.max_damage = 0.0);
        let [quick, safe] = [&Filter::default(), &careful]
            .map(|filter| built.route_with(top, foot, filter).unwrap());
        assert!(quick.damage > 0.0 && safe.damage == 0.0 && quick.seconds < safe.seconds);
        assert_eq!(built.trip(top, foot), Some(vec!["drop"]));
        assert!(built.trip_with(top, foot, &careful).is_some());
        assert!(!built.trip(foot, top).unwrap().contains(&"drop"));
    }
}

#[test]
fn a_shallow_trench_is_walked_and_a_narrow_one_is_walked_into() {
    for pose in POSES {
        let banks = |width: f64| {
            hall(pose)
                .block([-320.0, -128.0, 0.0], [-width, 128.0, 80.0])
                .block([width, -128.0, 0.0], [320.0, 128.0, 80.0])
        };
        let (west, east) = ([-200.0, 0.0, 80.0], [200.0, 0.0, 80.0]);
        let down = banks(90.0).ramp([-90.0, 0.0], WIDE, [80.0, 50.0]);
        let shallow = down.ramp([0.0, 90.0], WIDE, [50.0, 80.0]).build();
        assert_eq!(shallow.trip(west, east), Some(vec![]));
        assert_eq!(banks(24.0).build().trip(west, [0.0; 3]), Some(vec!["drop"]));
    }
}

#[test]
fn no_route_passes_through_a_pit() {
    let built = hall(PLAIN)
        .block([-320.0, -128.0, 0.0], [-100.0, 128.0, 100.0])
        .block([100.0, -128.0, 0.0], [320.0, 128.0, 100.0])
        .slab([-100.0, 100.0], [90.0, 128.0], 100.0)
        .build();
    let route = built.route([-200.0, 0.0, 100.0], [200.0, 0.0, 100.0]).unwrap();
    assert!(route.legs.iter().all(|leg| built.feet(leg.to).z > 99.0));
    assert_eq!(built.trip([0.0; 3], [200.0, 0.0, 100.0]), None);
}

fn in_each_game() -> impl Iterator<Item = (Pose, &'static str)> {
    POSES.into_iter().flat_map(|pose| ["quake3", "quake", "half-life"].map(|game| (pose, game)))
}

#[test]
fn a_sharp_turn_over_lava_is_taken_alive() {
    for (pose, game) in in_each_game() {
        let lava = Scene::new(pose)
            .game(game)
            .slab([-700.0, 200.0], [-200.0, 700.0], -60.0)
            .lava([-700.0, -200.0, -60.0], [200.0, 700.0, -10.0]);
        let built =
            lava.slab([-600.0, 2.0], [-2.0, 2.0], 0.0).slab([-2.0, 2.0], [0.0, 600.0], 0.0).build();
        let on_foot = Filter::default().on_foot();
        assert_eq!(built.trip_with([-590.0, 0.0, 0.0], [0.0, 590.0, 0.0], &on_foot), Some(vec![]));
    }
}

#[test]
fn a_teleporter_is_used_on_purpose_or_not_at_all() {
    for pose in POSES {
        let scene = hall(pose).slab([500.0, 700.0], WIDE, 0.0);
        let built = scene.teleporter([0.0; 3], [600.0, 0.0, 0.0]).build();
        assert_eq!(built.trip(WEST, EAST), Some(vec![]));
        assert!(built.route(WEST, EAST).unwrap().legs.len() > 1);
        assert_eq!(built.trip(WEST, [650.0, 0.0, 0.0]), Some(vec!["teleport"]));
    }
}

#[test]
fn a_teleporter_is_taken_within_one_sector_when_it_is_quicker() {
    let road = Scene::new(PLAIN).slab([-2000.0, 2000.0], WIDE, 0.0);
    let built = road.teleporter([-1900.0, 100.0, 0.0], [1900.0, 100.0, 0.0]).build();
    assert_eq!(built.trip([-1800.0, 0.0, 0.0], [1800.0, 0.0, 0.0]), Some(vec!["teleport"]));
    assert_eq!(built.trip([-1800.0, 0.0, 0.0], [-900.0, 0.0, 0.0]), Some(vec![]));
}

#[test]
fn an_item_in_the_air_is_reached_by_a_jump_or_a_pad() {
    for pose in POSES {
        assert_eq!(hall(pose).item([0.0, 0.0, 95.0]).build().fetch(WEST), Some("jump"));
        assert_eq!(hall(pose).item([0.0, 0.0, 260.0]).build().fetch(WEST), None);
        let push = TriggerKind::Push(Push::Set(DVec3::Z * 600.0));
        let pad = hall(pose).trigger(push, [-16.0, -16.0, 0.0], [16.0, 16.0, 8.0]);
        assert_eq!(pad.item([0.0, 0.0, 260.0]).build().fetch(WEST), Some("pad"));
    }
}

#[test]
fn an_item_behind_bars_is_out_of_reach() {
    let bars = hall(PLAIN).each(-6..7, |scene, bar| {
        scene.block([0.0, bar * 22.0 - 1.0, 0.0], [2.0, bar * 22.0 + 1.0, 320.0])
    });
    assert_eq!(bars.item([66.0, 0.0, 16.0]).build().fetch(WEST), None);
}

#[test]
fn a_pool_is_left_over_a_low_rim_or_through_a_teleporter() {
    for (pose, game) in in_each_game() {
        let pool = |rim: f64| {
            hall(pose).game(game).ledge(rim).water([-320.0, -128.0, 0.0], [0.0, 128.0, 120.0])
        };
        let kinds = pool(128.0).build().trip(WEST, [200.0, 0.0, 128.0]).unwrap();
        assert_eq!(kinds.last(), Some(&"water-exit"), "{game}");
        assert_eq!(pool(200.0).build().trip(WEST, [200.0, 0.0, 200.0]), None);
        let drained = pool(200.0).teleporter([-100.0, 60.0, 40.0], [100.0, 0.0, 200.0]);
        let drained = drained.spawn([200.0, 0.0, 200.0]).build();
        assert!(drained.nav.check(&Default::default()).traps.is_empty());
        assert_eq!(drained.trip(WEST, [200.0, 0.0, 200.0]).unwrap().last(), Some(&"teleport"));
        assert!(drained.trip([200.0, 0.0, 200.0], WEST).is_some());
    }
}

#[test]
fn a_half_life_ladder_is_climbed_both_ways_in_the_open_and_through_a_hatch() {
    for pose in SQUARE_POSES {
        let hatch = (hall(pose).ladder().slab([-320.0, -48.0], WIDE, 200.0))
            .slab([-48.0, 0.0], [24.0, 128.0], 200.0)
            .slab([-48.0, 0.0], [-128.0, -24.0], 200.0);
        for built in [hall(pose).ladder().build(), hatch.build()] {
            assert_eq!(built.trip(WEST, [200.0, 0.0, 200.0]), Some(vec!["ladder"]));
            let no_drop =
                Filter::default().without(TraversalKind::Drop).without(TraversalKind::Jump);
            assert_eq!(built.trip_with([200.0, 0.0, 200.0], WEST, &no_drop), Some(vec!["ladder"]));
        }
    }
}

#[test]
fn a_ladder_that_hangs_across_the_way_is_ducked_under() {
    let scene = hall(PLAIN).game("half-life");
    let built =
        scene.trigger(TriggerKind::Ladder, [0.0, -128.0, 48.0], [4.0, 128.0, 200.0]).build();
    assert_eq!(built.trip(WEST, EAST), Some(vec![]));
}

#[test]
fn a_ladder_that_stands_in_the_way_is_gone_round() {
    for (y, across) in [(0.0, [-16.0, 16.0]), (110.0, [96.0, 128.0])] {
        let [min, max] = [[0.0, across[0], 0.0], [4.0, across[1], 320.0]];
        let built = hall(PLAIN).game("half-life").trigger(TriggerKind::Ladder, min, max).build();
        built.go_level([-200.0, y, 0.0], [200.0, y, 0.0]);
    }
}

#[test]
fn a_half_life_crate_needs_a_crouch_jump() {
    for pose in POSES {
        let built =
            hall(pose).game("half-life").block([-32.0, -32.0, 0.0], [32.0, 32.0, 58.0]).build();
        assert_eq!(built.trip(WEST, [0.0, 0.0, 58.0]), Some(vec!["crouch-jump"]));
    }
}

#[test]
fn a_rocket_jump_is_used_only_if_the_filter_allows_it() {
    let built = hall(PLAIN).ledge(140.0).build();
    let reckless = filter(|it| it.max_damage = 99.0).with(TraversalKind::RocketJump);
    assert_eq!(built.trip(WEST, [200.0, 0.0, 140.0]), None);
    assert_eq!(built.trip_with(WEST, [200.0, 0.0, 140.0], &reckless), Some(vec!["rocket-jump"]));
}

#[test]
fn a_route_from_the_start_of_a_jump_begins_with_that_jump() {
    let (built, to) = (gap(PLAIN, 300.0, 150.0).build(), [300.0, 0.0, 0.0]);
    let legs = built.route(WEST, to).unwrap().legs;
    let jump = legs.into_iter().find(|leg| leg.traversal.is_some()).unwrap();
    assert_eq!(built.nav.route(jump.from, built.origin(to)).unwrap().legs[0], jump);
}

#[test]
fn a_partial_route_ends_at_the_nearest_point_that_can_be_reached() {
    let (built, filter) = (gap(PLAIN, 300.0, 600.0).build(), filter(|it| it.partial = true));
    let route = built.route_with(WEST, [700.0, 50.0, 0.0], &filter).unwrap();
    assert!(route.is_partial);
    assert!(built.feet(route.legs[0].to).distance(DVec3::new(15.0, 50.0, 0.0)) < 0.3);
}

/// The seconds to `to`, or `None` after ten. `meddle` is called before each tick.
fn follow(
    built: &Built,
    [from, to]: [Point; 2],
    tick: f64,
    mut meddle: impl FnMut(&mut Pawn) -> bool,
) -> Option<f64> {
    let mut runner = Runner::new(&built.nav, built.origin(from) + DVec3::Z * 0.125);
    runner.pawn.set_tick(tick);
    runner.agent.set_tick(tick);
    while runner.agent.progress() != Progress::Arrived && runner.pawn.seconds() < 10.0 {
        if meddle(&mut runner.pawn) || runner.agent.progress() == Progress::Idle {
            runner.go_to(&built.nav, built.origin(to));
        }
        runner.tick(&built.nav);
    }
    (runner.agent.progress() == Progress::Arrived).then(|| runner.pawn.seconds())
}

#[test]
fn planning_on_every_tick_downhill_is_no_slower() {
    let ramp =
        hall(PLAIN).ramp([-120.0, 80.0], WIDE, [0.0, 160.0]).slab([80.0, 320.0], WIDE, 160.0);
    for built in [steep_stairs(PLAIN, 160.0).build(), ramp.build()] {
        let ends = [[250.0, 50.0, 160.0], [-280.0, 0.0, 0.0]];
        let [once, always] =
            [false, true].map(|again| follow(&built, ends, 0.008, |_| again).unwrap());
        assert!(always < once * 1.05, "{always} against {once}");
    }
}

#[test]
fn an_agent_that_covers_200_units_a_tick_arrives() {
    let mut scene = hall(PLAIN).block([-20.0, -128.0, 0.0], [20.0, 60.0, 320.0]);
    (scene.profile.movement, scene.profile.run_speed) = (Default::default(), 2000.0);
    let ends = [[-290.0, -100.0, 0.0], [290.0, -100.0, 0.0]];
    assert!(follow(&scene.build(), ends, 0.1, |_| false).unwrap() < 1.0);
}

#[test]
fn an_agent_that_cannot_step_arrives() {
    let mut scene = hall(PLAIN);
    (scene.profile.movement, scene.profile.step_height) = (Default::default(), 0.0);
    assert_eq!(scene.build().trip(WEST, EAST), Some(vec![]));
}

#[test]
fn an_agent_that_is_knocked_off_a_ledge_plans_again() {
    let built = hall(PLAIN).block([-320.0, 60.0, 0.0], [320.0, 128.0, 40.0]).build();
    let mut has_fallen = false;
    let seconds = follow(&built, [[-280.0, 90.0, 40.0], [280.0, 90.0, 40.0]], 0.008, |game| {
        if (0.4..0.408).contains(&game.seconds()) {
            game.knock(&built.nav, [0.0, -400.0, 200.0]);
        }
        has_fallen |= built.feet(game.observe(&built.nav).position).z < 1.0;
        false
    });
    assert!(has_fallen && seconds.is_some());
}
