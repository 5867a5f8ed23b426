//! The times between neighbouring posts, and searches over them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wayless_world::Stance;

use super::Tactics;
use crate::Filter;

/// Posts are neighbours within so many spacings.
const NEIGHBOURLY: f32 = 2.3;

/// For each post, the next ones and the seconds to them.
pub(super) struct Ways(Vec<Vec<(usize, f32)>>);

/// A search for the cheapest ways, which its caller drives.
pub(super) struct Flood {
    pub costs: Vec<f32>,
    /// For each point, the one before it. A start has itself.
    before: Vec<usize>,
    open: BinaryHeap<Reverse<(u32, usize)>>,
    is_done: Vec<bool>,
}

impl Flood {
    pub fn new(points: usize) -> Self {
        let (costs, before) = (vec![f32::INFINITY; points], vec![0; points]);
        Self { costs, before, open: BinaryHeap::new(), is_done: vec![false; points] }
    }

    /// `rest` is no more than what it takes from there to the goal.
    pub fn offer(&mut self, [from, to]: [usize; 2], cost: f32, rest: f32) {
        if cost < self.costs[to] {
            (self.costs[to], self.before[to]) = (cost, from);
            self.open.push(Reverse(((cost + rest).to_bits(), to)));
        }
    }

    /// The next point whose cost is final.
    pub fn settle(&mut self) -> Option<usize> {
        let mut popped = std::iter::from_fn(|| self.open.pop()).map(|Reverse((_, point))| point);
        popped.find(|&point| !std::mem::replace(&mut self.is_done[point], true))
    }

    /// From `end` back to a start.
    pub fn way_back(&self, end: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(end), |&at| Some(self.before[at]).filter(|&next| next != at))
    }
}

impl Tactics<'_> {
    /// The indices of the posts next to the one with this index, and the seconds to each.
    #[doc(hidden)]
    pub fn posts_next_to(&self, post: usize) -> &[(usize, f32)] {
        self.ways().0.get(post).map_or(&[], Vec::as_slice)
    }

    pub(super) fn ways(&self) -> &Ways {
        self.ways.get_or_init(|| {
            let (posts, mut query, filter) = (&self.posts, self.nav.query(), Filter::default());
            let mut seconds =
                |a: usize, b: usize| query.seconds_between(posts.sites[a], posts.sites[b], &filter);
            let slowest =
                2.0 * NEIGHBOURLY * posts.spacing / self.physics.run_speed(Stance::Standing);
            let mut ways = vec![Vec::new(); posts.sites.len()];
            for (a, ways) in ways.iter_mut().enumerate() {
                posts.around(posts.position(a), NEIGHBOURLY, |b| {
                    let far = posts.position(a).distance(posts.position(b));
                    if a != b && far <= NEIGHBOURLY * posts.spacing {
                        ways.extend(seconds(a, b).filter(|&it| it < slowest).map(|it| (b, it)));
                    }
                });
            }
            for orders in &self.nav.data.traversals {
                let ends = [orders.from, orders.to].map(|end| self.post_near(end.position));
                if let [Some(a), Some(b)] = ends
                    && a != b
                    && ways[a].iter().all(|way| way.0 != b)
                {
                    ways[a].extend(seconds(a, b).map(|seconds| (b, seconds)));
                }
            }
            Ways(ways)
        })
    }

    /// Spreads from `starts` until `is_goal` or `limit`. `weigh` says what a second on the way between
    /// two posts costs.
    pub(super) fn flood(
        &self,
        (starts, limit): (impl IntoIterator<Item = usize>, f32),
        mut weigh: impl FnMut(usize, usize) -> f32,
        mut is_goal: impl FnMut(usize) -> bool,
    ) -> (Flood, Option<usize>) {
        let mut flood = Flood::new(self.posts.sites.len());
        starts.into_iter().for_each(|start| flood.offer([start; 2], 0.0, 0.0));
        while let Some(post) = flood.settle() {
            if is_goal(post) {
                return (flood, Some(post));
            }
            for &(next, seconds) in self.posts_next_to(post) {
                if flood.costs[post] + seconds < flood.costs[next].min(limit) {
                    flood.offer([post, next], flood.costs[post] + seconds * weigh(post, next), 0.0);
                }
            }
        }
        (flood, None)
    }
}
