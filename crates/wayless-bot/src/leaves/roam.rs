//! With nothing better to do, goes to busy floor that it has not looked over lately.

use glam::DVec3;

use super::follow;
use crate::{Leaf, Mind, Verdict};

/// The best of so many posts is the next goal.
const CHOICES: usize = 12;

#[derive(Default)]
pub(super) struct Roam {
    goal: Option<DVec3>,
    /// When it last acted, and when it last sought a goal.
    acted_at: f64,
    sought_at: f64,
    /// For each post, when it was last in sight of a goal.
    visited: Vec<f64>,
}

impl Leaf for Roam {
    fn name(&self) -> &'static str {
        "roam"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let now = mind.body.seconds;
        let is_old = (now - std::mem::replace(&mut self.acted_at, now)).abs() > 3.0;
        if is_old || self.goal.is_some_and(|goal| mind.go_to(goal) != Ok(false)) {
            self.goal = None;
        }
        if self.goal.is_none() && (now - self.sought_at).abs() > 0.05 {
            (self.goal, self.sought_at) = (self.choose(mind), now);
        }
        let Some(goal) = self.goal else { return Verdict::Pass("it has nowhere to go") };
        follow(mind.go_to(goal), "nothing else needs doing")
    }
}

impl Roam {
    fn choose(&mut self, mind: &mut Mind) -> Option<DVec3> {
        let (tactics, now) = (mind.tactics(), mind.body.seconds);
        let count = tactics.posts().len();
        self.visited.resize(count, f64::MIN);
        let here = tactics.post_at(mind.legs.start())?;
        tactics.posts_seen_from(here).chain([here]).for_each(|post| self.visited[post] = now);
        let choices = (0..CHOICES).filter_map(|_| {
            let index = mind.rng.usize(..count);
            let post = tactics.post(index)?;
            Some((
                post.position,
                (now - self.visited[index]).clamp(1.0, 30.0) * (post.traffic + 0.02),
            ))
        });
        choices.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
    }
}
