//! The quicker sum that the builder needs: of a shape and an axis-aligned box.

use glam::{I64Vec3, IVec3};

use crate::{Plane, Polytope, grid};

/// All the planes of `brush` that [`Plane::pushed_out`] needs to grow it by a box.
///
/// This is quicker than [`sum`](super::sum), and may stand a tick or two proud of it.
pub fn bevelled_for_box(brush: &Polytope) -> Vec<Plane> {
    let (mut planes, mut edges) = (Vec::new(), Vec::new());
    for face in brush.faces() {
        planes.push(*face.support());
        let ring = face.corners().map(grid::snap);
        edges.extend(ring.clone().zip(ring.cycle().skip(1)).map(<[IVec3; 2]>::from));
    }
    let corners: Vec<IVec3> = brush.corners().map(grid::snap).collect();
    edges.retain(|[from, to]| from.to_array() < to.to_array());
    box_bevels(&corners, edges, &mut planes);
    planes
}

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
