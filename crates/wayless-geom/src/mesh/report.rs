//! Where a mesh is not the surface of a solid.

use std::fmt;

use glam::DVec3;

use super::{EdgeKind, Mesh};

/// Every place at which a mesh's blocking faces are not well-behaved. It prints one to a line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// In the order of their faces.
    pub flaws: Vec<Flaw>,
}

/// One place at which a mesh is not well-behaved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flaw {
    /// What is wrong.
    pub kind: FlawKind,
    /// The face's index.
    pub face: usize,
    /// The ends of the edge; for a dangling face, of its first.
    pub edge: [DVec3; 2],
}

/// What is wrong at a [`Flaw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlawKind {
    /// An edge has no companion: there is a hole, or a face looks the wrong way.
    Unmatched,
    /// Two faces lie back to back, with no solid between them.
    Folded,
    /// A face has no neighbour at all.
    Dangling,
}

impl Report {
    /// Whether there is no flaw.
    pub fn is_well_behaved(&self) -> bool {
        self.flaws.is_empty()
    }
}

impl Mesh {
    /// Says whether the mesh is well-behaved, and where it is not.
    ///
    /// ```
    /// use wayless_geom::mesh::{FaceKind, Mesh};
    /// use wayless_geom::{Polytope, glam::DVec3};
    ///
    /// let block = Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0));
    /// let lidless = Mesh::new(block.faces().take(5).map(|face| (face, FaceKind::Blocking)));
    /// let report = lidless.report();
    /// assert_eq!(report.flaws.len(), 4);
    /// assert!(report.flaws.iter().all(|flaw| flaw.edge[0].z == 8.0), "{report}");
    /// ```
    pub fn report(&self) -> Report {
        let mut flaws = Vec::new();
        for face in self.faces.iter().filter(|face| face.kind.blocks()) {
            let ring = self.ring(face);
            let dangles = ring.iter().all(|edge| edge.companion.is_none());
            for edge in if dangles { &ring[..1] } else { ring } {
                let kind = match edge.kind {
                    _ if dangles => FlawKind::Dangling,
                    EdgeKind::Unmatched => FlawKind::Unmatched,
                    EdgeKind::Folded => FlawKind::Folded,
                    _ => continue,
                };
                let ends = [edge.from, edge.to].map(|end| self.vertex(end));
                flaws.push(Flaw { kind, face: edge.face, edge: ends });
            }
        }
        Report { flaws }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.kind {
            FlawKind::Unmatched => "has no neighbour",
            FlawKind::Folded => "lies back to back with its neighbour",
            FlawKind::Dangling => "dangles",
        };
        write!(out, "face {} {what} from {:.3} to {:.3}", self.face, self.edge[0], self.edge[1])
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_well_behaved() {
            return writeln!(out, "well-behaved");
        }
        self.flaws.iter().try_for_each(|flaw| writeln!(out, "{flaw}"))
    }
}
