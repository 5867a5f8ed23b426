//! Between trees and brushes.

use super::heuristic::Candidate;
use super::{Heuristic, Tree};
use crate::{Placement, Plane, Polytope};

/// The part of a brush that lies in a leaf.
struct Fragment {
    shape: Polytope,
    /// The planes of the brush's faces that may still cut the leaf.
    sides: Vec<Candidate>,
}

impl Tree {
    /// The tree whose solid is the union of `brushes`, which may overlap.
    ///
    /// ```
    /// use wayless_geom::{Polytope, bsp::Tree, glam::DVec3};
    ///
    /// let blocks = [DVec3::ZERO, DVec3::ONE].map(|min| Polytope::cuboid(min, min + 2.0));
    /// let tree = Tree::from_brushes(blocks);
    /// assert_eq!(Tree::from_brushes(tree.brushes()).volume().round(), 8.0 + 8.0 - 1.0);
    /// ```
    pub fn from_brushes(brushes: impl IntoIterator<Item = Polytope>) -> Self {
        Self::from_brushes_within(brushes, usize::MAX).expect("no work is too much")
    }

    /// Like [`Tree::from_brushes`], but gives up once it has sorted `work` sides of brushes into
    /// nodes. A few hundred slabs that cross make millions of leaves.
    pub fn from_brushes_within(
        brushes: impl IntoIterator<Item = Polytope>,
        mut work: usize,
    ) -> Option<Self> {
        let fragments = brushes.into_iter().filter(|brush| !brush.is_empty()).map(Fragment::new);
        let mut tree = Self::uniform(false);
        let mut stack = vec![(Self::ROOT, Polytope::everything(), Vec::from_iter(fragments))];
        while let Some((id, mut cell, mut fragments)) = stack.pop() {
            for Fragment { sides, .. } in &mut fragments {
                work = work.checked_sub(sides.len())?;
                sides.retain(|(plane, _)| cell.placement(plane) == Placement::Across);
            }
            if fragments.iter().any(|fragment| fragment.sides.is_empty()) {
                tree.set_leaf(id, true);
            } else if let Some(plane) = choose(&fragments) {
                let ([back, front], [behind, ahead]) =
                    (tree.split_leaf(id, plane), divide(fragments, &plane));
                stack.extend([(front, cell.split_across(&plane), ahead), (back, cell, behind)]);
            }
        }
        tree.prune();
        Some(tree)
    }

    /// The solid as convex pieces that do not overlap: one for each solid leaf.
    pub fn brushes(&self) -> Vec<Polytope> {
        self.leaves().filter(|leaf| leaf.solid).map(|leaf| leaf.cell).collect()
    }

    /// About the volume of the solid, in cubic units.
    pub fn volume(&self) -> f64 {
        self.leaves().filter(|leaf| leaf.solid).map(|leaf| leaf.cell.volume()).sum()
    }
}

impl Fragment {
    fn new(shape: Polytope) -> Self {
        Self { sides: shape.faces().map(|face| (*face.support(), face.area())).collect(), shape }
    }

    /// Without the sides that a cut has taken away.
    fn trimmed(mut self) -> Self {
        self.sides.retain(|(plane, _)| self.shape.planes().any(|own| own == plane));
        self
    }
}

fn choose(fragments: &[Fragment]) -> Option<Plane> {
    let mut sides: Vec<_> = fragments.iter().flat_map(|part| &part.sides).copied().collect();
    Heuristic::Balanced.choose(&mut sides, fragments, |part, plane| part.shape.placement(plane))
}

fn divide(fragments: Vec<Fragment>, plane: &Plane) -> [Vec<Fragment>; 2] {
    let (mut behind, mut ahead) = (Vec::new(), Vec::new());
    for mut fragment in fragments {
        match fragment.shape.placement(plane) {
            Placement::Back => behind.push(fragment),
            Placement::Front | Placement::On => ahead.push(fragment),
            Placement::Across => {
                let shape = fragment.shape.split_across(plane);
                ahead.push(Fragment { shape, sides: fragment.sides.clone() }.trimmed());
                behind.push(fragment.trimmed());
            }
        }
    }
    [behind, ahead]
}
