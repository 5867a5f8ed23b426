//! The solid leaves of a map compiler's trees.

use glam::IVec3;
use wayless_geom::bsp::{self, Node, NodeId};
use wayless_geom::{Plane, Polytope, grid, minkowski};
use wayless_world::{Branch, ClipHulls, Frame, Tree};

use super::solids::Pieces;
use super::{Growth, round_side, snap};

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
            let planes = minkowski::bevelled_for_box(leaf)
                .into_iter()
                .map(|plane| plane.pushed_out(min, max));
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
    let tree = rounded(tree, frame, shift);
    tree.leaves_within(Polytope::new(ends))
        .filter(|leaf| leaf.solid)
        .for_each(|leaf| visit(&leaf.cell));
}

/// A file's tree in local coordinates, moved by `shift`. Nodes that make no tree hold nothing.
pub(crate) fn rounded(tree: &Tree, frame: &Frame, shift: IVec3) -> bsp::Tree {
    let [outside, inside] = [false, true].map(|solid| Node::Leaf { solid });
    let id = |branch| match branch {
        Branch::Outside => NodeId(0),
        Branch::Inside => NodeId(1),
        Branch::Node(index) => NodeId(index.saturating_add(2)),
    };
    let splits = tree.nodes.iter().map(|node| {
        let (back, front) = (id(node.back), id(node.front));
        let plane = round_side(&node.plane, frame).map(|plane| plane.translated(shift));
        plane.map_or(outside, |plane| Node::Split { plane, back, front })
    });
    let nodes: Vec<Node> = [outside, inside].into_iter().chain(splits).collect();
    bsp::Tree::from_nodes(&nodes, id(tree.root)).unwrap_or_else(|_| bsp::Tree::uniform(false))
}
