//! The times between neighbouring posts, and searches over them.

use wayless_core::route::Router;
use wayless_core::search::Paths;
use wayless_world::Stance;

use super::Tactics;
use crate::{Area, Filter};

/// Posts are neighbours within so many spacings.
const NEIGHBOURLY: f32 = 2.3;

/// For each post, the next ones and the seconds to them.
pub(super) struct Ways(Vec<Vec<(usize, f32)>>);

impl Tactics {
    /// The indices of the posts next to the one with this index, and the seconds to each.
    pub fn posts_next_to(&self, post: usize) -> &[(usize, f32)] {
        self.ways().0.get(post).map_or(&[], Vec::as_slice)
    }

    pub(super) fn ways(&self) -> &Ways {
        self.tables.ways.get_or_init(|| {
            let (posts, mut router, mut filter) =
                (&self.posts, Router::default(), Filter::default());
            // To weigh harm would search the whole level for each pair that only a long way joins.
            let health = std::mem::replace(&mut filter.health, f64::INFINITY);
            filter.costs.push((Area::HAZARD, f64::INFINITY));
            let mut seconds = |a: usize, b: usize| {
                let seconds = router.seconds_between(
                    &self.nav.data,
                    [posts.sites[a], posts.sites[b]],
                    &filter,
                );
                seconds.filter(|_| router.last().damage < health)
            };
            let slowest =
                2.0 * NEIGHBOURLY * posts.spacing / self.nav.physics().run_speed(Stance::Standing);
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

    /// Searches from `starts` until `is_goal` or `limit`. `weigh` says what a second on the way between
    /// two posts costs.
    pub(super) fn search(
        &self,
        (starts, limit): (impl IntoIterator<Item = usize>, f32),
        mut weigh: impl FnMut(usize, usize) -> f32,
        mut is_goal: impl FnMut(usize) -> bool,
    ) -> (Paths, Option<usize>) {
        let mut paths = Paths::new(self.posts.sites.len());
        starts.into_iter().for_each(|start| _ = paths.offer([start; 2], 0.0, 0.0));
        while let Some(post) = paths.settle() {
            if is_goal(post) {
                return (paths, Some(post));
            }
            for &(next, seconds) in self.posts_next_to(post) {
                if paths.costs[post] + seconds < paths.costs[next].min(limit) {
                    paths.offer([post, next], paths.costs[post] + seconds * weigh(post, next), 0.0);
                }
            }
        }
        (paths, None)
    }
}
