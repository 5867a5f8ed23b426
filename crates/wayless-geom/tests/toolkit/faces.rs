use wayless_geom::glam::{DVec3, IVec3};
use wayless_geom::{Plane, Polygon, faces};

use crate::solids::{assert_near, brush, points, seeds};

fn area(faces: &[Polygon]) -> f64 {
    faces.iter().map(Polygon::area).sum()
}

fn tile([x0, y0, x1, y1]: [i32; 4]) -> Polygon {
    let [min, max] = [[x0, y0, -1], [x1, y1, 1]].map(|corner| IVec3::from(corner) * 1024);
    Polygon::in_box(Plane::new(DVec3::Z, 0.0).unwrap(), min, max).unwrap()
}

#[test]
fn a_shattered_face_merges_into_one() {
    for mut rng in seeds(60) {
        let face = brush(&mut rng, 3.0).faces().next().unwrap();
        let mut pieces = vec![face.clone()];
        for normal in points(&mut rng, 6) {
            let plane = Plane::new(normal, normal.dot(face.centre()) + rng.f64()).unwrap();
            let fronts: Vec<_> =
                pieces.iter_mut().filter_map(|piece| piece.split_off(&plane)).collect();
            pieces.extend(fronts);
        }
        rng.shuffle(&mut pieces);
        let merged = faces::merge(pieces);
        assert_eq!((merged.len(), merged[0].edges().len()), (1, face.edges().len()));
        assert_near(area(&merged), face.area());
    }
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
    for mut rng in seeds(100) {
        let (face, brush) = (tile([-4, -4, 4, 4]), brush(&mut rng, 3.0));
        let mut hole = face.clone();
        let holes = Vec::from_iter(brush.planes().all(|plane| hole.clip(plane)).then_some(hole));
        assert_near(area(&faces::carve(face.clone(), &holes)), 64.0 - area(&holes));
        assert_near(area(&faces::carve_brushes(face, &[brush])), 64.0 - area(&holes));
    }
}
