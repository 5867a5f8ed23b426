//! A mesh's triangles as planes, ready to be grown.

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;
use wayless_geom::{Plane, grid, minkowski};
use wayless_world::{Frame, Shape};

use super::solids::Pieces;

/// Triangles that share edges and lie within this many units of one plane are given that plane.
const COPLANAR: f64 = 1.0 / 64.0;

struct Triangle {
    corners: [IVec3; 3],
    /// As long as twice the area. It comes from the corners as they were before snapping.
    normal: DVec3,
    surface: u32,
}

impl Triangle {
    fn ticks(&self) -> [IVec3; 2] {
        let [a, b, c] = self.corners;
        [a.min(b).min(c), a.max(b).max(c)]
    }

    fn edges(&self) -> [[IVec3; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [a, c]]
    }
}

/// Each triangle among `shapes` with both its sides and its bevels, labelled with its surface.
/// Those of no area are left out.
pub(super) fn bevelled<'a>(
    shapes: impl Iterator<Item = (&'a Shape, u32)>,
    frame: &Frame,
) -> Pieces {
    let triangles: Vec<Triangle> =
        shapes.filter_map(|(shape, surface)| triangle(shape, surface, frame)).collect();
    let (mut pieces, mut planes) = (Pieces::default(), Vec::new());
    for sheet in sheets(&triangles) {
        let members = sheet.iter().map(|&index| &triangles[index]);
        let corners = || members.clone().flat_map(|triangle| triangle.corners);
        // Each side takes the farther plane, so that the grown faces overlap and hide the bevels.
        let normal = triangles[sheet[0]].normal;
        let sides = [normal, -normal].map(|normal| Plane::enclosing(normal, corners()));
        for triangle in members.clone() {
            planes.clear();
            planes.extend(sides.iter().flatten().map(Plane::reversed));
            minkowski::box_bevels(&triangle.corners, triangle.edges(), &mut planes);
            pieces.add_boxed(&planes, triangle.ticks(), triangle.surface);
        }
    }
    pieces
}

fn triangle(shape: &Shape, surface: u32, frame: &Frame) -> Option<Triangle> {
    let Shape::Triangle(corners) = *shape else { return None };
    let mut local = corners.map(|corner| frame.to_local(corner));
    // One order, so that a flipped triangle is the same triangle.
    local.sort_by_key(|&corner| grid::snap(corner).to_array());
    let corners @ [a, b, c] = local.map(grid::snap);
    let normal = (local[1] - local[0]).cross(local[2] - local[0]);
    let has_area = (b - a).as_i64vec3().cross((c - a).as_i64vec3()).to_array() != [0; 3];
    (has_area && normal.length() > 0.0).then_some(Triangle { corners, normal, surface })
}

/// Groups coplanar neighbours, each group behind its largest triangle, whose normal is surest.
fn sheets(triangles: &[Triangle]) -> Vec<Vec<usize>> {
    let mut sharing: FxHashMap<[IVec3; 2], smallvec::SmallVec<[u32; 2]>> = FxHashMap::default();
    for (triangle, index) in triangles.iter().zip(0..) {
        triangle.edges().into_iter().for_each(|edge| sharing.entry(edge).or_default().push(index));
    }
    let mut order: Vec<usize> = (0..triangles.len()).collect();
    let size = |index: usize| triangles[index].normal.length_squared();
    order.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
    let mut taken = vec![false; triangles.len()];
    let mut sheets = Vec::new();
    for seed in order {
        if std::mem::replace(&mut taken[seed], true) {
            continue;
        }
        let (normal, origin) = (triangles[seed].normal.normalize(), triangles[seed].corners[0]);
        let is_on = |&corner: &IVec3| normal.dot(grid::position(corner - origin)).abs() <= COPLANAR;
        let (mut sheet, mut done) = (vec![seed], 0);
        while let Some(&member) = sheet.get(done) {
            done += 1;
            for &next in triangles[member].edges().iter().flat_map(|edge| &sharing[edge]) {
                let next = next as usize;
                if !taken[next] && triangles[next].corners.iter().all(is_on) {
                    taken[next] = true;
                    sheet.push(next);
                }
            }
        }
        sheets.push(sheet);
    }
    sheets
}
