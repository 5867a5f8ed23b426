//! What the crate's library adds to the crates that it gathers.

use wayless::world::{Activator, MoverKind};
use wayless::{DVec3, Ending, Filter, Geometry, Profile};
use wayless_scenes::*;

#[test]
fn no_random_trip_starts_inside_a_shut_door() {
    let scene = Scene::new(PLAIN).room([-64.0, 64.0], [-64.0, 64.0], 128.0);
    let door = [[-16.0, -64.0, 0.0], [16.0, 64.0, 128.0]];
    let built = scene.mover(MoverKind::Door(rising(120.0, 2.0)), door, &[Activator::Touch]).build();
    let trips = wayless::random_trips(&built.nav, 40, 1, &Filter::default());
    assert_eq!(trips.count(Ending::Arrived), 40);
    for ([from, _], _) in &trips.trips {
        assert!(from.x.abs() >= 31.0 || from.z > 128.0, "{from}");
    }
}

#[test]
fn wrong_units_or_a_wrong_up_axis_are_pointed_out() {
    let doubts = |change: fn(DVec3) -> DVec3| {
        let mut geometry = Geometry::new("yard");
        for face in mesh_yard() {
            let corners = face.iter().map(|&[x, y, z]| change(DVec3::new(x, 0.7 * y, z)));
            geometry.triangles(&Vec::from_iter(corners), &[[0, 1, 2], [0, 2, 3]]).unwrap();
        }
        wayless::doubts(&geometry.level().unwrap(), &Profile::built_in("person").unwrap()).concat()
    };
    assert_eq!(doubts(|at| at), "");
    assert!(doubts(|at| DVec3::new(at.x, -at.z, at.y)).contains("--up z"));
    assert!(doubts(|at| at * 100.0).contains("--height"));
    assert!(doubts(|at| at / 100.0).contains("--height"));
}
