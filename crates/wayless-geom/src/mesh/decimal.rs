//! From decimal corners to planes.
//!
//! Rounded planes would not meet in one point where four faces do, so the corners stay as they were
//! written, and decide alone which faces join. Planes pass through them exactly where 23 bits allow.

use glam::DVec3;

use super::{FaceKind, Fault, Outline};
use crate::rational::{Line, Point, Vector, cross, dot, minus, reduced};
use crate::{Plane, Polygon};

/// Corners are in millionths of a unit.
pub(super) const PER_UNIT: f64 = 1e6;
/// So many ticks are as long as [`MILLIONTHS`].
const TICKS: i128 = 16;
const MILLIONTHS: i128 = 15_625;
/// The corners of a face may be this many units out of its plane.
const COPLANAR: f64 = 1.0 / 64.0;

/// The face with these corners, and whether its planes pass through them exactly.
pub(super) fn outline(corners: &[Vector], kind: FaceKind) -> Result<(Outline, bool), Fault> {
    let normal = reduced(edges(corners).fold([0; 3], |sum, [a, b]| minus(sum, cross(b, a))));
    let (support, mut exact) = plane(normal, corners[0]).ok_or(Fault::NoArea)?;
    let heights = corners.iter().map(|&corner| dot(normal, minus(corner, corners[0])).abs());
    let warp = heights.max().unwrap_or(0);
    if warp as f64 > COPLANAR * PER_UNIT * float(normal).length() {
        return Err(Fault::NotFlat);
    }
    let mut bounds = Vec::new();
    for [from, to] in edges(corners) {
        let outwards = reduced(cross(minus(to, from), main_axis(normal)));
        let is_inside = |&corner: &Vector| dot(outwards, minus(corner, from)) <= 0;
        let is_single = corners.iter().filter(|&&corner| corner == from).count() == 1;
        let bound = plane(outwards, from).filter(|_| is_single && corners.iter().all(is_inside));
        let (bound, is_exact) = bound.ok_or(Fault::NotConvex)?;
        bounds.push(bound);
        exact &= is_exact;
    }
    let polygon = Polygon::new(support, &bounds).ok_or(Fault::NoArea)?;
    let corner = |[from, to]: [Vector; 2]| {
        (Point::new(from.map(|part| part * TICKS), MILLIONTHS), Line::through(from, to))
    };
    let corners = edges(corners).map(corner).collect();
    Ok((Outline { polygon, kind, corners }, exact && warp == 0))
}

fn edges(corners: &[Vector]) -> impl Iterator<Item = [Vector; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The unit vector along an axis that is nearest to `normal`.
fn main_axis(normal: Vector) -> Vector {
    let main = float(normal).abs().max_position();
    std::array::from_fn(|axis| if axis == main { normal[axis].signum() } else { 0 })
}

/// The plane through `corner`, and whether it is exact. `normal` is in lowest terms, so faces in
/// one plane round alike.
fn plane(normal: Vector, corner: Vector) -> Option<(Plane, bool)> {
    let height = dot(normal, corner);
    let scaled = normal.map(|part| part * MILLIONTHS);
    let exact = height.checked_mul(TICKS).and_then(|offset| Plane::exactly(scaled, offset));
    let rounded = || Some((Plane::new(float(normal), height as f64 / PER_UNIT)?, false));
    exact.map(|plane| (plane, true)).or_else(rounded)
}

fn float(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.map(|part| part as f64))
}
