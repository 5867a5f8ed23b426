//! A set of convex pieces, and the tree that finds them.

use std::ops::Range;

use glam::IVec3;
use wayless_geom::{Aabb, Bvh, Plane, Polytope, Side, grid};

use super::clutter;
use super::quads::Quad;

/// A quad's piece stands no more than this many ticks proud of it.
const SHEET: i32 = 64;
/// A round hull's solids lie within its cylinder, and its floor may end right at that. So a cylinder
/// that comes this many ticks through a plane does not count as crossing it.
const GRAZE: i32 = 2;

pub(crate) struct Piece {
    planes: Range<u32>,
    /// How many of the planes are the level's. The rest only end an endless leaf of a tree, or
    /// round off a quad's corners.
    faces: u32,
    /// The corners of a box around it.
    pub(crate) ticks: [IVec3; 2],
    /// For a solid, the map surface that it came from.
    pub(crate) label: u32,
    /// Whether it is a brush that is part of a curve or a terrain.
    is_facet: bool,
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
    /// Whether it is really the cylinder in that box that they are grown by.
    is_round: bool,
}

impl Pieces {
    /// None yet, with room for `count` quads that are grown by a box.
    pub(super) fn for_quads(count: usize, growth: [IVec3; 2]) -> Self {
        let (pieces, quads) = (Vec::with_capacity(count), Vec::with_capacity(count));
        Self { planes: Vec::new(), pieces, quads, growth, is_round: false }
    }

    /// Like [`Pieces::for_quads`], for the upright cylinder in the box.
    pub(super) fn for_round_quads(count: usize, growth: [IVec3; 2]) -> Self {
        Self { is_round: true, ..Self::for_quads(count, growth) }
    }

    /// Marks all that `add` adds as facets.
    pub(super) fn as_facets(&mut self, add: impl FnOnce(&mut Self)) {
        let first = self.pieces.len();
        add(self);
        self.pieces[first..].iter_mut().for_each(|piece| piece.is_facet = true);
    }

    /// A plane of a quad, as a plane of its piece.
    #[inline]
    fn grow(&self, plane: &Plane) -> Plane {
        let [min, max] = self.growth;
        if !self.is_round {
            return plane.pushed_out(min, max);
        }
        let wide = plane.normal().truncate().as_dvec2().length() * f64::from(max.x);
        let tall = plane.pushed_out(min * IVec3::Z, max * IVec3::Z);
        Plane::from_integers(tall.normal(), tall.offset() + wide.ceil() as i64).unwrap_or(tall)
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

    /// Adds a quad, grown as all before it were. Of its planes, the last `rounding` only round it off.
    pub(super) fn add_quad(&mut self, quad: &Quad, planes: &[Plane], rounding: usize) {
        let (start, [min, max], [a, b, c, d]) = (self.planes.len(), self.growth, quad.corners);
        for plane in planes {
            self.planes.push(self.grow(plane));
        }
        self.quads.push(*quad);
        let ticks = [a.min(b).min(c).min(d) + min, a.max(b).max(c).max(d) + max];
        self.finish(start, planes.len() - rounding, ticks, quad.surfaces[0]);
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
            self.pieces.push(Piece { planes, faces: faces as u32, ticks, label, is_facet: false });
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

    /// For each piece, whether it is clutter.
    pub(crate) fn clutter(&self) -> Vec<bool> {
        let quads = self.pieces.quads.iter().enumerate();
        let mut all =
            clutter::of_faces(quads.map(|(at, it)| (self.planes(at)[0].normal(), it.ring())));
        all.extend(self.pieces.pieces[all.len()..].iter().map(|piece| piece.is_facet));
        all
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

    #[inline]
    pub(crate) fn is_quad(&self, index: usize) -> bool {
        index < self.pieces.quads.len()
    }

    /// The plane that a quad's corners must be in front of for its piece to be in front of `plane`.
    #[inline]
    pub(crate) fn reach_of(&self, plane: &Plane) -> Plane {
        let reach = self.pieces.grow(&plane.reversed());
        let margin = if self.pieces.is_round { -GRAZE } else { SHEET };
        let gain = reach.offset() + plane.offset();
        let reach = Plane::from_integers(plane.normal(), plane.offset() + gain).unwrap_or(*plane);
        reach.translated(plane.normal().signum() * margin)
    }

    /// Whether a piece is a quad whose corners lie in front of `reach`: see [`Solids::reach_of`].
    #[inline]
    pub(crate) fn is_beyond(&self, index: usize, reach: &Plane) -> bool {
        let quad = self.pieces.quads.get(index);
        quad.is_some_and(|it| it.corners.iter().all(|&corner| reach.side_of(corner) == Side::Front))
    }

    /// Whether a piece is a quad that lies wholly in front of `plane`.
    #[inline]
    pub(crate) fn is_clear_of(&self, index: usize, plane: &Plane) -> bool {
        self.is_quad(index) && self.is_beyond(index, &self.reach_of(plane))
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
