//! Items and flags.

use glam::Vec3;
use wayless_geom::Aabb;
use wayless_world::{Team, Vector};

use super::Match;
use crate::terrain::Terrain;
use crate::{Arsenal, Event, FlagState, Noise};

/// A dropped flag goes home after so many seconds.
const FLAG_PATIENCE: f64 = 30.0;

pub(super) struct Pickup {
    pub item: usize,
    pub position: Vec3,
    pub back_at: f64,
    place: usize,
    weapon: Option<usize>,
    home: Vec3,
    /// What a hull must touch, at home.
    reach: Aabb,
    /// For a flag, its team and, if it was dropped, when.
    flag: Option<(Team, Option<f64>)>,
}

impl Pickup {
    pub fn all(terrain: &Terrain, arsenal: &Arsenal) -> Vec<Self> {
        let places = terrain.nav.places().iter().zip(&terrain.nav.data().place_boxes).enumerate();
        let weapons = arsenal.weapons_of_items();
        let pickups = places.filter_map(|(index, (place, &reach))| {
            let (item, home) =
                (arsenal.item(&place.class)?, terrain.local(place.origin).with_z(reach.centre().z));
            let flag = place.team.filter(|_| arsenal.items[item].flag).map(|team| (team, None));
            let (position, place, weapon) = (home, index, weapons[item]);
            Some(Self { item, position, back_at: 0.0, place, weapon, home, reach, flag })
        });
        pickups.collect()
    }
}

impl Match {
    /// Puts the item of the level's place with this index at `position`, as a lift or a conveyor would.
    pub fn move_item<A>(&mut self, place: usize, position: impl Vector<A>) {
        let position = position.to_dvec3();
        for pickup in self.pickups.iter_mut().filter(|pickup| pickup.place == place) {
            pickup.position = self.terrain.local(position);
        }
    }

    pub(super) fn pick_up(&mut self, index: usize) {
        let (now, player) = (self.seconds(), self.players[index]);
        for which in 0..self.pickups.len() {
            let pickup = &self.pickups[which];
            let hull = self
                .terrain
                .physics()
                .hull_at(player.position + pickup.home - pickup.position, player.stance);
            let is_touched = pickup.back_at <= now && pickup.reach.touches(&hull);
            match pickup.flag {
                Some((team, Some(since))) if now - since > FLAG_PATIENCE => self.send_home(team),
                Some((team, dropped)) if is_touched => {
                    self.touch_flag(index, which, team, dropped.is_some())
                }
                None if is_touched => self.take(index, which),
                _ => {}
            }
        }
    }

    fn take(&mut self, index: usize, which: usize) {
        let (now, pickup, fighter) =
            (self.seconds(), &mut self.pickups[which], &mut self.fighters[index]);
        let (item, body) = (&self.arsenal.items[pickup.item], &mut fighter.body);
        let mut is_taken = item.lasts > 0.0;
        for (store, amount) in [(&mut body.health, item.health), (&mut body.armour, item.armour)] {
            if amount > 0.0 && *store < item.limit {
                (*store, is_taken) = ((*store + amount).min(item.limit), true);
            }
        }
        if let Some(shots) = pickup.weapon.and_then(|weapon| body.ammo.get_mut(weapon)) {
            *shots = match *shots {
                held if item.only_ammo => {
                    held.map(|held| held.saturating_add(item.ammo).min(item.limit as u32))
                }
                held => Some(held.unwrap_or(0).saturating_add(1).max(item.ammo)),
            };
            is_taken = true;
        }
        if is_taken {
            fighter.boost =
                item.boost.map_or(fighter.boost, |boost| (boost, now + f64::from(item.lasts)));
            fighter.score.pickups += 1;
            (pickup.back_at, pickup.position) = (now + f64::from(item.respawn), pickup.home);
            self.game.pick_up(pickup.place, &item.class);
            let item = pickup.item;
            self.tell(index, Event::Took(item));
            self.sound(index, Noise::Pickup(item));
        }
    }

    fn touch_flag(&mut self, index: usize, which: usize, team: Team, is_dropped: bool) {
        let fighter = &mut self.fighters[index];
        match fighter.body.team {
            None => {}
            Some(own) if own != team => {
                fighter.body.has_flag = true;
                (self.pickups[which].back_at, self.pickups[which].flag) =
                    (f64::MAX, Some((team, None)));
                self.announce(Event::Flag(team, FlagState::Carried));
            }
            Some(_) if is_dropped => self.send_home(team),
            Some(_) if fighter.body.has_flag => {
                fighter.body.has_flag = false;
                fighter.score.captures += 1;
                self.send_home(rival(team));
            }
            Some(_) => {}
        }
    }

    fn flag_of(&mut self, team: Team) -> Option<&mut Pickup> {
        self.pickups.iter_mut().find(|pickup| pickup.flag.is_some_and(|flag| flag.0 == team))
    }

    fn send_home(&mut self, team: Team) {
        if let Some(flag) = self.flag_of(team) {
            (flag.position, flag.back_at, flag.flag) = (flag.home, 0.0, Some((team, None)));
        }
        self.announce(Event::Flag(team, FlagState::Home));
    }

    /// One that would fall where nobody can get it goes home.
    pub(super) fn drop_flag(&mut self, index: usize) {
        let (now, body) = (self.seconds(), &mut self.fighters[index].body);
        let Some(team) = body.team.map(rival).filter(|_| std::mem::take(&mut body.has_flag)) else {
            return;
        };
        let floor = self.terrain.safe_floor_under(self.players[index].position);
        let Some((floor, flag)) = floor.zip(self.flag_of(team)) else {
            return self.send_home(team);
        };
        (flag.position, flag.back_at, flag.flag) = (floor, 0.0, Some((team, Some(now))));
        self.announce(Event::Flag(team, FlagState::Dropped));
    }
}

fn rival(team: Team) -> Team {
    if team == Team::Red { Team::Blue } else { Team::Red }
}
