//! A set of convex pieces, and the tree that finds them.

use std::ops::Range;

use glam::IVec3;
use wayless_geom::{Aabb, Bvh, Plane, Polytope, grid};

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
    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::around(self.ticks.map(grid::position))
    }
}

#[derive(Default)]
pub(crate) struct Pieces {
    planes: Vec<Plane>,
    pieces: Vec<Piece>,
}

impl Pieces {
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

    /// Like [`Pieces::add`], where the box around the piece is known.
    pub(super) fn add_boxed(&mut self, planes: &[Plane], ticks: [IVec3; 2], label: u32) {
        let start = self.planes.len();
        self.planes.extend(planes);
        self.finish(start, planes.len(), ticks, label);
    }

    /// Adds a polytope, of whose planes those in `ends` are not the level's.
    pub(super) fn add_polytope(&mut self, polytope: &Polytope, ends: &[Plane], label: u32) {
        let start = self.planes.len();
        self.planes.extend(polytope.planes().filter(|plane| !ends.contains(plane)));
        let faces = self.planes.len() - start;
        self.planes.extend(polytope.planes().filter(|plane| ends.contains(plane)));
        self.finish(start, faces, ticks_around(polytope), label);
    }

    /// Adds each of `bevelled`, grown by a box.
    pub(super) fn add_grown(&mut self, bevelled: &Self, [min, max]: [IVec3; 2]) {
        for piece in &bevelled.pieces {
            let start = self.planes.len();
            self.planes
                .extend(bevelled.planes_of(piece).iter().map(|plane| plane.pushed_out(min, max)));
            let ticks = [piece.ticks[0] + min, piece.ticks[1] + max];
            self.finish(start, piece.faces as usize, ticks, piece.label);
        }
    }

    fn finish(&mut self, start: usize, faces: usize, ticks: [IVec3; 2], label: u32) {
        if faces > 0 && ticks[0].cmple(ticks[1]).all() {
            let planes = start as u32..self.planes.len() as u32;
            self.pieces.push(Piece { planes, faces: faces as u32, ticks, label });
        } else {
            self.planes.truncate(start);
        }
    }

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

    /// The planes of a piece that a face of the boundary could lie in.
    pub(crate) fn faces(&self, index: usize) -> &[Plane] {
        &self.planes(index)[..self.piece(index).faces as usize]
    }
}
