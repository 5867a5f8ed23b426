//! Which item is most worth going for.

use glam::Vec3;
use wayless_nav::Query;
use wayless_world::Stance;

use crate::Mind;

/// The choice stands for so many seconds, unless an item comes or goes.
const PERIOD: f64 = 0.4;
/// The item that it is going for counts so many times, so that it does not dither.
const RESOLVE: f32 = 1.15;
/// An item within so many seconds is at hand.
const AT_HAND: f32 = 1.2;
/// The way to an item is measured again when the bot has moved for this share of its time.
const STALE: f32 = 0.25;
/// An item to which no way is found in so many of the filter's budgets is taken to have none.
const PATIENCE: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Want {
    pub key: u32,
    /// Its weight for each second that it takes.
    pub score: f32,
    pub seconds: f32,
}

pub(crate) struct Wants {
    query: Query,
    /// When they were weighed, and in what state of the items.
    weighed: (f64, u32),
    /// The world's, when the ways to them were measured.
    revision: u64,
    pub best: Option<Want>,
    pub at_hand: Option<Want>,
    /// The best that does not lie towards the enemy.
    pub safe: Option<Want>,
    /// The key of the one that a leaf last went for.
    pub sought: Option<u32>,
}

impl Wants {
    pub fn new(query: Query) -> Self {
        let weighed = (f64::MIN, 0);
        Self { query, weighed, revision: 0, best: None, at_hand: None, safe: None, sought: None }
    }
}

impl Mind {
    pub(crate) fn weigh_items(&mut self) {
        let (now, (then, revision)) = (self.body.seconds, self.wants.weighed);
        let is_fresh = (now - then).abs() < PERIOD && revision == self.memory.items.revision;
        if is_fresh || !self.legs.can_plan() && (now - then).abs() < 5.0 {
            return;
        }
        self.wants.weighed = (now, self.memory.items.revision);
        let revision = self.terrain.nav.data().revision();
        if std::mem::replace(&mut self.wants.revision, revision) != revision {
            // As if it had moved far, so that each way is measured again.
            self.memory.items.known.iter_mut().for_each(|known| known.way.0 = [Vec3::MAX; 2]);
        }
        let (mut best, mut at_hand, mut safe) = (None::<Want>, None::<Want>, None::<Want>);
        let (here, enemy) = (self.me.position, self.foe.map(|foe| foe.position));
        for index in 0..self.memory.items.known.len() {
            let known = self.memory.items.known[index];
            let Some(want) = self.want(index) else { continue };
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

    /// Its seconds and its damage. They come from the hull's own routes, and never from a ray.
    fn way_to(&mut self, index: usize) -> Option<(f32, f32)> {
        let known = &mut self.memory.items.known[index];
        let (ends, (old, way)) = ([self.me.position, known.position], known.way);
        let moved = (old[0].distance(ends[0]) + old[1].distance(ends[1]))
            / self.terrain.physics().run_speed(Stance::Standing);
        let leeway = if self.wants.sought == Some(known.key) {
            0.0
        } else {
            way.map_or(2.0, |way| STALE * way.0)
        };
        if moved >= leeway {
            let target = known.target(&self.terrain, self.body.seconds, 0.0);
            // Items are weighed by the quickest ways to them.
            let (variety, budget) = (self.legs.filter.variety.take(), self.legs.filter.budget);
            self.legs.filter.budget = budget.saturating_mul(PATIENCE);
            let route =
                self.wants.query.route(self.legs.start(&self.terrain), target, &self.legs.filter);
            (self.legs.filter.variety, self.legs.filter.budget) = (variety, budget);
            known.way = (ends, route.ok().map(|route| (route.seconds as f32, route.damage as f32)));
        }
        known.way.1
    }

    fn want(&mut self, index: usize) -> Option<Want> {
        let known = self.memory.items.known[index];
        let (now, weight) =
            (self.body.seconds, self.judgement.item(known.item, &self.body, &self.facts));
        if weight <= 0.0 || now < known.shunned_until {
            return None;
        }
        let (seconds, damage) = self.way_to(index)?;
        let wait = (known.back_at - now - f64::from(seconds)).max(0.0);
        let resolve = if self.wants.sought == Some(known.key) { RESOLVE } else { 1.0 };
        let gain = weight - damage / 2.0;
        let score = resolve * gain / (seconds + (wait + self.habits.haste) as f32);
        let is_survived = damage == 0.0 || damage + 10.0 < self.body.health;
        let is_worth_it = wait <= self.habits.patience && gain > 0.0 && is_survived;
        is_worth_it.then_some(Want { key: known.key, score, seconds })
    }
}
