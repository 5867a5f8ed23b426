//! How far a level reaches, which settles its local frame.

use glam::{DMat3, DVec3};
use wayless_geom::{Aabb, grid};
use wayless_world::{Frame, HalfSpace, Level, Profile, Shape};

use crate::BuildError;

/// How far solids may lie from the local origin. The rest of the range is for growth by the widest
/// hull, and for the frame's rounded centre.
pub(crate) const USABLE: f64 = grid::RANGE - 12_288.0;

type Extent = [DVec3; 2];

const NOTHING: Extent = [DVec3::INFINITY, DVec3::NEG_INFINITY];

pub(crate) fn frame(level: &Level, profile: &Profile) -> Result<Frame, BuildError> {
    let extents = level.solids.iter().map(|solid| extent(&solid.shape));
    let [min, max] = around(extents.filter(|[min, max]| min.cmple(*max).all()).flatten());
    if !min.cmple(max).all() {
        return Err(BuildError::NoFloor { up: profile.up });
    }
    let frame = Frame::new(profile, min.midpoint(max));
    let (size, limit) = ((max - min).max_element(), 2.0 * USABLE / frame.scale());
    if size <= limit { Ok(frame) } else { Err(BuildError::TooLarge { size, limit }) }
}

/// A box round a shape, in local coordinates.
pub(crate) fn local_extent(shape: &Shape, frame: &Frame) -> Aabb {
    let corners @ [min, max] = extent(shape);
    if min.cmple(max).all() {
        Aabb::around(corners.map(|it| frame.to_local(it)))
    } else {
        Aabb::EMPTY
    }
}

fn around(points: impl IntoIterator<Item = DVec3>) -> Extent {
    points.into_iter().fold(NOTHING, |[min, max], point| [min.min(point), max.max(point)])
}

fn extent(shape: &Shape) -> Extent {
    match shape {
        Shape::Brush(sides) => between_axial_sides(sides).unwrap_or_else(|| around(corners(sides))),
        Shape::Triangle(corners) => around(*corners),
        Shape::ClipHulls(hulls) => hulls.bounds,
        _ => NOTHING,
    }
}

fn between_axial_sides(sides: &[HalfSpace]) -> Option<Extent> {
    let [mut max, mut min] = NOTHING;
    for HalfSpace { normal, distance } in sides {
        let axis = normal.abs().max_position();
        if normal.abs().element_sum() == normal[axis].abs() {
            let corner = if normal[axis] > 0.0 { &mut max } else { &mut min };
            corner[axis] = distance / normal[axis];
        }
    }
    (min.is_finite() && max.is_finite()).then_some([min, max])
}

/// Roughly, which is enough to centre a level. Any few sides place a brush, so many are not tried.
fn corners(sides: &[HalfSpace]) -> impl Iterator<Item = DVec3> {
    let count = sides.len().min(24);
    let triples = (0..count).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
    let meetings = triples.map(|triple| {
        let [a, b, c] = triple.map(|index| sides[index]);
        let inverse = DMat3::from_cols(a.normal, b.normal, c.normal).transpose().inverse();
        inverse * DVec3::new(a.distance, b.distance, c.distance)
    });
    let is_behind = |point: DVec3, side: &HalfSpace| side.normal.dot(point) - side.distance < 1e-3;
    meetings.filter(move |&point| sides.iter().all(|side| is_behind(point, side)))
}
