//! Agents that are round, that keep away from walls, or that fly.

use wayless_nav::{DVec3, End, Filter, LegKind, Route, RouteError, Stance, Stop};
use wayless_scenes::*;

/// As a game's map, and as a mesh.
const GAMES: [&str; 2] = ["quake3", "person"];

fn round(mut scene: Scene, game: &str) -> Built {
    (scene.profile.round, scene.level.game) = (true, Some(game.into()));
    scene.build_with(|it| it.jumps = true)
}

/// The feet at every unit along a route.
fn strides(built: &Built, route: &Route) -> Vec<DVec3> {
    let along = |leg: &wayless_nav::Leg| {
        let (from, to, count) = (leg.from, leg.to, leg.from.distance(leg.to).ceil());
        (0..=count as u32).map(move |stride| built.feet(from.lerp(to, f64::from(stride) / count)))
    };
    route.legs.iter().flat_map(along).collect()
}

#[test]
fn a_round_agent_fits_a_door_whichever_way_it_faces() {
    for degrees in [0.0, 11.25, 17.0, 45.0] {
        let pose = Pose { degrees, ..MOVED };
        for game in GAMES {
            assert!(round(two_rooms(pose, 31.0, 96.0), game).joins(WEST, EAST), "{degrees} {game}");
            assert!(
                !round(two_rooms(pose, 29.0, 96.0), game).joins(WEST, EAST),
                "{degrees} {game}"
            );
        }
    }
    assert!(!two_rooms(TURNED, 31.0, 96.0).build().joins(WEST, EAST), "a box does not");
}

#[test]
fn a_round_agent_keeps_its_centre_over_a_maps_floor_and_its_body_over_a_meshs() {
    for (pose, (game, end)) in POSES
        .into_iter()
        .flat_map(|pose| GAMES.into_iter().zip([0.0, -15.0]).map(move |it| (pose, it)))
    {
        let built = round(crack(pose, 20.0), game);
        let probe = built.probe(WEST, [400.0, 0.0, 0.0]);
        assert_eq!(probe.stop, Stop::Ledge);
        assert_near(built.feet(probe.end).x, end, 0.7);
        assert!(!built.joins(WEST, EAST) && round(crack(pose, 0.01), game).joins(WEST, EAST));
    }
}

#[test]
fn a_round_agent_takes_stairs_ramps_jumps_and_drops() {
    for (game, pose) in GAMES.into_iter().flat_map(|game| POSES.map(|pose| (game, pose))) {
        let (ramp, ledge) = (ramp_hall(pose, 100.0), hall(pose).ledge(40.0));
        for (scene, top, is_walk) in
            [(steep_stairs(pose, 16.0), 160.0, true), (ramp, 100.0, true), (ledge, 40.0, false)]
        {
            let (built, top) = (round(scene, game), [200.0, 0.0, top]);
            assert_eq!(built.joins(WEST, top), is_walk, "{top:?}");
            built.travel(WEST, top, &Filter::default());
            built.travel(top, WEST, &Filter::default());
        }
    }
}

fn with_margin(built: &Built, from: Point, to: Point) -> Route {
    built.route_with(from, to, &filter(|it| it.margin = 24.0)).unwrap()
}

#[test]
fn a_margin_keeps_a_walk_off_a_pillar_that_it_passes_or_turns_at() {
    for pose in SQUARE_POSES {
        let built = hall(pose).block([-20.0, -60.0, 0.0], [20.0, 0.0, 320.0]).build();
        let (centre, half) = (DVec3::NEG_Y * 30.0, DVec3::new(35.0, 45.0, 9.0));
        let room = |at: &DVec3| ((*at - centre).abs() - half).max(DVec3::ZERO).length();
        for y in [20.0, -20.0] {
            let (from, to) = ([-200.0, y, 0.0], [200.0, y, 0.0]);
            let route = with_margin(&built, from, to);
            let least = strides(&built, &route).iter().map(room).fold(f64::MAX, f64::min);
            assert_near(least, 24.0, 1.5);
            assert!(route.length < 430.0 && route.legs.len() < 10, "{route:?}");
        }
        assert_eq!(with_margin(&built, [-200.0, 60.0, 0.0], [200.0, 60.0, 0.0]).legs.len(), 1);
    }
}

#[test]
fn a_margin_closes_no_door_and_goes_through_its_middle() {
    let built = two_rooms(PLAIN, 50.0, 96.0).build();
    let route = with_margin(&built, [-200.0, 80.0, 0.0], [200.0, 80.0, 0.0]);
    let within = strides(&built, &route).into_iter().filter(|at| at.x.abs() < 40.0);
    assert_near(within.map(|at| at.y.abs()).fold(0.0, f64::max), 0.0, 2.0);
}

/// Gives the flight's length, once it is seen to touch nothing.
fn fly(built: &Built, from: Point, to: Point) -> Result<f64, RouteError> {
    let route = built.nav.fly(built.origin(from), built.origin(to))?;
    assert!(route.legs.iter().all(|leg| leg.kind == LegKind::Fly));
    for feet in strides(built, &route) {
        let location = built.nav.locate_as(Stance::Standing, built.origin(feet.to_array()));
        let is_dry = |&id| built.nav.volume(id).unwrap().area().is_empty();
        assert!(location.volumes().iter().any(is_dry), "{feet}");
    }
    Ok(route.length)
}

#[test]
fn a_flight_goes_through_a_high_window_that_the_hull_fits() {
    let window = |pose, height: f64| {
        let sill = hall(pose).block([-8.0, -128.0, 0.0], [8.0, 128.0, 200.0]);
        sill.block([-8.0, -128.0, 200.0 + height], [8.0, 128.0, 320.0]).build()
    };
    for pose in POSES {
        let built = window(pose, 58.0);
        assert_eq!(built.route(WEST, EAST), Err(RouteError::Unreachable));
        assert_near(fly(&built, WEST, EAST).unwrap(), 2.0 * 177.0_f64.hypot(200.0) + 46.0, 8.0);
        assert_near(fly(&built, WEST, [-200.0, 0.0, 250.0]).unwrap(), 250.0, 0.5);
        assert_eq!(fly(&window(pose, 55.0), WEST, EAST), Err(RouteError::Unreachable));
        assert_eq!(fly(&built, WEST, [f64::NAN; 3]), Err(RouteError::OffMap(End::Goal)));
    }
}

#[test]
fn a_flight_clears_stairs_and_keeps_out_of_lava() {
    for pose in POSES {
        let stairs = steep_stairs(pose, 16.0).build();
        assert!(fly(&stairs, [-20.0, 0.0, 0.0], [200.0, 0.0, 160.0]).unwrap() < 340.0);
        let fall = hall(pose).lava([-50.0, LONG[0], 0.0], [50.0, LONG[1], 150.0]);
        let length = fly(&fall.build(), WEST, EAST).unwrap();
        assert_near(length, 2.0 * 150.0_f64.hypot(149.0) + 100.0, 8.0);
    }
}
