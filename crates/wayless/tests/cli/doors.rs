//! Doors in a mesh, from the file or the game's memory to a route.

use wayless::world::Doorway;
use wayless::{DVec3, Door, Ending, Filter, Geometry, Nav, Profile, RouteError, World};

use crate::desk::{Desk, YARD};

const NORTH: [f64; 3] = [0.0, 0.0, -8.0];
const SOUTH: [f64; 3] = [0.0, 0.0, 8.0];

/// The yard, parted by a wall that has a doorway 2 m wide. `leaf` is a face that fills it.
fn parted_yard(leaf: bool) -> Desk {
    let upright = |name: &str, left: i32, right: i32| {
        let corners = format!("v {left} 0 0\nv {right} 0 0\nv {right} 3 0\nv {left} 3 0");
        format!("o {name}\n{corners}\nf -4 -3 -2 -1\n")
    };
    let leaf = if leaf { upright("Gate", -1, 1) } else { String::new() };
    let desk = Desk::new();
    desk.write(
        "yard.obj",
        [YARD, &upright("Wall", -6, -1), &upright("Wall", 1, 6), &leaf].concat(),
    );
    desk
}

fn is_crossed(nav: &Nav) -> bool {
    match nav.route(NORTH, SOUTH) {
        Err(RouteError::Unreachable) => false,
        route => route.unwrap().length < 17.0,
    }
}

fn assert_obeys(nav: Nav, name: &str, is_automatic: bool) {
    let mut world = World::new(nav);
    assert_eq!((world.door_named("no such door"), is_crossed(&world)), (None, is_automatic));
    let door = world.door_named(name).unwrap();
    for (state, expected) in [(Door::Open, true), (Door::Locked, false), (Door::Free, is_automatic)]
    {
        world.set_door(door, state).unwrap();
        assert_eq!(is_crossed(&world), expected, "{state:?}");
    }
}

#[test]
fn a_node_that_is_annotated_as_a_door_opens_and_locks() {
    let desk = parted_yard(true);
    assert!(!is_crossed(&wayless::open(desk.path("yard.obj")).unwrap()));
    desk.write("yard.nav.toml", "[[door]]\nnode = 'Gate'");
    desk.run("build yard.obj").exits(0);
    assert_obeys(wayless::open(desk.path("yard.wnav")).unwrap(), "Gate", true);
}

#[test]
fn an_automatic_door_lets_agents_through_and_can_be_avoided() {
    let desk = parted_yard(true);
    desk.write("yard.nav.toml", "[[door]]\nnode = 'Gate'");
    let nav = wayless::open(desk.path("yard.obj")).unwrap();
    let trips = wayless::random_trips(&nav, 30, 1, &Filter::default());
    assert_eq!(trips.count(Ending::Arrived), 30);
    assert!(trips.trips.iter().any(|([from, to], _)| from.z * to.z < -1.0), "some pass the door");
    desk.run("route yard.obj --from 0,0,-8 --to 0,0,8 --walk-only --cost door=inf").exits(1);
}

#[test]
fn a_door_that_is_not_automatic_waits_for_the_game() {
    let desk = parted_yard(false);
    let door =
        "[[door]]\nname = 'vault'\ncorners = [[-1, 0, -0.1], [1, 3, 0.1]]\nautomatic = false";
    desk.write("yard.nav.toml", door);
    let nav = wayless::open(desk.path("yard.obj")).unwrap();
    assert_obeys(nav, "vault", false);
}

#[test]
fn a_door_from_geometry_opens_and_locks() {
    let block = |min: [f64; 3], max: [f64; 3]| {
        let corner = |at: usize| [0, 1, 2].map(|axis| [min, max][at >> axis & 1][axis]);
        Vec::from_iter((0..8).map(corner).map(DVec3::from))
    };
    let mut geometry = Geometry::new("bridge");
    geometry.convex(&block([-1.0, -1.0, -10.0], [1.0, 0.0, 10.0])).unwrap();
    let mut gate = Doorway::new("toll");
    gate.slide = Some(DVec3::X * 4.0);
    geometry.door(gate, &block([-2.0, 0.0, -0.1], [2.0, 3.0, 0.1])).unwrap();
    let nav = wayless::build(&geometry.level().unwrap(), &Profile::built_in("person").unwrap());
    assert_obeys(nav.unwrap(), "toll", true);
}

#[test]
fn a_wrong_door_names_its_file() {
    let desk = parted_yard(true);
    desk.write("yard.nav.toml", "[[door]]\nnode = 'gate'");
    desk.run("build yard.obj").refuses_with("yard.nav.toml: the door \"gate\" needs a node");
}
