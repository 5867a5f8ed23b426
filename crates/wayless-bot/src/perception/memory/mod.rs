//! All that the bot knows beyond its own body and the map.

mod items;

use glam::Vec3;
use wayless_world::{Player, Team};

pub(crate) use items::Items;

use crate::perception::senses::Percept;
use crate::terrain::Terrain;
use crate::{Arsenal, Event, FlagState, Other};

/// A player who has been out of sight for so many seconds is forgotten.
const RETENTION: f64 = 20.0;
/// The points of harm that an enemy is taken to make good in a second.
const HEALING: f32 = 5.0;

pub(crate) struct Memory {
    pub contacts: Vec<Contact>,
    /// Where an enemy was last heard or felt from, and when.
    pub rumour: Option<(Vec3, f64)>,
    /// Those of the last look: each one's weapon, position and velocity.
    pub missiles: Vec<(usize, Vec3, Vec3)>,
    pub looked_at: f64,
    pub items: Items,
    flags: [FlagState; 2],
    /// Where each was last seen being carried, and when.
    carried: [Option<(Vec3, f64)>; 2],
}

/// A player who has been seen.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub other: Other,
    pub player: Player,
    pub seen_at: f64,
    pub is_in_sight: bool,
    /// Its velocity in the look before, if it was in that, and the seconds between the two.
    pub before: Option<(Vec3, f32)>,
    /// For how many seconds it has kept its course.
    pub steady: f32,
    /// The damage that the bot thinks it has done to it.
    pub harm: f32,
}

impl Memory {
    pub fn new(terrain: &Terrain, arsenal: &Arsenal) -> Self {
        let (contacts, rumour, missiles, looked_at, flags, carried) = Default::default();
        let items = Items::new(terrain, arsenal);
        Self { contacts, rumour, missiles, looked_at, items, flags, carried }
    }

    pub fn flag(&self, team: Team) -> FlagState {
        self.flags[usize::from(team == Team::Blue)]
    }

    pub fn take_in(&mut self, at: f64, percept: Percept, terrain: &Terrain) {
        match percept {
            Percept::Look => {
                self.contacts.retain(|contact| (at - contact.seen_at).abs() < RETENTION);
                self.contacts.iter_mut().for_each(|contact| contact.is_in_sight = false);
                self.missiles.clear();
                self.looked_at = at;
            }
            Percept::Player(other) => self.meet(at, other, terrain),
            Percept::Missile(weapon, position, velocity) => {
                self.missiles.push((weapon, position, velocity))
            }
            Percept::Item(id, item, position) => self.items.see(at, id, item, position),
            Percept::Absent(key) => self.items.miss(at, key),
            Percept::Pickup(item, position) => self.items.lose(at, item, position),
            Percept::Rumour(from) => self.rumour = Some((from, at)),
            Percept::Told(Event::Died(id)) => {
                self.contacts.retain(|contact| contact.other.id != id);
                self.rumour = None;
            }
            Percept::Told(Event::Flag(team, state)) => {
                self.flags[usize::from(team == Team::Blue)] = state;
                let seen =
                    self.carried[usize::from(team == Team::Blue)].filter(|seen| at - seen.1 < 3.0);
                let guess = seen.filter(|_| state == FlagState::Dropped).map(|seen| (seen.0, at));
                self.items.move_flag(team, guess, &terrain.nav);
            }
            Percept::Told(_) => {}
        }
    }

    fn meet(&mut self, at: f64, other: Other, terrain: &Terrain) {
        let index = self.contacts.iter().position(|contact| contact.other.id == other.id);
        let old = index.map(|index| self.contacts.swap_remove(index));
        let gap = old.map_or(f32::MAX, |old| (at - old.seen_at) as f32);
        let (player, followed) =
            (terrain.player(&other.agent), old.filter(|_| (1e-3..0.16).contains(&gap)));
        let kept = followed.filter(|old| {
            old.player.velocity.distance(player.velocity) < 0.1 * player.velocity.length()
        });
        if other.has_flag {
            self.carried[usize::from(other.team == Some(Team::Red))] = Some((player.position, at));
        }
        self.contacts.push(Contact {
            other,
            player,
            steady: kept.map_or(0.0, |old| old.steady + gap),
            seen_at: at,
            is_in_sight: true,
            before: followed.map(|old| (old.player.velocity, gap)),
            harm: old.map_or(0.0, |old| (old.harm - HEALING * gap).max(0.0)),
        });
    }
}
