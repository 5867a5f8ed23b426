//! Holds an area: from one spot after another that overlooks its middle.

use glam::Vec3;

use super::{follow, items};
use crate::{Leaf, Mind, Motion, Verdict};

/// It holds one spot for so many seconds.
const WATCH: f64 = 8.0;
/// For a good item it leaves its spot for so many seconds each way.
const ERRAND: f32 = 3.0;

#[derive(Default)]
pub(super) struct Defend {
    /// Where it stands, what it watches from there, and since when.
    spot: Option<(Vec3, Option<Vec3>, f64)>,
}

impl Leaf for Defend {
    fn name(&self) -> &'static str {
        "defend"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let Some((middle, radius)) = mind.ward else {
            return Verdict::Pass("it has nothing to defend");
        };
        let errand = |mind: &Mind| {
            mind.wants
                .best
                .filter(|it| it.seconds < ERRAND && f64::from(it.score) > mind.habits.greed)
        };
        if let verdict @ Verdict::Act(..) = items::seek(mind, errand, "it stocks up") {
            return verdict;
        }
        let now = mind.body.seconds;
        let is_good = |spot: &(Vec3, _, f64)| {
            (now - spot.2).abs() < WATCH && spot.0.distance(middle) <= radius
        };
        let (spot, watched, _) =
            *self.spot.insert(self.spot.filter(is_good).unwrap_or_else(|| {
                let spot = overlook(mind, middle, radius);
                (spot, approach(mind, spot), now)
            }));
        if spot.distance(mind.me.position) < 16.0 {
            mind.watched = watched;
            return Verdict::Act(Motion::Stand, "it watches the way in");
        }
        follow(mind.go_near(spot), "it goes to a spot that overlooks the area")
    }
}

/// One of the less exposed posts that see `middle`.
fn overlook(mind: &mut Mind, middle: Vec3, radius: f32) -> Vec3 {
    let (terrain, rng) = (&mind.terrain, &mut mind.rng);
    let post = terrain.tactics.post_at(terrain.in_map(middle));
    let seen = post.into_iter().flat_map(|it| terrain.tactics.posts_seen_from(it));
    let posts = seen.filter_map(|index| terrain.tactics.post(index));
    let judged = posts.map(|post| {
        (terrain.local(post.position), (post.exposure + post.traffic) * (1.0 + rng.f64()))
    });
    let inside = judged.filter(|(position, _)| position.distance(middle) <= radius);
    inside.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(middle, |best| best.0)
}

/// The post in sight by which an enemy is most likely to come: busy, and not close by.
pub(super) fn approach(mind: &Mind, from: Vec3) -> Option<Vec3> {
    let terrain = &mind.terrain;
    let seen = terrain.tactics.posts_seen_from(terrain.tactics.post_at(terrain.in_map(from))?);
    let posts = seen.filter_map(|index| terrain.tactics.post(index));
    let judged = posts.map(|post| (terrain.local(post.position), post.traffic as f32));
    let score = |it: &(Vec3, f32)| it.1 * it.0.distance(from).min(800.0);
    judged.max_by(|a, b| score(a).total_cmp(&score(b))).map(|best| best.0)
}
