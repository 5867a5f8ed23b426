//! Lower bounds on the cost of getting to a goal.

use glam::{DVec2, Vec2, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_geom::plan::nearest_share;

use super::Goal;
use super::pace::Pace;
use crate::data::Site;
use crate::data::index::{Floats, LANES, Simd};

/// Keeps a bound under the true cost, whatever rounding does to either.
const SHAVING: f32 = 0.9999;
/// A shortcut that takes at least this share of a run's time only lowers the bound by that share.
const MILD: f32 = 0.8;
/// How many of the others are allowed for one by one.
const SINGLED_OUT: usize = 4;

/// The default is 0 everywhere.
#[derive(Clone, Copy, Default)]
pub(super) struct Estimate {
    centre: Vec2,
    radius: f32,
    /// For each unit in plan, with no shortcut.
    each: f32,
    /// And with the mild ones.
    mildly: f32,
    /// The starts of the shortcuts that lead nearest to the goal, each with a bound from there.
    best: [(Vec2, f32); SINGLED_OUT],
    count: usize,
    /// From the start of any other that helps.
    by_others: f32,
    /// The most that all shortcuts together save over a run, and the least share of a run's cost
    /// that any takes.
    saving: [f32; 2],
}

impl Estimate {
    /// By the straight line. It is no bound where there are shortcuts.
    #[inline]
    pub(super) fn straight(pace: &Pace, goal: Goal) -> Self {
        let data = pace.data;
        let (centre, radius) = match goal {
            Goal::Site(site) => (site.position.xy(), 0.0),
            Goal::Place(place) => {
                let bounds = data.place_boxes[place as usize];
                let hull = data.header.local(data.header.profile.standing.radius);
                (bounds.centre().xy(), ((bounds.max - bounds.min).xy() / 2.0 + hull).length())
            }
        };
        let (each, by_others, saving) = (pace.least, f32::INFINITY, [0.0, 1.0]);
        Self { centre, radius, each, mildly: each, by_others, saving, ..Self::default() }
    }

    #[inline]
    pub(super) fn new(pace: &Pace, goal: Goal) -> Self {
        let straight = Self::straight(pace, goal);
        if pace.filter.walk_only { straight } else { straight.with_shortcuts(pace, goal) }
    }

    /// Allows for the traversals that outrun a run.
    fn with_shortcuts(mut self, pace: &Pace, goal: Goal) -> Self {
        let data = pace.data;
        // Each with its start, its end, its time and a bound from its start.
        let mut strong = SmallVec::<[(Vec2, Vec2, f32, f32); 64]>::new();
        for orders in data.graph.shortcuts.iter().map(|&id| &data.traversals[id as usize]) {
            if orders.is_closed || pace.filter.kinds & 1 << orders.kind as u32 == 0 {
                continue;
            }
            let whole = (data.opened_by(orders).unwrap_or(orders).to.position, orders.seconds);
            let touch = goal.touch_by(orders).map(|touch| (touch.point, touch.seconds));
            for (end, seconds) in [whole].into_iter().chain(touch) {
                let (start, end) = (orders.from.position.xy(), end.xy());
                let run = start.distance(end) * self.each;
                self.saving =
                    [self.saving[0] + (run - seconds).max(0.0), self.saving[1].min(seconds / run)];
                if seconds < MILD * run {
                    strong.push((start, end, seconds, 0.0));
                } else {
                    self.mildly = self.mildly.min(self.each * seconds / run);
                }
            }
        }
        // Dijkstra's search among them, back from the goal.
        strong.iter_mut().for_each(|it| it.3 = it.2 + self.distance(it.1) * self.mildly);
        loop {
            let helps = strong.iter().filter(|it| it.3 < self.at(it.0));
            let Some(&(start, _, _, bound)) = helps.min_by(|a, b| a.3.total_cmp(&b.3)) else {
                break;
            };
            if self.count == SINGLED_OUT {
                self.by_others = bound;
                break;
            }
            (self.best[self.count], self.count) = ((start, bound), self.count + 1);
            for other in &mut strong {
                other.3 = other.3.min(other.2 + other.1.distance(start) * self.mildly + bound);
            }
        }
        self
    }

    #[inline]
    fn distance(&self, point: Vec2) -> f32 {
        (point.distance(self.centre) - self.radius).max(0.0)
    }

    /// The least that shortcuts can make of the cost of a run.
    #[inline]
    fn at_best(&self, run: f32) -> f32 {
        (run - self.saving[0]).max(run * self.saving[1])
    }

    #[inline]
    pub(super) fn at(&self, point: Vec2) -> f32 {
        let distance = self.distance(point);
        let by = |&(start, bound): &(Vec2, f32)| start.distance(point) * self.mildly + bound;
        let least = (distance * self.mildly).min(self.by_others);
        self.best[..self.count].iter().map(by).fold(least, f32::min)
    }

    /// From eight points, given as their x and their y.
    #[inline(always)]
    pub(super) fn at_points<S: Simd>(&self, simd: S, points: &[[f32; LANES]; 2]) -> S::Floats {
        // A blank is infinitely far, which must not make a NaN.
        let far = simd.distances(points, self.centre).min(simd.splat(f32::MAX));
        let distances = (far - simd.splat(self.radius)).max(simd.splat(0.0));
        let mut least = distances * simd.splat(self.mildly);
        if self.saving[0] > 0.0 {
            least = least.min(simd.splat(self.by_others));
            for &(start, bound) in &self.best[..self.count] {
                let by =
                    simd.distances(points, start) * simd.splat(self.mildly) + simd.splat(bound);
                least = by.min(least);
            }
            let run = distances * simd.splat(self.each);
            least =
                least.max(run - simd.splat(self.saving[0])).max(run * simd.splat(self.saving[1]));
        }
        least
    }

    /// From `start`, by way of the segment between `ends`.
    pub(super) fn by_segment(&self, start: Site, [from, to]: [Vec2; 2]) -> f32 {
        let distance = |point: Vec2| {
            let (span, offset) = ((to - from).as_dvec2(), (point - from).as_dvec2());
            offset.distance(span * nearest_share(span, offset)) as f32
        };
        let length = distance(start.position.xy()) + (distance(self.centre) - self.radius).max(0.0);
        self.at_best(length * self.each)
    }

    /// Whether no route from `start` costs less than `cost`.
    #[inline]
    pub(super) fn is_met_by(&self, start: Site, cost: f32) -> bool {
        cost * SHAVING <= self.at_site(start)
    }

    #[inline]
    pub(super) fn at_site(&self, site: Site) -> f32 {
        let point = site.position.xy();
        self.at(point).max(self.at_best(self.distance(point) * self.each))
    }

    /// From `eye`, by way of the segment between `right` and `left`, which are taken from the eye.
    #[inline]
    pub(super) fn through(&self, eye: DVec2, [right, left]: [DVec2; 2]) -> f32 {
        let (mut goal, span) = (self.centre.as_dvec2() - eye, left - right);
        // A goal on the eye's side is as far, by way of the segment, as its image beyond it.
        let depth = span.perp_dot(goal - right);
        if depth > 0.0 {
            goal -= span.perp() * (2.0 * depth / span.length_squared());
        }
        let by = |end: DVec2| end.length() + end.distance(goal);
        let length = if right.perp_dot(goal) >= 0.0 && goal.perp_dot(left) >= 0.0 {
            goal.length()
        } else {
            by(right).min(by(left))
        };
        let length = (length as f32 * SHAVING - self.radius).max(0.0);
        let by_shortcut = if self.count == 0 { f32::INFINITY } else { self.best[0].1 };
        let mut least = length * self.mildly;
        if least > by_shortcut {
            let along = (-right.dot(span) / span.length_squared()).clamp(0.0, 1.0);
            least = least.min((right + span * along).length() as f32 * self.each + by_shortcut);
        }
        least.max(self.at_best(length * self.each))
    }
}
