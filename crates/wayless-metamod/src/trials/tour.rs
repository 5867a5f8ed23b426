//! Trips between random positions, each from where the last ended, judged by where the server has the bot.

use std::sync::mpsc::{Receiver, Sender, channel};

use fastrand::Rng;
use glam::DVec3;
use wayless_bot::{Leaf, Mind, Motion, Tree, Verdict};
use wayless_nav::{LegKind, Trip};

use crate::fighter::Fighter;

/// A trip has arrived this near its goal in plan, and that near in height.
const THERE: [f64; 2] = [24.0, 40.0];
const DRAWS: usize = 24;
/// After so many lives running in which no route leads anywhere, each counts as a trip that is stuck.
const DEAD_ENDS: usize = 4;

pub(super) type Log = Receiver<String>;

pub(super) fn begin(fighter: &mut Fighter, count: usize) -> Log {
    let (lines, log) = channel();
    let tour = Tour {
        lines,
        rng: Rng::with_seed(1),
        left: count,
        journey: None,
        seen: Default::default(),
        is_lost: false,
        dead_ends: 0,
    };
    (*fighter.bot.tree_mut(), fighter.may_give_up) = (Tree::leaf(tour), true);
    log
}

struct Tour {
    lines: Sender<String>,
    rng: Rng,
    left: usize,
    journey: Option<Journey>,
    /// Where and when the bot last acted, and its last traversal.
    seen: (DVec3, f64, Option<(&'static str, DVec3)>),
    /// It waits for death, or one bad spot would be counted again and again.
    is_lost: bool,
    dead_ends: usize,
}

#[derive(Clone, Copy)]
struct Journey {
    from: DVec3,
    to: DVec3,
    began: f64,
    predicted: f64,
    limit: f64,
}

impl Tour {
    /// Half the goals are by places, and half anywhere on reachable floor.
    fn draw(&mut self, mind: &mut Mind) -> Option<Journey> {
        let (nav, from, began) =
            (mind.tactics().nav().clone(), mind.body().agent.position, mind.body().seconds);
        let to = if self.rng.bool() {
            nav.nearest(self.rng.choice(nav.places())?.origin, 96.0)?
        } else {
            nav.random_position(|| self.rng.f64())?
        };
        let mut filter = mind.filter_mut().clone();
        filter.budget = usize::MAX;
        let mut query = nav.query();
        let route = query.route(from, to, &filter).ok().filter(|it| it.seconds > 1.0)?;
        Some(Journey {
            from,
            to,
            began,
            predicted: route.seconds,
            limit: Trip::along(route).time_limit(),
        })
    }

    fn end(&mut self, ending: &str) {
        let Some(Journey { from, to, began, predicted, .. }) = self.journey.take() else { return };
        let ((at, now, traversal), seconds) = (self.seen, self.seen.1 - began);
        let after = traversal
            .map_or(String::new(), |(kind, from)| format!(", after a {kind} from {from:.0}"));
        _ = self.lines.send(format!("trip {ending} in {seconds:.1} s of {predicted:.1}: {from:.1} to {to:.1}, at {at:.1} at {now:.0} s{after}"));
        self.left -= 1;
    }
}

impl Leaf for Tour {
    fn name(&self) -> &'static str {
        "tour"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let (here, now) = (mind.body().agent.position, mind.body().seconds);
        // No leaf of a dead bot is asked.
        if now - self.seen.1 > 0.2 {
            self.end("died");
            self.is_lost = false;
        }
        (self.seen.0, self.seen.1) = (here, now);
        if let Some(leg) =
            mind.agent().leg(mind.tactics().nav()).filter(|it| it.kind != LegKind::Walk)
        {
            self.seen.2 = Some((leg.kind.name(), leg.from));
        }
        match self.journey {
            Some(Journey { to, .. })
                if (to - here).truncate().length() < THERE[0]
                    && (to.z - here.z).abs() < THERE[1] =>
            {
                self.end("arrived");
            }
            Some(journey) if now - journey.began > journey.limit => {
                self.end("stuck");
                self.is_lost = true;
            }
            Some(journey) => _ = mind.go_to(journey.to),
            None if self.left == 0 || self.is_lost => return Verdict::Pass("it has no trip"),
            None if mind.agent().is_traversing() || mind.body().agent.velocity.length() > 20.0 => {
                return Verdict::Act(Motion::Stand, "it comes to rest");
            }
            None => {
                (self.journey, self.seen.2) = ((0..DRAWS).find_map(|_| self.draw(mind)), None);
                self.is_lost = self.journey.is_none() && mind.body().top_speed != Some(1.0);
                self.dead_ends = if self.is_lost { self.dead_ends + 1 } else { 0 };
                if self.dead_ends > DEAD_ENDS {
                    self.journey = Some(Journey {
                        from: here,
                        to: here,
                        began: now,
                        predicted: 0.0,
                        limit: 0.0,
                    });
                    self.end("stuck");
                }
            }
        }
        Verdict::Act(Motion::Follow, "it is on a trip")
    }
}
