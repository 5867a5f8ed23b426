//! Searches of a directed graph whose vertices are numbered from 0. The caller supplies the edges.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The open list of a best-first search. It gives the entry of least bound, and of two the lower.
#[derive(Clone, Debug, Default)]
pub struct Frontier(BinaryHeap<Reverse<u64>>);

impl Frontier {
    /// `bound` must not be negative, since only then do its bits sort as it does.
    #[inline]
    pub fn push(&mut self, bound: f32, entry: u32) {
        self.0.push(Reverse(u64::from(bound.to_bits()) << 32 | u64::from(entry)));
    }

    /// Takes out the best entry, with its bound.
    #[inline]
    pub fn pop(&mut self) -> Option<(f32, u32)> {
        self.0.pop().map(|Reverse(bits)| (f32::from_bits((bits >> 32) as u32), bits as u32))
    }

    /// The bound of the best entry, or infinity.
    #[inline]
    pub fn least(&self) -> f32 {
        self.0.peek().map_or(f32::INFINITY, |Reverse(bits)| f32::from_bits((bits >> 32) as u32))
    }

    /// Drops every entry.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether no entry is left.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Dijkstra's search or A*, which its caller drives: take the vertex that [`Paths::settle`] gives,
/// and [offer](Paths::offer) its neighbours.
#[derive(Clone, Debug, Default)]
pub struct Paths {
    /// For each vertex, the least cost that has been offered.
    pub costs: Vec<f32>,
    /// For each vertex, the one before it. A start has itself.
    before: Vec<u32>,
    is_settled: Vec<bool>,
    frontier: Frontier,
}

impl Paths {
    /// A search of so many vertices, with none reached.
    pub fn new(vertices: usize) -> Self {
        let mut paths = Self::default();
        paths.reset(vertices);
        paths
    }

    /// Like [`Paths::new`], in the same memory.
    pub fn reset(&mut self, vertices: usize) {
        self.frontier.clear();
        self.costs.clear();
        self.costs.resize(vertices, f32::INFINITY);
        self.is_settled.clear();
        self.is_settled.resize(vertices, false);
        self.before.resize(vertices, 0);
    }

    /// Offers the way to `to` by `from`, and says whether it is the cheapest yet. `rest` is no more
    /// than what it takes from there to the goal. A start is offered as its own `from`.
    #[inline]
    pub fn offer(&mut self, [from, to]: [usize; 2], cost: f32, rest: f32) -> bool {
        let is_cheaper = cost < self.costs[to] && !self.is_settled[to];
        if is_cheaper {
            (self.costs[to], self.before[to]) = (cost, from as u32);
            self.frontier.push(cost + rest, to as u32);
        }
        is_cheaper
    }

    /// The next vertex whose cost is final.
    #[inline]
    pub fn settle(&mut self) -> Option<usize> {
        let mut open = std::iter::from_fn(|| self.frontier.pop()).map(|(_, it)| it as usize);
        open.find(|&vertex| !std::mem::replace(&mut self.is_settled[vertex], true))
    }

    /// Whether [`Paths::settle`] has given a vertex.
    pub fn is_settled(&self, vertex: usize) -> bool {
        self.is_settled[vertex]
    }

    /// The vertices from one that has been reached back to a start.
    pub fn way_back(&self, end: usize) -> impl Iterator<Item = usize> + Clone {
        let before = |&at: &usize| Some(self.before[at] as usize).filter(|&next| next != at);
        std::iter::successors(Some(end), before)
    }
}

/// A depth-first search, which its caller drives: [pop](Flood::pop) a vertex, and
/// [push](Flood::push) its neighbours. Its memory grows only as far as it gets.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    /// A bit for each vertex.
    seen: Vec<u64>,
    stack: Vec<u32>,
}

impl Flood {
    /// The flood of all that `starts` lead to, where `next` gives a vertex's neighbours.
    pub fn of<N: IntoIterator<Item = usize>>(
        starts: impl IntoIterator<Item = usize>,
        next: impl FnMut(usize) -> N,
    ) -> Self {
        let mut flood = Self::default();
        flood.spread(starts, next);
        flood
    }

    /// Goes on from `starts`, past nothing that it has seen, and lists what is new.
    pub fn spread<N: IntoIterator<Item = usize>>(
        &mut self,
        starts: impl IntoIterator<Item = usize>,
        mut next: impl FnMut(usize) -> N,
    ) -> Vec<usize> {
        let mut found = Vec::new();
        self.extend(starts);
        while let Some(vertex) = self.pop() {
            found.push(vertex);
            self.extend(next(vertex));
        }
        found
    }

    /// Puts a vertex on the stack, unless it has been popped.
    #[inline]
    pub fn push(&mut self, vertex: usize) {
        if !self.has(vertex) {
            self.stack.push(vertex as u32);
        }
    }

    /// The latest vertex that has not been popped before.
    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let vertex = loop {
            let top = self.stack.pop()? as usize;
            if !self.has(top) {
                break top;
            }
        };
        self.seen.resize(self.seen.len().max(vertex / 64 + 1), 0);
        self.seen[vertex / 64] |= 1 << (vertex % 64);
        Some(vertex)
    }

    /// Whether a vertex has been popped.
    #[inline]
    pub fn has(&self, vertex: usize) -> bool {
        self.seen.get(vertex / 64).is_some_and(|bits| bits >> (vertex % 64) & 1 != 0)
    }

    /// Forgets every vertex, and keeps its memory.
    pub fn clear(&mut self) {
        self.seen.clear();
        self.stack.clear();
    }
}

impl Extend<usize> for Flood {
    fn extend<I: IntoIterator<Item = usize>>(&mut self, vertices: I) {
        vertices.into_iter().for_each(|vertex| self.push(vertex));
    }
}

/// For each vertex, those that lead to it, given those that each leads to.
pub fn reversed(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, ends) in edges.iter().enumerate() {
        ends.iter().for_each(|&to| reversed[to].push(from));
    }
    reversed
}

/// The sets of vertices that all lead to each other, by Kosaraju's method. No edge leads from a set
/// to an earlier one.
pub fn strong_components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let (mut finished, mut seen) = (Vec::new(), vec![false; edges.len()]);
    let mut stack: Vec<_> = (0..edges.len()).rev().map(|vertex| (vertex, false)).collect();
    while let Some((vertex, is_finished)) = stack.pop() {
        if is_finished {
            finished.push(vertex);
        } else if !std::mem::replace(&mut seen[vertex], true) {
            stack.push((vertex, true));
            stack.extend(edges[vertex].iter().rev().map(|&next| (next, false)));
        }
    }
    let (back, mut flood) = (reversed(edges), Flood::default());
    let component = |root| flood.spread([root], |vertex| back[vertex].iter().copied());
    finished.into_iter().rev().map(component).filter(|it| !it.is_empty()).collect()
}
