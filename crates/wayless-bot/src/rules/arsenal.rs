//! A game's weapons and items, as data.

use serde::Deserialize;

use crate::Error;

/// A game's rules of combat. Lengths are in the map's units, and times in seconds.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Arsenal {
    /// The health that a player spawns with.
    pub health: f32,
    /// Health and armour above this wear off, by a point a second.
    pub lasting: f32,
    /// The share of damage that armour takes.
    pub protection: f32,
    /// The share of a player's own splash that hurts it.
    pub self_damage: f32,
    /// The speed that a point of damage gives.
    pub knockback: f32,
    /// The time that a change of weapon takes.
    pub change: f32,
    /// How far a sound carries.
    pub earshot: f32,
    /// Where a hit on the head does more: how far that is forwards, to the right and up from the feet,
    /// standing and crouched.
    #[serde(default)]
    pub head: Option<[[f32; 3]; 2]>,
    /// The weapons. Everything else names one by its index here.
    pub weapons: Vec<Weapon>,
    /// The same for the items.
    pub items: Vec<Item>,
}

/// One weapon.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Weapon {
    /// What a character file and an item call it.
    pub name: String,
    /// Of one pellet's direct hit.
    pub damage: f32,
    /// How many pellets a shot has, if more than one.
    pub pellets: Option<u32>,
    /// The time between shots.
    pub interval: f32,
    /// The most that a pellet strays, in degrees.
    pub spread: f32,
    /// How far it reaches, if that is limited.
    pub range: Option<f32>,
    /// Its missile's speed. Without one, it hits at once.
    pub speed: Option<f32>,
    /// If its missile falls and bounces, the time until it bursts.
    pub fuse: Option<f32>,
    /// What the game adds to the upward part of the unit vector that it is aimed along.
    pub loft: f32,
    /// The damage at the middle of its burst.
    pub splash: f32,
    /// Where that has fallen to nothing.
    pub radius: f32,
    /// The shots that a player spawns with, if it spawns with this weapon.
    pub start: Option<u32>,
    /// The shots between two reloads, if it has a clip.
    pub clip: Option<u32>,
    /// Whether each shot takes a new pull of the trigger.
    pub semi_automatic: bool,
    /// The speed above which its bearer shoots wide, if there is one.
    pub steady: Option<f32>,
    /// If it shoots wider as it goes on: how many shots are true,
    pub burst: Option<u32>,
    /// the time after which they are again,
    pub rest: f32,
    /// and the distance within which even the wide ones hit.
    pub spray: f32,
}

/// One class of item.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Item {
    /// As the map's places spell it.
    pub class: String,
    /// The time until it returns.
    pub respawn: f32,
    /// The health that it gives.
    pub health: f32,
    /// The armour that it gives.
    pub armour: f32,
    /// The weapon that it is, or is ammo for.
    pub weapon: Option<String>,
    /// The shots that it gives.
    pub ammo: u32,
    /// Whether it gives only those, and not the weapon.
    pub only_ammo: bool,
    /// The most health, armour or shots that it tops up to.
    pub limit: f32,
    /// For a powerup, how long it lasts.
    pub lasts: f32,
    /// By how much a powerup multiplies damage, if it does.
    pub boost: Option<f32>,
    /// Whether it is a team's flag.
    pub flag: bool,
}

impl Arsenal {
    /// Reads an arsenal's file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let all: Self = wayless_world::triples::from_toml(text).map_err(Error)?;
        let is_size = |number: &f32| (0.0..1e6).contains(number);
        let Self { health, lasting, protection, self_damage, knockback, change, earshot, .. } = all;
        if ![health, lasting, protection, self_damage, knockback, change, earshot]
            .iter()
            .chain(all.head.iter().flatten().flatten())
            .all(is_size)
        {
            return Err(Error("every number must be from 0 to a million".into()));
        }
        for it in &all.weapons {
            let [range, speed, fuse] = [it.range, it.speed, it.fuse].map(|it| it.unwrap_or(1.0));
            let (steady, Weapon { damage, spread, loft, splash, radius, rest, spray, .. }) =
                (it.steady.unwrap_or(0.0), it);
            let sizes =
                [*damage, *spread, *loft, *splash, *radius, *rest, *spray, range, fuse, steady];
            let is_sound = sizes.iter().chain(&[it.interval, speed]).all(is_size);
            if !is_sound || it.interval * speed == 0.0 || it.pellets > Some(1000) {
                return Err(Error(format!(
                    "the weapon {:?} has no interval, or a number out of range",
                    it.name
                )));
            }
        }
        for it in &all.items {
            if ![it.respawn, it.health, it.armour, it.limit, it.lasts, it.boost.unwrap_or(1.0)]
                .iter()
                .all(is_size)
            {
                return Err(Error(format!("the item {:?} has a number out of range", it.class)));
            }
            if let Some(name) = it.weapon.as_ref().filter(|name| all.weapon(name).is_none()) {
                return Err(Error(format!(
                    "the item {:?} is for {name:?}, which is no weapon",
                    it.class
                )));
            }
        }
        Ok(all)
    }

    /// The index of the weapon with this name.
    pub fn weapon(&self, name: &str) -> Option<usize> {
        self.weapons.iter().position(|weapon| weapon.name == name)
    }

    /// The index of the item of this class.
    pub fn item(&self, class: &str) -> Option<usize> {
        self.items.iter().position(|item| item.class == class)
    }

    /// For each item, the index of its weapon.
    pub(crate) fn weapons_of_items(&self) -> Vec<Option<usize>> {
        self.items.iter().map(|item| self.weapon(item.weapon.as_ref()?)).collect()
    }

    /// In local units.
    pub(crate) fn scaled(&self, scale: f32) -> Self {
        let weapon = |it: &Weapon| Weapon {
            range: it.range.map(|range| range * scale),
            speed: it.speed.map(|speed| speed * scale),
            radius: it.radius * scale,
            steady: it.steady.map(|speed| speed * scale),
            spray: it.spray * scale,
            ..it.clone()
        };
        let weapons = self.weapons.iter().map(weapon).collect();
        let knockback = self.knockback * scale;
        let head = self.head.map(|both| both.map(|offset| offset.map(|it| it * scale)));
        Self { head, knockback, earshot: self.earshot * scale, weapons, ..self.clone() }
    }

    /// The damage that kills a player who has so much health and armour.
    pub(crate) fn stock(&self, health: f32, armour: f32) -> f32 {
        (health + armour).min(health / (1.0 - self.protection).max(1e-3))
    }
}

impl Weapon {
    /// What its burst does to a hull whose nearest point is so far away.
    pub(crate) fn splash_at(&self, distance: f32) -> f32 {
        if distance < self.radius { self.splash * (1.0 - distance / self.radius) } else { 0.0 }
    }
}

impl Item {
    /// Which of a character's tables weighs it, if none has its class's name.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            _ if self.flag => "flag",
            _ if self.health > 0.0 => "health",
            _ if self.armour > 0.0 => "armour",
            _ if self.only_ammo => "ammo",
            _ if self.weapon.is_some() => "weapon",
            _ => "powerup",
        }
    }
}
