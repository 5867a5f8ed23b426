//! The space that a map's walls seal in, found as a map compiler finds it: by flooding a tree.

use glam::DVec3;
use wayless_geom::bsp::{self, Node, NodeId};
use wayless_geom::{Plane, Polytope, grid};
use wayless_world::{HalfSpace, Shape, Tree};

use crate::bytes::budget::Budget;
use crate::shapes::tree::{self, Child};

/// A few seconds' worth of sides to sort into the tree.
const MOST_WORK: usize = 2 << 20;

/// Slanting sides are moved out this far. Rounding would else part walls that meet at an edge.
const LAP: f64 = 1.0 / 16.0;

pub(super) enum Seal {
    Sealed(Tree),
    /// This point is open to the void.
    Leaks(DVec3),
    /// There is nothing to flood from, or the walls are too many.
    Unknown,
}

/// The open leaves that `walls` leave round `points`.
pub(super) fn find(walls: &[Shape], points: &[DVec3]) -> Seal {
    let Some(&first) = points.first() else { return Seal::Unknown };
    let centre = (first / 1024.0).round() * 1024.0;
    let polytope = |shape: &Shape| {
        let Shape::Brush(sides) = shape else { return None };
        let plane = |side: &HalfSpace| {
            let lap = if side.normal.abs().max_element() == 1.0 { 0.0 } else { LAP };
            Plane::new(side.normal, side.distance - side.normal.dot(centre) + lap)
        };
        Some(Polytope::new(&sides.iter().filter_map(plane).collect::<Vec<_>>()))
    };
    let Some(solid) = bsp::Tree::from_brushes_within(walls.iter().filter_map(polytope), MOST_WORK)
    else {
        return Seal::Unknown;
    };
    let is_open = |leaf: NodeId| solid.nodes()[leaf.0 as usize] == Node::Leaf { solid: false };
    let mut neighbours = vec![Vec::new(); solid.nodes().len()];
    for portal in solid.portals().iter().filter(|it| is_open(it.back) && is_open(it.front)) {
        neighbours[portal.back.0 as usize].push(portal.front);
        neighbours[portal.front.0 as usize].push(portal.back);
    }
    let void = solid.leaf_at(DVec3::splat(grid::RANGE - 1.0));
    let mut inside = vec![false; neighbours.len()];
    for &point in points {
        let mut pending =
            Vec::from_iter(Some(solid.leaf_at(point - centre)).filter(|&it| is_open(it)));
        while let Some(leaf) = pending.pop() {
            if !std::mem::replace(&mut inside[leaf.0 as usize], true) {
                pending.extend(&neighbours[leaf.0 as usize]);
            }
        }
        if inside[void.0 as usize] {
            return Seal::Leaks(point);
        }
    }
    let copy = tree::copy(0, &Budget::default(), |id| {
        Ok(match solid.nodes()[id as usize] {
            Node::Leaf { .. } => Child::Leaf { inside: inside[id as usize] },
            Node::Split { plane, back, front } => {
                let (normal, distance) = plane.equation();
                let plane = HalfSpace { normal, distance: distance + normal.dot(centre) };
                Child::Node { plane, front: front.0 as i32, back: back.0 as i32 }
            }
        })
    });
    copy.ok().filter(|_| inside.contains(&true)).map_or(Seal::Unknown, Seal::Sealed)
}
