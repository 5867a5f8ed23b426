//! The forms in which maps give their geometry.

use glam::DVec3;

use crate::Hull;

/// A piece of a level, in the map's own units and axes.
///
/// The form decides how a hull grows it, so that free space follows the map's engine.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// The space inside all of these planes. A hull pushes each plane out and adds no bevel.
    Brush(Vec<HalfSpace>),
    /// A triangle that blocks from both sides. A hull grows it exactly.
    Triangle([DVec3; 3]),
    /// Geometry that a map compiler has already grown for its engine's hulls.
    ClipHulls(Box<ClipHulls>),
}

impl Shape {
    /// The axis-aligned box between two corners.
    pub fn cuboid(min: DVec3, max: DVec3) -> Self {
        let sides = DVec3::AXES
            .into_iter()
            .flat_map(|axis| [HalfSpace::through(-axis, min), HalfSpace::through(axis, max)]);
        Self::Brush(sides.collect())
    }
}

/// The points `p` with `normal.dot(p) <= distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HalfSpace {
    /// Points out of the half-space. Any length but zero.
    pub normal: DVec3,
    /// The plane's distance from the origin, times the normal's length.
    pub distance: f64,
}

impl HalfSpace {
    /// The half-space whose plane passes through `point`.
    pub fn through(normal: DVec3, point: DVec3) -> Self {
        Self { normal, distance: normal.dot(point) }
    }
}

/// One shape as a point meets it, and as each of an engine's hulls does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipHulls {
    /// The shape itself. A hull that has no tree in `grown` grows this one's leaves.
    pub point: Tree,
    /// For each hull, the positions that its origin cannot take.
    pub grown: Vec<(Hull, Tree)>,
    /// The corners of a box around the shape. A tree's outer leaves are endless and end here.
    pub bounds: [DVec3; 2],
}

impl ClipHulls {
    /// A shape with no grown trees yet.
    pub fn new(point: Tree, bounds: [DVec3; 2]) -> Self {
        Self { point, grown: Vec::new(), bounds }
    }
}

/// A set of points, as a map file's BSP tree gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    /// Where a descent starts.
    pub root: Branch,
    /// The nodes. A node's children come before it, so a tree has no cycle, and no node has two
    /// parents.
    pub nodes: Vec<TreeNode>,
}

/// A plane that splits a [`Tree`]'s space in two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TreeNode {
    /// The splitting plane.
    pub plane: HalfSpace,
    /// What lies on the side that the normal points to.
    pub front: Branch,
    /// What lies on the other side.
    pub back: Branch,
}

/// One side of a [`TreeNode`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    /// A leaf that belongs to the set.
    Inside,
    /// A leaf that does not.
    Outside,
    /// An index into [`Tree::nodes`].
    Node(u32),
}

impl Tree {
    /// Whether `point` belongs to the set. A point on a plane counts as in front of it.
    pub fn contains(&self, point: DVec3) -> bool {
        let mut branch = self.root;
        while let Branch::Node(index) = branch {
            let TreeNode { plane, front, back } = self.nodes[index as usize];
            branch = if plane.normal.dot(point) >= plane.distance { front } else { back };
        }
        branch == Branch::Inside
    }
}
