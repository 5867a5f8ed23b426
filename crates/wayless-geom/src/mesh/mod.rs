//! The half-edge mesh: convex faces that know their neighbours.
//!
//! ```
//! use wayless_geom::mesh::{EdgeKind, FaceKind, Mesh};
//! use wayless_geom::{Polytope, glam::DVec3};
//!
//! let block = Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0));
//! let mesh = Mesh::new(block.faces().map(|face| (face, FaceKind::Blocking)));
//! assert_eq!((mesh.vertices().len(), mesh.half_edges().len()), (8, 24));
//! assert!(mesh.half_edges().iter().all(|edge| edge.kind == EdgeKind::Acute));
//! ```

mod companions;
mod decimal;
mod report;
mod solid;
mod text;
mod walkable;

use std::ops::Range;

use glam::DVec3;

pub use report::{Flaw, FlawKind, Report};
pub use text::{Fault, TextError};
pub use walkable::WalkableGroup;

use crate::Polygon;
use crate::rational::{Line, Point};

/// Convex faces, each a ring of half-edges. Faces, half-edges and vertices are known by index.
#[derive(Clone, Debug)]
pub struct Mesh {
    faces: Vec<Face>,
    half_edges: Vec<HalfEdge>,
    points: Vec<Point>,
    /// Whether a polygon's planes miss its vertices, because they had to be rounded.
    rounded: bool,
}

/// A face of a [`Mesh`]. It looks out of the solid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Face {
    /// Its shape.
    pub polygon: Polygon,
    /// What it does to an agent.
    pub kind: FaceKind,
    /// Its ring, anticlockwise from the front.
    pub half_edges: Range<usize>,
}

/// What a [`Face`] does to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaceKind {
    /// It blocks.
    Blocking,
    /// It blocks, and can be stood on.
    Walkable,
    /// It does not block, and is a companion only to others that do not.
    Passable,
}

impl FaceKind {
    /// Whether it is part of the solid's surface.
    pub fn blocks(self) -> bool {
        self != Self::Passable
    }
}

/// One face's side of an edge. An edge is split wherever another on its line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HalfEdge {
    /// The face on its left.
    pub face: usize,
    /// The vertex that it leaves.
    pub from: usize,
    /// The vertex that it points to.
    pub to: usize,
    /// The next half-edge of its face.
    pub next: usize,
    /// The half-edge that runs the other way. Of several, it is the one across the solid.
    pub companion: Option<usize>,
    /// How the two faces meet.
    pub kind: EdgeKind,
}

/// How two faces meet, by the angle of the solid between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EdgeKind {
    /// Less than half a turn, as on a ledge.
    Acute,
    /// More than half a turn, as at a wall's base.
    Obtuse,
    /// Half a turn.
    Flat,
    /// None: the faces lie back to back.
    Folded,
    /// There is no companion.
    Unmatched,
}

/// A face before it is joined to others.
struct Outline {
    polygon: Polygon,
    kind: FaceKind,
    /// Each corner, with the line of the edge that leaves it.
    corners: Vec<(Point, Line)>,
}

impl Mesh {
    /// Joins faces wherever their edges coincide exactly, in whole or in part.
    pub fn new(faces: impl IntoIterator<Item = (Polygon, FaceKind)>) -> Self {
        let outline = |(polygon, kind): (Polygon, FaceKind)| {
            let (support, edges) = (polygon.support(), polygon.edges());
            let before = edges.clone().cycle().skip(edges.len() - 1);
            let corners = edges.zip(before).map(|(edge, before)| {
                (Point::meeting([support, before, edge]), Line::meeting(support, edge))
            });
            Outline { corners: corners.collect(), polygon, kind }
        };
        companions::join(faces.into_iter().map(outline))
    }

    /// The faces, in the order given.
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// The half-edges, face by face.
    pub fn half_edges(&self) -> &[HalfEdge] {
        &self.half_edges
    }

    /// The vertices' positions in units, to about 15 digits.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = DVec3> + Clone {
        self.points.iter().map(Point::position)
    }

    /// The position of one vertex.
    ///
    /// # Panics
    /// If there is no such vertex.
    pub fn vertex(&self, index: usize) -> DVec3 {
        self.points[index].position()
    }

    fn ring(&self, face: &Face) -> &[HalfEdge] {
        &self.half_edges[face.half_edges.clone()]
    }

    /// The face on the right of `edge`.
    fn across(&self, edge: &HalfEdge) -> Option<usize> {
        edge.companion.map(|companion| self.half_edges[companion].face)
    }
}
