//! Finds where the edges of tiles meet, and what lies beyond the rest.
//!
//! Two tiles can only meet along one line in plan, so edges are sorted by their exact line and
//! each line is settled alone.

use glam::IVec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wayless_geom::plan::{Line, Point};

use super::Tile;
use super::span::{Span, Spans};
use crate::agent::{Agent, SLACK};
use crate::free_space::Solids;

/// A stretch of a tile's outline, with one thing beyond all of it. It ends where the next begins.
#[derive(Clone, Copy)]
pub(crate) struct Seam {
    pub(crate) from: Point,
    pub(crate) tile: u32,
    pub(crate) beyond: Beyond,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Beyond {
    /// The same stretch of another tile, at most `rise` higher or lower.
    Seam {
        twin: u32,
        rise: f32,
    },
    Wall,
    Ledge,
}

pub(crate) struct Seams {
    /// Tile by tile, anticlockwise.
    pub(crate) all: Vec<Seam>,
    starts: Vec<u32>,
}

impl Seams {
    pub(crate) fn of(&self, tile: usize) -> std::ops::Range<usize> {
        self.starts[tile] as usize..self.starts[tile + 1] as usize
    }

    pub(crate) fn next(&self, seam: usize) -> usize {
        let ring = self.of(self.all[seam].tile as usize);
        if seam + 1 == ring.end { ring.start } else { seam + 1 }
    }

    /// Each seam of `tile` that can be crossed, with the tile beyond it.
    pub(crate) fn neighbours(&self, tile: usize) -> impl Iterator<Item = (usize, usize)> {
        self.of(tile).filter_map(|seam| match self.all[seam].beyond {
            Beyond::Seam { twin, .. } => Some((seam, self.all[twin as usize].tile as usize)),
            _ => None,
        })
    }
}

/// Every seam, with walls told from ledges.
pub(super) fn all(tiles: &[Tile], solids: &Solids, agent: &Agent) -> Seams {
    let joiner = Joiner { tiles, solids: Some(solids), agent };
    joiner.seams(|_| true, |edge, span| span.unwalled(edge.line, &tiles[edge.tile].plane, solids))
}

/// Only the seams of `wanted` tiles are sure to be found, and all else is called a wall.
pub(super) fn of_tiles(
    tiles: &[Tile],
    wanted: impl Fn(usize) -> bool + Sync,
    solids: &Solids,
    agent: &Agent,
) -> Seams {
    Joiner { tiles, solids: Some(solids), agent }
        .seams(|edge| wanted(edge.tile), |_, _| Spans::new())
}

/// The seams of tiles that keep clear of all walls. All that is not open is called a wall.
pub(super) fn of_carved(tiles: &[Tile], agent: &Agent) -> Seams {
    Joiner { tiles, solids: None, agent }.seams(|_| true, |_, _| Spans::new())
}

struct Edge<'a> {
    tile: usize,
    line: &'a Line,
    ends: [&'a Point; 2],
    /// Whether it runs the way that its canonical line does.
    forward: bool,
    /// Its lowest and highest.
    heights: [f64; 2],
}

impl Edge<'_> {
    fn span(&self) -> Span {
        Span(self.ends.map(|end| *end))
    }

    /// Its ends in the canonical line's direction.
    fn end(&self, last: bool) -> &Point {
        self.ends[usize::from(last == self.forward)]
    }
}

/// A span, in the first edge's direction, across which two edges are within a step.
struct Contact {
    edges: [u32; 2],
    span: Span,
    rise: f32,
}

/// A canonical line, and the edges on it.
type OnLine = (Line, SmallVec<[u32; 4]>);

struct Joiner<'a> {
    tiles: &'a [Tile],
    /// `None` if the tiles keep clear of all walls.
    solids: Option<&'a Solids>,
    agent: &'a Agent,
}

impl<'a> Joiner<'a> {
    fn seams(
        &self,
        wanted: impl Fn(&Edge) -> bool + Sync,
        ledges: impl Fn(&Edge, Span) -> Spans + Sync,
    ) -> Seams {
        let (edges, mut lines) = self.edges_by_line();
        let contacts: Vec<Contact> = (lines.par_iter_mut())
            .filter(|(_, members)| members.iter().any(|&edge| wanted(&edges[edge as usize])))
            .flat_map_iter(|(line, members)| self.contacts_on(line, members, &edges, &wanted))
            .collect();
        // An edge's contacts, each as twice its index plus the side that the edge is on.
        let mut of_edge = vec![SmallVec::<[u32; 4]>::new(); edges.len()];
        for (contact, index) in contacts.iter().zip(0..) {
            (0..2).for_each(|side| {
                of_edge[contact.edges[side as usize] as usize].push(2 * index + side)
            });
        }
        let all: Vec<Seam> = (edges.par_iter().zip(of_edge))
            .fold(Vec::new, |mut seams, (edge, halves)| {
                cut_edge(edge, halves, &contacts, &ledges, &mut seams);
                seams
            })
            .flatten_iter()
            .collect();
        link_twins(all, contacts.len(), self.tiles.len())
    }

    fn edges_by_line(&self) -> (Vec<Edge<'a>>, Vec<OnLine>) {
        let of_tile = |(index, tile): (usize, &'a Tile)| {
            tile.polygon.edges().map(move |(line, ends)| {
                let (canonical, forward) = line.canonical();
                let [a, b] = ends.map(|end| tile.plane.height_at(end.position()));
                (
                    Edge { tile: index, line, ends, forward, heights: [a.min(b), a.max(b)] },
                    canonical,
                )
            })
        };
        let (edges, keys): (Vec<Edge>, Vec<Line>) =
            self.tiles.par_iter().enumerate().flat_map_iter(of_tile).unzip();
        let mut known = FxHashMap::with_capacity_and_hasher(edges.len() / 2, Default::default());
        let mut lines: Vec<OnLine> = Vec::new();
        for (key, edge) in keys.iter().zip(0..) {
            let index = *known.entry(key).or_insert_with(|| {
                lines.push((*key, SmallVec::new()));
                lines.len() - 1
            });
            lines[index].1.push(edge);
        }
        (edges, lines)
    }

    fn contacts_on(
        &self,
        line: &Line,
        members: &mut [u32],
        edges: &[Edge],
        wanted: &impl Fn(&Edge) -> bool,
    ) -> Vec<Contact> {
        let edge = |index: u32| &edges[index as usize];
        members.sort_by(|&a, &b| edge(a).end(false).cmp_along(edge(b).end(false), line));
        let (mut contacts, reach) = (Vec::new(), self.agent.step + SLACK);
        for (place, &first) in members.iter().enumerate() {
            let a = edge(first);
            let overlaps =
                |&&later: &&u32| edge(later).end(false).cmp_along(a.end(true), line).is_lt();
            for &second in members[place + 1..].iter().take_while(overlaps) {
                let b = edge(second);
                let near =
                    a.heights[0] <= b.heights[1] + reach && b.heights[0] <= a.heights[1] + reach;
                if a.forward != b.forward && near && (wanted(a) || wanted(b)) {
                    self.join([first, second], [a, b], &mut contacts);
                }
            }
        }
        contacts
    }

    fn join(&self, [first, second]: [u32; 2], [a, b]: [&Edge; 2], contacts: &mut Vec<Contact>) {
        let Some(span) = a.span().shared(&b.span().reversed(), a.line) else { return };
        let planes = [a, b].map(|edge| &self.tiles[edge.tile].plane);
        let rise =
            |end: Point| planes[0].height_at(end.position()) - planes[1].height_at(end.position());
        if self.solids.is_none() {
            // Carving has allowed for the rounding of planes, and no wall is near.
            let rise = span.0.map(rise).map(f64::abs).into_iter().fold(0.0, f64::max);
            if rise <= self.agent.step + SLACK / 2.0 {
                return contacts.push(Contact { edges: [first, second], span, rise: rise as f32 });
            }
        }
        if planes[0] == planes[1] || span.lies_on(&Line::on_floor(planes[0], planes[1])) {
            return contacts.push(Contact { edges: [first, second], span, rise: 0.0 });
        }
        self.step_down([first, second], [a, b], span, contacts);
        self.step_down([second, first], [b, a], span.reversed(), contacts);
    }

    /// Joins the part of `span` where `upper` is higher, by at most a step, and the riser is clear.
    fn step_down(
        &self,
        edges: [u32; 2],
        [upper, lower]: [&Edge; 2],
        mut span: Span,
        contacts: &mut Vec<Contact>,
    ) {
        let [high, low] = [upper, lower].map(|edge| &self.tiles[edge.tile].plane);
        let reach = low.translated(IVec3::Z * self.agent.step_ticks);
        if span.clip(upper.line, &Line::on_floor(low, high), || false)
            && span.clip(upper.line, &Line::on_floor(high, &reach), || true)
        {
            let unwalled = |solids| span.unwalled(upper.line, high, solids);
            let open = self.solids.map_or_else(|| Spans::from_elem(span, 1), unwalled);
            contacts.extend(open.into_iter().map(|span| {
                let [a, b] = span
                    .0
                    .map(|end| high.height_at(end.position()) - low.height_at(end.position()));
                Contact { edges, span, rise: a.max(b) as f32 }
            }));
        }
    }
}

/// Adds an edge's seams in order. A seam's `twin` is for now its half of a contact.
fn cut_edge(
    edge: &Edge,
    mut halves: SmallVec<[u32; 4]>,
    contacts: &[Contact],
    ledges: &impl Fn(&Edge, Span) -> Spans,
    seams: &mut Vec<Seam>,
) {
    let end =
        |half: u32, last: u32| &contacts[half as usize / 2].span.0[((half % 2) ^ last) as usize];
    halves.sort_by(|&a, &b| end(a, 0).cmp_along(end(b, 0), edge.line));
    let seam = |from: &Point, beyond| Seam { from: *from, tile: edge.tile as u32, beyond };
    let close = |from: &Point, to: &Point, seams: &mut Vec<Seam>| {
        let Some(span) = Span::between(from, to, edge.line) else { return };
        let mut at = *from;
        for Span([from, to]) in ledges(edge, span) {
            seams.extend(Span::between(&at, &from, edge.line).map(|_| seam(&at, Beyond::Wall)));
            seams.push(seam(&from, Beyond::Ledge));
            at = to;
        }
        seams.extend(Span::between(&at, to, edge.line).map(|_| seam(&at, Beyond::Wall)));
    };
    let mut at = edge.ends[0];
    for half in halves {
        // Only floors that are stacked more closely than any hull allows can claim one span twice.
        if end(half, 0).cmp_along(at, edge.line).is_ge() {
            close(at, end(half, 0), seams);
            seams.push(seam(
                end(half, 0),
                Beyond::Seam { twin: half, rise: contacts[half as usize / 2].rise },
            ));
            at = end(half, 1);
        }
    }
    close(at, edge.ends[1], seams);
}

fn link_twins(mut all: Vec<Seam>, contacts: usize, tiles: usize) -> Seams {
    let (mut seam_of_half, mut starts) = (vec![None; 2 * contacts], vec![0; tiles + 1]);
    for (seam, index) in all.iter().zip(0..) {
        starts[seam.tile as usize + 1] = index + 1;
        if let Beyond::Seam { twin: half, .. } = seam.beyond {
            seam_of_half[half as usize] = Some(index);
        }
    }
    for seam in &mut all {
        if let Beyond::Seam { twin: half, rise } = seam.beyond {
            let twin = seam_of_half[half as usize ^ 1];
            seam.beyond = twin.map_or(Beyond::Wall, |twin| Beyond::Seam { twin, rise });
        }
    }
    Seams { all, starts }
}
