//! Merging and carving of convex faces.

use rustc_hash::FxHashMap;

use crate::{Bvh, Placement, Plane, Polygon, Polytope, Side};

/// Joins faces that lie in one plane and look the same way, until no two make a convex face.
///
/// ```
/// use wayless_geom::{Polytope, faces, glam::DVec3};
///
/// let halves = [0.0, 4.0].map(|x| DVec3::X * x).map(|min| Polytope::cuboid(min, min + 4.0));
/// let merged = faces::merge(halves.iter().flat_map(Polytope::faces));
/// assert_eq!(merged.len(), 12 - 4);
/// ```
pub fn merge(faces: impl IntoIterator<Item = Polygon>) -> Vec<Polygon> {
    let (mut places, mut groups) = (FxHashMap::default(), Vec::<Vec<Polygon>>::new());
    for face in faces {
        let place = *places.entry(face.support().canonical()).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(face);
    }
    for group in &mut groups {
        while group.len() > 1 && join_pairs(group) {}
        if let Some(whole) = as_one(group) {
            *group = vec![whole];
        }
    }
    groups.into_iter().flatten().collect()
}

/// One pass over faces of one plane. Says whether it joined any.
fn join_pairs(group: &mut Vec<Polygon>) -> bool {
    let (count, bvh) = (group.len(), Bvh::new(group.iter().map(Polygon::bounds)));
    let mut left: Vec<Option<Polygon>> = group.drain(..).map(Some).collect();
    for index in 0..count {
        let Some(mut face) = left[index].take() else { continue };
        bvh.touching(&face.bounds(), |other| {
            if let Some(both) = left[other].as_ref().and_then(|other| joined(&face, other)) {
                (face, left[other]) = (both, None);
            }
        });
        left[index] = Some(face);
    }
    group.extend(left.into_iter().flatten());
    group.len() < count
}

fn joined(a: &Polygon, b: &Polygon) -> Option<Polygon> {
    let (seam, other_seam) = (seam(a, b)?, seam(b, a)?);
    let outline = a.edges().filter(|edge| *edge != seam);
    let outline = outline.chain(b.edges().filter(|edge| *edge != other_seam));
    Polygon::new(*a.support(), &outline.copied().collect::<Vec<_>>())
}

/// The edge of `face` that `other` lies along, if `other` is behind all the rest.
fn seam<'a>(face: &'a Polygon, other: &Polygon) -> Option<&'a Plane> {
    let mut crossed = face.edges().filter(|edge| other.placement(edge) != Placement::Back);
    let seam = crossed.next().filter(|_| crossed.next().is_none())?;
    (other.sides(seam).filter(|&side| side == Side::On).count() == 2).then_some(seam)
}

/// The convex face that all of `group` makes. No two blades of a pinwheel make one.
fn as_one(group: &[Polygon]) -> Option<Polygon> {
    let support = *group.get(1)?.support();
    let is_outer = |edge: &&Plane| group.iter().all(|face| face.placement(edge) == Placement::Back);
    let outline: Vec<_> = group.iter().flat_map(Polygon::edges).filter(is_outer).copied().collect();
    Polygon::new(support, &outline).filter(|whole| carve(whole.clone(), group).is_empty())
}

/// The convex pieces of `face` that none of `holes` covers. A hole in another plane covers nothing.
///
/// ```
/// use wayless_geom::{Plane, Polygon, faces, glam::DVec3, grid};
///
/// let ground = Plane::new(DVec3::Z, 0.0).unwrap();
/// let square = |reach: f64| {
///     let corner = grid::snap(DVec3::splat(reach));
///     Polygon::in_box(ground, -corner, corner).unwrap()
/// };
/// let frame = faces::carve(square(2.0), &[square(1.0)]);
/// assert_eq!(frame.iter().map(Polygon::area).sum::<f64>(), 16.0 - 4.0);
/// ```
pub fn carve(face: Polygon, holes: &[Polygon]) -> Vec<Polygon> {
    let support = *face.support();
    let holes = holes.iter().filter(|hole| hole.placement(&support) == Placement::On);
    holes.fold(vec![face], |pieces, hole| without(pieces, hole.edges()))
}

/// The convex pieces of `face` that are neither in nor on any of `brushes`.
///
/// ```
/// use wayless_geom::{Plane, Polygon, Polytope, faces, glam::DVec3};
///
/// let ground = Polygon::new(Plane::new(DVec3::Z, 0.0).unwrap(), &[]).unwrap();
/// let pillar = Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0));
/// assert_eq!(faces::carve_brushes(ground, &[pillar]).len(), 4);
/// ```
pub fn carve_brushes(face: Polygon, brushes: &[Polytope]) -> Vec<Polygon> {
    let brushes = brushes.iter().filter(|brush| !brush.is_empty());
    brushes.fold(vec![face], |pieces, brush| without(pieces, brush.planes()))
}

fn without<'a>(
    pieces: Vec<Polygon>,
    bounds: impl Iterator<Item = &'a Plane> + Clone,
) -> Vec<Polygon> {
    let mut left = Vec::new();
    for piece in pieces {
        let mut hole = piece.clone();
        if bounds.clone().all(|bound| hole.clip(bound)) {
            piece.carve(&hole, |rest| left.push(rest));
        } else {
            left.push(piece);
        }
    }
    left
}
