use wayless_geom::bsp::Tree;
use wayless_geom::glam::DVec3;
use wayless_geom::{Plane, Polytope, grid, minkowski};
use wayless_scenes::for_all;

use crate::solids::{brush, brushes, holds, points};

fn placed(hull: &Polytope, at: DVec3) -> Vec<Plane> {
    hull.planes().map(|plane| plane.translated(grid::snap(at))).collect()
}

#[test]
fn a_sum_is_where_the_hull_overlaps_the_brush() {
    let mut hits = 0;
    for_all(150, (brush(3.0), brush(2.0), points(300)), |(brush, hull, points)| {
        let sum = minkowski::sum(&brush, &hull.mirrored());
        for point in points {
            assert_eq!(holds(&sum, point), brush.meets(&placed(&hull, point)));
            hits += u32::from(holds(&sum, point));
        }
    });
    assert!(hits > 1000, "{hits}");
}

#[test]
fn a_difference_is_where_the_hull_fits_in_the_brush() {
    let mut hits = 0;
    for_all(150, (brush(5.0), brush(1.0), points(200)), |(brush, hull, points)| {
        let difference = minkowski::difference(&brush, &hull);
        for point in points {
            let fits = hull
                .corners()
                .all(|corner| brush.planes().all(|plane| plane.distance_to(corner + point) <= 0.0));
            assert_eq!(holds(&difference, point), fits);
            hits += u32::from(fits);
        }
    });
    assert!(hits > 100, "{hits}");
}

#[test]
fn a_trees_sum_and_difference_agree_with_the_overlap_test() {
    let mut hits = 0;
    for_all(40, (brushes(), brush(1.0), points(400)), |(brushes, hull, points)| {
        let tree = Tree::from_brushes(brushes.clone());
        let blocked = tree.minkowski_sum(&hull.mirrored());
        let free = tree.complement().minkowski_difference(&hull);
        let buried = tree.minkowski_difference(&hull);
        let planes: Vec<_> = brushes.iter().map(|brush| placed(brush, DVec3::ZERO)).collect();
        let shapes: Vec<_> = planes.iter().map(Vec::as_slice).collect();
        for point in points {
            let hull = placed(&hull, point);
            let meets = brushes.iter().any(|brush| brush.meets(&hull));
            assert_eq!([blocked.is_solid(point), free.is_solid(point)], [meets, !meets]);
            assert_eq!(buried.is_solid(point), Polytope::new(&hull).is_covered_by(&shapes));
            hits += u32::from(buried.is_solid(point));
        }
    });
    assert!(hits > 10, "{hits}");
}
