//! What a user adds to a level.

use wayless_build::BuildError;
use wayless_nav::Filter;
use wayless_scenes::*;

#[test]
fn a_zipline_of_any_length_is_routed_over_and_followed() {
    let banks =
        Scene::new(PLAIN).slab([-300.0, 0.0], WIDE, 0.0).slab([9000.0, 9300.0], WIDE, -500.0);
    let built = banks
        .annotated("traversal = [{ from = [-20, 0, 30], to = [9020, 0, -400], seconds = 6 }]")
        .build();
    assert_eq!(built.trip(WEST, [9200.0, 0.0, -500.0]), Some(vec!["custom"]));
    assert_eq!(built.trip([9200.0, 0.0, -500.0], WEST), None);
}

#[test]
fn a_way_twice_as_long_at_a_tenth_of_the_cost_is_taken() {
    let roads = [
        "[[-220, -20, 0], [-180, 220, 1]]",
        "[[-220, 180, 0], [220, 220, 1]]",
        "[[180, -20, 0], [220, 220, 1]]",
    ];
    let toml: String = roads
        .map(|corners| format!("[[area]]\nname = 'road'\ncost = 0.1\ncorners = {corners}\n"))
        .concat();
    let built =
        Scene::new(PLAIN).slab([-400.0, 400.0], [-400.0, 400.0], 0.0).annotated(&toml).build();
    let length = |filter: &Filter| built.route_with(WEST, EAST, filter).unwrap().length;
    assert_near(length(&Filter::default()), 740.0, 60.0);
    let indifferent = filter(|it| it.costs.push((built.nav.area("road").unwrap(), 1.0)));
    assert_near(length(&indifferent), 400.0, 0.01);
}

#[test]
fn a_forbidden_area_and_a_banned_jump_are_not_used() {
    let lawn = "area = [{ name = 'lawn', cost = inf, corners = [[-150, -200, 0], [150, 60, 1]] }]";
    let fenced = hall(PLAIN).annotated(lawn).build();
    assert_near(fenced.length(WEST, EAST), 2.0 * 50.0_f64.hypot(60.0) + 300.0, 1.5);
    let ban = "ban = [{ kinds = ['jump'], corners = [[-400, -200, 0], [0, 200, 1]] }]";
    let banned = hall(PLAIN).ledge(40.0).annotated(ban).build();
    assert_eq!(banned.trip(WEST, [200.0, 0.0, 40.0]), None);
    assert_eq!(banned.trip([200.0, 0.0, 40.0], WEST), Some(vec!["drop"]));
}

#[test]
fn annotations_that_make_no_sense_are_refused() {
    for toml in [
        "are = []",
        "area = [{ name = 'a', cost = -1, corners = [[0, 0, 0], [1, 1, 1]] }]",
        "traversal = [{ from = [0, 0, nan], to = [0, 0, 0], seconds = 1 }]",
    ] {
        assert!(hall(PLAIN).level.annotate(toml).is_err(), "{toml}");
    }
    for toml in [
        "ban = [{ kinds = ['leap'], corners = [[0, 0, 0], [1, 1, 1]] }]",
        "traversal = [{ from = [0, 0, 30], to = [5000, 0, 0], seconds = 1 }]",
    ] {
        let outcome = hall(PLAIN).annotated(toml).try_build();
        assert!(matches!(outcome, Err(BuildError::Annotation(_))), "{toml}");
    }
}

#[test]
fn a_place_on_the_floor_is_walked_to_and_one_over_it_is_another_place() {
    let places = "place = [{ kind = 'item', class = 'coin', origin = [0, 0, 0] }, { kind = 'item', class = 'lamp', origin = [90, 0, 200] }, { kind = 'spawn', class = 'gate', origin = [90, 0, 200] }]";
    let built = hall(PLAIN).annotated(places).build();
    assert_eq!(built.fetch(WEST), Some("walk"));
    let is_reached =
        |name| built.nav.route(built.origin(WEST), built.nav.place(name).unwrap()).is_ok();
    assert!(is_reached("gate") && !is_reached("lamp"));
}

#[test]
fn a_route_from_a_place_on_a_brink_starts_on_the_floor_that_bears_it() {
    for (x, height) in [(1, 30), (-1, 0)] {
        let coin =
            format!("place = [{{ kind = 'item', class = 'coin', origin = [{x}, 0, {height}] }}]");
        let built = hall(PLAIN).ledge(30.0).annotated(&coin).build();
        let route = built.nav.route(built.nav.place("coin").unwrap(), built.origin(WEST)).unwrap();
        assert_near(built.feet(route.legs[0].from).z, height.into(), 0.2);
    }
}

#[test]
fn one_may_leave_a_forbidden_box_and_enter_no_other() {
    let boxes = "area = [{ name = 'n', cost = inf, corners = [[180, -20, 0], [220, 20, 1]] }, { name = 'n', corners = [[-150, -200, 0], [150, 200, 1]] }]";
    let built = hall(PLAIN).annotated(boxes).build();
    assert!(built.walk(EAST, [290.0, 0.0, 0.0]).is_ok());
    assert!(built.walk(EAST, WEST).is_err() && built.walk(WEST, EAST).is_err());
}
