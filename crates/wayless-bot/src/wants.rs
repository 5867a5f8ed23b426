//! Which item is most worth going for.

use wayless_nav::Query;

use crate::Mind;
use crate::memory::Known;

/// The choice stands for so many seconds, unless an item comes or goes.
const PERIOD: f64 = 0.4;
/// The item that it is going for counts so many times, so that it does not dither.
const RESOLVE: f32 = 1.15;
/// An item within so many seconds is at hand.
const AT_HAND: f32 = 1.2;

#[derive(Clone, Copy)]
pub(crate) struct Want {
    pub key: u32,
    /// Its weight for each second that it takes.
    pub score: f32,
    pub seconds: f32,
}

pub(crate) struct Wants<'a> {
    query: Query<'a>,
    /// When they were weighed, and in what state of the items.
    weighed: (f64, u32),
    pub best: Option<Want>,
    pub at_hand: Option<Want>,
    /// The best that does not lie towards the enemy.
    pub safe: Option<Want>,
    /// The key of the one that a leaf last went for.
    pub sought: Option<u32>,
}

impl<'a> Wants<'a> {
    pub fn new(query: Query<'a>) -> Self {
        Self { query, weighed: (f64::MIN, 0), best: None, at_hand: None, safe: None, sought: None }
    }
}

impl Mind<'_> {
    pub(crate) fn weigh_items(&mut self) {
        let (now, (then, revision)) = (self.body.seconds, self.wants.weighed);
        let is_fresh = (now - then).abs() < PERIOD && revision == self.memory.items.revision;
        if is_fresh || !self.legs.can_plan() && (now - then).abs() < 5.0 {
            return;
        }
        self.wants.weighed = (now, self.memory.items.revision);
        let (mut best, mut at_hand, mut safe) = (None::<Want>, None::<Want>, None::<Want>);
        let (here, enemy) = (self.me.position, self.foe.map(|foe| foe.position));
        for index in 0..self.memory.items.known.len() {
            let known = self.memory.items.known[index];
            let Some(want) = self.want(&known) else { continue };
            let is_there = known.back_at <= now + f64::from(want.seconds);
            let is_away = enemy
                .is_none_or(|enemy| known.position.distance(enemy) > known.position.distance(here));
            for (slot, fits) in [
                (&mut best, true),
                (&mut at_hand, is_there && want.seconds < AT_HAND),
                (&mut safe, is_there && is_away),
            ] {
                if fits && slot.is_none_or(|other| other.score < want.score) {
                    *slot = Some(want);
                }
            }
        }
        (self.wants.best, self.wants.at_hand, self.wants.safe) = (best, at_hand, safe);
    }

    /// Whether it can be reached is asked of the hull's own routes, and never of a ray.
    fn want(&mut self, known: &Known) -> Option<Want> {
        let (now, weight) =
            (self.body.seconds, self.judgement.item(known.item, &self.body, &self.facts));
        if weight <= 0.0 || now < known.shunned_until {
            return None;
        }
        let target = known.target(&self.terrain, now, 0.0);
        let route = self.wants.query.route(self.legs.start(), target, &self.legs.filter).ok()?;
        let (seconds, wait) =
            (route.seconds as f32, (known.back_at - now - route.seconds).max(0.0));
        let resolve = if self.wants.sought == Some(known.key) { RESOLVE } else { 1.0 };
        let gain = weight - route.damage as f32 / 2.0;
        let score = resolve * gain / (seconds + (wait + self.habits.haste) as f32);
        let is_survived = route.damage == 0.0 || route.damage + 10.0 < self.body.health.into();
        (wait <= self.habits.patience && gain > 0.0 && is_survived).then_some(Want {
            key: known.key,
            score,
            seconds,
        })
    }
}
