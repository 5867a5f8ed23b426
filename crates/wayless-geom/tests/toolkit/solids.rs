//! Random solids, and the plain tests that the toolkit is checked against.

use proptest::collection::vec;
use proptest::prelude::*;
use wayless_geom::bsp::Tree;
use wayless_geom::glam::DVec3;
use wayless_geom::{Plane, Polytope, Side, grid};
use wayless_scenes::vectors;

/// A grid point among the solids, on no plane of theirs but by rare chance.
pub fn point() -> impl Strategy<Value = DVec3> {
    vectors(7.0).prop_map(|point| grid::position(grid::snap(point) | 1))
}

pub fn points(count: usize) -> impl Strategy<Value = Vec<DVec3>> {
    vec(point(), count)
}

/// A box on whole units, so that solids are often flush, with diagonal and arbitrary cuts.
pub fn brush(size: f64) -> impl Strategy<Value = Polytope> {
    let cut = (prop_oneof![vectors(1.4).prop_map(DVec3::round), vectors(1.0)], 0..2_u8);
    (vectors(size), vectors(size), vec(cut, 0..4)).prop_map(|(centre, half, cuts)| {
        let (centre, half) = (centre.round(), half.abs().ceil().max(DVec3::ONE));
        let mut brush = Polytope::cuboid(centre - half, centre + half);
        for (normal, offset) in cuts {
            if let Some(plane) = Plane::new(normal, normal.dot(centre) + f64::from(offset)) {
                brush.split_off(&plane);
            }
        }
        brush
    })
}

pub fn brushes() -> impl Strategy<Value = Vec<Polytope>> {
    vec(brush(3.0), 1..6)
}

pub fn tree() -> impl Strategy<Value = Tree> {
    brushes().prop_map(Tree::from_brushes)
}

pub fn holds(brush: &Polytope, point: DVec3) -> bool {
    !brush.is_empty() && brush.planes().all(|plane| plane.side_of(grid::snap(point)) != Side::Front)
}

#[track_caller]
pub fn assert_near(a: f64, b: f64) {
    assert!((a - b).abs() < 1e-6, "{a} is not {b}");
}
