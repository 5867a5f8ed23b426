//! The leaves that go for items.

use crate::decision::wants::Want;
use crate::{Leaf, Mind, Motion, Verdict};

/// Seconds for which an item is not sought again: when the bot has just come to it, and when it could not.
const SHUN: [f64; 2] = [0.6, 10.0];
/// It waits for an item when it is so few seconds away.
const BESIDE: f32 = 0.35;

pub(super) fn enter(mind: &mut Mind) -> Result<(), &'static str> {
    mind.weigh_items();
    let is_worth = |want: &Want| f64::from(want.score) > mind.habits.boredom;
    mind.wants.best.filter(is_worth).map(drop).ok_or("no item is worth the way")
}

/// On arriving, it goes on at once to the next item that `pick` gives.
pub(super) fn seek(
    mind: &mut Mind,
    pick: impl Fn(&Mind) -> Option<Want>,
    why: &'static str,
) -> Verdict {
    for _ in 0..3 {
        mind.weigh_items();
        let (now, want) = (mind.body.seconds, pick(mind));
        let found = want.and_then(|want| Some((want, *mind.memory.items.get(want.key)?)));
        let Some((want, known)) = found.filter(|(_, known)| known.shunned_until <= now) else {
            break;
        };
        match mind.go_to(known.target(&mind.terrain, now, want.seconds)) {
            Ok(false) => {
                mind.wants.sought = Some(want.key);
                return Verdict::Act(Motion::Follow, why);
            }
            Ok(true) if known.back_at > now => return Verdict::Act(Motion::Follow, why),
            outcome => mind.memory.items.shun(want.key, now + SHUN[usize::from(outcome.is_err())]),
        }
    }
    Verdict::Pass("no such item is to be had")
}

pub(super) struct Fetch;

impl Leaf for Fetch {
    fn name(&self) -> &'static str {
        "fetch"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        seek(mind, |mind| mind.wants.best, "this item is worth most for its time")
    }
}

/// Fetches under fire.
pub(super) struct Grab;

impl Leaf for Grab {
    fn name(&self) -> &'static str {
        "grab"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        seek(mind, at_hand, "a good item is at hand")
    }
}

pub(super) fn at_hand(mind: &Mind) -> Option<Want> {
    mind.wants.at_hand.filter(|want| f64::from(want.score) > mind.habits.greed)
}

pub(super) struct Camp;

impl Leaf for Camp {
    fn name(&self) -> &'static str {
        "camp"
    }

    fn act(&mut self, mind: &mut Mind) -> Verdict {
        let want = mind.wants.best.filter(|want| want.seconds < BESIDE && mind.me.is_grounded());
        let Some(&mut known) = want.and_then(|want| mind.memory.items.get(want.key)) else {
            return Verdict::Pass("the best item is not beside it");
        };
        if known.back_at < mind.body.seconds + f64::from(BESIDE) {
            return Verdict::Pass("the item is due");
        }
        mind.wants.sought = Some(known.key);
        mind.watched = super::defend::approach(mind, mind.me.position);
        Verdict::Act(Motion::Stand, "the best item is about to return")
    }
}
