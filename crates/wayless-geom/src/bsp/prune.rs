//! Removing the nodes that discriminate nothing.

use super::{Node, NodeId, Tree};
use crate::Polytope;

impl Tree {
    /// Removes each split that has no space on one side, or only one class of leaf below it.
    ///
    /// ```
    /// use wayless_geom::{Plane, Polytope, bsp::Tree, glam::DVec3};
    ///
    /// let mut tree = Tree::uniform(false);
    /// tree.split(Plane::new(DVec3::X, 0.0).unwrap(), Polytope::everything());
    /// tree.prune();
    /// assert_eq!(tree.nodes().len(), 1);
    /// ```
    pub fn prune(&mut self) {
        let mut pruned = Self::uniform(false);
        pruned.graft(Self::ROOT, Polytope::everything(), self, |solid| solid);
        self.nodes = pruned.collapsed().nodes;
        for (node, _) in self.faces.iter_mut().chain(&mut self.assigned) {
            *node = Self::ROOT;
        }
        self.settle();
    }

    /// Puts the splits of `other` that cut `cell` in place of `leaf`, whose space that is.
    pub(super) fn graft(
        &mut self,
        leaf: NodeId,
        cell: Polytope,
        other: &Self,
        class: impl Fn(bool) -> bool,
    ) {
        let mut stack = vec![(Self::ROOT, leaf, cell)];
        while let Some((from, to, mut cell)) = stack.pop() {
            match other.node(other.first_cut(from, &cell)) {
                Node::Leaf { solid } => self.set_leaf(to, class(solid)),
                Node::Split { plane, back, front } => {
                    let [behind, ahead] = self.split_leaf(to, plane);
                    stack.extend([(front, ahead, cell.split_across(&plane)), (back, behind, cell)]);
                }
            }
        }
    }

    /// Its nodes alone, with one leaf for each subtree of one class.
    pub(super) fn collapsed(mut self) -> Self {
        for index in (0..self.nodes.len()).rev() {
            // Two splits are never equal, since they have different children.
            if let Node::Split { back, front, .. } = self.nodes[index]
                && self.node(back) == self.node(front)
            {
                self.nodes[index] = self.node(back);
            }
        }
        Self::from_nodes(&self.nodes, Self::ROOT).expect("collapsing leaves a tree")
    }
}
