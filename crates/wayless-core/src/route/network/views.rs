//! The stops that each point of a cluster sees.

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use crate::data::index::{Floats, LANES, Simd, lanes_of};
use crate::data::{Run, Stop, StopKind, Table, Views};

/// A point this near a view is in it, so that rounding hides no stop.
const SLACK: f32 = 1.0 / 64.0;

/// The right and the left edge of some directions.
pub(super) type Wedge = [DVec2; 2];

/// What one stop sees of each sector.
pub(super) struct Outlook {
    wedges: Vec<SmallVec<[Wedge; 2]>>,
    /// The sectors that have any.
    seen: Vec<usize>,
}

impl Outlook {
    pub(super) fn new(sectors: usize) -> Self {
        Self { wedges: vec![SmallVec::new(); sectors], seen: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.seen.drain(..).for_each(|sector| self.wedges[sector].clear());
    }

    /// Wedges that lie side by side are made one. A sweep mostly gives those in turn.
    #[inline]
    pub(super) fn add(&mut self, sector: usize, mut whole: Wedge) {
        let wedges = &mut self.wedges[sector];
        if wedges.is_empty() {
            self.seen.push(sector);
        }
        let join = |[a, b]: Wedge, [c, d]: Wedge| (b == c && a.perp_dot(d) > 0.0).then_some([a, d]);
        while let Some((at, wider)) = (wedges.iter().enumerate().rev())
            .find_map(|(at, &other)| Some((at, join(whole, other).or(join(other, whole))?)))
        {
            wedges.swap_remove(at);
            whole = wider;
        }
        wedges.push(whole);
    }

    pub(super) fn wedges(&self) -> impl Iterator<Item = (usize, Wedge)> {
        self.seen.iter().flat_map(|&sector| self.wedges[sector].iter().map(move |&it| (sector, it)))
    }
}

/// For each sector, the stops that see into it, with the right and the left edge of each view.
pub(super) struct Sightings(Vec<Vec<(usize, [Vec2; 2])>>);

impl Sightings {
    pub(super) fn new(sectors: usize) -> Self {
        Self(vec![Vec::new(); sectors])
    }

    /// Takes in all that one stop sees.
    pub(super) fn add(&mut self, index: usize, stop: &Stop, outlook: &Outlook) {
        // No walk turns at a corner that it comes to from where both of the obstacle's sides show.
        let sides =
            if let StopKind::Corner { sides, .. } = stop.kind { sides } else { [Vec2::ZERO; 2] };
        let [out, back] = sides.map(|side| -side.as_dvec2());
        let head_on = if out.perp_dot(back) > 0.0 { [out, back] } else { [back, out] };
        for (sector, wedge) in outlook.wedges() {
            for view in without(wedge, head_on).into_iter().flatten() {
                self.0[sector].push((index, view.map(|it| it.as_vec2().normalize_or_zero())));
            }
        }
    }

    pub(super) fn pack(self, stops: &[Stop]) -> (Vec<Run>, Vec<Views>) {
        let block = |views: &[(usize, [Vec2; 2])]| {
            let view = |lane: usize| views[lane.min(views.len() - 1)];
            let lanes = |of: &dyn Fn(usize) -> Vec2| {
                let all: [Vec2; LANES] = std::array::from_fn(of);
                [all.map(|it| it.x), all.map(|it| it.y)]
            };
            Views {
                points: lanes(&|lane| stops[view(lane).0].point()),
                right: lanes(&|lane| view(lane).1[0]),
                left: lanes(&|lane| view(lane).1[1]),
                stops: std::array::from_fn(|lane| view(lane).0 as u16),
                used: (1 << views.len()) - 1,
            }
        };
        let mut all = Vec::with_capacity(self.0.iter().map(|it| it.len().div_ceil(LANES)).sum());
        let outlooks = self.0.iter().map(|it| Run::append(&mut all, it.chunks(LANES).map(block)));
        (outlooks.collect(), all)
    }
}

impl Table {
    /// Calls `visit` with each stop that a shortest walk from `eye` may go to first, and its distance.
    /// The eye is in the cluster's sector with this index.
    #[inline(always)]
    pub(in crate::route) fn look<S: Simd>(
        &self,
        simd: S,
        (sector, eye): (u32, Vec2),
        mut visit: impl FnMut(usize, f32),
    ) {
        let Some(outlook) = self.outlooks.get(sector as usize) else {
            for (block, points) in self.points.iter().enumerate() {
                let distances = simd.distances(points, eye);
                let (used, distances) =
                    (simd.splat(f32::MAX).over(distances), distances.to_array());
                lanes_of(used).for_each(|lane| visit(block * LANES + lane, distances[lane]));
            }
            return;
        };
        for views in &self.views[outlook.range()] {
            let x = simd.splat(eye.x) - simd.load(&views.points[0]);
            let y = simd.splat(eye.y) - simd.load(&views.points[1]);
            let from_right = simd.load(&views.right[0]) * y - simd.load(&views.right[1]) * x;
            let from_left = x * simd.load(&views.left[1]) - y * simd.load(&views.left[0]);
            let seen = from_right.min(from_left).over(simd.splat(-SLACK)) & views.used;
            let distances = (x * x + y * y).sqrt().to_array();
            for lane in lanes_of(seen) {
                visit(views.stops[lane].into(), distances[lane]);
            }
        }
    }
}

/// What is left of one wedge of directions without another.
fn without([right, left]: [DVec2; 2], [from, to]: [DVec2; 2]) -> [Option<[DVec2; 2]>; 2] {
    let within = |[right, left]: [DVec2; 2], way: DVec2| {
        right.perp_dot(way) > 0.0 && way.perp_dot(left) > 0.0
    };
    let parts = [
        within([right, left], from).then_some([right, from]),
        within([right, left], to).then_some([to, left]),
    ];
    if parts != [None; 2]
        || within([from, to], right.normalize_or_zero() + left.normalize_or_zero())
    {
        parts
    } else {
        [Some([right, left]), None]
    }
}
