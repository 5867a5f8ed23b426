//! Building a tree from faces.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::form::Flush;
use super::heuristic::Candidate;
use super::{Form, Heuristic, Node, NodeId, Tree};
use crate::grid::TICKS;
use crate::{Aabb, Placement, Plane, Polygon, Polytope};

impl Tree {
    /// The non-leafy tree of the solid that `faces` close in. They must not cross each other.
    pub fn from_faces(faces: impl IntoIterator<Item = Polygon>, heuristic: Heuristic) -> Self {
        let mut tree = Self::uniform(false);
        tree.grow(Self::ROOT, faces, heuristic);
        tree.faces.sort_by_cached_key(|(node, _)| *node);
        tree
    }

    /// Adds structural faces below the splits that there are.
    ///
    /// The leaves are classed rightly once the faces of all runs together are closed.
    ///
    /// ```
    /// use wayless_geom::bsp::{Heuristic, Tree};
    /// use wayless_geom::{Polytope, glam::DVec3};
    ///
    /// let block = Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0));
    /// let mut tree = Tree::from_faces(block.faces().take(2), Heuristic::default());
    /// tree.insert(block.faces().skip(2), Heuristic::default());
    /// assert_eq!(tree.volume().round(), 512.0);
    /// ```
    pub fn insert(&mut self, faces: impl IntoIterator<Item = Polygon>, heuristic: Heuristic) {
        let form = self.form;
        self.convert(Form::NonLeafy);
        // Leaves are classed by faces, so a solid that came without any needs its own.
        let own = if self.faces.is_empty() { self.boundary() } else { Vec::new() };
        let new = own.into_iter().chain(faces).map(|face| (Self::ROOT, face));
        for run in self.placed(new, Flush::Stop).chunk_by(|a, b| a.0 == b.0) {
            match self.node(run[0].0) {
                Node::Split { .. } => self.faces.extend_from_slice(run),
                _ => self.grow(run[0].0, run.iter().map(|(_, face)| face.clone()), heuristic),
            }
        }
        self.settle();
        self.classify();
        self.convert(form);
    }

    /// Splits, by a predefined plane, each leaf that the plane crosses within `region`.
    ///
    /// ```
    /// use wayless_geom::bsp::{Heuristic, Tree};
    /// use wayless_geom::{Plane, Polytope, glam::DVec3};
    ///
    /// let mut tree = Tree::uniform(false);
    /// tree.split(Plane::new(DVec3::X, 4.0).unwrap(), Polytope::everything());
    /// tree.insert(Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0)).faces(), Heuristic::default());
    /// assert_eq!(tree.brushes().len(), 2);
    /// ```
    pub fn split(&mut self, plane: Plane, region: Polytope) {
        let leaves = self.leaves_within(region);
        let crossed = leaves.filter(|leaf| leaf.cell.placement(&plane) == Placement::Across);
        for leaf in crossed.map(|leaf| leaf.id).collect::<Vec<_>>() {
            self.split_leaf(leaf, plane);
        }
        self.settle();
    }

    /// Splits `leaf` until each of `faces`, which lie in it, is in a split's plane.
    fn grow(&mut self, leaf: NodeId, faces: impl IntoIterator<Item = Polygon>, by: Heuristic) {
        let (mut soup, pieces) = Soup::new(faces);
        let (mut stack, mut holders) = (vec![(leaf, pieces)], Vec::new());
        while let Some((id, pieces)) = stack.pop() {
            let Some(plane) = soup.choose(&pieces, by) else { continue };
            let [behind, flush, ahead] = soup.divide(pieces, &plane);
            let [back, front] = self.split_leaf(id, plane);
            // A side that gets no face of its own is empty just if one here looks into it.
            let looks = |piece: &Piece| soup.polygons[piece.polygon].support().faces_like(&plane);
            self.set_leaf(back, flush.iter().all(looks));
            self.set_leaf(front, !flush.iter().any(looks));
            holders.resize(soup.polygons.len(), id);
            flush.iter().for_each(|piece| holders[piece.polygon] = id);
            stack.extend([(front, ahead), (back, behind)]);
        }
        self.faces.extend(holders.into_iter().zip(soup.polygons));
    }

    /// Classes each leaf by a face that touches it, or else as its neighbours are.
    fn classify(&mut self) {
        let mut classes = vec![None; self.nodes.len()];
        for (flush, solid) in [(Flush::Behind, true), (Flush::Ahead, false)] {
            for (node, face) in &self.faces {
                self.sink(*node, face.clone(), flush, |id, _| classes[id.0 as usize] = Some(solid));
            }
        }
        let mut neighbours = vec![Vec::new(); self.nodes.len()];
        for portal in self.portals() {
            neighbours[portal.back.0 as usize].push(portal.front.0 as usize);
            neighbours[portal.front.0 as usize].push(portal.back.0 as usize);
        }
        let mut open: Vec<_> =
            (0..classes.len()).filter_map(|id| Some((id, classes[id]?))).collect();
        while let Some((leaf, solid)) = open.pop() {
            self.set_leaf(NodeId(leaf as u32), solid);
            for &next in &neighbours[leaf] {
                if classes[next].is_none() {
                    classes[next] = Some(solid);
                    open.push((next, solid));
                }
            }
        }
    }
}

/// The faces under construction. Polygons are large, so leaves pass [`Piece`]s around instead.
struct Soup {
    polygons: Vec<Polygon>,
    /// For each distinct plane, its place among the candidates of the leaf in hand.
    slots: Vec<Option<usize>>,
    candidates: Vec<Candidate>,
}

#[derive(Clone, Copy)]
struct Piece {
    polygon: usize,
    /// The same for faces in one plane, whichever way they look.
    plane: usize,
    centre: DVec3,
    half_size: DVec3,
    area: f64,
}

impl Piece {
    fn new(polygons: &[Polygon], polygon: usize, plane: usize) -> Self {
        let Aabb { min, max } = polygons[polygon].bounds();
        let [min, max] = [min, max].map(|corner| corner.as_dvec3() * TICKS);
        let (centre, half_size) = (min.midpoint(max), (max - min) / 2.0);
        Self { polygon, plane, centre, half_size, area: polygons[polygon].area() }
    }

    fn placement(&self, polygons: &[Polygon], plane: &Plane) -> Placement {
        // The box is padded by far more than these sums can lose.
        let normal = plane.normal.as_dvec3();
        let height = normal.dot(self.centre) - plane.offset as f64;
        if height.abs() <= normal.abs().dot(self.half_size) {
            polygons[self.polygon].placement(plane)
        } else if height > 0.0 {
            Placement::Front
        } else {
            Placement::Back
        }
    }
}

impl Soup {
    fn new(faces: impl IntoIterator<Item = Polygon>) -> (Self, Vec<Piece>) {
        let (polygons, mut planes) = (Vec::from_iter(faces), FxHashMap::default());
        let piece = |index: usize| {
            let (plane, next) = (*polygons[index].support(), planes.len());
            let key = if plane.normal.to_array() > [0; 3] { plane } else { plane.reversed() };
            Piece::new(&polygons, index, *planes.entry(key).or_insert(next))
        };
        let pieces = (0..polygons.len()).map(piece).collect();
        (Self { polygons, slots: vec![None; planes.len()], candidates: Vec::new() }, pieces)
    }

    fn choose(&mut self, pieces: &[Piece], heuristic: Heuristic) -> Option<Plane> {
        self.candidates.clear();
        for piece in pieces {
            let slot = *self.slots[piece.plane].get_or_insert_with(|| {
                self.candidates.push((*self.polygons[piece.polygon].support(), 0.0));
                self.candidates.len() - 1
            });
            self.candidates[slot].1 += piece.area;
        }
        pieces.iter().for_each(|piece| self.slots[piece.plane] = None);
        let place = |piece: &Piece, plane: &Plane| piece.placement(&self.polygons, plane);
        heuristic.choose(&mut self.candidates, pieces, place)
    }

    /// The pieces behind `plane`, in it, and in front of it.
    fn divide(&mut self, mut pieces: Vec<Piece>, plane: &Plane) -> [Vec<Piece>; 3] {
        let (mut flush, mut ahead) = (Vec::new(), Vec::new());
        pieces.retain_mut(|piece| {
            let placement = piece.placement(&self.polygons, plane);
            match placement {
                Placement::Back => {}
                Placement::On => flush.push(*piece),
                Placement::Front => ahead.push(*piece),
                Placement::Across => ahead.extend(self.split_off(piece, plane)),
            }
            matches!(placement, Placement::Back | Placement::Across)
        });
        [pieces, flush, ahead]
    }

    fn split_off(&mut self, piece: &mut Piece, plane: &Plane) -> Option<Piece> {
        let front = self.polygons[piece.polygon].split_off(plane)?;
        self.polygons.push(front);
        *piece = Piece::new(&self.polygons, piece.polygon, piece.plane);
        Some(Piece::new(&self.polygons, self.polygons.len() - 1, piece.plane))
    }
}
