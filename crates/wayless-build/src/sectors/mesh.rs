//! The floor as triangles in plan, joined across creases and steps alike.

use smallvec::SmallVec;
use wayless_core::data::NONE;
use wayless_geom::plan::Point;
use wayless_nav::LinkFlags;

use crate::agent::SLACK;
use crate::floor::{Beyond, Floor};

/// What an edge remembers of the seams that it stands for.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub(super) flags: LinkFlags,
    /// How far the edge has moved into the floor, or either way if it has floor on both sides.
    pub(super) lost: f32,
    /// How far it has moved out of the floor. Snapping takes that back.
    pub(super) gained: f32,
    /// Its seam, if the floor goes on in another region's mesh. Its ends must then stay.
    pub(super) stitch: Option<u32>,
}

/// Triangle `t` has the half-edges `3t`, `3t + 1` and `3t + 2`, anticlockwise.
#[derive(Clone, Copy)]
pub(super) struct HalfEdge {
    pub(super) from: u32,
    pub(super) twin: u32,
    pub(super) mark: Mark,
}

/// The half-edges that leave a vertex, anticlockwise. On the outline, the first has no twin.
pub(super) type Star = SmallVec<[u32; 16]>;

#[derive(Default)]
pub(super) struct Mesh {
    pub(super) points: Vec<Point>,
    /// For each vertex a half-edge that leaves it, or `NONE` once it is removed.
    pub(super) leaving: Vec<u32>,
    pub(super) edges: Vec<HalfEdge>,
    /// For each triangle its generalised floor, or `NONE` once it is removed.
    pub(super) floors: Vec<u32>,
}

pub(super) fn next(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

pub(super) fn previous(edge: u32) -> u32 {
    if edge.is_multiple_of(3) { edge + 2 } else { edge - 1 }
}

pub(super) fn turns_left(a: &Point, b: &Point, c: &Point) -> bool {
    Point::turn(a, b, c).is_gt()
}

impl Mesh {
    pub(super) fn new(floor: &Floor, floor_of_tile: &[u32]) -> Self {
        let seams = &floor.seams.all;
        let mut mesh = Self::default();
        let (mut edge_of_seam, mut seam_at_start) = (vec![NONE; seams.len()], Vec::new());
        for (tile, &id) in floor_of_tile.iter().enumerate().filter(|(_, id)| **id != NONE) {
            mesh.add_tile(floor, tile, &mut edge_of_seam, &mut seam_at_start);
            mesh.floors.resize(mesh.edges.len() / 3, id);
        }
        for (index, &edge) in (0..).zip(&edge_of_seam).filter(|(_, edge)| **edge != NONE) {
            let seam = &seams[index as usize];
            let edge = &mut mesh.edges[edge as usize];
            (edge.twin, edge.mark.flags) = match seam.beyond {
                Beyond::Seam { twin, rise } if f64::from(rise) > SLACK => {
                    (edge_of_seam[twin as usize], LinkFlags::STEP)
                }
                Beyond::Seam { twin, .. } => (edge_of_seam[twin as usize], LinkFlags::empty()),
                Beyond::Wall => (NONE, LinkFlags::WALL_BASE),
                Beyond::Ledge => (NONE, LinkFlags::LEDGE),
            };
            let goes_on = matches!(seam.beyond, Beyond::Seam { .. }) && edge.twin == NONE;
            edge.mark.stitch = goes_on.then_some(index);
        }
        mesh.make_vertices(|edge| seams[seam_at_start[edge]].from);
        mesh
    }

    /// Gives a vertex to each half-edge that has none. A vertex is one fan of triangles, so floors
    /// that only touch at a point stay apart.
    pub(super) fn make_vertices(&mut self, origin: impl Fn(usize) -> Point) {
        for edge in 0..self.edges.len() {
            if self.edges[edge].from == NONE {
                let vertex = self.points.len() as u32;
                self.points.push(origin(edge));
                self.leaving.push(edge as u32);
                self.star(vertex)
                    .into_iter()
                    .for_each(|edge| self.edges[edge as usize].from = vertex);
            }
        }
    }

    /// Cuts ears off a tile, passing over any that has no area or would leave none.
    fn add_tile(
        &mut self,
        floor: &Floor,
        tile: usize,
        edge_of_seam: &mut [u32],
        seam_at_start: &mut Vec<usize>,
    ) {
        // Each side of what is left: the seam that it starts with, and its twin if it is a cut.
        let mut ring: SmallVec<[(usize, u32); 16]> =
            floor.seams.of(tile).map(|seam| (seam, NONE)).collect();
        let point = |(seam, _): (usize, u32)| &floor.seams.all[seam].from;
        let mut at = 0;
        while ring.len() >= 3 {
            let [a, b, c, d] = [0, 1, 2, 3].map(|ahead| ring[(at + ahead) % ring.len()]);
            let is_last = ring.len() == 3;
            if is_last
                || turns_left(point(a), point(b), point(c))
                    && turns_left(point(a), point(c), point(d))
            {
                for (side, (seam, twin)) in [a, b, c].into_iter().enumerate() {
                    let edge = self.edges.len() as u32;
                    self.edges.push(HalfEdge { from: NONE, twin: NONE, mark: Mark::default() });
                    seam_at_start.push(seam);
                    match (side < 2 || is_last, twin) {
                        (true, NONE) => edge_of_seam[seam] = edge,
                        (true, twin) => self.join(edge, twin),
                        (false, _) => ring[at].1 = edge,
                    }
                }
                ring.remove((at + 1) % ring.len());
            }
            at = (at + 1) % ring.len();
        }
    }

    #[inline]
    pub(super) fn edge(&self, edge: u32) -> &HalfEdge {
        &self.edges[edge as usize]
    }

    #[inline]
    pub(super) fn point(&self, vertex: u32) -> &Point {
        &self.points[vertex as usize]
    }

    #[inline]
    pub(super) fn origin(&self, edge: u32) -> &Point {
        self.point(self.edge(edge).from)
    }

    /// The generalised floor on the left of `edge`, or `NONE` if `edge` is `NONE`.
    #[inline]
    pub(super) fn floor_of(&self, edge: u32) -> u32 {
        self.floors.get(edge as usize / 3).copied().unwrap_or(NONE)
    }

    /// Whether `edge` is on the outline, or between two generalised floors.
    #[inline]
    pub(super) fn is_border(&self, edge: u32) -> bool {
        self.floor_of(edge) != self.floor_of(self.edge(edge).twin)
    }

    pub(super) fn star(&self, vertex: u32) -> Star {
        let start = self.leaving[vertex as usize];
        let (mut star, mut edge) = (Star::new(), start);
        while edge != NONE {
            star.push(edge);
            edge = self.edge(previous(edge)).twin;
            if edge == start {
                return star;
            }
        }
        let anticlockwise = star.len();
        edge = self.edge(start).twin;
        while edge != NONE {
            star.push(next(edge));
            edge = self.edge(next(edge)).twin;
        }
        star[anticlockwise..].reverse();
        star.rotate_left(anticlockwise);
        star
    }

    /// Whether the triangles of `star` all keep some area if its vertex moves to `point`, leaving
    /// out those that have the vertex `merged`.
    pub(super) fn can_move(&self, star: &Star, point: &Point, merged: u32) -> bool {
        star.iter().all(|&edge| {
            let [a, b] = [next(edge), previous(edge)].map(|edge| self.edge(edge).from);
            a == merged || b == merged || turns_left(point, self.point(a), self.point(b))
        })
    }

    pub(super) fn set_mark(&mut self, edge: u32, mark: Mark) {
        let twin = self.edge(edge).twin;
        for edge in [edge, twin].into_iter().filter(|&edge| edge != NONE) {
            self.edges[edge as usize].mark = mark;
        }
    }

    pub(super) fn join(&mut self, a: u32, b: u32) {
        for (edge, twin) in [(a, b), (b, a)].into_iter().filter(|&(edge, _)| edge != NONE) {
            self.edges[edge as usize].twin = twin;
        }
    }

    /// Moves the vertex of `star` on to its neighbour `target`.
    pub(super) fn collapse(&mut self, star: &Star, target: u32) {
        self.leaving[self.edges[star[0] as usize].from as usize] = NONE;
        let mut kept: Star = Star::new();
        for &edge in star {
            self.edges[edge as usize].from = target;
            if self.edge(next(edge)).from == target {
                kept.extend(self.remove_flat(edge));
            } else if self.edge(previous(edge)).from == target {
                kept.extend(self.remove_flat(previous(edge)));
            }
        }
        kept.retain(|edge| self.floor_of(*edge) != NONE);
        for edge in kept.into_iter().flat_map(|edge| [edge, next(edge)]) {
            self.leaving[self.edges[edge as usize].from as usize] = edge;
        }
    }

    /// Removes the triangle whose `edge` has no length, and joins what lay beyond its other two.
    fn remove_flat(&mut self, edge: u32) -> [u32; 2] {
        let (a, b) = (*self.edge(next(edge)), *self.edge(previous(edge)));
        self.floors[edge as usize / 3] = NONE;
        (self.leaving[a.from as usize], self.leaving[b.from as usize]) = (NONE, NONE);
        self.join(a.twin, b.twin);
        match (a.twin, b.twin) {
            (NONE, NONE) => {}
            (NONE, kept) => self.set_mark(kept, a.mark),
            (kept, NONE) => self.set_mark(kept, b.mark),
            (kept, _) => {
                let (flags, lost) = (a.mark.flags | b.mark.flags, a.mark.lost.max(b.mark.lost));
                self.set_mark(kept, Mark { flags, lost, ..Mark::default() });
            }
        }
        [a.twin, b.twin]
    }

    /// Whether the two triangles at `edge` form a strictly convex quadrilateral.
    pub(super) fn can_flip(&self, edge: u32) -> bool {
        let twin = self.edge(edge).twin;
        twin != NONE && {
            let [a, b, c, d] =
                [edge, twin, previous(edge), previous(twin)].map(|edge| self.origin(edge));
            turns_left(c, a, d) && turns_left(d, b, c)
        }
    }

    /// Swaps the diagonal of the two triangles at `edge`. Both take the floor of the twin's.
    pub(super) fn flip(&mut self, edge: u32) {
        let twin = self.edge(edge).twin;
        let slots = [next(edge), previous(edge), next(twin), previous(twin)];
        let old = slots.map(|slot| *self.edge(slot));
        for (place, slot) in slots.into_iter().enumerate() {
            let moved = old[(place + 1) % 4];
            self.edges[slot as usize] = moved;
            self.join(slot, moved.twin);
            self.leaving[moved.from as usize] = slot;
        }
        self.edges[edge as usize].from = old[3].from;
        self.edges[twin as usize].from = old[1].from;
        self.set_mark(edge, Mark::default());
        self.floors[edge as usize / 3] = self.floor_of(twin);
    }
}
