//! The space that a map's walls seal in.
//!
//! The compiler leaves some of the void in clusters, as if it could be seen from. But it numbers
//! each connected area, so the void is the areas that the corners of the world's box are in.

use glam::DVec3;
use wayless_world::{Branch, Place, Tree};

use super::file::{File, Leaf};
use crate::bytes::budget::Budget;
use crate::limits::MAX_TREE_DEPTH;
use crate::shapes::tree::{self, Child};
use crate::{Cause, entity};

/// `None` if the map has no clusters, or leaks: one of its `places` is open to the void.
pub(super) fn find(file: &File, places: &[Place], budget: &Budget) -> Result<Option<Tree>, Cause> {
    let mut void = Vec::new();
    for corner in entity::corners(file.models.get(0)?.bounds.get()?) {
        void.extend(area_at(file, corner)?);
    }
    for place in places {
        if area_at(file, place.origin)?.is_some_and(|area| void.contains(&area)) {
            return Ok(None);
        }
    }
    let tree = walk(file, budget, |leaf| Ok(leaf.area().is_some_and(|a| !void.contains(&a))))?;
    Ok((tree.root != Branch::Outside).then_some(tree))
}

/// Shows `inside` every leaf of the world, and gives the tree of those that it accepts.
pub(super) fn walk(
    file: &File,
    budget: &Budget,
    mut inside: impl FnMut(&Leaf) -> Result<bool, Cause>,
) -> Result<Tree, Cause> {
    tree::copy(0, budget, |number| {
        if number < 0 {
            return Ok(Child::Leaf { inside: inside(file.leaves.get(!number)?)? });
        }
        let node = file.nodes.get(number)?;
        let [front, back] = node.children.map(|child| child.get());
        Ok(Child::Node { plane: file.planes.get(node.plane.get())?.get()?, front, back })
    })
}

fn area_at(file: &File, point: DVec3) -> Result<Option<i32>, Cause> {
    let mut number = 0;
    for _ in 0..MAX_TREE_DEPTH {
        let node = file.nodes.get(number)?;
        let plane = file.planes.get(node.plane.get())?.get()?;
        number = node.children[usize::from(plane.normal.dot(point) < plane.distance)].get();
        if number < 0 {
            return Ok(file.leaves.get(!number)?.area());
        }
    }
    Ok(None)
}
