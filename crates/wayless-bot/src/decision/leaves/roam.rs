//! With nothing better to do, goes to busy floor that it has not looked over lately.

use glam::DVec3;

use crate::{Leaf, Mind, Motion, Verdict};

/// The best of so many posts is the next goal.
const CHOICES: usize = 12;

#[derive(Default)]
pub(super) struct Roam {
    goal: Option<DVec3>,
    /// When it last acted, and when it last found no goal.
    acted_at: f64,
    failed_at: f64,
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
        if is_old || self.goal.is_some_and(|goal| !makes_for(mind, goal)) {
            self.goal = None;
        }
        if self.goal.is_none() && (now - self.failed_at).abs() > 0.25 {
            self.goal = self.choices(mind).into_iter().find(|&goal| makes_for(mind, goal));
            self.failed_at = if self.goal.is_none() { now } else { f64::MIN };
        }
        self.goal.map_or(Verdict::Pass("it has nowhere to go"), |_| {
            Verdict::Act(Motion::Follow, "nothing else needs doing")
        })
    }
}

/// It turns away before it gets there, and so never has to slow down.
fn makes_for(mind: &mut Mind, goal: DVec3) -> bool {
    mind.terrain.local(goal).distance(mind.me.position) > 48.0 && mind.go_to(goal) == Ok(false)
}

impl Roam {
    /// The best first.
    fn choices(&mut self, mind: &mut Mind) -> Vec<DVec3> {
        let (tactics, now) = (&mind.terrain.tactics, mind.body.seconds);
        let count = tactics.posts().len();
        self.visited.resize(count, f64::MIN);
        let Some(here) = tactics.post_at(mind.legs.start(&mind.terrain)) else { return Vec::new() };
        tactics.posts_seen_from(here).chain([here]).for_each(|post| self.visited[post] = now);
        let choices = (0..CHOICES).filter_map(|_| {
            let index = mind.rng.usize(..count);
            let post = tactics.post(index)?;
            Some((
                post.position,
                (now - self.visited[index]).clamp(1.0, 30.0) * (post.traffic + 0.02),
            ))
        });
        let mut choices: Vec<_> = choices.collect();
        choices.sort_by(|a, b| b.1.total_cmp(&a.1));
        choices.into_iter().map(|choice| choice.0).collect()
    }
}
