//! The leaves that leave a fight, and that seek one.

use glam::{DVec3, Vec3};

use super::{follow, items};
use crate::{Leaf, Mind, Verdict};

/// The odds under which it retreats, and over which it chases.
pub(super) const FLEE: f32 = 35.0;
const CHASE: f32 = 65.0;
/// It retreats for so many seconds after it last saw the enemy, to cover that is so many away.
const FRIGHT: f64 = 2.0;
const COVER: f64 = 2.5;

/// Where an enemy was last seen or heard, and when.
fn last_sign(mind: &Mind) -> Option<(Vec3, f64)> {
    // What is seen is surer than what is heard a moment later.
    let seen = mind.foe.map(|foe| (foe.position, foe.contact.seen_at + 0.5));
    seen.into_iter().chain(mind.memory.rumour).max_by(|a, b| a.1.total_cmp(&b.1))
}

pub(super) fn enter(mind: &mut Mind) -> Result<(), &'static str> {
    let is_recent =
        |sign: &(Vec3, f64)| mind.body.seconds - sign.1 < mind.habits.pursuit.max(FRIGHT);
    last_sign(mind).filter(is_recent).ok_or("it knows of no enemy")?;
    mind.weigh_items();
    Ok(())
}

#[derive(Default)]
pub(super) struct Retreat {
    /// The cover that it makes for, and when it was sought.
    cover: (Option<DVec3>, f64),
}

impl Leaf for Retreat {
    fn name(&self) -> &'static str {
        "retreat"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let now = mind.body.seconds;
        let Some(foe) = mind.foe.filter(|foe| now - foe.contact.seen_at < FRIGHT) else {
            return Verdict::Pass("no enemy is near");
        };
        if mind.odds >= FLEE {
            return Verdict::Pass("the odds are good enough");
        }
        let worthy =
            |mind: &Mind| mind.wants.safe.filter(|it| f64::from(it.score) > mind.habits.boredom);
        if let verdict @ Verdict::Act(..) =
            items::seek(mind, worthy, "the odds are bad, and an item lies away from the enemy")
        {
            return verdict;
        }
        if (now - self.cover.1).abs() > 0.7 {
            let start = mind.legs.start(&mind.terrain);
            let threat = mind.terrain.in_map(foe.position);
            self.cover = (mind.tactics().cover(start, threat, COVER), now);
        }
        match self.cover.0.map(|cover| mind.go_to(cover)) {
            Some(Ok(true)) if foe.is_fresh => Verdict::Pass("it has been found"),
            Some(going) => follow(going, "the odds are bad, and cover is near"),
            None => Verdict::Pass("there is nowhere to hide"),
        }
    }
}

#[derive(Default)]
pub(super) struct Chase {
    /// The time of the last sign that it has followed to its end.
    spent: f64,
}

impl Leaf for Chase {
    fn name(&self) -> &'static str {
        "chase"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let is_warm = |sign: &(Vec3, f64)| {
            sign.1 != self.spent && mind.body.seconds - sign.1 < mind.habits.pursuit
        };
        let Some((position, at)) = last_sign(mind).filter(is_warm) else {
            return Verdict::Pass("the trail is cold");
        };
        if mind.odds < CHASE {
            return Verdict::Pass("the odds are not good enough");
        }
        if mind.ward.is_some_and(|(middle, radius)| position.distance(middle) > radius) {
            return Verdict::Pass("the enemy is outside what it defends");
        }
        match mind.terrain.safe_floor_under(position).map(|floor| mind.go_near(floor)) {
            Some(going @ Ok(false)) => follow(going, "the odds are good, and the enemy was there"),
            _ => {
                self.spent = at;
                Verdict::Pass("the trail ends")
            }
        }
    }
}
