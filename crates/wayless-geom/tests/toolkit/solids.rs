//! Random solids, and the plain tests that the toolkit is checked against.

use fastrand::Rng;
use wayless_geom::bsp::Tree;
use wayless_geom::glam::DVec3;
use wayless_geom::{Plane, Polytope, Side, grid};

pub fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    (0..count).map(Rng::with_seed)
}

fn vector(rng: &mut Rng, size: f64) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| (rng.f64() * 2.0 - 1.0) * size))
}

/// Grid points among the solids, on no plane of theirs but by rare chance.
pub fn points(rng: &mut Rng, count: usize) -> Vec<DVec3> {
    (0..count).map(|_| grid::position(grid::snap(vector(rng, 7.0)) | 1)).collect()
}

/// A box on whole units, so that solids are often flush, with diagonal and arbitrary cuts.
pub fn brush(rng: &mut Rng, size: f64) -> Polytope {
    let (centre, half) = (vector(rng, size).round(), vector(rng, size).abs().ceil());
    let mut brush = Polytope::cuboid(centre - half, centre + half);
    for _ in 0..rng.u32(0..4) {
        let normal = if rng.bool() { vector(rng, 1.4).round() } else { vector(rng, 1.0) };
        if let Some(plane) = Plane::new(normal, normal.dot(centre) + f64::from(rng.u8(0..2))) {
            brush.split_off(&plane);
        }
    }
    brush
}

pub fn brushes(rng: &mut Rng) -> Vec<Polytope> {
    (0..rng.u32(1..6)).map(|_| brush(rng, 3.0)).collect()
}

pub fn tree(rng: &mut Rng) -> Tree {
    Tree::from_brushes(brushes(rng))
}

pub fn holds(brush: &Polytope, point: DVec3) -> bool {
    !brush.is_empty() && brush.planes().all(|plane| plane.side_of(grid::snap(point)) != Side::Front)
}

#[track_caller]
pub fn assert_near(a: f64, b: f64) {
    assert!((a - b).abs() < 1e-6, "{a} is not {b}");
}
