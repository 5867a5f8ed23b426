//! Minkowski sums.

use glam::{I64Vec3, IVec3};

use crate::Plane;

/// The planes that a convex shape needs, beside its own, before a box can grow it.
///
/// With them, [`Plane::pushed_out`] on every plane gives the Minkowski sum. They are the six axial
/// planes and, for each of `edges`, those that are parallel to it and to an axis. A plane that
/// cannot be exact is rounded outwards.
pub fn box_bevels(
    corners: &[IVec3],
    edges: impl IntoIterator<Item = [IVec3; 2]>,
    planes: &mut Vec<Plane>,
) {
    let min = corners.iter().copied().fold(IVec3::MAX, IVec3::min);
    let max = corners.iter().copied().fold(IVec3::MIN, IVec3::max);
    let mut add = |plane| {
        if !planes.contains(&plane) {
            planes.push(plane);
        }
    };
    Plane::of_box(min, max).into_iter().for_each(&mut add);
    for [from, to] in edges {
        for axis in I64Vec3::AXES {
            let across = (to - from).as_i64vec3().cross(axis);
            if across.cmpne(I64Vec3::ZERO).bitmask().count_ones() < 2 {
                continue;
            }
            for normal in [across, -across] {
                // Corners snapped from a polytope may stand a tick or two proud of its edge.
                let slack = 2 * normal.abs().element_sum();
                if corners.iter().all(|&corner| normal.dot((corner - from).as_i64vec3()) <= slack) {
                    Plane::enclosing_exactly(normal, corners.iter().copied()).map(&mut add);
                }
            }
        }
    }
}
