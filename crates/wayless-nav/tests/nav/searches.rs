//! Every way of finding a route gives the same one.

use std::task::Poll;

use fastrand::Rng;
use glam::{DVec3, Vec3Swizzles};
use proptest::array::uniform2;
use proptest::collection::vec;
use proptest::prelude::*;
use wayless_nav::{Area, Bound, Ending, Filter, Nav, Route, RouteError, Stance, Volume};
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

#[test]
fn tables_sightlines_and_beams_find_routes_that_are_as_quick() {
    for pose in POSES {
        let nav = yard(pose, 500.0, 24).build().nav;
        let tables = &nav.data().tables;
        assert!(tables.all_pairs.iter().all(|table| !table.entries.is_empty()));
        let (mut query, mut turns) = (nav.query(), 0);
        for_all(200, (pairs(&nav), any::<bool>()), |([from, to], walk_only)| {
            let looked_up = filter(|it| it.walk_only = walk_only);
            let searched =
                filter(|it| (it.walk_only, it.costs) = (walk_only, vec![(Area::WATER, 2.0)]));
            let exact = filter(|it| (it.walk_only, it.exact) = (walk_only, true));
            let [first, others @ ..] =
                [looked_up, searched, exact].map(|it| query.route(from, to, &it).cloned());
            for other in others {
                assert_eq!(other.as_ref().err(), first.as_ref().err());
                if let (Ok(first), Ok(other)) = (&first, &other) {
                    assert_near(level_seconds(other), level_seconds(first), 0.002);
                    turns += first.legs.len().saturating_sub(1);
                }
            }
        });
        assert!(turns > 400, "{turns}");
    }
}

#[test]
fn a_table_allows_for_slow_water_at_an_end() {
    let pond = yard(PLAIN, 500.0, 24).water([-500.0, -500.0, 0.0], [-100.0, 200.0, 70.0]);
    let nav = pond.build().nav;
    let mut query = nav.query();
    for_all(200, pairs(&nav), |[from, to]| {
        let looked_up = filter(|it| it.walk_only = true);
        let searched = filter(|it| (it.walk_only, it.costs) = (true, vec![(Area::CROUCH, 2.0)]));
        let [a, b] = [looked_up, searched].map(|it| query.route(from, to, &it).map(level_seconds));
        assert_near(a.unwrap_or(-1.0), b.unwrap_or(-1.0), 0.02);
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
fn an_unreachable_goal_is_refused_before_any_step_of_a_search() {
    let built =
        yard(PLAIN, 500.0, 24).block([-480.0, -480.0, 0.0], [-400.0, -400.0, 200.0]).build();
    let (mut query, exact) = (built.nav.query(), filter(|it| it.exact = true));
    let [ground, top] =
        [[100.0, 0.0, 40.0], [-440.0, -440.0, 200.0]].map(|feet| built.origin(feet));
    query.begin(ground, top, &exact).unwrap();
    assert_eq!(query.advance(0), Poll::Ready(Err(RouteError::Unreachable)));
    query.begin(top, ground, &exact).unwrap();
    assert_eq!(query.advance(0), Poll::Pending);
}

#[test]
fn a_hierarchy_gives_safe_routes_that_are_nearly_the_quickest() {
    let nav = yard(PLAIN, 2000.0, 260).build_with(|it| it.hierarchy = true).reloaded().nav;
    let (mut query, mut ratios) = (nav.query(), Vec::new());
    // The bounds below are of this sample, and are no promise for every pair.
    let mut rng = Rng::with_seed(3);
    for walk_only in [true, false].repeat(100) {
        let [from, to] = [(); 2].map(|()| nav.random_position(|| rng.f64()).unwrap());
        let exact = filter(|it| (it.walk_only, it.exact) = (walk_only, true));
        let least = query.route(from, to, &exact).map(level_seconds);
        let route = query.route(from, to, &filter(|it| it.walk_only = walk_only));
        assert_eq!(route.err(), least.err());
        let Ok((route, least)) = route.and_then(|route| Ok((route, least?))) else { continue };
        for leg in route.legs.iter().filter(|leg| leg.traversal.is_none()) {
            let end = nav.probe(leg.from, leg.to - leg.from).end;
            assert_near(end.xy().distance(leg.to.xy()), 0.0, 0.5);
        }
        ratios.push(level_seconds(route) / least);
        if ratios.len() % 8 == 0 {
            assert_eq!(nav.simulate(from, to, &Filter::default()).unwrap().ending, Ending::Arrived);
        }
    }
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    assert!(ratios.iter().any(|&ratio| ratio > 1.001), "no route went by the hierarchy");
    assert!(ratios.iter().all(|ratio| (0.999..1.25).contains(ratio)), "{ratios:?}");
    assert!(mean < 1.02, "{mean}");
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
