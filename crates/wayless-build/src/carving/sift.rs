//! Takes from a piece of floor what the items of a tree cut from it.
//!
//! The tree is opened breadth first, so large things come early, and a branch is dropped once no
//! floor is left near it. That is why the dense inside of a statue costs nothing.

use glam::{DVec2, IVec2, Vec3Swizzles};

use wayless_geom::plan::{Line, Polygon};
use wayless_geom::{Aabb, Bvh, BvhBranch, grid};

use super::plates::Deck;

/// With more branches than this to look at, one item of each node is tried before the node is opened,
const CROWDED: usize = 24;
/// and with more than this the cell is halved, so that each half has fewer.
const THRONGED: usize = 64;
/// The best of so many items cuts first, which spares most of the others the trouble.
const CHOICE: usize = 6;

/// Where an item must be to matter to a point of the floor.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// In plan.
    pub(super) radius: f64,
    /// Over the floor's plane.
    pub(super) heights: [f64; 2],
}

impl Reach {
    /// A box round all that is within reach of `polygon`.
    #[inline]
    fn window(&self, polygon: &Polygon, deck: &Deck) -> Aabb {
        let Aabb { min, max } = Aabb::around(polygon.corners().map(|corner| deck.lift(corner)));
        let (wide, tilt) =
            (DVec2::splat(self.radius), self.radius * deck.slope.abs().element_sum());
        Aabb {
            min: min + (-wide).extend(self.heights[0] - tilt).as_vec3(),
            max: max + wide.extend(self.heights[1] + tilt).as_vec3(),
        }
    }
}

/// A convex piece of floor, with its measures in floats.
pub(super) struct Cell<'a> {
    pub(super) polygon: &'a Polygon,
    /// Each corner, with the outward unit normal of the edge that leaves it.
    pub(super) corners: &'a [(DVec2, DVec2)],
    /// The mean of the corners, and how far the farthest is from that.
    pub(super) centre: DVec2,
    pub(super) size: f64,
    /// Round all that is within reach.
    window: Aabb,
}

impl<'a> Cell<'a> {
    #[inline]
    pub(super) fn new(
        polygon: &'a Polygon,
        window: Aabb,
        corners: &'a mut Vec<(DVec2, DVec2)>,
    ) -> Self {
        corners.clear();
        corners.extend(
            polygon.edges().map(|(line, [at, _])| (at.position(), line.normal().normalize())),
        );
        let centre = corners.iter().map(|it| it.0).sum::<DVec2>() / corners.len() as f64;
        let size =
            corners.iter().map(|it| it.0.distance_squared(centre)).fold(0.0, f64::max).sqrt();
        Self { polygon, corners, centre, size, window }
    }

    /// Whether a box that touches its window may be within reach.
    #[inline]
    fn is_near(&self, bounds: &Aabb, deck: &Deck, reach: &Reach) -> bool {
        let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
        let (centre, half) = (min.midpoint(max), (max - min) / 2.0);
        let (rise, spread) = (deck.rise_to(centre), half.z + deck.slope.abs().dot(half.xy()));
        let is_beyond = |&(at, outward): &(DVec2, DVec2)| {
            outward.dot(centre.xy() - at) - outward.abs().dot(half.xy()) > reach.radius
        };
        rise + spread >= reach.heights[0]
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

/// The items of a tree, as they bear on a cell.
pub(super) trait Cutters {
    /// `None` if an item takes nothing from `cell`. Otherwise, the less the more that it may take.
    fn rate(&mut self, item: usize, cell: &Cell) -> Option<f32>;

    /// Says whether an item takes any of `cell`, and if so adds the rest to `pieces`.
    fn cut(&mut self, item: usize, cell: &Cell, pieces: &mut Vec<Polygon>) -> bool;
}

/// These are tried as they come.
impl<F: FnMut(usize, &Cell, &mut Vec<Polygon>) -> bool> Cutters for F {
    #[inline]
    fn rate(&mut self, _: usize, _: &Cell) -> Option<f32> {
        Some(AT_ONCE)
    }

    #[inline]
    fn cut(&mut self, item: usize, cell: &Cell, pieces: &mut Vec<Polygon>) -> bool {
        self(item, cell, pieces)
    }
}

/// The rating of an item that is not to wait for a better.
pub(super) const AT_ONCE: f32 = f32::MIN;

type Branch = (BvhBranch, Aabb);

/// Memory that one thread uses again and again.
#[derive(Default)]
pub(super) struct Sieve {
    /// The queue of each cell that waits, one after another.
    branches: Vec<Branch>,
    /// The cells that wait, each with the start of its queue.
    waiting: Vec<(Polygon, usize)>,
    pieces: Vec<Polygon>,
    /// Those of a cell's items that have been rated, of which the best cuts first.
    rated: Vec<(f32, Branch)>,
    corners: Vec<(DVec2, DVec2)>,
}

impl Sieve {
    /// Replaces `cells` with what is left of them.
    pub(super) fn sift(
        &mut self,
        cells: &mut Vec<Polygon>,
        (deck, bvh, reach): (&Deck, &Bvh, Reach),
        cutters: &mut impl Cutters,
    ) {
        for polygon in cells.drain(..) {
            let (window, start) = (reach.window(&polygon, deck), self.branches.len());
            bvh.open(BvhBranch::ROOT, &window, |it, bounds| self.branches.push((it, bounds)));
            self.waiting.push((polygon, start));
        }
        let mut corners = std::mem::take(&mut self.corners);
        while let Some((polygon, start)) = self.waiting.pop() {
            let rest = (start < self.branches.len()).then(|| {
                let cell = Cell::new(&polygon, reach.window(&polygon, deck), &mut corners);
                self.first_cut(&cell, start, (deck, bvh, &reach), cutters)
            });
            let Some(rest) = rest.flatten() else {
                self.branches.truncate(start);
                cells.push(polygon);
                continue;
            };
            let end = self.branches.len();
            for piece in self.pieces.drain(..) {
                let (window, own) = (reach.window(&piece, deck), self.branches.len());
                self.branches
                    .extend(self.rated.iter().map(|it| it.1).filter(|it| it.1.touches(&window)));
                for at in rest..end {
                    if self.branches[at].1.touches(&window) {
                        self.branches.push(self.branches[at]);
                    }
                }
                self.waiting.push((piece, own - (end - start)));
            }
            self.branches.drain(start..end);
        }
        self.corners = corners;
    }

    /// Works through a cell's queue until it is cut, and gives where the rest of the queue starts.
    fn first_cut(
        &mut self,
        cell: &Cell,
        mut next: usize,
        (deck, bvh, reach): (&Deck, &Bvh, &Reach),
        cutters: &mut impl Cutters,
    ) -> Option<usize> {
        self.rated.clear();
        loop {
            let left = self.branches.len() - next;
            if left == 0 || self.rated.len() >= CHOICE {
                let best = (0..self.rated.len())
                    .min_by(|&a, &b| self.rated[a].0.total_cmp(&self.rated[b].0))?;
                let (_, (branch, _)) = self.rated.swap_remove(best);
                if cutters.cut(bvh.first_under(branch), cell, &mut self.pieces) {
                    return Some(next);
                }
                continue;
            }
            if left > THRONGED
                && let Some(middle) = cell.middle(reach)
                && let Some(halves) = cell.polygon.split(&middle)
            {
                self.pieces.extend(halves);
                return Some(next);
            }
            let (branch, bounds) = self.branches[next];
            next += 1;
            if !cell.is_near(&bounds, deck, reach) {
                continue;
            }
            if branch.item().is_none() {
                bvh.open(branch, &cell.window, |it, bounds| self.branches.push((it, bounds)));
                if left <= CROWDED || reach.radius == 0.0 {
                    continue;
                }
            }
            let item = bvh.first_under(branch);
            match cutters.rate(item, cell) {
                Some(AT_ONCE) if cutters.cut(item, cell, &mut self.pieces) => return Some(next),
                Some(AT_ONCE) | None => {}
                Some(rating) => self.rated.push((rating, (BvhBranch::of_item(item), bounds))),
            }
        }
    }
}
