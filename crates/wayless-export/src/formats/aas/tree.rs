//! A BSP tree that tells convex regions apart. The bots locate and trace in it.

use glam::DVec3;
use wayless_geom::{Plane, Polytope};

/// A plane does not split what it passes this close to the edge of. It is less than the gap that
/// the engine leaves between a player and a wall, so no player is ever taken to be in one.
const THIN: f64 = 3.0 / 32.0;
/// How many planes are compared for each node.
const CANDIDATES: usize = 16;

/// A convex shape. Where several overlap, the highest rank counts.
pub(super) struct Region {
    pub planes: Vec<Plane>,
    pub rank: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Branch<L> {
    Leaf(L),
    Node(usize),
}

pub(super) struct Node<L> {
    pub plane: Plane,
    /// In front of the plane, and behind it.
    pub children: [Branch<L>; 2],
}

pub(super) struct Tree<L> {
    /// A node comes before its children.
    pub nodes: Vec<Node<L>>,
    pub root: Branch<L>,
}

/// What is left of a region within a cell.
#[derive(Clone)]
struct Piece {
    region: usize,
    shape: Polytope,
    corners: Vec<DVec3>,
    /// The region's planes that still cut the cell.
    cuts: Vec<Plane>,
}

enum Draft<L> {
    Leaf(L),
    Split(Plane, Box<[Draft<L>; 2]>),
}

struct Builder<'a, F> {
    regions: &'a [Region],
    label: F,
}

impl<L: Copy + PartialEq + Send> Tree<L> {
    /// `label` names a cell, given a point in it and the regions of the highest rank that fill it.
    pub fn new(
        cell: &Polytope,
        regions: &[Region],
        label: impl Fn(DVec3, &[usize]) -> L + Sync,
    ) -> Self {
        let whole = |(region, Region { planes, .. }): (usize, &Region)| {
            let mut shape = cell.clone();
            planes.iter().for_each(|plane| shape.clip(*plane));
            (!shape.is_empty()).then(|| Piece::new(region, shape, planes.clone()))
        };
        let pieces = regions.iter().enumerate().filter_map(whole).collect();
        let draft = Builder { regions, label }.build(cell.clone(), pieces, Vec::new());
        let mut nodes = Vec::new();
        let root = flatten(draft, &mut nodes);
        Self { nodes, root }
    }

    pub fn at(&self, point: DVec3) -> L {
        let mut branch = self.root;
        loop {
            match branch {
                Branch::Leaf(label) => return label,
                Branch::Node(index) => {
                    let Node { plane, children } = &self.nodes[index];
                    branch = children[usize::from(plane.distance_to(point) <= 0.0)];
                }
            }
        }
    }

    /// The same tree, with each leaf named again by its label and its cell.
    pub fn relabelled<M>(
        &self,
        cell: Polytope,
        mut rename: impl FnMut(L, &Polytope) -> M,
    ) -> Tree<M> {
        let mut cells = vec![None; self.nodes.len()];
        let mut visit = |branch, cell: Polytope, cells: &mut Vec<_>| match branch {
            Branch::Leaf(label) => Branch::Leaf(rename(label, &cell)),
            Branch::Node(index) => {
                cells[index] = Some(cell);
                Branch::Node(index)
            }
        };
        let (root, mut nodes) = (visit(self.root, cell, &mut cells), Vec::new());
        for (index, &Node { plane, children }) in self.nodes.iter().enumerate() {
            let mut back: Polytope = cells[index].take().expect("a parent comes first");
            let front = back.split_off(&plane).expect("a node's plane cuts its cell");
            let children =
                [visit(children[0], front, &mut cells), visit(children[1], back, &mut cells)];
            nodes.push(Node { plane, children });
        }
        Tree { nodes, root }
    }
}

fn flatten<L: Copy>(draft: Draft<L>, nodes: &mut Vec<Node<L>>) -> Branch<L> {
    match draft {
        Draft::Leaf(label) => Branch::Leaf(label),
        Draft::Split(plane, children) => {
            let index = nodes.len();
            nodes.push(Node { plane, children: [Branch::Node(0); 2] });
            nodes[index].children = children.map(|child| flatten(child, nodes));
            Branch::Node(index)
        }
    }
}

impl<L: Copy + PartialEq + Send, F: Fn(DVec3, &[usize]) -> L + Sync> Builder<'_, F> {
    fn build(
        &self,
        mut cell: Polytope,
        mut pieces: Vec<Piece>,
        mut filling: Vec<usize>,
    ) -> Draft<L> {
        let corners: Vec<DVec3> = cell.corners().collect();
        pieces.retain_mut(|piece| {
            let mut is_outside = false;
            piece.cuts.retain(|plane| {
                let [low, high] = span(plane, &corners);
                is_outside |= low > -THIN && low + high > 0.0;
                low <= -THIN && high >= THIN
            });
            filling.extend((!is_outside && piece.cuts.is_empty()).then_some(piece.region));
            !is_outside && !piece.cuts.is_empty()
        });
        let rank = filling.iter().map(|&region| self.regions[region].rank).max();
        filling.retain(|&region| Some(self.regions[region].rank) == rank);
        pieces.retain(|piece| Some(self.regions[piece.region].rank) >= rank);
        let is_solid = rank == Some(u32::MAX);
        let split = (!is_solid).then(|| self.choose(&pieces)).flatten();
        let Some((plane, front)) = split.and_then(|it| Some((it, cell.split_off(&it)?))) else {
            return Draft::Leaf((self.label)(cell.centre(), &filling));
        };
        let (is_large, [ahead, behind]) = (pieces.len() > 64, divide(pieces, &plane));
        let also = filling.clone();
        let (front, back) =
            (|| self.build(front, ahead, also), || self.build(cell, behind, filling));
        match if is_large { rayon::join(front, back) } else { (front(), back()) } {
            (Draft::Leaf(a), Draft::Leaf(b)) if a == b => Draft::Leaf(a),
            children => Draft::Split(plane, Box::new(children.into())),
        }
    }

    /// The highest rank goes first, since it hides the rest.
    fn choose(&self, pieces: &[Piece]) -> Option<Plane> {
        let rank = pieces.iter().map(|piece| self.regions[piece.region].rank).max()?;
        let first = || pieces.iter().filter(|piece| self.regions[piece.region].rank == rank);
        let planes: Vec<&Plane> = first().flat_map(|piece| &piece.cuts).collect();
        let cost = |plane: &Plane| {
            let (mut balance, mut split, mut flush) = (0_i64, 0, 0);
            for piece in first() {
                let [low, high] = span(plane, &piece.corners);
                balance += i64::from(high >= THIN) - i64::from(low <= -THIN);
                split += i64::from(high >= THIN && low <= -THIN);
                flush += i64::from(high.abs() < THIN);
            }
            let is_axial = plane.equation().0.abs().max_element() == 1.0;
            balance.abs() + 4 * split - 4 * flush - if is_axial { 2 + split } else { 0 }
        };
        // An odd stride does not fall in step with the six sides of boxes.
        let sample = planes.iter().step_by((planes.len() / CANDIDATES) | 1);
        sample.min_by_key(|plane| cost(plane)).map(|plane| **plane)
    }
}

impl Piece {
    fn new(region: usize, shape: Polytope, cuts: Vec<Plane>) -> Self {
        Self { region, corners: shape.corners().collect(), shape, cuts }
    }
}

fn divide(pieces: Vec<Piece>, plane: &Plane) -> [Vec<Piece>; 2] {
    let (mut ahead, mut behind) = (Vec::new(), Vec::new());
    for mut piece in pieces {
        let [low, high] = span(plane, &piece.corners);
        match (low <= -THIN && high >= THIN).then(|| piece.shape.split_off(plane)).flatten() {
            Some(front) => {
                ahead.push(Piece::new(piece.region, front, piece.cuts.clone()));
                behind.push(Piece::new(piece.region, piece.shape, piece.cuts));
            }
            None if low + high > 0.0 => ahead.push(piece),
            None => behind.push(piece),
        }
    }
    [ahead, behind]
}

/// The least and the most that `points` lie in front of `plane`.
fn span(plane: &Plane, points: &[DVec3]) -> [f64; 2] {
    let (normal, distance) = plane.equation();
    let heights = points.iter().map(|point| normal.dot(*point) - distance);
    heights.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)])
}
