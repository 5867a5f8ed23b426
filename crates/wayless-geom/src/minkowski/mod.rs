//! Minkowski sums and differences.
//!
//! The positions at which a hull meets a solid are the [`sum`] of the solid and the
//! [mirrored](Polytope::mirrored) hull. For trees, see [`Tree::minkowski_sum`].
//!
//! [`Tree::minkowski_sum`]: crate::bsp::Tree::minkowski_sum

mod by_box;

use glam::{DVec3, IVec3};

use crate::rational::{self, Vector, cross, dot};
use crate::{Plane, Polytope, grid};

pub use by_box::{bevelled_for_box, box_bevels};

/// Every point of `brush` plus every point of `hull`, with its bevels.
///
/// A bevel whose normal needs more than 23 bits is rounded, and still has all the sum behind it.
///
/// ```
/// use wayless_geom::{Plane, Polytope, glam::DVec3, minkowski};
///
/// let mut wedge = Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0));
/// wedge.clip(Plane::new(DVec3::new(1.0, 0.0, 1.0), 8.0).unwrap());
/// let hull = Polytope::cuboid(DVec3::splat(-1.0), DVec3::ONE);
/// assert_eq!(minkowski::sum(&wedge, &hull).faces().count(), 5 + 2);
/// ```
pub fn sum(brush: &Polytope, hull: &Polytope) -> Polytope {
    if let Some(nothing) = [brush, hull].into_iter().find(|shape| shape.is_empty()) {
        return nothing.clone();
    }
    let ((mut normals, edges), (hull_normals, hull_edges)) = (outline(brush), outline(hull));
    normals.extend(hull_normals);
    for edge in &edges {
        normals.extend(hull_edges.iter().filter_map(|other| bevel(edge, other)));
    }
    let plane = |&normal| Plane::saturating(normal, brush.reach(normal) + hull.reach(normal));
    Polytope::new(&normals.iter().map(plane).collect::<Vec<_>>())
}

/// The positions at which all of `hull` lies in `brush`. An empty hull takes nothing away.
///
/// ```
/// use wayless_geom::{Polytope, glam::DVec3, minkowski};
///
/// let room = Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0));
/// let hull = Polytope::cuboid(DVec3::splat(-1.0), DVec3::ONE);
/// assert_eq!(minkowski::difference(&room, &hull).volume().round(), 216.0);
/// ```
pub fn difference(brush: &Polytope, hull: &Polytope) -> Polytope {
    if brush.is_empty() {
        return brush.clone();
    }
    let pulled_in =
        |plane: &Plane| Plane::saturating(plane.normal, plane.offset - hull.reach(plane.normal));
    Polytope::new(&brush.planes().map(pulled_in).collect::<Vec<_>>())
}

/// The normal of each face, and the two normals at each edge.
fn outline(shape: &Polytope) -> (Vec<IVec3>, Vec<[Vector; 2]>) {
    // Without the planes that only touch it, each edge names the two faces that meet there.
    let supports: Vec<Plane> = shape.faces().map(|face| *face.support()).collect();
    let mut edges = Vec::new();
    for face in Polytope::new(&supports).faces() {
        let own = rational::normal(face.support());
        edges.extend(face.edges().map(|edge| [own, rational::normal(edge)]));
    }
    edges.retain(|[own, other]| own < other);
    (supports.iter().map(Plane::normal).collect(), edges)
}

/// The normal of the face that two edges sweep, if both are outermost in that direction.
fn bevel(edge: &[Vector; 2], other: &[Vector; 2]) -> Option<IVec3> {
    let (normal, from_other) = (square_to(edge, other)?, square_to(other, edge)?);
    if normal.map(i128::signum) != from_other.map(i128::signum) {
        return None;
    }
    let rounded = || Plane::new(DVec3::from_array(normal.map(grid::approximate)), 0.0);
    Plane::exactly(normal, 0).or_else(rounded).map(|plane| plane.normal)
}

/// The direction strictly between an edge's two normals that is square to another edge.
fn square_to(&[a, b]: &[Vector; 2], &[c, d]: &[Vector; 2]) -> Option<Vector> {
    let [at_a, at_b] = [a, b].map(|normal| dot(normal, cross(c, d)));
    (at_a.signum() * at_b.signum() < 0)
        .then(|| std::array::from_fn(|axis| at_b.abs() * a[axis] + at_a.abs() * b[axis]))
}
