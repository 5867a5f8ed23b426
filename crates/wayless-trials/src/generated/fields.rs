//! Flat ground with things strewn over it, at one density.

use fastrand::Rng;
use glam::{DVec3, dvec3};

use super::soup::{Soup, between};
use super::stairs::ground;

pub(super) fn forest(trees: usize, rng: &mut Rng) -> Soup {
    strewn(trees, 6.0, rng, Soup::tree)
}

/// Turned, and most of them low enough to jump on to.
pub(super) fn crates(count: usize, rng: &mut Rng) -> Soup {
    strewn(count, 4.0, rng, |soup, foot, rng| {
        let size = between(rng, 0.6, 1.3);
        soup.turned(foot, 4, rng.f64(), &[[0.0, 0.8 * size], [size, 0.8 * size]]);
    })
}

/// One thing somewhere in each cell of a grid.
fn strewn(
    count: usize,
    cell: f64,
    rng: &mut Rng,
    add: impl Fn(&mut Soup, DVec3, &mut Rng),
) -> Soup {
    let side = count.isqrt() + usize::from(count.isqrt().pow(2) < count);
    let mut soup = ground(side as f64 * cell / 2.0);
    for index in 0..count {
        let [x, y] = [index % side, index / side]
            .map(|at| (at as f64 - side as f64 / 2.0 + between(rng, 0.25, 0.75)) * cell);
        add(&mut soup, dvec3(x, y, 0.0), rng);
    }
    soup
}
