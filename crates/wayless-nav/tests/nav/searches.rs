//! The network's routes are as quick as those of the exact search, however they are asked for.

use std::task::Poll;

use fastrand::Rng;
use glam::{DVec3, Vec3Swizzles};
use proptest::array::uniform2;
use proptest::collection::vec;
use proptest::prelude::*;
use wayless_nav::{
    Area, Bound, Convex, Ending, Filter, Nav, ObstacleId, Route, RouteError, Stance, Volume, World,
};
use wayless_scenes::*;

/// A walled yard of pillars, crates to jump on, and a flight of stairs.
fn yard(pose: Pose, size: f64, things: usize) -> Scene {
    let (mut rng, span) = (Rng::with_seed(7), [-size, size]);
    let mut scene = Scene::new(pose).slab(span, span, 0.0).walls(span, span, [-16.0, 300.0]);
    for _ in 0..things {
        let [x, y] = [(); 2].map(|()| (rng.f64() * 2.0 - 1.0) * (size - 100.0));
        let [width, depth] = [(); 2].map(|()| rng.f64() * 90.0 + 8.0);
        let height = [300.0, 300.0, 300.0, 32.0][rng.usize(..4)];
        scene = scene.block([x, y, 0.0], [x + width, y + depth, height]);
    }
    scene
        .each(1..6, |scene, step| scene.block([step * 16.0, -40.0, 0.0], [160.0, 40.0, step * 8.0]))
}

fn pairs(nav: &Nav) -> impl Strategy<Value = [DVec3; 2]> {
    uniform2(positions(nav))
}

/// Up to 25 along each axis, and most often much less.
fn nudges() -> impl Strategy<Value = DVec3> {
    vectors(1.0).prop_map(|it| it * it * it * 25.0)
}

/// The seconds that it would take if every walk were level.
fn level_seconds(route: &Route) -> f64 {
    let level = |leg: &wayless_nav::Leg| match leg.traversal {
        Some(_) => leg.seconds,
        None => leg.seconds * leg.from.xy().distance(leg.to.xy()) / leg.from.distance(leg.to),
    };
    route.legs.iter().map(level).sum()
}

/// What a search counts: as [`level_seconds`], with each stretch of a walk at its area's cost.
fn cost(nav: &Nav, route: &Route, costs: &[(Area, f64)]) -> f64 {
    let factor = |point: DVec3| {
        let area = nav.standpoint(point + DVec3::Z * 17.0).and_then(|it| nav.sector(it.sector()));
        let own =
            costs.iter().filter(|it| area.is_some_and(|sector| sector.area().intersects(it.0)));
        own.map(|it| it.1).product::<f64>()
    };
    let of_leg = |leg: &wayless_nav::Leg| {
        let share = |at: u32| factor(leg.from.lerp(leg.to, (f64::from(at) + 0.5) / 200.0)) / 200.0;
        let level = leg.from.xy().distance(leg.to.xy()) / leg.from.distance(leg.to);
        leg.seconds
            * if leg.traversal.is_some() { 1.0 } else { level * (0..200).map(share).sum::<f64>() }
    };
    route.legs.iter().map(of_leg).sum()
}

/// Routes are safe, and within 1% of the exact search's on average and 5% at worst.
fn assert_near_the_quickest(nav: &Nav, costs: &[(Area, f64)], count: usize) {
    let (mut query, mut rng, mut ratios) = (nav.query(), Rng::with_seed(3), Vec::new());
    for walk_only in [true, false].repeat(count / 2) {
        let [from, to] = [(); 2].map(|()| nav.random_position(|| rng.f64()).unwrap());
        let [least, usual] = [true, false].map(|exact| {
            let filter =
                filter(|it| (it.walk_only, it.exact, it.costs) = (walk_only, exact, costs.into()));
            query.route(from, to, &filter).cloned()
        });
        assert_eq!(usual.as_ref().err(), least.as_ref().err());
        let (Ok(usual), Ok(least)) = (usual, least) else { continue };
        for leg in usual.legs.iter().filter(|leg| leg.kind.name() == "walk") {
            let end = nav.probe(leg.from, leg.to - leg.from).end;
            assert_near(end.xy().distance(leg.to.xy()), 0.0, 0.5);
        }
        ratios.push(cost(nav, &usual, costs) / cost(nav, &least, costs));
        assert!(
            (0.98..1.05).contains(&ratios[ratios.len() - 1]),
            "{:?}",
            [usual, least]
                .map(|it| Vec::from_iter(it.legs.iter().map(|leg| (leg.kind, leg.to.round()))))
        );
    }
    assert!(ratios.len() > count / 2 && ratios.iter().sum::<f64>() < 1.01 * ratios.len() as f64);
}

/// Puts crates that can be stepped on and some that cannot all over a yard.
fn litter(world: &mut World, count: usize) -> Vec<ObstacleId> {
    let (level, mut rng) = (world.level().clone(), Rng::with_seed(5));
    let add = |index: usize| {
        let at =
            wayless_nav::Pose::at(level.random_position(|| rng.f64()).unwrap() - DVec3::Z * 24.0);
        let shape = Convex::cuboid([48.0, 48.0, [20.0, 96.0][index % 2]]).unwrap();
        world.add_obstacle(&shape, at.turned(90.0 * rng.f64())).unwrap()
    };
    (0..count).map(add).collect()
}

#[test]
fn routes_are_nearly_the_quickest() {
    for pose in POSES {
        assert_near_the_quickest(&yard(pose, 500.0, 24).build().nav, &[], 200);
    }
}

#[test]
fn so_they_are_across_many_clusters_and_by_teleporter() {
    let nav = yard(PLAIN, 2000.0, 260).build().reloaded().nav;
    assert_near_the_quickest(&nav, &[], 200);
    let (mut world, mut rng) = (World::new(&nav), Rng::with_seed(4));
    for _ in 0..12 {
        let [from, to] = [(); 2].map(|()| nav.random_position(|| rng.f64()).unwrap());
        world.add_traversal(from, to, 0.1).unwrap();
    }
    assert_near_the_quickest(&world, &[], 200);
    for _ in 0..10 {
        let [from, to] = [(); 2].map(|()| nav.random_position(|| rng.f64()).unwrap());
        let trip = nav.simulate(from, to, &Filter::default()).map(|trip| trip.ending);
        assert_eq!(trip, nav.route(from, to).map(|_| Ending::Arrived));
    }
}

#[test]
fn so_they_are_with_dear_and_cheap_areas() {
    let mut world = World::new(yard(PLAIN, 900.0, 60).build().nav);
    let mud = world.set_cost("mud", 1.0).unwrap();
    for [x, y] in [[-400.0, 0.0], [300.0, 400.0], [200.0, -500.0]] {
        let pose = wayless_nav::Pose::at([x, y, 50.0]).turned(x);
        world.add_area(&Convex::cuboid([500.0, 200.0, 400.0]).unwrap(), pose, mud).unwrap();
    }
    for cost in [3.0, 0.5] {
        assert_near_the_quickest(&world, &[(mud, cost)], 200);
    }
}

#[test]
fn so_they_are_as_obstacles_come_and_go() {
    let mut world = World::new(yard(PLAIN, 900.0, 60).build().nav);
    for id in litter(&mut world, 40).into_iter().step_by(5) {
        assert_near_the_quickest(&world, &[], 30);
        world.remove_obstacle(id).unwrap();
    }
}

#[test]
fn a_world_whose_changes_are_undone_gives_the_routes_of_its_level() {
    let nav = yard(PLAIN, 900.0, 60).build().nav;
    let mut world = World::new(&nav);
    let ids = litter(&mut world, 30);
    assert_near_the_quickest(&world, &[], 10);
    ids.into_iter().for_each(|id| world.remove_obstacle(id).unwrap());
    for_all(200, pairs(&nav), |[from, to]| {
        let [now, built] = [world.nav(), &nav].map(|it| it.route(from, to).map(|route| route.legs));
        assert_eq!(now, built);
    });
}

#[test]
fn a_search_that_runs_out_of_its_budget_says_so_and_goes_on() {
    let built = yard(PLAIN, 2000.0, 260).build();
    let [from, to] =
        [[-1950.0, -1950.0, 0.0], [1950.0, 1950.0, 0.0]].map(|feet| built.origin(feet));
    let (mut query, mean) = (built.nav.query(), filter(|it| it.budget = 3));
    assert_eq!(query.route(from, to, &mean), Err(RouteError::OutOfBudget));
    let route = (0..10_000).find_map(|_| match query.advance(3) {
        Poll::Ready(route) => Some(route.cloned()),
        Poll::Pending => None,
    });
    assert_eq!(route, Some(built.nav.route(from, to)));

    assert_eq!(query.travel_times(from, [to; 20], &mean), Err(RouteError::OutOfBudget));
    let Poll::Ready(Ok(times)) = query.advance_times(usize::MAX) else { panic!("it is not over") };
    assert_near(times[19].unwrap(), route.unwrap().unwrap().seconds, 0.1);
}

#[test]
fn so_they_are_with_slow_water() {
    let pond = yard(PLAIN, 500.0, 24).water([-500.0, -500.0, 0.0], [-100.0, 200.0, 70.0]);
    let nav = pond.build().nav;
    let mut query = nav.query();
    for_all(200, pairs(&nav), |[from, to]| {
        let [usual, exact] = [false, true].map(|exact| {
            let filter = filter(|it| (it.walk_only, it.exact) = (true, exact));
            query.route(from, to, &filter).map_or(-1.0, level_seconds)
        });
        assert_near(usual, exact, 0.03 * exact.abs());
    });
}

#[test]
fn a_search_spread_over_frames_ends_with_the_same_route() {
    let nav = yard(PLAIN, 500.0, 24).build().nav;
    let (mut query, exact, mut frames) = (nav.query(), filter(|it| it.exact = true), 0);
    for_all(20, pairs(&nav), |[from, to]| {
        query.begin(from, to, &exact).unwrap();
        let route = loop {
            frames += 1;
            if let Poll::Ready(route) = query.advance(4) {
                break route.cloned();
            }
        };
        assert_eq!(query.advance(4), Poll::Ready(Err(RouteError::NotBegun)));
        assert_eq!(route, query.route(from, to, &exact).cloned());
    });
    assert!(frames > 100, "{frames}");
}

#[test]
fn travel_times_are_those_of_the_routes() {
    let nav = yard(PLAIN, 500.0, 24).build().nav;
    let (mut query, filter) = (nav.query(), Filter::default());
    for_all(1, vec(positions(&nav), 60), |mut goals| {
        goals.push(DVec3::splat(9000.0));
        let times = query.travel_times(goals[0], goals.iter().copied(), &filter).unwrap().to_vec();
        assert_eq!((times.len(), times[0], times[60]), (61, Some(0.0), None));
        for (&goal, time) in goals.iter().zip(times) {
            let alone = query.route(goals[0], goal, &filter).map(|route| route.seconds);
            assert_near(time.unwrap_or(-1.0), alone.unwrap_or(-1.0), 0.01);
        }
    });
}

#[test]
fn a_walk_to_another_island_is_refused_at_the_first_step() {
    let built =
        yard(PLAIN, 500.0, 24).block([-480.0, -480.0, 0.0], [-400.0, -400.0, 200.0]).build();
    let (mut query, walks) = (built.nav.query(), Filter::default().on_foot());
    let [ground, top] =
        [[100.0, 0.0, 40.0], [-440.0, -440.0, 200.0]].map(|feet| built.origin(feet));
    query.begin(ground, top, &walks).unwrap();
    assert_eq!(query.advance(1), Poll::Ready(Err(RouteError::Unreachable)));
}

#[test]
fn every_set_of_instructions_gives_the_same_answers() {
    for pose in POSES {
        let nav = yard(pose, 300.0, 8).build().nav;
        let mut plain = nav.clone();
        plain.data_mut().index.use_baseline();
        let walks = Filter::default().on_foot();
        for_all(500, (pairs(&nav), nudges()), |([from, to], nudge)| {
            let near = from + nudge;
            let answers = |nav: &Nav| {
                let route = nav.query().route(from, to, &walks).cloned();
                (nav.locate(near), nav.probe(from, to - from), route)
            };
            assert_eq!(answers(&nav), answers(&plain));
        });
    }
}

#[test]
fn locating_misses_no_volume() {
    let nav = yard(PLAIN, 500.0, 24).build().nav;
    let mut found = 0;
    for_all(2000, (-600.0..600.0, -600.0..600.0, 70.0..870.0).prop_map(DVec3::from), |point| {
        let standing = nav.volumes().filter(|volume| volume.stance() == Stance::Standing);
        let past = |bound: Bound| bound.normal.dot(point) - bound.distance;
        let beyond = |volume: &Volume| volume.bounds().map(past).fold(f64::MIN, f64::max);
        let location = nav.locate(point);
        assert!(location.volumes().is_sorted());
        for volume in standing.filter(|volume| beyond(volume).abs() > 0.25) {
            assert_eq!(location.volumes().contains(&volume.id()), beyond(&volume) < 0.0, "{point}");
        }
        found += location.volumes().len();
    });
    assert!(found > 2000, "{found}");
}

#[test]
fn the_atlas_changes_no_answer() {
    for pose in POSES {
        let nav = yard(pose, 300.0, 8).build().nav;
        assert!(!nav.data().atlas.bumps.is_empty());
        let mut bare = nav.clone();
        bare.data_mut().atlas = Default::default();
        for_all(2000, (pairs(&nav), nudges()), |([from, to], nudge)| {
            let near = from + nudge;
            let answers = |nav: &Nav| (nav.locate(near), nav.probe(near, to - from));
            assert_eq!(answers(&nav), answers(&bare));
        });
    }
}

#[test]
fn an_agent_and_a_crowd_spread_their_planning_over_ticks() {
    let built = yard(PLAIN, 900.0, 60).build();
    let [from, to] = [[-870.0, -870.0, 0.125], [870.0, 870.0, 0.0]].map(|feet| built.origin(feet));
    let (mut world, mean) = (World::new(&built.nav), filter(|it| it.budget = 2));
    let (mut runner, mut crowd) = (Runner::new(&world, from), wayless_nav::Crowd::new(&world));
    let member = crowd.add(&world, from).unwrap();
    crowd.set_filter(member, &mean).unwrap();
    crowd.go_to(member, to).unwrap();
    runner.agent.go_to(&world, to, &mean).unwrap();
    let far = |turn: u32| wayless_nav::Pose::at([800.0, -800.0, 20.0]).turned(turn.into());
    let (block, mut ticks) =
        (world.add_obstacle(&Convex::cuboid([40.0; 3]).unwrap(), far(0)).unwrap(), 0);
    crowd.update(&world, 0.02);
    assert_eq!(crowd.members().next().unwrap().velocity, DVec3::ZERO);
    while runner.agent.is_planning() {
        ticks += 1;
        world.move_obstacle(block, far(ticks)).unwrap();
        runner.tick(&world);
        crowd.update(&world, 0.02);
    }
    assert!(ticks > 3 && runner.agent.plans() == 1, "{ticks}");
    assert_eq!(runner.run(&world, 30.0), wayless_nav::Progress::Arrived);
    (0..1500).for_each(|_| crowd.update(&world, 0.02));
    assert_eq!(crowd.members().next().unwrap().progress, wayless_nav::Progress::Arrived);
}
