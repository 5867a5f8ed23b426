//! The solid leaves of a map compiler's trees.

use glam::IVec3;
use wayless_geom::{Placement, Plane, Polytope, grid, minkowski};
use wayless_world::{Branch, ClipHulls, Frame, Tree};

use super::solids::Pieces;
use super::{Growth, round, snap};

/// A compiler's bounds are not exact, and its bevels may stand proud of them.
const MARGIN: IVec3 = IVec3::splat(64 * grid::TICKS as i32);

pub(super) fn add(hulls: &ClipHulls, growth: &Growth, label: u32, pieces: &mut Pieces) {
    let (frame, [min, max]) = (&growth.agent.frame, growth.sum);
    let [a, b] = hulls.bounds.map(|corner| snap(corner, frame));
    let ends = Plane::of_box(a.min(b) + min - MARGIN, a.max(b) + max + MARGIN);
    let compiled = hulls.grown.iter().find(|(hull, _)| Some(*hull) == growth.hull);
    let add = |leaf: &Polytope| pieces.add_polytope(leaf, &ends, label);
    match (compiled, growth.hull) {
        (Some((hull, tree)), _) => {
            leaves(tree, frame, growth.agent.origin_from(hull.origin_height), &ends, add);
        }
        (None, None) => leaves(&hulls.point, frame, min, &ends, add),
        (None, Some(_)) => leaves(&hulls.point, frame, IVec3::ZERO, &ends, |leaf| {
            let planes = bevelled(leaf).into_iter().map(|plane| plane.pushed_out(min, max));
            let sum = Polytope::new(&planes.chain(ends).collect::<Vec<_>>());
            pieces.add_polytope(&sum, &ends, label);
        }),
    }
}

/// Visits the leaves that belong to a tree's set, moved by `shift` and cut off at `ends`.
fn leaves(
    tree: &Tree,
    frame: &Frame,
    shift: IVec3,
    ends: &[Plane],
    mut visit: impl FnMut(&Polytope),
) {
    let mut stack = vec![(tree.root, Polytope::new(ends))];
    while let Some((branch, mut cell)) = stack.pop() {
        let node = match branch {
            Branch::Node(index) => &tree.nodes[index as usize],
            Branch::Inside if !cell.is_empty() => {
                visit(&cell);
                continue;
            }
            _ => continue,
        };
        let Some(plane) = round(&node.plane, frame).map(|plane| plane.translated(shift)) else {
            continue;
        };
        if let Some(front) = cell.split_off(&plane) {
            stack.extend([(node.front, front), (node.back, cell)]);
        } else {
            let behind = cell.placement(&plane) == Placement::Back;
            stack.push((if behind { node.back } else { node.front }, cell));
        }
    }
}

fn bevelled(leaf: &Polytope) -> Vec<Plane> {
    let (mut planes, mut edges) = (Vec::new(), Vec::new());
    for face in leaf.faces() {
        planes.push(*face.support());
        let ring = face.corners().map(grid::snap);
        edges.extend(ring.clone().zip(ring.cycle().skip(1)).map(<[IVec3; 2]>::from));
    }
    let corners: Vec<IVec3> = leaf.corners().map(grid::snap).collect();
    edges.retain(|[from, to]| from.to_array() < to.to_array());
    minkowski::box_bevels(&corners, edges, &mut planes);
    planes
}
