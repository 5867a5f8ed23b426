//! A convex solid as polygons, and what it hides of other polygons.

use glam::DVec3;
use wayless_world::HalfSpace;

use super::polygon::{Polygon, Split, TOLERANCE, unit};

/// A polygon, and the way that it looks.
#[derive(Clone)]
pub(super) struct Face {
    pub(super) polygon: Polygon,
    pub(super) normal: DVec3,
}

pub(super) struct Brush {
    planes: Vec<HalfSpace>,
    pub(super) faces: Vec<Face>,
    /// A patch's facet or a mesh's triangle: one face, and nothing behind it.
    pub(super) is_flat: bool,
    min: DVec3,
    max: DVec3,
}

impl Brush {
    pub(super) fn from_planes(planes: &[HalfSpace]) -> Self {
        let planes: Vec<_> = planes.iter().copied().map(unit).collect();
        let mut faces: Vec<_> = (0..planes.len()).filter_map(|at| face(&planes, at)).collect();
        // A facet's surface comes before its reverse, which a user's mesh would not have.
        if faces.len() < 4 {
            faces.truncate(1);
        }
        Self::new(planes, faces)
    }

    pub(super) fn from_triangle(corners @ [a, b, c]: [DVec3; 3]) -> Self {
        let normal = (b - a).cross(c - a).try_normalize();
        let face = normal.map(|normal| Face { polygon: Polygon(corners.into()), normal });
        Self::new(Vec::new(), face.into_iter().collect())
    }

    fn new(planes: Vec<HalfSpace>, faces: Vec<Face>) -> Self {
        let corners = || faces.iter().flat_map(|face| &face.polygon.0).copied();
        let min = corners().fold(DVec3::INFINITY, DVec3::min) - TOLERANCE;
        let max = corners().fold(DVec3::NEG_INFINITY, DVec3::max) + TOLERANCE;
        Self { planes, is_flat: faces.len() <= 1, faces, min, max }
    }

    pub(super) fn is_near(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The parts of `face` outside this brush, or `None` if the brush hides none of it.
    ///
    /// Where the face is flush with one of the brush's own, it is hidden if `wins_ties`.
    pub(super) fn carve(&self, face: &Face, wins_ties: bool) -> Option<Vec<Face>> {
        let (mut inside, mut outside) = (face.polygon.clone(), Vec::new());
        for &plane in &self.planes {
            match inside.split(plane) {
                Split::Front => return None,
                Split::On if !wins_ties && plane.normal.dot(face.normal) > 0.0 => return None,
                Split::On | Split::Back => {}
                Split::Across { front, back } => {
                    outside.push(Face { polygon: front, normal: face.normal });
                    inside = back;
                }
            }
        }
        Some(outside)
    }
}

/// The face on `planes[index]`. A bevel has none, nor has a plane that repeats an earlier one.
fn face(planes: &[HalfSpace], index: usize) -> Option<Face> {
    let normal = planes[index].normal;
    let mut polygon = Polygon::covering(planes[index]);
    for (_, &plane) in planes.iter().enumerate().filter(|&(other, _)| other != index) {
        match polygon.split(plane) {
            Split::Front => return None,
            Split::Across { back, .. } => polygon = back,
            Split::On | Split::Back => {}
        }
    }
    let repeats = |&plane: &HalfSpace| {
        plane.normal.dot(normal) > 0.0 && matches!(polygon.split(plane), Split::On)
    };
    let is_new = !planes[..index].iter().any(repeats);
    (is_new && polygon.area() > TOLERANCE).then_some(Face { polygon, normal })
}
