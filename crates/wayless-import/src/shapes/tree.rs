//! Copies a file's BSP tree, whose nodes may be shared or circular, into a [`Tree`].

use wayless_world::{Branch, HalfSpace, Tree, TreeNode};

use crate::Cause;
use crate::bytes::budget::Budget;
use crate::limits::MAX_TREE_DEPTH;

/// What a file's child number stands for.
pub(crate) enum Child {
    Leaf { inside: bool },
    Node { plane: HalfSpace, front: i32, back: i32 },
}

/// The tree under `root`, without the nodes that separate nothing. `look_up` reads the file.
pub(crate) fn copy(
    root: i32,
    budget: &Budget,
    look_up: impl FnMut(i32) -> Result<Child, Cause>,
) -> Result<Tree, Cause> {
    let mut copier = Copier { look_up, budget, path: Vec::new(), nodes: Vec::new() };
    Ok(Tree { root: copier.branch(root)?, nodes: copier.nodes })
}

struct Copier<'a, F> {
    look_up: F,
    budget: &'a Budget,
    path: Vec<i32>,
    nodes: Vec<TreeNode>,
}

impl<F: FnMut(i32) -> Result<Child, Cause>> Copier<'_, F> {
    fn branch(&mut self, number: i32) -> Result<Branch, Cause> {
        match (self.look_up)(number)? {
            Child::Leaf { inside: true } => Ok(Branch::Inside),
            Child::Leaf { inside: false } => Ok(Branch::Outside),
            Child::Node { plane, front, back } => {
                self.enter(number)?;
                let (front, back) = (self.branch(front)?, self.branch(back)?);
                self.path.pop();
                if front == back {
                    return Ok(front);
                }
                self.nodes.push(TreeNode { plane, front, back });
                Ok(Branch::Node(self.nodes.len() as u32 - 1))
            }
        }
    }

    fn enter(&mut self, node: i32) -> Result<(), Cause> {
        // A cycle always ends up here, so sound trees need not pay to look for one.
        if self.path.len() == MAX_TREE_DEPTH {
            return Err(if self.path.contains(&node) {
                Cause::Cycle { node: node as usize }
            } else {
                Cause::TooLarge { what: "levels in a BSP tree", limit: MAX_TREE_DEPTH }
            });
        }
        self.path.push(node);
        self.budget.spend_planes(1)
    }
}
