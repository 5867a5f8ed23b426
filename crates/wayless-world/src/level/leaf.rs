//! The shape of a door's leaf.

use glam::DVec3;

use crate::{HalfSpace, Shape};

/// A leaf that is modelled as one face is given this share of its size as its thickness.
const LEAST_THICKNESS: f64 = 0.01;
/// Unit vectors this near each other are one direction.
const SAME_DIRECTION: f64 = 1e-3;

/// One slab round `triangles`, square to the largest: a handle or a panel is no use to a route.
pub(super) fn around(triangles: &[[DVec3; 3]]) -> Option<Shape> {
    let normals = triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a));
    let largest = normals.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
    let facing = largest.try_normalize()?;
    let span = |direction: DVec3| {
        let reaches = triangles.iter().flatten().map(|corner| corner.dot(direction));
        reaches.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)])
    };
    let size = DVec3::AXES.map(span).map(|[low, high]| high - low).into_iter().fold(0.0, f64::max);
    let edges = DVec3::AXES.map(|axis| facing.cross(axis)).into_iter();
    let edges = edges.filter(|edge| edge.length() > SAME_DIRECTION).map(DVec3::normalize);
    let mut sides: Vec<HalfSpace> = Vec::new();
    for normal in DVec3::AXES.into_iter().chain([facing]).chain(edges) {
        if sides.iter().all(|side| side.normal.distance(normal) > SAME_DIRECTION) {
            let [low, high] = span(normal);
            let padding = (LEAST_THICKNESS * size - (high - low)).max(0.0) / 2.0;
            sides.push(HalfSpace { normal, distance: high + padding });
            sides.push(HalfSpace { normal: -normal, distance: padding - low });
        }
    }
    Some(Shape::Brush(sides))
}

/// The corners of the box round brushes that have all six axial sides.
pub(super) fn bounds(shapes: &[Shape]) -> Option<[DVec3; 2]> {
    let corner = |shape: &Shape, sign: f64| {
        let along = |axis: DVec3| sides(shape).iter().find(|side| side.normal == axis * sign);
        let [x, y, z] = DVec3::AXES.map(along);
        Some(DVec3::new(x?.distance, y?.distance, z?.distance) * sign)
    };
    shapes.iter().try_fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[min, max], shape| {
        Some([min.min(corner(shape, -1.0)?), max.max(corner(shape, 1.0)?)])
    })
}

/// An axis in the leaf's own plane, along which it slides clear of its doorway.
///
/// Which way is up is not known until the build, so y and then z are tried first.
pub(super) fn sliding_axis(shape: &Shape) -> DVec3 {
    let thickness = |side: &HalfSpace| {
        let is_opposite = |other: &&HalfSpace| other.normal.distance(-side.normal) < SAME_DIRECTION;
        Some((side.distance + sides(shape).iter().find(is_opposite)?.distance, side.normal))
    };
    let thinnest = sides(shape).iter().filter_map(thickness).min_by(|a, b| a.0.total_cmp(&b.0));
    let facing = thinnest.map_or(DVec3::X, |(_, normal)| normal);
    let slant = |axis: &DVec3| (axis.dot(facing).abs() * 10.0) as u8;
    [DVec3::Y, DVec3::Z, DVec3::X].into_iter().min_by_key(slant).unwrap_or(DVec3::Y)
}

fn sides(shape: &Shape) -> &[HalfSpace] {
    match shape {
        Shape::Brush(sides) => sides,
        _ => &[],
    }
}
