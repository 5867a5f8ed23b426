//! Lower bounds on the cost of getting to a goal.

use glam::{DVec2, Vec2, Vec3Swizzles};
use wayless_geom::plan::nearest_share;

use super::Goal;
use super::pace::Pace;
use crate::data::index::{Baseline, Floats, Simd};
use crate::data::{Data, LANES, Landmarks, Node, Site};

/// Keeps a bound under the true cost, whatever rounding does to either.
const SHAVING: f32 = 0.9999;

/// The default is 0 everywhere.
#[derive(Default)]
pub(super) struct Estimate {
    centre: Vec2,
    radius: f32,
    /// From the start of any shortcut.
    by_shortcut: f32,
    each: f32,
    /// The most that all shortcuts together save over a run, and the least share of a run's cost
    /// that any takes.
    saving: [f32; 2],
    /// The least by which the last step costs more than its length would, as into a hazard.
    surplus: f32,
    /// The goal's own times from and to the landmarks, and the least that a second costs.
    by_landmarks: Option<(Landmarks, f32)>,
}

impl Estimate {
    /// By the straight line. It is no bound where there are shortcuts.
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
        Self {
            centre,
            radius,
            by_shortcut: f32::INFINITY,
            each: pace.least,
            saving: [0.0, 1.0],
            surplus: 0.0,
            by_landmarks: None,
        }
    }

    /// Allows for the traversals that outrun a run.
    pub(super) fn with_shortcuts(mut self, pace: &Pace, goal: Goal) -> Self {
        let data = pace.data;
        for &id in data.graph.shortcuts.iter().filter(|_| !pace.filter.walk_only) {
            let orders = &data.traversals[id as usize];
            if orders.is_closed {
                continue;
            }
            let touch = goal.touch_by(orders);
            let arriving = orders.seconds + self.in_a_line(data.arrival_of(id).1.position.xy());
            self.by_shortcut = self.by_shortcut.min(if touch.is_some() { 0.0 } else { arriving });
            let whole = (data.arrival_of(id).1.position, orders.seconds);
            for (end, seconds) in
                [whole].into_iter().chain(touch.map(|touch| (touch.point, touch.seconds)))
            {
                let run = orders.from.position.xy().distance(end.xy()) * self.each;
                self.saving =
                    [self.saving[0] + (run - seconds).max(0.0), self.saving[1].min(seconds / run)];
            }
        }
        self
    }

    /// Makes use of `lasts`: the nodes from which a route can end, with what that costs.
    pub(super) fn by_way_of(
        mut self,
        pace: &Pace,
        lasts: impl Iterator<Item = (u32, f32)> + Clone,
    ) -> Self {
        let surplus = |(last, cost): (u32, f32)| {
            cost - self.by_distance(&pace.data.graph.nodes[last as usize])
        };
        self.surplus =
            (lasts.clone().map(surplus).fold(f32::INFINITY, f32::min) * SHAVING).max(0.0);
        self.with_landmarks(pace, lasts)
    }

    /// Adds the triangle inequality through each landmark.
    fn with_landmarks(mut self, pace: &Pace, lasts: impl Iterator<Item = (u32, f32)>) -> Self {
        let data = pace.data;
        if data.tables.landmarks.is_empty() || !pace.is_within_default() {
            return self;
        }
        let second = (pace.least / data.index.paces[0]).min(1.0);
        let mut goal = Landmarks { from: [f32::INFINITY; LANES], to: [f32::NEG_INFINITY; LANES] };
        for (node, cost) in lasts {
            let (last, seconds) = (&data.tables.landmarks[node as usize], cost / second);
            for lane in 0..LANES {
                goal.from[lane] = goal.from[lane].min(last.from[lane] + seconds);
                goal.to[lane] = goal.to[lane].max(last.to[lane] - seconds);
            }
        }
        self.by_landmarks = Some((goal, second * SHAVING));
        self
    }

    #[inline]
    fn in_a_line(&self, point: Vec2) -> f32 {
        (point.distance(self.centre) - self.radius).max(0.0) * self.each
    }

    #[inline]
    fn by_distance(&self, node: &Node) -> f32 {
        self.in_a_line(node.site.position.xy()).min(node.to_shortcut * self.each + self.by_shortcut)
    }

    /// The least that shortcuts can make of the cost of a run.
    #[inline]
    fn at_best(&self, run: f32) -> f32 {
        (run - self.saving[0]).max(run * self.saving[1])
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
    pub(super) fn is_met_by(&self, start: Site, cost: f32) -> bool {
        cost * SHAVING <= self.in_a_line(start.position.xy()).min(self.by_shortcut)
    }

    /// From a node. It is infinite if the landmarks show that there is no way.
    #[inline]
    pub(super) fn at_node(&self, data: &Data, index: u32, node: &Node) -> f32 {
        let near = self
            .at_best(self.in_a_line(node.site.position.xy()))
            .max(self.by_distance(node) + self.surplus);
        let Some((goal, second)) = &self.by_landmarks else { return near };
        let (own, simd) = (&data.tables.landmarks[index as usize], Baseline);
        // Two infinities tell nothing, and `min` passes over the NaN that they make.
        let behind = (simd.load(&own.from) - simd.load(&goal.from)).min(simd.splat(0.0));
        let ahead = (simd.load(&goal.to) - simd.load(&own.to)).min(behind);
        near.max(-ahead.least() * second)
    }

    /// From `eye`, by way of the segment between `right` and `left`, which are taken from the eye.
    #[inline]
    pub(super) fn through(&self, eye: DVec2, [right, left]: [DVec2; 2], to_shortcut: f32) -> f32 {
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
        let walking = (length as f32 * SHAVING - self.radius).max(0.0) * self.each;
        if walking <= self.by_shortcut {
            return walking;
        }
        let along = (-right.dot(span) / span.length_squared()).clamp(0.0, 1.0);
        let to_segment = (right + span * along).length() as f32;
        walking
            .min(to_segment.max(to_shortcut) * self.each + self.by_shortcut)
            .max(self.at_best(walking))
    }
}
