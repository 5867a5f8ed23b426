//! Where players pass, on the quickest routes between places.

use glam::Vec3;

use super::Tactics;
use crate::{Filter, LegKind, Target};

/// Routes join at most so many places, picked evenly.
const MOST_ENDS: usize = 48;

pub(super) struct Traffic {
    /// For each route, its walks.
    pub routes: Vec<Vec<[Vec3; 2]>>,
    /// For each post, the share of the routes that pass it.
    pub at_posts: Vec<f32>,
}

impl Tactics {
    pub(super) fn traffic(&self) -> &Traffic {
        self.tables.traffic.get_or_init(|| {
            let routes = self.walks_between(&self.ends());
            let mut at_posts = vec![0.0; self.posts.sites.len()];
            for walks in &routes {
                let mut passed = Vec::new();
                for &[from, to] in walks {
                    let count = (from.distance(to) / self.posts.spacing).ceil().max(1.0);
                    let points =
                        (0..count as u32).map(|at| from.lerp(to, (at as f32 + 0.5) / count));
                    passed.extend(points.filter_map(|point| self.post_near(point)));
                }
                passed.sort_unstable();
                passed.dedup();
                passed.into_iter().for_each(|post| at_posts[post] += 1.0 / routes.len() as f32);
            }
            Traffic { routes, at_posts }
        })
    }

    /// In a level without places, players might go anywhere.
    fn ends(&self) -> Vec<Target> {
        let mut all: Vec<Target> = self.nav.places().iter().map(Target::from).collect();
        if all.len() < 2 {
            all = self.posts.sites.iter().map(|site| self.in_map(site.position).into()).collect();
        }
        let count = all.len().min(MOST_ENDS);
        (0..count).map(|index| all[index * all.len() / count]).collect()
    }

    fn walks_between(&self, ends: &[Target]) -> Vec<Vec<[Vec3; 2]>> {
        let (mut query, filter) = (self.nav.query(), Filter::default());
        let pairs = ends.iter().flat_map(|from| ends.iter().map(move |to| (*from, *to)));
        let routes = pairs.filter(|(from, to)| from != to).filter_map(|(from, to)| {
            let legs = query.route(from, to, &filter).ok()?.legs.iter();
            let walks = legs.filter(|leg| leg.kind == LegKind::Walk);
            let walks =
                walks.map(|leg| [leg.from, leg.to].map(|it| self.nav.to_local(it, leg.stance)));
            Some(walks.collect())
        });
        routes.collect()
    }
}
