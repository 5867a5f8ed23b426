//! What an agent can safely do from where it stands.

use std::f64::consts::TAU;

use fastrand::Rng;
use proptest::collection::vec;
use wayless_core::search::Flood;
use wayless_nav::{DVec3, Filter, RouteError, Stance, Stop};
use wayless_scenes::*;

/// A platform over a pit, with a pillar, a pool of lava and a step.
fn yard(pose: Pose) -> Built {
    Scene::new(pose)
        .slab([-200.0, 200.0], [-200.0, 200.0], 0.0)
        .block([40.0, -20.0, 0.0], [80.0, 20.0, 200.0])
        .block([-200.0, 100.0, 0.0], [0.0, 200.0, 12.0])
        .lava([-120.0, -120.0, 0.0], [-60.0, -60.0, 8.0])
        .build()
}

#[test]
fn the_fan_holds_exactly_the_directions_that_a_probe_finds_safe() {
    for pose in POSES {
        let (built, mut safe) = (yard(pose), 0);
        let inputs = (positions(&built.nav), 10.0..210.0, vec(0.0..TAU, 30));
        for_all(100, inputs, |(position, reach, angles)| {
            let here = built.nav.standpoint(position).unwrap();
            let fan = here.fan(reach);
            for way in angles.into_iter().map(|angle| fan.direction(angle)) {
                assert_eq!(fan.holds(way), here.probe(way * reach).stop == Stop::None);
                safe += usize::from(fan.holds(way));
            }
        });
        assert!((1000..2700).contains(&safe), "{safe}");
    }
}

#[test]
fn a_strafe_goes_square_to_the_threat_on_the_side_that_has_room() {
    for pose in POSES {
        let built = hall(pose).build();
        let here = built.nav.standpoint(built.origin([0.0, 90.0, 0.0])).unwrap();
        let end = built.feet(here.strafe(built.origin([300.0, 90.0, 0.0]), 100.0).end);
        assert!(end.distance(DVec3::new(0.0, -10.0, 0.0)) < 0.2, "{end}");
    }
}

#[test]
fn an_escape_leaves_the_blast_by_the_quickest_safe_way() {
    for pose in POSES {
        let built = hall(pose).build();
        let escape = |from, blast, radius| {
            let (from, blast) = (built.origin(from), built.origin(blast));
            built.nav.query().escape(from, blast, radius, &Filter::default()).cloned()
        };
        assert_near(escape([20.0, 0.0, 0.0], [0.0; 3], 120.0).unwrap().length, 100.0, 0.5);
        assert_eq!(escape(EAST, WEST, 120.0).unwrap().length, 0.0);
        // With its back to the wall, the agent must run along it.
        let cornered = escape([0.0, 100.0, 0.0], [0.0, 60.0, 0.0], 120.0).unwrap();
        assert_near(cornered.length, 108.5, 2.5);
        assert_eq!(escape([0.0; 3], [0.0; 3], 900.0), Err(RouteError::Unreachable));
    }
}

#[test]
fn random_positions_are_spread_evenly_over_safe_floor() {
    let scene = two_rooms(PLAIN, 64.0, 96.0).lava([176.0, -128.0, 0.0], [320.0, 128.0, 8.0]);
    let (built, mut rng) = (scene.build(), Rng::with_seed(2));
    let all = (0..6000).map(|_| built.feet(built.nav.random_position(|| rng.f64()).unwrap()));
    let inside: Vec<DVec3> = all.filter(|feet| feet.z < 1.0).collect();
    assert!(inside.iter().all(|feet| feet.x < 176.0));
    let count = |test: fn(f64) -> bool| inside.iter().filter(|feet| test(feet.x)).count() as f64;
    assert_near(count(|x| x < -47.0) / count(|x| x > 47.0), 2.0, 0.25);
}

#[test]
fn a_random_position_nearby_stays_within_the_radius_and_on_this_side_of_a_wall() {
    let (built, mut rng) = (two_rooms(PLAIN, 20.0, 96.0).build(), Rng::with_seed(3));
    let here = built.nav.standpoint(built.origin([-47.5, 0.0, 0.0])).unwrap();
    let ways: Vec<DVec3> =
        (0..2000).map(|_| here.random_position(110.0, || rng.f64()) - here.position()).collect();
    assert!(ways.iter().all(|way| way.length() <= 110.0 && way.x < 0.5));
    assert_near(ways.iter().filter(|way| way.length() < 55.0).count() as f64, 500.0, 60.0);
}

#[test]
fn nothing_leads_or_falls_inside_a_closed_box() {
    let corners = corners_of([-60.0, -60.0, 0.0], [60.0, 60.0, 100.0]);
    let sides =
        [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    for pose in POSES {
        let ground = Scene::new(pose).terrain(2, 250.0, |_, _| 0.0);
        let quads = sides.map(|side| side.map(|corner| corners[corner]));
        let built = quads.into_iter().fold(ground, Scene::quad).build();
        assert!(built.route(WEST, [0.0; 3]).is_err());
        let is_inside = |origin| built.feet(origin).abs().max_element() < 60.0;
        assert!(!is_inside(built.nav.nearest(built.origin([0.0; 3]), 500.0).unwrap_or(DVec3::MAX)));
        for_all(2000, positions(&built.nav), |position| assert!(!is_inside(position)));
    }
}

#[test]
fn a_hint_is_kept_for_as_long_as_it_holds() {
    let built = two_rooms(PLAIN, 64.0, 96.0).build();
    let (west, east) = (built.origin(WEST), built.origin([200.0, 100.0, 0.0]));
    for &hint in built.nav.locate(west).volumes() {
        assert_eq!(built.nav.volume_at(west + DVec3::Y, Some(hint)), Some(hint));
        let found = built.nav.volume_at(east, Some(hint)).unwrap();
        assert!(built.nav.locate(east).volumes().contains(&found));
        assert_eq!(built.nav.volume_at(built.origin([0.0, 100.0, 0.0]), Some(hint)), None);
    }
}

#[test]
fn waypoints_join_what_walks_join_by_safe_straight_walks() {
    for pose in POSES {
        let built = two_rooms(pose, 64.0, 96.0)
            .ramp([100.0, 200.0], WIDE, [0.0, 60.0])
            .slab([200.0, 320.0], WIDE, 60.0)
            .block([-220.0, -20.0, 0.0], [-180.0, 20.0, 320.0])
            .build();
        let waypoints = built.nav.waypoints(Stance::Standing).unwrap();
        let island =
            |index: usize| built.sector(built.feet(waypoints[index].position).into()).island();
        for (index, waypoint) in waypoints.iter().enumerate() {
            for &other in &waypoint.neighbours {
                let (from, to) = (waypoint.position, waypoints[other].position);
                let probe = built.nav.probe(from, to - from);
                assert!(probe.stop == Stop::None && probe.end.distance(to) < 0.1);
            }
            let reached = Flood::of([index], |at| waypoints[at].neighbours.iter().copied());
            assert!(
                (0..waypoints.len()).all(|it| reached.has(it) == (island(it) == island(index)))
            );
        }
        assert!((4..20).contains(&waypoints.len()), "{}", waypoints.len());
    }
}

#[test]
fn the_nearest_position_is_on_the_points_own_side_and_storey() {
    for pose in POSES {
        let built = hall(pose)
            .block([-0.1, -128.0, 0.0], [0.1, 80.0, 100.0])
            .block([200.0, -128.0, 0.0], [320.0, 128.0, 100.0])
            .slab([-250.0, 320.0], WIDE, 116.0)
            .block([-120.0, -128.0, 116.0], [-100.0, 60.0, 140.0])
            .block([-140.0, -128.0, 160.0], [-80.0, 60.0, 320.0])
            .build();
        let nearest = |point: Point| built.feet(built.nav.nearest(pose.put(point), 300.0).unwrap());
        assert!(nearest([1.0, 0.0, 30.0]).x > 10.0 && nearest([-1.0, 0.0, 30.0]).x < -10.0);
        let from_the_wall = nearest([240.0, 0.0, 10.0]);
        assert!(from_the_wall.x < 200.0 && from_the_wall.z < 1.0, "{from_the_wall}");
        for point in [[100.0, 0.0, 101.0], [-110.0, 0.0, 142.0]] {
            assert_near(nearest(point).z, 116.0, 0.2);
        }
        assert_eq!(built.nav.nearest(pose.put([280.0, 0.0, 10.0]), 20.0), None);
    }
}
