//! What makes one bot unlike another: its skill, its habits and its fuzzy weights.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::fuzzy::{Rules, Table, Terms};
use crate::{Arsenal, Error};

/// A character file, and the one of its skill levels that is in use: at first the highest.
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub(crate) file: File,
    level: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct File {
    skills: Vec<Skill>,
    pub habits: Habits,
    terms: Terms,
    pub items: BTreeMap<String, Rules>,
    pub weapons: BTreeMap<String, Rules>,
    pub fight: Rules,
}

/// The limits of a bot's body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Skill {
    /// The seconds until it can act on anything that it sees or hears, also of a target that it follows.
    pub reaction: f64,
    /// How far its aim wanders along each axis: the standard deviation, in degrees.
    pub aim_error: f64,
    /// In degrees a second.
    pub turn_speed: f64,
    /// The width of the cone that it sees, in degrees.
    pub field_of_view: f64,
}

/// docs/bot.md says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Habits {
    pub strafe: f64,
    pub lead: f64,
    pub patience: f64,
    pub haste: f64,
    pub greed: f64,
    pub boredom: f64,
    pub pursuit: f64,
    pub loyalty: f64,
    pub spacing: f64,
}

impl Habits {
    pub const RANGE: std::ops::RangeInclusive<f64> = 0.01..=1000.0;

    pub fn all(&mut self) -> [&mut f64; 9] {
        let Self { strafe, lead, patience, haste, greed, boredom, pursuit, loyalty, spacing } =
            self;
        [strafe, lead, patience, haste, greed, boredom, pursuit, loyalty, spacing]
    }
}

/// A character's rules, for the weapons and items of one arsenal.
pub(crate) struct Tables {
    pub items: Vec<Table>,
    pub weapons: Vec<Table>,
    pub fight: Table,
}

impl Default for Character {
    /// [`Character::plain`], after tuning.
    fn default() -> Self {
        Self::from_toml(include_str!("../../characters/tuned.toml")).expect("a test reads it")
    }
}

impl Character {
    /// The character whose weights are first guesses.
    pub fn plain() -> Self {
        Self::from_toml(include_str!("../../characters/plain.toml")).expect("a test reads it")
    }

    /// Reads a character file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let mut file: File = wayless_world::triples::from_toml(text).map_err(Error)?;
        let is_sound = |it: &Skill| {
            let ranges = [
                (it.reaction, 10.0),
                (it.aim_error, 90.0),
                (it.turn_speed, 1e6),
                (it.field_of_view, 360.0),
            ];
            ranges.iter().all(|(value, most)| (0.0..=*most).contains(value))
        };
        if file.skills.is_empty() || !file.skills.iter().all(is_sound) {
            let ranges =
                "reaction to 10, aim_error to 90, turn_speed to a million, field_of_view to 360";
            return Err(Error(format!("it needs [[skills]], with numbers from 0: {ranges}")));
        }
        if !file.habits.all().iter().all(|habit| Habits::RANGE.contains(habit)) {
            return Err(Error("each habit must be from 0.01 to 1000".into()));
        }
        for rules in file.items.values().chain(file.weapons.values()).chain([&file.fight]) {
            Table::new(rules, &file.terms)?;
        }
        Ok(Self { level: file.skills.len() - 1, file })
    }

    /// The text of its file.
    pub fn to_toml(&self) -> String {
        toml::to_string(&self.file).expect("it has only tables and numbers")
    }

    /// The same character at another of its skill levels, counted from 1.
    pub fn at_level(mut self, level: usize) -> Result<Self, Error> {
        let count = self.file.skills.len();
        let index = level.checked_sub(1).filter(|&index| index < count);
        self.level = index.ok_or_else(|| Error(format!("its skill levels are 1 to {count}")))?;
        Ok(self)
    }

    /// Its skill at the level in use.
    pub fn skill(&self) -> Skill {
        self.file.skills[self.level]
    }

    pub(crate) fn tables(&self, arsenal: &Arsenal) -> Tables {
        let File { terms, items, weapons, fight, .. } = &self.file;
        let table = |rules: &Rules| Table::new(rules, terms).expect("reading checks every rule");
        let either = |all: &BTreeMap<String, Rules>, names: [&str; 2]| {
            names.iter().find_map(|&name| all.get(name)).map(table).unwrap_or_default()
        };
        let weapons =
            arsenal.weapons.iter().map(|it| either(weapons, [&it.name, "other"])).collect();
        let items = arsenal.items.iter().map(|it| either(items, [&it.class, it.kind()])).collect();
        Tables { items, weapons, fight: table(fight) }
    }
}
