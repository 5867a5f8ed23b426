use proptest::collection::vec;
use proptest::prelude::*;
use wayless_geom::glam::{DVec3, IVec3};
use wayless_geom::{Plane, Polygon, faces};
use wayless_scenes::for_all;

use crate::solids::{assert_near, brush, point};

fn area(faces: &[Polygon]) -> f64 {
    faces.iter().map(Polygon::area).sum()
}

fn tile([x0, y0, x1, y1]: [i32; 4]) -> Polygon {
    let [min, max] = [[x0, y0, -1], [x1, y1, 1]].map(|corner| IVec3::from(corner) * 1024);
    Polygon::in_box(Plane::new(DVec3::Z, 0.0).unwrap(), min, max).unwrap()
}

#[test]
fn a_shattered_face_merges_into_one() {
    let shattered = (brush(3.0), vec((point(), 0.0..1.0), 6)).prop_flat_map(|(brush, cuts)| {
        let face = brush.faces().next().unwrap();
        let mut pieces = vec![face.clone()];
        for (normal, offset) in cuts {
            let plane = Plane::new(normal, normal.dot(face.centre()) + offset).unwrap();
            let fronts = Vec::from_iter(pieces.iter_mut().filter_map(|it| it.split_off(&plane)));
            pieces.extend(fronts);
        }
        (Just(face), Just(pieces).prop_shuffle())
    });
    for_all(60, shattered, |(face, pieces)| {
        let merged = faces::merge(pieces);
        assert_eq!((merged.len(), merged[0].edges().len()), (1, face.edges().len()));
        assert_near(area(&merged), face.area());
    });
}

#[test]
fn a_pinwheel_merges_and_a_ring_or_a_gap_does_not() {
    let blades = [[0, 0, 2, 1], [2, 0, 3, 2], [1, 2, 3, 3], [0, 1, 1, 3], [1, 1, 2, 2]].map(tile);
    assert_eq!(faces::merge(blades.clone()).len(), 1);
    assert_eq!(faces::merge(blades.into_iter().take(4)).len(), 4);
    assert_eq!(faces::merge([[0, 0, 1, 1], [2, 0, 3, 1]].map(tile)).len(), 2);
}

#[test]
fn carving_takes_away_just_the_shared_area() {
    for_all(100, brush(3.0), |brush| {
        let face = tile([-4, -4, 4, 4]);
        let mut hole = face.clone();
        let holes = Vec::from_iter(brush.planes().all(|plane| hole.clip(plane)).then_some(hole));
        assert_near(area(&faces::carve(face.clone(), &holes)), 64.0 - area(&holes));
        assert_near(area(&faces::carve_brushes(face, &[brush])), 64.0 - area(&holes));
    });
}
