//! A set of convex pieces, and the tree that finds them.

use std::ops::Range;

use glam::IVec3;
use wayless_geom::{Aabb, Bvh, Plane, Polytope, Side, grid};

use super::quads::Quad;

/// A quad's piece stands no more than this many ticks proud of it.
const SHEET: i32 = 64;

pub(crate) struct Piece {
    planes: Range<u32>,
    /// How many of the planes are the level's. The rest only end an endless leaf of a tree.
    faces: u32,
    /// The corners of a box around it.
    pub(crate) ticks: [IVec3; 2],
    /// For a solid, the map surface that it came from.
    pub(crate) label: u32,
}

impl Piece {
    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::around(self.ticks.map(grid::position))
    }
}

#[derive(Default)]
pub(crate) struct Pieces {
    planes: Vec<Plane>,
    pieces: Vec<Piece>,
    /// The first pieces are these quads, each grown by the box `growth`.
    quads: Vec<Quad>,
    growth: [IVec3; 2],
}

impl Pieces {
    /// None yet, with room for `count` quads that are grown by a box.
    pub(super) fn for_quads(count: usize, growth: [IVec3; 2]) -> Self {
        let (pieces, quads) = (Vec::with_capacity(count), Vec::with_capacity(count));
        Self { planes: Vec::new(), pieces, quads, growth }
    }

    /// Adds the space behind all of `planes`, unless it is plainly empty.
    pub(super) fn add(&mut self, planes: impl IntoIterator<Item = Plane>, label: u32) {
        let start = self.planes.len();
        self.planes.extend(planes);
        let planes = &self.planes[start..];
        let mut ticks = Plane::axial_box(planes);
        if ticks.iter().any(|corner| corner.abs().max_element() as f64 >= grid::RANGE * grid::TICKS)
        {
            ticks = ticks_around(&Polytope::new(planes));
        }
        self.finish(start, planes.len(), ticks, label);
    }

    /// Adds a quad, with all its planes, grown by the box that all before it were grown by.
    pub(super) fn add_quad(&mut self, quad: &Quad, planes: &[Plane]) {
        let (start, [min, max], [a, b, c, d]) = (self.planes.len(), self.growth, quad.corners);
        self.planes.extend(planes.iter().map(|plane| plane.pushed_out(min, max)));
        self.quads.push(*quad);
        let ticks = [a.min(b).min(c).min(d) + min, a.max(b).max(c).max(d) + max];
        self.finish(start, planes.len(), ticks, quad.surfaces[0]);
    }

    /// Adds a polytope, of whose planes those in `ends` are not the level's.
    pub(super) fn add_polytope(&mut self, polytope: &Polytope, ends: &[Plane], label: u32) {
        let start = self.planes.len();
        self.planes.extend(polytope.planes().filter(|plane| !ends.contains(plane)));
        let faces = self.planes.len() - start;
        self.planes.extend(polytope.planes().filter(|plane| ends.contains(plane)));
        self.finish(start, faces, ticks_around(polytope), label);
    }

    fn finish(&mut self, start: usize, faces: usize, ticks: [IVec3; 2], label: u32) {
        if faces > 0 && ticks[0].cmple(ticks[1]).all() {
            let planes = start as u32..self.planes.len() as u32;
            self.pieces.push(Piece { planes, faces: faces as u32, ticks, label });
        } else {
            self.planes.truncate(start);
        }
    }

    #[inline]
    fn planes_of(&self, piece: &Piece) -> &[Plane] {
        &self.planes[piece.planes.start as usize..piece.planes.end as usize]
    }
}

fn ticks_around(polytope: &Polytope) -> [IVec3; 2] {
    let bounds = polytope.bounds();
    [bounds.min, bounds.max].map(|corner| grid::snap(corner.as_dvec3()))
}

#[derive(Default)]
pub(crate) struct Solids {
    pieces: Pieces,
    pub(crate) bvh: Bvh,
}

impl Solids {
    pub(super) fn new(pieces: Pieces) -> Self {
        Self { bvh: Bvh::new(pieces.pieces.iter().map(Piece::bounds)), pieces }
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.pieces.pieces.iter().map(Piece::bounds).collect()
    }

    pub(crate) fn len(&self) -> usize {
        self.pieces.pieces.len()
    }

    #[inline]
    pub(crate) fn piece(&self, index: usize) -> &Piece {
        &self.pieces.pieces[index]
    }

    #[inline]
    pub(crate) fn planes(&self, index: usize) -> &[Plane] {
        self.pieces.planes_of(self.piece(index))
    }

    /// Whether a piece is a quad that lies wholly in front of `plane`, by far more than rounding.
    #[inline]
    pub(crate) fn is_clear_of(&self, index: usize, plane: &Plane) -> bool {
        let [min, max] = self.pieces.growth;
        self.pieces.quads.get(index).is_some_and(|quad| {
            let reach = plane.pushed_out(-max - SHEET, -min + SHEET);
            quad.corners.iter().all(|&corner| reach.side_of(corner) == Side::Front)
        })
    }

    /// The one or two map surfaces that a solid came from.
    pub(crate) fn surfaces(&self, index: usize) -> [u32; 2] {
        self.pieces.quads.get(index).map_or([self.piece(index).label; 2], |quad| quad.surfaces)
    }

    /// How far, in ticks, a piece is known to go on up from every point of its underside.
    pub(crate) fn thickness(&self, index: usize) -> i32 {
        let [min, max] = self.pieces.growth;
        if index < self.pieces.quads.len() { max.z - min.z } else { 0 }
    }

    /// The planes of a piece that a face of the boundary could lie in.
    pub(crate) fn faces(&self, index: usize) -> &[Plane] {
        &self.planes(index)[..self.piece(index).faces as usize]
    }
}
