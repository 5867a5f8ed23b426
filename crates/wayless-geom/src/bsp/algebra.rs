//! Set operations and Minkowski sums. Each works on the solid, and gives a tree with no faces.

use super::{Node, Tree};
use crate::{Polytope, minkowski};

impl Tree {
    /// What is solid in either.
    ///
    /// ```
    /// use wayless_geom::{Polytope, bsp::Tree, glam::DVec3};
    ///
    /// let block = |min| Tree::from_brushes([Polytope::cuboid(min, min + 2.0)]);
    /// let (a, b) = (block(DVec3::ZERO), block(DVec3::ONE));
    /// assert_eq!(a.union(&b).volume().round(), 15.0);
    /// assert_eq!(a.intersection(&b).volume().round(), 1.0);
    /// assert_eq!(a.difference(&b).volume().round(), 7.0);
    /// ```
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        self.combined(other, |own, other| own || other)
    }

    /// What is solid in both. See [`Tree::union`] for an example.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        self.combined(other, |own, other| own && other)
    }

    /// What is solid here and not in `other`. See [`Tree::union`] for an example.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        self.combined(other, |own, other| own && !other)
    }

    /// Solid for empty, and empty for solid.
    #[must_use]
    pub fn complement(&self) -> Self {
        let flip = |&node| match node {
            Node::Leaf { solid } => Node::Leaf { solid: !solid },
            split => split,
        };
        Self { nodes: self.nodes.iter().map(flip).collect(), ..Self::uniform(false) }
    }

    /// Every point of the solid plus every point of `hull`: [`minkowski::sum`] for each brush.
    ///
    /// ```
    /// use wayless_geom::{Polytope, bsp::Tree, glam::DVec3};
    ///
    /// let tree = Tree::from_brushes([Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0))]);
    /// let hull = Polytope::cuboid(DVec3::splat(-1.0), DVec3::ONE);
    /// assert_eq!(tree.minkowski_sum(&hull).volume().round(), 1000.0);
    /// assert_eq!(tree.minkowski_difference(&hull).volume().round(), 216.0);
    /// ```
    #[must_use]
    pub fn minkowski_sum(&self, hull: &Polytope) -> Self {
        Self::from_brushes(self.brushes().iter().map(|brush| minkowski::sum(brush, hull)))
    }

    /// The positions at which all of `hull` lies in the solid, and within the range.
    /// See [`Tree::minkowski_sum`] for an example.
    #[must_use]
    pub fn minkowski_difference(&self, hull: &Polytope) -> Self {
        let in_range = Self::from_brushes([minkowski::difference(&Polytope::everything(), hull)]);
        in_range.difference(&self.complement().minkowski_sum(&hull.mirrored()))
    }

    fn combined(&self, other: &Self, class: impl Fn(bool, bool) -> bool) -> Self {
        let mut result = Self::uniform(false);
        result.graft(Self::ROOT, Polytope::everything(), self, |solid| solid);
        for leaf in result.leaves().collect::<Vec<_>>() {
            let class = |other| class(leaf.solid, other);
            if class(true) == class(false) {
                result.set_leaf(leaf.id, class(true));
            } else {
                result.graft(leaf.id, leaf.cell, other, class);
            }
        }
        result.collapsed()
    }
}
