//! Closes a facet into a brush, with the bevels that stop a box from catching on its corners.

use glam::Vec3;
use wayless_world::HalfSpace;

use super::outline::Outline;
use super::plane::{Plane, SAME_DIRECTION, Welder};

/// The engine has room for this many planes on a facet, its surface among them.
const MOST_PLANES: usize = 27;
const DIRECTIONS: [Vec3; 6] = [Vec3::NEG_X, Vec3::X, Vec3::NEG_Y, Vec3::Y, Vec3::NEG_Z, Vec3::Z];

/// The planes that the engine tests a box against, or `None` if it drops this facet.
pub(super) fn brush(
    surface: Plane,
    borders: &[Plane],
    welder: &mut Welder,
) -> Option<Vec<HalfSpace>> {
    let outline = Outline::new(surface, borders)?;
    let [min, max] = outline.bounds();
    let axial =
        DIRECTIONS.map(|n| Plane::through(n, if n.max_element() > 0.0 { max } else { min }));
    let mut planes = [&[surface], borders].concat();
    for bevel in axial {
        if has_room_for(&planes, bevel) {
            planes.push(welder.weld(bevel));
        }
    }
    for bevel in edge_bevels(&outline) {
        if has_room_for(&planes, bevel) {
            planes.extend(Some(welder.weld(bevel)).filter(|&bevel| outline.reaches_behind(bevel)));
        }
    }
    planes.push(-surface);
    // A nearly axial plane may have stood in for an axial one, which every brush must have.
    // Set a unit back, that one bounds the brush and cuts nothing from it.
    for Plane { normal, distance } in axial {
        if planes.iter().all(|plane| plane.normal != normal) {
            planes.push(Plane { normal, distance: distance + 1.0 });
        }
    }
    Some(planes.into_iter().map(HalfSpace::from).collect())
}

fn has_room_for(planes: &[Plane], bevel: Plane) -> bool {
    planes.len() < MOST_PLANES && planes.iter().all(|plane| plane.standing_for(bevel).is_none())
}

/// The planes through a slanting edge, parallel to an axis, that have the whole facet behind them.
fn edge_bevels(outline: &Outline) -> impl Iterator<Item = Plane> {
    let edges = outline.edges().filter_map(|(from, to)| Some((from, direction(from - to)?)));
    edges
        .filter(|(_, along)| 1.0 - along.abs().max_element() >= SAME_DIRECTION)
        .flat_map(|(from, along)| {
            let normals = DIRECTIONS.into_iter().filter_map(move |n| direction(along.cross(n)));
            normals.map(move |normal| Plane::through(normal, from))
        })
        .filter(|&bevel| !outline.reaches_before(bevel))
}

/// The engine trusts no direction that comes from a vector shorter than a half.
fn direction(vector: Vec3) -> Option<Vec3> {
    let scale = vector.length_recip();
    (vector.length_squared() * scale >= 0.5).then(|| vector * scale)
}
