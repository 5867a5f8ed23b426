//! Leaf bounds, and the portals between leaves.

use super::form::Flush;
use super::{Node, NodeId, Tree};
use crate::{Placement, Polygon, Polytope, faces};

/// A leaf with its bounds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Leaf {
    /// Its node.
    pub id: NodeId,
    /// Whether it is solid, not empty.
    pub solid: bool,
    /// The space that it takes.
    pub cell: Polytope,
}

/// The face that two leaves share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Portal {
    /// The face.
    pub polygon: Polygon,
    /// The leaf behind it.
    pub back: NodeId,
    /// The leaf in front.
    pub front: NodeId,
}

impl Tree {
    /// The leaves that have any volume.
    ///
    /// ```
    /// use wayless_geom::{Polytope, bsp::Tree, glam::DVec3};
    ///
    /// let tree = Tree::from_brushes([Polytope::cuboid(DVec3::ZERO, DVec3::ONE)]);
    /// assert_eq!(tree.leaves().filter(|leaf| !leaf.solid).count(), 6);
    /// ```
    pub fn leaves(&self) -> impl Iterator<Item = Leaf> {
        self.leaves_within(Polytope::everything())
    }

    /// The parts of the leaves that lie in `region`.
    pub fn leaves_within(&self, region: Polytope) -> impl Iterator<Item = Leaf> {
        let mut stack = Vec::from_iter((!region.is_empty()).then_some((Self::ROOT, region)));
        std::iter::from_fn(move || {
            let (mut id, mut cell) = stack.pop()?;
            loop {
                id = self.first_cut(id, &cell);
                match self.node(id) {
                    Node::Leaf { solid } => return Some(Leaf { id, solid, cell }),
                    Node::Split { plane, back, front } => {
                        stack.push((front, cell.split_across(&plane)));
                        id = back;
                    }
                }
            }
        })
    }

    /// The first node from `id` down that cuts `cell`, or else the leaf that holds it.
    pub(super) fn first_cut(&self, mut id: NodeId, cell: &Polytope) -> NodeId {
        while let Node::Split { plane, back, front } = self.node(id) {
            id = match cell.placement(&plane) {
                Placement::Across => break,
                Placement::Back => back,
                Placement::Front | Placement::On => front,
            };
        }
        id
    }

    /// One portal for each two leaves that share a face, whether they are solid or empty.
    ///
    /// ```
    /// use wayless_geom::{Polytope, bsp::Tree, glam::DVec3};
    ///
    /// let tree = Tree::from_brushes([Polytope::cuboid(DVec3::ZERO, DVec3::ONE)]);
    /// let block = tree.leaf_at(DVec3::splat(0.5));
    /// assert_eq!(tree.portals().iter().filter(|portal| portal.back == block).count(), 6);
    /// ```
    pub fn portals(&self) -> Vec<Portal> {
        let (mut portals, mut stack) = (Vec::new(), vec![(Self::ROOT, Polytope::everything())]);
        while let Some((id, mut cell)) = stack.pop() {
            let cut = self.node(self.first_cut(id, &cell));
            let Node::Split { plane, back, front } = cut else { continue };
            stack.push((front, cell.split_across(&plane)));
            if let Some(whole) = cell.face_in(&plane) {
                self.sink(back, whole, Flush::Behind, |back, piece| {
                    self.sink(front, piece, Flush::Ahead, |front, polygon| {
                        portals.push(Portal { polygon, back, front });
                    });
                });
            }
            stack.push((back, cell));
        }
        portals
    }

    /// The merged faces between solid and empty, looking out of the solid.
    ///
    /// ```
    /// use wayless_geom::{Polytope, bsp::Tree, glam::DVec3};
    ///
    /// let halves = [DVec3::ZERO, DVec3::X].map(|min| Polytope::cuboid(min, min + 1.0));
    /// assert_eq!(Tree::from_brushes(halves).boundary().len(), 6);
    /// ```
    pub fn boundary(&self) -> Vec<Polygon> {
        faces::merge(self.portals().into_iter().filter_map(|portal| {
            match [portal.back, portal.front].map(|leaf| self.is_solid_leaf(leaf)) {
                [true, false] => Some(portal.polygon),
                [false, true] => Some(portal.polygon.reversed()),
                _ => None,
            }
        }))
    }
}
