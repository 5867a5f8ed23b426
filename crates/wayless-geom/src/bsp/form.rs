//! Where a tree keeps its faces.

use smallvec::SmallVec;

use super::{Node, NodeId, Tree};
use crate::{Placement, Polygon, faces};

/// Where a [`Tree`] keeps its structural faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Each at the split whose plane it lies in.
    NonLeafy,
    /// Cut up among the leaves that they look into.
    Leafy,
}

/// What a sinking face does at a split whose plane it lies in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flush {
    Stop,
    /// It goes to the side that it looks at.
    Ahead,
    Behind,
}

impl Tree {
    /// Where it keeps its structural faces.
    pub fn form(&self) -> Form {
        self.form
    }

    /// Moves the structural faces. On the way up to the splits, their pieces are merged.
    ///
    /// ```
    /// use wayless_geom::bsp::{Form, Heuristic, Tree};
    /// use wayless_geom::{Polygon, Polytope, glam::DVec3};
    ///
    /// let room = Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0));
    /// let mut tree = Tree::from_faces(room.faces().map(|face| face.reversed()), Heuristic::InOrder);
    /// assert_eq!(tree.faces_at(Tree::ROOT).count(), 1);
    /// tree.convert(Form::Leafy);
    /// assert_eq!(tree.faces_at(tree.leaf_at(room.centre())).count(), 6);
    /// ```
    pub fn convert(&mut self, form: Form) {
        if std::mem::replace(&mut self.form, form) == form {
            return;
        }
        let held = std::mem::take(&mut self.faces);
        self.faces = match form {
            Form::Leafy => self.placed(held, Flush::Ahead),
            Form::NonLeafy => {
                let merged = faces::merge(held.into_iter().map(|(_, face)| face));
                self.placed(merged.into_iter().map(|face| (Self::ROOT, face)), Flush::Stop)
            }
        };
    }

    /// Hands non-structural faces to the leaves that they lie in or look into. They split nothing.
    ///
    /// ```
    /// use wayless_geom::{Polytope, bsp::Tree, glam::DVec3};
    ///
    /// let (mut tree, lamp) = (Tree::uniform(false), Polytope::cuboid(DVec3::ZERO, DVec3::ONE));
    /// tree.assign(lamp.faces());
    /// assert_eq!((tree.nodes().len(), tree.assigned_to(Tree::ROOT).count()), (1, 6));
    /// ```
    pub fn assign(&mut self, faces: impl IntoIterator<Item = Polygon>) {
        let held = std::mem::take(&mut self.assigned).into_iter();
        let new = faces.into_iter().map(|face| (Self::ROOT, face));
        self.assigned = self.placed(held.chain(new), Flush::Ahead);
    }

    /// The structural faces that a node holds. Only [`Tree::insert`] and [`Tree::from_faces`] give
    /// a tree any; [`Tree::boundary`] works them out for every tree.
    pub fn faces_at(&self, node: NodeId) -> impl Iterator<Item = &Polygon> {
        held_by(&self.faces, node)
    }

    /// The non-structural faces in a leaf.
    pub fn assigned_to(&self, leaf: NodeId) -> impl Iterator<Item = &Polygon> {
        held_by(&self.assigned, leaf)
    }

    /// Moves faces down from leaves that have since been split.
    pub(super) fn settle(&mut self) {
        let held = std::mem::take(&mut self.faces);
        let flush = if self.form == Form::Leafy { Flush::Ahead } else { Flush::Stop };
        self.faces = self.placed(held, flush);
        self.assign([]);
    }

    /// Where faces end up, each sinking from its own node.
    pub(super) fn placed(
        &self,
        faces: impl IntoIterator<Item = (NodeId, Polygon)>,
        flush: Flush,
    ) -> Vec<(NodeId, Polygon)> {
        let mut placed = Vec::new();
        for (from, face) in faces {
            self.sink(from, face, flush, |node, piece| placed.push((node, piece)));
        }
        placed.sort_by_cached_key(|(node, _)| *node);
        placed
    }

    /// Cuts `face` up on its way down from `from`.
    pub(super) fn sink(
        &self,
        from: NodeId,
        face: Polygon,
        flush: Flush,
        mut arrive: impl FnMut(NodeId, Polygon),
    ) {
        let mut stack: SmallVec<[_; 4]> = smallvec::smallvec![(from, face)];
        while let Some((mut id, mut face)) = stack.pop() {
            while let Node::Split { plane, back, front } = self.node(id) {
                let looks_front = || face.support().faces_like(&plane);
                id = match face.placement(&plane) {
                    Placement::On if flush == Flush::Stop => break,
                    Placement::On if looks_front() == (flush == Flush::Ahead) => front,
                    Placement::Front => front,
                    Placement::On | Placement::Back => back,
                    Placement::Across => {
                        stack.extend(face.split_off(&plane).map(|piece| (front, piece)));
                        back
                    }
                };
            }
            arrive(id, face);
        }
    }
}

fn held_by(faces: &[(NodeId, Polygon)], node: NodeId) -> impl Iterator<Item = &Polygon> {
    let start = faces.partition_point(|(holder, _)| *holder < node);
    faces[start..].iter().take_while(move |(holder, _)| *holder == node).map(|(_, face)| face)
}
