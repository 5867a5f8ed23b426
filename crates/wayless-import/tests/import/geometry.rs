use glam::DVec3;
use proptest::collection::vec;
use proptest::prelude::*;
use wayless_import::Geometry;
use wayless_scenes::{for_all, vectors};
use wayless_world::Shape;

use crate::{meets, normal};

#[test]
fn a_convex_shape_is_the_hull_of_its_points() {
    // An octahedron, and points on its faces and within it.
    let mut outer = Vec::from_iter(DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]));
    outer.extend([DVec3::new(0.5, 0.25, 0.25), DVec3::new(0.5, 0.5, 0.0), DVec3::X]);
    let corners = vec(vectors(0.3), 40).prop_map(|inner| [&outer[..], &inner].concat());
    for_all(4, (corners.prop_shuffle(), vec(vectors(2.0), 500)), |(corners, points)| {
        let (mut geometry, far) = (Geometry::new("rock"), DVec3::splat(5e6));
        geometry.convex(&Vec::from_iter(corners.iter().map(|&corner| corner + far))).unwrap();
        let shape = &geometry.level().unwrap().solids[0].shape;
        for point in points {
            // A cube's nearest point to the middle decides whether it meets an octahedron.
            let reach = (point.abs() - 0.25).max(DVec3::ZERO).element_sum();
            let is_met = meets(shape, point + far, 0.25);
            assert!((reach - 1.0).abs() < 1e-3 || is_met == (reach < 1.0), "{point}");
        }
    });
}

#[test]
fn a_call_that_fails_says_why_and_adds_nothing() {
    let (mut geometry, square) =
        (Geometry::new("yard"), [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]);
    let steps = [DVec3::X, DVec3::Z];
    for (outcome, said) in [
        (geometry.triangles(&square, &[[0, 1, 2], [0, 1, 4]]), "vertex 4"),
        (geometry.triangles(&[[f32::NAN; 3]], &[[0; 3]]), "NaN"),
        (geometry.convex(&square), "one plane"),
        (geometry.convex(&[[0.0_f32; 3]; 0]), "one plane"),
        (geometry.height_field(DVec3::ZERO, steps, 2, &[0.0; 5]), "no grid"),
    ] {
        assert!(outcome.unwrap_err().to_string().contains(said), "{said}");
    }
    geometry.height_field(DVec3::ZERO, steps, 3, &[0.0, 0.0, f64::NAN, 0.0, 0.0, 0.0]).unwrap();
    assert_eq!(geometry.level().unwrap().solids.len(), 3, "the hole takes one of four triangles");
}

#[test]
fn a_height_field_faces_up_whichever_way_its_rows_run() {
    let [x, y, z] = DVec3::AXES;
    for (steps, up) in [([x, z], y), ([z, x], y), ([-x, z], y), ([x, y], z), ([x, -y], z)] {
        let mut geometry = Geometry::new("field");
        geometry.height_field(DVec3::ZERO, steps, 2, &[0.0; 4]).unwrap();
        for solid in geometry.level().unwrap().solids {
            assert!(matches!(solid.shape, Shape::Triangle(it) if normal(it) == up), "{steps:?}");
        }
    }
}
