//! Doors from annotations and from `Geometry`.

use glam::DVec3;
use serde_json::json;
use wayless_import::{Geometry, ReadOptions, from_bytes};
use wayless_world::{Activator, Doorway, Level};

use crate::stage::{blocking, corners, cube, group, read, row, with};
use crate::{activators, at, meets, slide};

fn hall() -> Level {
    let nodes = [
        cube("Floor", 0),
        cube("Leaf", 1),
        cube("Handle", 2),
        group("Gate", &[1, 2]),
        cube("Hatch", 3),
        cube("UCX_Hatch", 4),
    ];
    read(&nodes, &ReadOptions::default())
}

#[test]
fn a_node_leaves_the_solids_and_becomes_a_door() {
    let mut level = hall();
    level.annotate("door = [{ node = 'Gate' }, { node = 'Hatch', name = 'cellar' }]").unwrap();
    assert_eq!(blocking(&level), "t");
    let [gate, cellar] = &level.movers[..] else { panic!("two doors") };
    assert_eq!((gate.name.as_deref(), &*row(gate.shapes.iter())), (Some("Gate"), ".BB"));
    assert_eq!((cellar.name.as_deref(), &*row(cellar.shapes.iter())), (Some("cellar"), "....B"));
}

#[test]
fn a_slanted_face_becomes_a_thin_door_that_rises_by_its_height() {
    let text = "v 0 0 0\nv 2 0 2\nv 2 3 2\nv 0 3 0\nf 1 2 3\no Door\nf 1 2 3 4";
    let mut level = from_bytes("a.obj", text.as_bytes()).unwrap();
    level.annotate("[[door]]\nnode = 'Door'").unwrap();
    let door = &level.movers[0];
    assert!(meets(&door.shapes[0], at(1, 1, 1), 0.0));
    assert!(!meets(&door.shapes[0], DVec3::new(1.1, 1.0, 0.9), 0.0));
    assert_eq!((level.solids.len(), slide(door).active), (1, at(0, 3, 0)));
}

#[test]
fn an_entry_says_how_its_door_opens() {
    let mut level = hall();
    let text = "[[door]]\nname = 'a'\ncorners = [[0, 2, 1], [0.1, 0, 0]]
        [[door]]\nnode = 'Leaf'\nautomatic = false\nslide = [0, 0, -3]\nseconds = 2";
    level.annotate(text).unwrap();
    assert!(matches!(activators(&level.movers[0])[..], [Activator::Approach(_)]));
    let (slide, ways) = (slide(&level.movers[1]), activators(&level.movers[1]));
    assert_eq!((slide.active, slide.speed, ways), (at(0, 0, -3), 1.5, vec![]));
}

#[test]
fn a_wrong_entry_says_why_and_changes_nothing() {
    for (entry, said) in [
        ("corners = [[0, 0, 0], [1, 1, 1]]", "needs a `name`"),
        ("name = 'a'", "either `corners` or `node`"),
        ("node = 'Leaf', corners = [[0, 0, 0], [1, 1, 1]]", "either `corners` or `node`"),
        ("name = 'a', corners = [[0, 0, 0], [0, 1, 1]]", "a thickness"),
        ("name = 'a', corners = [[nan, 0, 0], [1, 1, 1]]", "finite `corners`"),
        ("node = 'gates'", "the nearest name is `Gate`"),
        ("node = 'Leaf', name = 'Hatch'", "has the name of another"),
        ("node = 'UCX_Hatch'", "is in two doors"),
        ("node = 'Leaf', slide = [0, 0, 0]", "`slide`"),
        ("node = 'Leaf', seconds = 0", "`seconds`"),
        ("node = 'Leaf', hinge = 1", "unknown field"),
    ] {
        let mut level = hall();
        let error = level.annotate(&format!("door = [{{ node = 'Hatch' }}, {{ {entry} }}]"));
        let error = error.unwrap_err().to_string();
        assert!(error.contains(said), "{error}");
        assert_eq!(level, hall());
    }
}

#[test]
fn a_door_that_is_a_mirror_image_is_still_a_door() {
    let leaf = with(cube("Leaf", 1), "scale", json!([1, 1, -0.1]));
    let mut level = read(&[cube("Floor", 0), leaf], &ReadOptions::default());
    level.annotate("[[door]]\nnode = 'Leaf'").unwrap();
    assert!(meets(&level.movers[0].shapes[0], DVec3::new(10.5, 0.5, -0.05), 0.0));
}

#[test]
fn geometry_numbers_its_doors_and_refuses_a_wrong_one() {
    let mut geometry = Geometry::new("hall");
    geometry.convex(&corners()).unwrap();
    assert_eq!(geometry.door("front", &corners()).unwrap(), 0);
    for (outcome, said) in [
        (geometry.door("front", &corners()), "has the name of another"),
        (geometry.door("flat", &corners()[..4]), "one plane"),
    ] {
        assert!(outcome.unwrap_err().to_string().contains(said), "{said}");
    }
    assert_eq!(geometry.door(Doorway::new("back"), &corners()).unwrap(), 1);
    let level = geometry.level().unwrap();
    assert_eq!((level.solids.len(), level.movers[1].name.as_deref()), (1, Some("back")));
}
