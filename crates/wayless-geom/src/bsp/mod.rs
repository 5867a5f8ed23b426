//! BSP trees: space cut into convex leaves, each solid or empty.
//!
//! A tree spans the whole [range](crate::grid::RANGE). Faces look out of the solid.
//!
//! ```
//! use wayless_geom::bsp::{Heuristic, Tree};
//! use wayless_geom::{Polytope, glam::DVec3};
//!
//! let block = Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0));
//! let tree = Tree::from_faces(block.faces(), Heuristic::default());
//! assert!(tree.is_solid(DVec3::splat(4.0)));
//! assert!(!tree.is_solid(DVec3::splat(9.0)));
//! ```

mod algebra;
mod brushes;
mod build;
mod form;
mod heuristic;
mod leaves;
mod prune;

use glam::DVec3;

pub use form::Form;
pub use heuristic::Heuristic;
pub use leaves::{Leaf, Portal};

use crate::{Plane, Polygon, Side, grid};

/// Names a [`Node`] of one [`Tree`], until that is pruned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub u32);

/// A leaf, or a plane with a node on each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// A convex piece of space.
    Leaf {
        /// Whether it is solid, not empty.
        solid: bool,
    },
    /// A piece of space cut in two.
    Split {
        /// The cut.
        plane: Plane,
        /// What lies behind it.
        back: NodeId,
        /// What lies in front.
        front: NodeId,
    },
}

/// A binary space partition. No method recurses, so it may be of any depth.
#[derive(Clone, Debug)]
pub struct Tree {
    /// The root is first, and a parent comes before its children.
    nodes: Vec<Node>,
    form: Form,
    /// The structural faces, in the order of the nodes that hold them.
    faces: Vec<(NodeId, Polygon)>,
    /// The non-structural faces, in the order of their leaves.
    assigned: Vec<(NodeId, Polygon)>,
}

/// Why nodes do not make a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError {
    /// The root or a child is not among the nodes.
    #[error("there is no node {}", .0.0)]
    Missing(NodeId),
    /// A node has two parents, or is in a cycle.
    #[error("node {} is reached twice", .0.0)]
    Shared(NodeId),
}

impl Tree {
    /// Where a descent starts.
    pub const ROOT: NodeId = NodeId(0);

    /// A tree of one leaf.
    pub fn uniform(solid: bool) -> Self {
        let nodes = vec![Node::Leaf { solid }];
        Self { nodes, form: Form::NonLeafy, faces: Vec::new(), assigned: Vec::new() }
    }

    /// The tree under `root`, such as a map file's own. Its nodes are numbered afresh.
    ///
    /// ```
    /// use wayless_geom::bsp::{Node, NodeId, Tree};
    /// use wayless_geom::{Plane, glam::DVec3};
    ///
    /// let plane = Plane::new(DVec3::Z, 0.0).unwrap();
    /// let ground = Node::Split { plane, back: NodeId(0), front: NodeId(1) };
    /// let nodes = [Node::Leaf { solid: true }, Node::Leaf { solid: false }, ground];
    /// assert!(Tree::from_nodes(&nodes, NodeId(2))?.is_solid(DVec3::NEG_Z));
    /// # Ok::<(), wayless_geom::bsp::TreeError>(())
    /// ```
    ///
    /// # Errors
    /// If a node is missing or a split is reached twice. Leaves may be shared.
    pub fn from_nodes(nodes: &[Node], root: NodeId) -> Result<Self, TreeError> {
        let (mut tree, mut seen) = (Self::uniform(false), vec![false; nodes.len()]);
        let mut stack = vec![(root, Self::ROOT)];
        while let Some((from, to)) = stack.pop() {
            match *nodes.get(from.0 as usize).ok_or(TreeError::Missing(from))? {
                Node::Leaf { solid } => tree.set_leaf(to, solid),
                Node::Split { plane, back, front } => {
                    if std::mem::replace(&mut seen[from.0 as usize], true) {
                        return Err(TreeError::Shared(from));
                    }
                    stack.extend([back, front].into_iter().zip(tree.split_leaf(to, plane)));
                }
            }
        }
        Ok(tree)
    }

    /// Every node, at the place that its id names.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The leaf that holds the grid point nearest to `point`. On a plane counts as in front.
    pub fn leaf_at(&self, point: DVec3) -> NodeId {
        let (ticks, mut id) = (grid::snap(point), Self::ROOT);
        while let Node::Split { plane, back, front } = self.node(id) {
            id = if plane.side_of(ticks) == Side::Back { back } else { front };
        }
        id
    }

    /// Whether [`Tree::leaf_at`] is solid.
    pub fn is_solid(&self, point: DVec3) -> bool {
        self.is_solid_leaf(self.leaf_at(point))
    }

    fn node(&self, id: NodeId) -> Node {
        self.nodes[id.0 as usize]
    }

    fn is_solid_leaf(&self, id: NodeId) -> bool {
        self.node(id) == Node::Leaf { solid: true }
    }

    pub(crate) fn set_leaf(&mut self, id: NodeId, solid: bool) {
        self.nodes[id.0 as usize] = Node::Leaf { solid };
    }

    /// Gives a leaf two children like itself: back, then front.
    fn split_leaf(&mut self, id: NodeId, plane: Plane) -> [NodeId; 2] {
        let [back, front] = [0, 1].map(|side| NodeId(self.nodes.len() as u32 + side));
        self.nodes.extend([self.node(id); 2]);
        self.nodes[id.0 as usize] = Node::Split { plane, back, front };
        [back, front]
    }
}
