//! What the character's fuzzy rules make of weapons, items and fights.

use crate::rules::character::Tables;
use crate::rules::fuzzy::{Fact, Facts};
use crate::{Arsenal, Body, Character};

/// A weapon's worth in general is its mean weight at these distances.
const DISTANCES: [f32; 3] = [200.0, 500.0, 900.0];
/// With so many seconds of fire left, a weapon has its whole worth.
const STOCKED: f32 = 2.0;

pub(crate) struct Judgement {
    /// In local units.
    pub arsenal: Arsenal,
    tables: Tables,
    weapons_of_items: Vec<Option<usize>>,
    worths: Vec<f32>,
}

impl Judgement {
    pub fn new(arsenal: Arsenal, character: &Character) -> Self {
        let (tables, weapons_of_items) = (character.tables(&arsenal), arsenal.weapons_of_items());
        let mut all = Self { arsenal, tables, weapons_of_items, worths: Vec::new() };
        let facts = all.facts_of(100.0, 50.0).with(Fact::Ammo, 10.0);
        let worth = |weapon| {
            let weights =
                DISTANCES.map(|far| all.reach_weight(weapon, &facts.with(Fact::Distance, far)));
            weights.iter().sum::<f32>() / weights.len() as f32
        };
        all.worths = (0..all.arsenal.weapons.len()).map(worth).collect();
        all
    }

    fn facts_of(&self, health: f32, armour: f32) -> Facts {
        let facts = Facts::default().with(Fact::Health, health).with(Fact::Armour, armour);
        facts
            .with(Fact::Stock, self.arsenal.stock(health, armour))
            .with(Fact::Distance, DISTANCES[1])
    }

    /// What is true of the bot whoever it meets.
    pub fn facts(&self, body: &Body) -> Facts {
        let worth = |weapon: usize| {
            self.worths[weapon] * (self.seconds_of_fire(weapon, body) / STOCKED).min(1.0)
        };
        let firepower = (0..self.worths.len()).map(worth).fold(0.0, f32::max);
        self.facts_of(body.health, body.armour).with(Fact::Firepower, firepower)
    }

    fn seconds_of_fire(&self, weapon: usize, body: &Body) -> f32 {
        let shots = body.ammo.get(weapon).copied().flatten().unwrap_or(0);
        shots as f32 * self.arsenal.weapons[weapon].interval
    }

    /// Beyond its range a weapon is nothing, whatever the rules say.
    fn reach_weight(&self, weapon: usize, facts: &Facts) -> f32 {
        let is_short = self.arsenal.weapons[weapon]
            .range
            .is_some_and(|range| range < facts.get(Fact::Distance));
        if is_short { 0.0 } else { self.tables.weapons[weapon].weigh(facts) }
    }

    /// `None` if the bot cannot fire it. One whose splash would reach the bot is its last resort.
    pub fn weapon(&self, weapon: usize, body: &Body, facts: &Facts) -> Option<f32> {
        let seconds = self.seconds_of_fire(weapon, body);
        let is_too_near = self.arsenal.weapons[weapon].radius > facts.get(Fact::Distance);
        let weight = || self.reach_weight(weapon, &facts.with(Fact::Ammo, seconds));
        (seconds > 0.0).then(|| if is_too_near { 0.0 } else { weight() })
    }

    pub fn best_weapon(&self, body: &Body, facts: &Facts) -> f32 {
        (0..self.worths.len())
            .filter_map(|weapon| self.weapon(weapon, body, facts))
            .fold(0.0, f32::max)
    }

    /// By how much the bot's best weapon outweighs the enemy's.
    pub fn edge(&self, body: &Body, theirs: Option<usize>, facts: &Facts) -> f32 {
        let seen_from_there =
            facts.with(Fact::Ammo, 10.0).with(Fact::Height, -facts.get(Fact::Height));
        let theirs = theirs.filter(|&weapon| weapon < self.worths.len());
        let unknown = self.worths.iter().sum::<f32>() / self.worths.len().max(1) as f32;
        self.best_weapon(body, facts)
            - theirs.map_or(unknown, |it| self.reach_weight(it, &seen_from_there))
    }

    /// From 0, flee, to 100, chase.
    pub fn odds(&self, facts: &Facts) -> f32 {
        self.tables.fight.weigh(facts)
    }

    /// Its rules' weight, times the share of a whole helping that the bot would gain.
    pub fn item(&self, index: usize, body: &Body, facts: &Facts) -> f32 {
        let item = &self.arsenal.items[index];
        let room = |amount: f32, held: f32| amount.min(item.limit - held).max(0.0) / 100.0;
        let weigh = |table: usize, facts: &Facts| self.tables.items[table].weigh(facts);
        let Some(weapon) = self.weapons_of_items[index] else {
            let gain = room(item.health, body.health) + room(item.armour, body.armour);
            return weigh(index, facts) * if item.lasts > 0.0 { 1.0 } else { gain };
        };
        let (held, worth) = (body.ammo.get(weapon).copied().flatten(), self.worths[weapon] / 100.0);
        let seconds = self.seconds_of_fire(weapon, body);
        let facts = facts.with(Fact::Ammo, seconds);
        match held {
            Some(shots) if shots as f32 >= item.limit => 0.0,
            None if item.only_ammo => 0.0,
            _ if item.only_ammo => weigh(index, &facts) * worth,
            // A weapon that is held already only tops its ammo up.
            _ => {
                weigh(index, &facts)
                    * worth
                    * (1.0 - held.unwrap_or(0) as f32 / item.ammo.max(1) as f32).max(0.0).powi(2)
            }
        }
    }
}
