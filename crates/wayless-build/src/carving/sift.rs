//! Takes from a piece of floor what the items of a tree cut from it.
//!
//! The tree is opened breadth first, so large things come early, and a branch is dropped once no
//! floor is left near it. That is why the dense inside of a statue costs nothing.

use glam::{DVec2, IVec2, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_geom::plan::{Line, Polygon};
use wayless_geom::{Aabb, Bvh, BvhBranch, grid};

use super::plates::Deck;

/// With more branches than this to look at, one item of each node is tried before the node is opened,
const CROWDED: usize = 24;
/// and with more than this the cell is halved, so that each half has fewer.
const THRONGED: usize = 64;

/// Where an item must be to matter to a point of the floor.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// In plan.
    pub(super) radius: f64,
    /// Over the floor's plane.
    pub(super) heights: [f64; 2],
}

/// A convex piece of floor, with its measures in floats.
pub(super) struct Cell {
    pub(super) polygon: Polygon,
    /// Each corner, with the outward unit normal of the edge that leaves it.
    pub(super) corners: SmallVec<[(DVec2, DVec2); 8]>,
    /// Round all that is within reach.
    window: Aabb,
}

impl Cell {
    /// One that no tree is searched for.
    #[inline]
    pub(super) fn alone(polygon: Polygon) -> Self {
        let corners =
            polygon.edges().map(|(line, [at, _])| (at.position(), line.normal().normalize()));
        Self { corners: corners.collect(), polygon, window: Aabb::EMPTY }
    }

    #[inline]
    fn new(polygon: Polygon, deck: &Deck, reach: &Reach) -> Self {
        let Self { polygon, corners, .. } = Self::alone(polygon);
        let Aabb { min, max } = Aabb::around(corners.iter().map(|&(at, _)| deck.lift(at)));
        let (wide, tilt) = (DVec2::splat(reach.radius), reach.radius * deck.slope.length());
        let window = Aabb {
            min: min + (-wide).extend(reach.heights[0] - tilt).as_vec3(),
            max: max + wide.extend(reach.heights[1] + tilt).as_vec3(),
        };
        Self { polygon, corners, window }
    }

    #[inline]
    fn is_near(&self, bounds: &Aabb, deck: &Deck, reach: &Reach) -> bool {
        let (min, max) = (bounds.min.max(self.window.min), bounds.max.min(self.window.max));
        let (min, max) = (min.as_dvec3(), max.as_dvec3());
        let (centre, half) = (min.midpoint(max), (max - min) / 2.0);
        let (rise, spread) = (deck.rise_to(centre), half.z + deck.slope.abs().dot(half.xy()));
        let is_beyond = |&(at, outward): &(DVec2, DVec2)| {
            outward.dot(centre.xy() - at) - outward.abs().dot(half.xy()) > reach.radius
        };
        half.min_element() >= 0.0
            && rise + spread >= reach.heights[0]
            && rise - spread <= reach.heights[1]
            && !self.corners.iter().any(is_beyond)
    }

    /// A line of the grid across its middle, if it is long enough for that to part what is near it.
    fn middle(&self, reach: &Reach) -> Option<Line> {
        let size = (self.window.max - self.window.min).xy();
        let axis = size.max_position();
        let ticks = (f64::from(self.window.centre()[axis]) * grid::TICKS) as i64;
        (f64::from(size[axis]) > 6.0 * reach.radius + 4.0)
            .then(|| Line::new(IVec2::AXES[axis], ticks))
    }
}

/// Memory that one thread uses again and again.
#[derive(Default)]
pub(super) struct Sieve {
    /// The queue of each cell that waits, one after another.
    branches: Vec<(BvhBranch, Aabb)>,
    /// The cells that wait, each with the start of its queue.
    waiting: Vec<(Cell, usize)>,
    pieces: Vec<Polygon>,
}

impl Sieve {
    /// Replaces `cells` with what is left of them. `cut` says whether an item takes any of a cell,
    /// and if so adds the rest to its list.
    pub(super) fn sift(
        &mut self,
        cells: &mut Vec<Polygon>,
        (deck, bvh, reach): (&Deck, &Bvh, Reach),
        mut cut: impl FnMut(usize, &Cell, &mut Vec<Polygon>) -> bool,
    ) {
        for polygon in cells.drain(..) {
            let (cell, start) = (Cell::new(polygon, deck, &reach), self.branches.len());
            bvh.open(BvhBranch::ROOT, &cell.window, |it, bounds| self.branches.push((it, bounds)));
            self.waiting.push((cell, start));
        }
        while let Some((cell, start)) = self.waiting.pop() {
            let Some(rest) = self.first_cut(&cell, start, (deck, bvh, &reach), &mut cut) else {
                self.branches.truncate(start);
                cells.push(cell.polygon);
                continue;
            };
            let end = self.branches.len();
            for piece in self.pieces.drain(..) {
                let (piece, own) = (Cell::new(piece, deck, &reach), self.branches.len());
                for at in rest..end {
                    if self.branches[at].1.touches(&piece.window) {
                        self.branches.push(self.branches[at]);
                    }
                }
                self.waiting.push((piece, own - (end - start)));
            }
            self.branches.drain(start..end);
        }
    }

    /// Works through a cell's queue until it is cut, and gives where the rest of the queue starts.
    fn first_cut(
        &mut self,
        cell: &Cell,
        mut next: usize,
        (deck, bvh, reach): (&Deck, &Bvh, &Reach),
        cut: &mut impl FnMut(usize, &Cell, &mut Vec<Polygon>) -> bool,
    ) -> Option<usize> {
        loop {
            let (&(branch, bounds), left) = (self.branches.get(next)?, self.branches.len() - next);
            if left > THRONGED
                && let Some(middle) = cell.middle(reach)
            {
                let mut half = cell.polygon.clone();
                if let Some(other) = half.split_off(&middle) {
                    self.pieces.extend([half, other]);
                    return Some(next);
                }
            }
            next += 1;
            if !cell.is_near(&bounds, deck, reach) {
                continue;
            }
            if branch.item().is_none() {
                bvh.open(branch, &cell.window, |it, bounds| self.branches.push((it, bounds)));
            }
            let is_tried = branch.item().is_some() || left > CROWDED && reach.radius > 0.0;
            if is_tried && cut(bvh.first_under(branch), cell, &mut self.pieces) {
                return Some(next);
            }
        }
    }
}
