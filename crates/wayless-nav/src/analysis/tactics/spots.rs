//! Where to snipe from, where to lie in wait, and where the teams first meet.

use glam::{DVec3, Vec3};
use wayless_world::{PlaceKind, Stance, Team};

use super::{Tactics, best_apart};

/// A sniper's targets are farther than this, and an ambusher's nearer than that.
const FAR: f32 = 640.0;
const NEAR: f32 = 320.0;
const APART: f32 = 256.0;
const MOST: usize = 12;
/// A spot must score this share of the best one's score.
const WORTHY: f32 = 0.25;

/// A spot to wait at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vantage {
    /// Where to stand.
    pub position: DVec3,
    /// The busiest post that it overlooks.
    pub watches: DVec3,
    /// 1 for the best of its kind in the level.
    pub score: f64,
}

/// Where two teams that run from their spawns come together.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meeting {
    /// The post.
    pub position: DVec3,
    /// The time that the slower team takes to get there.
    pub seconds: f64,
}

impl Tactics {
    /// Up to 12 posts that see much traffic from afar, and little nearby. The best is first.
    pub fn sniping_spots(&self) -> Vec<Vantage> {
        self.vantages(|far| far > FAR, |watched, rest, own| watched / (1.0 + rest + 10.0 * own))
    }

    /// Up to 12 posts beside much traffic, but off it and unseen from afar. The best is first.
    pub fn ambush_spots(&self) -> Vec<Vantage> {
        self.vantages(|far| far < NEAR, |watched, rest, own| watched / (0.5 + rest + 50.0 * own))
    }

    /// `score` is given the traffic in sight at the distances that `is_watched`, the rest of the
    /// traffic in sight, and the post's own.
    fn vantages(
        &self,
        is_watched: impl Fn(f32) -> bool,
        score: impl Fn(f32, f32, f32) -> f32,
    ) -> Vec<Vantage> {
        let traffic = &self.traffic().at_posts;
        let judge = |post: usize| {
            let position = self.posts.position(post);
            let seen = self.posts_seen_from(post);
            let watched =
                seen.clone().filter(|&it| is_watched(self.posts.position(it).distance(position)));
            let busiest = watched.clone().max_by(|&a, &b| traffic[a].total_cmp(&traffic[b]))?;
            let watched: f32 = watched.map(|it| traffic[it]).sum();
            let rest = seen.map(|it| traffic[it]).sum::<f32>() - watched;
            (watched > 0.0).then(|| (score(watched, rest, traffic[post]), position, busiest))
        };
        let best = best_apart((0..traffic.len()).filter_map(judge).collect(), APART, MOST);
        let top = best.first().map_or(0.0, |it| it.0);
        let worthy = best.into_iter().filter(|it| it.0 >= WORTHY * top);
        worthy
            .map(|(score, position, busiest)| Vantage {
                position: self.in_map(position),
                watches: self.in_map(self.posts.position(busiest)),
                score: (score / top).into(),
            })
            .collect()
    }

    /// On each way between the teams' spawns, the post that both get to at once. The earliest is
    /// first. A level that lacks a team's spawns has none.
    pub fn first_meetings(&self) -> Vec<Meeting> {
        let [red, blue] = [Team::Red, Team::Blue].map(|team| {
            let places = self.nav.places().iter();
            let spawns = places.filter(|it| it.kind == PlaceKind::Spawn && it.team == Some(team));
            let starts = spawns.filter_map(|spawn| self.post_at(spawn.origin));
            self.search((starts, f32::MAX), |_, _| 1.0, |_| false).0.costs
        });
        let stride = self.posts.spacing / self.nav.physics().run_speed(Stance::Standing);
        let is_front = |post: usize| (red[post] - blue[post]).abs() <= 1.5 * stride;
        let seconds = |post: usize| red[post].max(blue[post]);
        // Along a front, they meet first where the two ways add up to least.
        let sum = |post: usize| red[post] + blue[post];
        let is_first = |&post: &usize| {
            let mut next = self.posts_next_to(post).iter();
            is_front(post)
                && next.all(|it| !is_front(it.0) || sum(it.0) > sum(post) - stride / 16.0)
        };
        let firsts = (0..red.len()).filter(is_first);
        let firsts: Vec<(f32, Vec3, ())> =
            firsts.map(|post| (-seconds(post), self.posts.position(post), ())).collect();
        let best = best_apart(firsts, APART.max(3.0 * self.posts.spacing), MOST).into_iter();
        best.map(|it| Meeting { position: self.in_map(it.1), seconds: (-it.0).into() }).collect()
    }
}
