//! Welds corners, splits edges at T-junctions, and pairs the half-edges.

use std::cmp::Ordering;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{EdgeKind, Face, HalfEdge, Mesh, Outline};
use crate::rational::{self, Line, Point, Vector, cross, dot};

/// Numbers values in the order in which they first come.
struct Numbering<T> {
    numbers: FxHashMap<T, usize>,
    values: Vec<T>,
}

impl<T: Copy + Eq + Hash> Numbering<T> {
    fn new() -> Self {
        Self { numbers: FxHashMap::default(), values: Vec::new() }
    }

    fn number(&mut self, value: T) -> usize {
        *self.numbers.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }
}

/// A half-edge's place on its line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Span {
    line: usize,
    /// It lies between this stop and the next.
    stop: usize,
    forward: bool,
    half_edge: usize,
}

pub(super) fn join(outlines: impl Iterator<Item = Outline>) -> Mesh {
    let (mut points, mut lines) = (Numbering::new(), Numbering::new());
    let (mut faces, mut rings) = (Vec::new(), Vec::new());
    for Outline { polygon, kind, corners } in outlines {
        let number = |(point, line)| (points.number(point), lines.number((line, kind.blocks())));
        rings.push(corners.into_iter().map(number).collect::<Vec<_>>());
        faces.push(Face { polygon, kind, half_edges: 0..0 });
    }
    let lines: Vec<Line> = lines.values.into_iter().map(|(line, _)| line).collect();
    let mut mesh = Mesh { faces, half_edges: Vec::new(), points: points.values, rounded: false };
    let (stops, mut spans) = (stops(&rings, &lines, &mesh.points), Vec::new());
    for (face, ring) in rings.iter().enumerate() {
        mesh.add_ring(face, ring, &lines, &stops, &mut spans);
    }
    spans.sort_unstable();
    for fan in spans.chunk_by_mut(|a, b| (a.line, a.stop) == (b.line, b.stop)) {
        mesh.pair(fan, lines[fan[0].line].direction);
    }
    mesh
}

/// Each edge of a ring of vertices and lines: its line, and its two ends.
fn edges(ring: &[(usize, usize)]) -> impl Iterator<Item = (usize, [usize; 2])> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&(from, line), &(to, _))| (line, [from, to]))
}

/// For each line, the vertices at which its edges end, in order.
fn stops(rings: &[Vec<(usize, usize)>], lines: &[Line], points: &[Point]) -> Vec<Vec<usize>> {
    let mut stops = vec![Vec::new(); lines.len()];
    rings.iter().flat_map(|ring| edges(ring)).for_each(|(line, ends)| stops[line].extend(ends));
    for (stops, line) in stops.iter_mut().zip(lines) {
        stops.sort_unstable();
        stops.dedup();
        stops.sort_unstable_by(|&a, &b| line.order(&points[a], &points[b]));
    }
    stops
}

impl Mesh {
    fn add_ring(
        &mut self,
        face: usize,
        ring: &[(usize, usize)],
        lines: &[Line],
        stops: &[Vec<usize>],
        spans: &mut Vec<Span>,
    ) {
        let first = self.half_edges.len();
        for (line, ends) in edges(ring) {
            let stops = &stops[line];
            let order = |a: usize, b: usize| lines[line].order(&self.points[a], &self.points[b]);
            let [mut here, end] =
                ends.map(|end| stops.partition_point(|&at| order(at, end).is_lt()));
            while here != end {
                let (forward, half_edge) = (here < end, self.half_edges.len());
                let there = if forward { here + 1 } else { here - 1 };
                spans.push(Span { line, stop: here.min(there), forward, half_edge });
                let (from, to, next) = (stops[here], stops[there], half_edge + 1);
                let kind = EdgeKind::Unmatched;
                self.half_edges.push(HalfEdge { face, from, to, next, companion: None, kind });
                here = there;
            }
        }
        if let Some(last) = self.half_edges.last_mut() {
            last.next = first;
        }
        self.faces[face].half_edges = first..self.half_edges.len();
    }

    /// Pairs the half-edges of one segment. Going anticlockwise about `axis`, the solid begins at a
    /// backward one and ends at a forward one.
    fn pair(&mut self, fan: &mut [Span], axis: Vector) {
        // A quarter turn on from the way that the face leaves the edge.
        let spoke = |span: &Span| self.normal(span).map(|x| if span.forward { x } else { -x });
        if fan.len() > 2 {
            // Of two faces that coincide, one solid ends before the next begins.
            fan.sort_by(|a, b| by_angle(spoke(a), spoke(b), axis).then(b.forward.cmp(&a.forward)));
        }
        for (backward, forward) in fan.iter().zip(fan.iter().cycle().skip(1)) {
            if forward.forward && !backward.forward {
                let kind = kind(self.normal(forward), self.normal(backward), axis);
                for (own, other) in [(forward, backward), (backward, forward)] {
                    let edge = &mut self.half_edges[own.half_edge];
                    (edge.companion, edge.kind) = (Some(other.half_edge), kind);
                }
            }
        }
    }

    fn normal(&self, span: &Span) -> Vector {
        rational::normal(self.faces[self.half_edges[span.half_edge].face].polygon.support())
    }
}

/// Orders directions anticlockwise about `axis`.
fn by_angle(a: Vector, b: Vector, axis: Vector) -> Ordering {
    let half = |spoke| cross(axis, spoke) > [0; 3];
    half(a).cmp(&half(b)).then(0.cmp(&dot(cross(a, b), axis)))
}

fn kind(forward: Vector, backward: Vector, axis: Vector) -> EdgeKind {
    match dot(cross(forward, backward), axis).cmp(&0) {
        Ordering::Greater => EdgeKind::Acute,
        Ordering::Less => EdgeKind::Obtuse,
        Ordering::Equal if dot(forward, backward) > 0 => EdgeKind::Flat,
        Ordering::Equal => EdgeKind::Folded,
    }
}
