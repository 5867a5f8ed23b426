use glam::DVec3;
use wayless_import::Geometry;

use crate::meets;

#[test]
fn a_convex_shape_is_the_hull_of_its_points() {
    let mut random = fastrand::Rng::with_seed(3);
    let far = DVec3::splat(5e6);
    // An octahedron, and points within it and on its faces.
    let mut points: Vec<DVec3> = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).collect();
    points.extend((0..40).map(|_| DVec3::from_array([(); 3].map(|()| random.f64() - 0.5)) * 0.6));
    points.extend([DVec3::new(0.5, 0.25, 0.25), DVec3::new(0.5, 0.5, 0.0), DVec3::X]);
    random.shuffle(&mut points);
    let mut geometry = Geometry::new("rock");
    geometry
        .convex(&points.iter().map(|&point| (point + far).to_array()).collect::<Vec<_>>())
        .unwrap();
    let shape = &geometry.level().unwrap().solids[0].shape;
    for _ in 0..2000 {
        let point = DVec3::from_array([(); 3].map(|()| 4.0 * random.f64() - 2.0));
        // A cube's nearest point to the middle decides whether it meets an octahedron.
        let reach = (point.abs() - 0.25).max(DVec3::ZERO).element_sum();
        assert!(
            (reach - 1.0).abs() < 1e-3 || meets(shape, point + far, 0.25) == (reach < 1.0),
            "{point}"
        );
    }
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
