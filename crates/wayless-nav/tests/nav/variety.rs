//! Routes that are varied by a seed.

use wayless_nav::{Area, Crowd, DVec3, Filter, Progress, Route};
use wayless_scenes::*;

const START: Point = [-300.0, 0.0, 0.0];
const GOAL: Point = [300.0, 0.0, 0.0];

fn yard(pose: Pose) -> Scene {
    Scene::new(pose).room([-400.0, 400.0], [-400.0, 400.0], 200.0)
}

fn varied(seed: u64) -> Filter {
    filter(|it| it.variety = Some(seed))
}

fn hundred(built: &Built, from: Point, to: Point) -> Vec<Route> {
    (0..100).map(|seed| built.route_with(from, to, &varied(seed)).unwrap()).collect()
}

/// Where a route crosses the plane of one x.
fn y_at(built: &Built, route: &Route, x: f64) -> f64 {
    let mut legs = route.legs.iter().map(|leg| [leg.from, leg.to].map(|end| built.feet(end)));
    let [from, to] = legs.find(|[from, to]| (from.x..=to.x).contains(&x)).unwrap();
    from.lerp(to, (x - from.x) / (to.x - from.x)).y
}

#[test]
fn in_an_open_room_they_are_smooth_nearly_as_quick_and_a_hull_apart() {
    for pose in POSES {
        let built = yard(pose).build();
        let (quickest, routes) =
            (built.route(START, GOAL).unwrap().seconds, hundred(&built, START, GOAL));
        let mut gaps = Vec::new();
        for pair in routes.windows(2) {
            let places = (0..12).map(|nth| -275.0 + 50.0 * f64::from(nth));
            gaps.extend(
                places.map(|x| (y_at(&built, &pair[0], x) - y_at(&built, &pair[1], x)).abs()),
            );
        }
        let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
        assert!(mean > 30.0, "{mean}");
        for route in &routes {
            assert!(route.seconds <= 1.15 * quickest, "{}", route.seconds / quickest);
            let turn = |legs: &[wayless_nav::Leg]| {
                (legs[0].to - legs[0].from).angle_between(legs[1].to - legs[1].from)
            };
            assert!(route.legs.windows(2).all(|legs| turn(legs).to_degrees() < 30.0));
        }
    }
}

#[test]
fn a_seed_gives_the_same_route_in_any_query() {
    let built = yard(TURNED).block([-40.0, -40.0, 0.0], [40.0, 40.0, 200.0]).build();
    let mut query = built.nav.query();
    for (seed, route) in (0..).zip(hundred(&built, START, GOAL)) {
        assert_eq!(query.route(built.origin(START), built.origin(GOAL), &varied(seed)), Ok(&route));
    }
}

#[test]
fn both_sides_of_a_pillar_are_taken_but_not_a_way_that_is_much_longer() {
    for (north, is_taken) in [(70.0, true), (300.0, false)] {
        let built = yard(PLAIN).block([-40.0, -40.0, 0.0], [40.0, north, 200.0]).build();
        let routes = hundred(&built, START, GOAL);
        let by_north = routes.iter().filter(|route| y_at(&built, route, 0.0) > 0.0).count();
        assert!(if is_taken { (20..=80).contains(&by_north) } else { by_north == 0 }, "{by_north}");
    }
}

#[test]
fn they_spread_through_a_door_and_all_arrive() {
    let built = door_in_the_north(PLAIN).build();
    let (from, to) = ([-400.0, 100.0, 0.0], [400.0, 100.0, 0.0]);
    let crossings =
        hundred(&built, from, to).iter().map(|it| y_at(&built, it, 0.0)).collect::<Vec<_>>();
    let (least, most) =
        crossings.iter().fold((f64::MAX, 0.0_f64), |all, &y| (all.0.min(y), all.1.max(y)));
    assert!(least > 369.0 && most - least > 20.0, "{least} to {most}");
    (0..20).for_each(|seed| _ = built.travel(from, to, &varied(seed)));
}

#[test]
fn they_keep_out_of_what_the_quickest_keeps_out_of() {
    let scene = yard(PLAIN).lava([-200.0, 40.0, 0.0], [200.0, 400.0, 8.0]);
    let built = scene.water([-200.0, -400.0, 0.0], [200.0, -40.0, 60.0]).build();
    for route in hundred(&built, START, GOAL) {
        let area = |at| built.nav.sector(built.nav.locate(at).sector().unwrap()).unwrap().area();
        assert!(route.damage == 0.0 && route.legs.iter().all(|leg| area(leg.to) == Area::empty()));
    }
}

#[test]
fn a_crowd_varies_its_routes_unless_it_is_told_not_to() {
    let built = yard(PLAIN).build();
    let farthest_aside = |change: fn(&mut Crowd)| {
        let (mut crowd, mut most) = (Crowd::new(&built.nav), 0.0_f64);
        change(&mut crowd);
        let starts = [-200.0, 0.0, 200.0].map(|y| [-300.0, y, 0.0]);
        let ids = starts.map(|start| crowd.add(&built.nav, built.origin(start)).unwrap());
        for (id, start) in ids.into_iter().zip(starts) {
            crowd.go_to(id, built.origin(start) + DVec3::X * 600.0).unwrap();
        }
        for _ in 0..90 {
            crowd.update(&built.nav, 1.0 / 30.0);
            let aside =
                |nth: usize| (crowd.member(ids[nth]).unwrap().position.y - starts[nth][1]).abs();
            most = (0..3).map(aside).fold(most, f64::max);
        }
        assert!(crowd.members().all(|member| member.progress == Progress::Arrived));
        most
    };
    assert!(farthest_aside(|_| ()) > 15.0 && farthest_aside(|crowd| crowd.set_variety(None)) < 0.1);
}
