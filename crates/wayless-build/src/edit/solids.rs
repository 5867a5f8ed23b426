//! Takes a box out of a level's solids.

use glam::DVec3;
use wayless_geom::{Plane, Polytope, grid, minkowski};
use wayless_world::{Frame, HalfSpace, Level, Profile, Shape, Solid};

use crate::BuildError;
use crate::free_space::round_side;
use crate::patch::Patch;

/// Cuts all solid out of the box between `corners`, and puts `solids` in, for [`rebuild`](super::rebuild).
///
/// The new solids must lie in the box. Quake's and Half-Life's compiled hulls cannot be cut: to such
/// a level, only add solids.
pub fn replace_solids(
    level: &mut Level,
    profile: &Profile,
    [a, b]: [DVec3; 2],
    solids: impl IntoIterator<Item = Solid>,
) -> Result<(), BuildError> {
    profile.validate()?;
    let (frame, corners) = (Frame::new(profile, a.midpoint(b)), [a.min(b), a.max(b)]);
    let [from, to] = super::local_box(corners, &frame)?.map(grid::snap);
    let sides = Plane::of_box(from.min(to), from.max(to));
    let mut kept = Vec::with_capacity(level.solids.len());
    for solid in &level.solids {
        let rest = match &solid.shape {
            Shape::Brush(own) => brush_without(own, &sides, &frame),
            Shape::Triangle(own) => triangle_without(own, corners),
            Shape::ClipHulls(own)
                if own.bounds[0].cmpge(corners[1]).any()
                    || own.bounds[1].cmple(corners[0]).any() =>
            {
                None
            }
            _ => return Err(BuildError::CannotCut),
        };
        let shapes = rest.unwrap_or_else(|| vec![solid.shape.clone()]);
        kept.extend(shapes.into_iter().map(|shape| {
            let mut part = Solid::new(shape, solid.surface);
            part.clip = solid.clip;
            part
        }));
    }
    kept.extend(solids);
    level.solids = kept;
    Ok(())
}

/// `None` if the brush is not in the box.
fn brush_without(brush: &[HalfSpace], sides: &[Plane; 6], frame: &Frame) -> Option<Vec<Shape>> {
    let planes: Vec<Plane> = brush.iter().filter_map(|side| round_side(side, frame)).collect();
    let mut rest = Some(Polytope::new(&planes)).filter(|whole| whole.meets(sides))?;
    let in_the_map = |plane: &Plane| {
        let (normal, distance) = plane.equation();
        HalfSpace::through(frame.turn_to_map(normal), frame.to_map(normal * distance))
    };
    // A hull only pushes a brush's planes out, so each part needs bevels of its own.
    let part = |part: Polytope| {
        Shape::Brush(minkowski::bevelled_for_box(&part).iter().map(in_the_map).collect())
    };
    Some(sides.iter().filter_map(|side| rest.split_off(side)).map(part).collect())
}

/// `None` if the triangle is not in the box. One that lies in a side of it stays.
fn triangle_without(triangle: &[DVec3; 3], [min, max]: [DVec3; 2]) -> Option<Vec<Shape>> {
    let (mut rest, mut parts) = (Patch::from_iter(*triangle), Vec::new());
    for (out, on) in DVec3::AXES.into_iter().flat_map(|axis| [(-axis, min), (axis, max)]) {
        let beyond = |corner: DVec3| out.dot(corner - on);
        rest.corners().any(|corner| beyond(corner) < 0.0).then_some(())?;
        if rest.corners().any(|corner| beyond(corner) > 0.0) {
            let part: Vec<DVec3> = rest.clone().clipped(|at| -beyond(at))?.corners().collect();
            parts.extend(
                part[1..].windows(2).map(|next| Shape::Triangle([part[0], next[0], next[1]])),
            );
            rest = rest.clipped(beyond)?;
        }
    }
    Some(parts)
}
