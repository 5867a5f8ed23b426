//! Merges triangles into convex polygons.

use wayless_core::data::NONE;
use wayless_geom::plan::Point;

use super::mesh::{Mesh, next, previous};

/// The half-edges around each polygon, anticlockwise.
///
/// The longest edges go first, which leaves the shortest cuts.
pub(super) fn convex_rings(mesh: &Mesh) -> Vec<Vec<u32>> {
    let all = 0..mesh.edges.len() as u32;
    let (mut after, mut before): (Vec<u32>, Vec<u32>) =
        all.clone().map(|edge| (next(edge), previous(edge))).unzip();
    let mut is_left: Vec<bool> = all.clone().map(|edge| mesh.floor_of(edge) != NONE).collect();
    let length = |edge: u32| {
        mesh.origin(edge).position().distance_squared(mesh.origin(next(edge)).position())
    };
    let is_inner = |&edge: &u32| {
        is_left[edge as usize] && !mesh.is_border(edge) && edge < mesh.edge(edge).twin
    };
    let mut inner: Vec<(f64, u32)> =
        all.clone().filter(is_inner).map(|edge| (length(edge), edge)).collect();
    inner.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, edge) in inner {
        let (edge, twin) = (edge as usize, mesh.edge(edge).twin as usize);
        let joints = [(before[edge], after[twin]), (before[twin], after[edge])];
        let stays_convex = |&(into, out): &(u32, u32)| {
            let [a, b, c] = [into, out, next(out)].map(|edge| mesh.origin(edge));
            mesh.edge(into).twin != out && Point::turn(a, b, c).is_ge()
        };
        if joints.iter().all(stays_convex) {
            (is_left[edge], is_left[twin]) = (false, false);
            for (into, out) in joints {
                (after[into as usize], before[out as usize]) = (out, into);
            }
        }
    }
    let ring_from = |mut edge: u32| {
        let mut ring = Vec::new();
        while std::mem::take(&mut is_left[edge as usize]) {
            ring.push(edge);
            edge = after[edge as usize];
        }
        ring
    };
    all.map(ring_from).filter(|ring| !ring.is_empty()).collect()
}
