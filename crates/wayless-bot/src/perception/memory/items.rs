//! Where the items are, and when those that are gone will be back.

use glam::{Vec3, Vec3Swizzles};
use wayless_nav::{Nav, Target};
use wayless_world::{Place, PlaceKind, Team};

use crate::Arsenal;
use crate::terrain::Terrain;

/// An item that is no place's is forgotten when it has not been seen for so many seconds.
const LOOSE: f64 = 30.0;
/// A timer may be this late before the item counts as taken again.
const LATE: f64 = 0.5;

pub(crate) struct Items {
    pub known: Vec<Known>,
    /// For each class.
    respawns: Vec<f64>,
    next_key: u32,
    /// Counts the changes that may make another item the best.
    pub revision: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Known {
    /// Never names another.
    pub key: u32,
    pub item: usize,
    /// The place that it returns to, and where that is.
    pub home: Option<(usize, Vec3)>,
    /// The game's name for it, once it has been seen.
    id: Option<u32>,
    pub position: Vec3,
    pub velocity: Vec3,
    /// When it was last seen, and when it was taken, as far as is known.
    pub seen_at: f64,
    taken_at: f64,
    /// From when it is thought to be there.
    pub back_at: f64,
    /// Until when it is not sought, since seeking it came to nothing.
    pub shunned_until: f64,
    /// The ends of the way to it when that was last measured, and its seconds and damage.
    pub way: ([Vec3; 2], Option<(f32, f32)>),
}

impl Known {
    fn new(key: u32, item: usize, position: Vec3, home: Option<usize>) -> Self {
        let (home, long_ago) = (home.map(|place| (place, position)), -1e9);
        let [seen_at, taken_at, back_at, shunned_until] = [long_ago; 4];
        let (id, velocity, way) = (None, Vec3::ZERO, ([Vec3::MAX; 2], None));
        Self {
            key,
            item,
            home,
            id,
            position,
            velocity,
            seen_at,
            taken_at,
            back_at,
            shunned_until,
            way,
        }
    }

    /// A place's box is not centred on its item.
    pub fn is_at(&self, position: Vec3) -> bool {
        is_near(self.position, position)
    }

    pub fn may_be_there(&self, now: f64) -> bool {
        now > self.back_at + LATE
    }

    /// Its place, if it is there.
    pub fn place(&self) -> Option<usize> {
        self.home.filter(|home| self.is_at(home.1)).map(|home| home.0)
    }

    /// Where to go for it, if that takes `seconds`.
    pub fn target(&self, terrain: &Terrain, now: f64, seconds: f32) -> Target {
        match self.place().filter(|_| self.velocity == Vec3::ZERO) {
            Some(place) => (&terrain.nav.places()[place]).into(),
            None => {
                let lead = ((now - self.seen_at) as f32 + seconds).min(1.0);
                let ahead = self.position + self.velocity.with_z(0.0) * lead;
                let end = terrain.physics().scene().points.trace(self.position, ahead, 1.0).end;
                terrain.in_map(end).into()
            }
        }
    }
}

fn is_near(a: Vec3, b: Vec3) -> bool {
    a.xy().distance_squared(b.xy()) < 12.0 * 12.0 && (a.z - b.z).abs() < 40.0
}

impl Items {
    /// The map's places are known to anyone who has played it, and are taken to be stocked.
    pub fn new(terrain: &Terrain, arsenal: &Arsenal) -> Self {
        let places = terrain.nav.places().iter().zip(&terrain.nav.data().place_boxes).enumerate();
        let known = places.filter_map(|(index, (place, reach))| {
            let position = terrain.local(place.origin).with_z(reach.centre().z);
            Some(Known::new(index as u32, arsenal.item(&place.class)?, position, Some(index)))
        });
        let respawns = arsenal.items.iter().map(|item| item.respawn.into()).collect();
        let next_key = terrain.nav.places().len() as u32;
        Self { known: known.collect(), respawns, next_key, revision: 0 }
    }

    pub fn get(&mut self, key: u32) -> Option<&mut Known> {
        self.known.iter_mut().find(|known| known.key == key)
    }

    pub fn shun(&mut self, key: u32, until: f64) {
        self.get(key).into_iter().for_each(|known| known.shunned_until = until);
        self.revision += 1;
    }

    pub fn see(&mut self, at: f64, id: u32, item: usize, position: Vec3) {
        self.known.retain(|known| known.home.is_some() || at - known.seen_at < LOOSE);
        let alike = || self.known.iter().enumerate().filter(|(_, known)| known.item == item);
        let found = alike().find(|(_, known)| known.id == Some(id));
        let found = found.or_else(|| alike().find(|(_, it)| it.id.is_none() && it.is_at(position)));
        let index = found.map_or(self.known.len(), |(index, _)| index);
        if index == self.known.len() {
            if item >= self.respawns.len() {
                return;
            }
            self.known.push(Known::new(self.next_key, item, position, None));
            (self.next_key, self.revision) = (self.next_key + 1, self.revision + 1);
        }
        let known = &mut self.known[index];
        // A look that is older than the bot's own pickup is no news.
        if at > known.taken_at {
            let gap = (at - known.seen_at) as f32;
            let is_followed = known.id.is_some() && (1e-3..1.0).contains(&gap);
            known.velocity =
                if is_followed { (position - known.position) / gap } else { Vec3::ZERO };
            self.revision += u32::from(known.back_at > at);
            (known.id, known.position, known.seen_at) = (Some(id), position, at);
            known.back_at = known.back_at.min(at - LATE);
        }
    }

    /// It went at some time since it was last there, so the middle of that time is the best guess.
    pub fn miss(&mut self, at: f64, key: u32) {
        let Some(index) = self.known.iter().position(|known| known.key == key) else { return };
        let known = &self.known[index];
        // One that moves has only moved on, if it was seen just now.
        if known.may_be_there(at)
            && at - known.seen_at > 0.11
            && (known.velocity == Vec3::ZERO || at - known.seen_at > 1.0)
        {
            let earliest = known.seen_at.max(known.back_at).max(at - self.respawns[known.item]);
            self.take(index, earliest.midpoint(at));
        }
    }

    /// The one of its class that is nearest to `position` has just been taken.
    pub fn lose(&mut self, at: f64, item: usize, position: Vec3) {
        let far = |known: &Known| known.position.distance(position);
        let alike = self.known.iter().enumerate().filter(|(_, known)| known.item == item);
        if let Some((index, _)) = alike.min_by(|a, b| far(a.1).total_cmp(&far(b.1))) {
            self.take(index, at);
        }
    }

    fn take(&mut self, index: usize, at: f64) {
        self.revision += 1;
        let known = &mut self.known[index];
        let Some((_, home)) = known.home else {
            self.known.swap_remove(index);
            return;
        };
        (known.taken_at, known.back_at) = (at, at + self.respawns[known.item]);
        (known.position, known.velocity) = (home, Vec3::ZERO);
    }

    /// The class of a team's flag, and its place.
    pub fn flag(&self, team: Team, nav: &Nav) -> Option<(usize, usize)> {
        let mut homes = self.known.iter().filter_map(|known| Some((known.item, known.home?.0)));
        let is_flag = |place: &Place| place.kind == PlaceKind::Objective;
        homes.find(|&(_, at)| nav.places()[at].team == Some(team) && is_flag(&nav.places()[at]))
    }

    /// Where a team's flag was seen lying.
    pub fn dropped_flag(&self, team: Team, nav: &Nav) -> Option<&Known> {
        let (item, _) = self.flag(team, nav)?;
        let lying = self.known.iter().filter(|known| known.item == item && known.place().is_none());
        lying.max_by(|a, b| a.seen_at.total_cmp(&b.seen_at))
    }

    /// Forgets where a flag lay. `guess` is where it may lie now, and since when.
    pub fn move_flag(&mut self, team: Team, guess: Option<(Vec3, f64)>, nav: &Nav) {
        let Some((item, _)) = self.flag(team, nav) else { return };
        self.known.retain(|known| known.item != item || known.home.is_some());
        for known in self.known.iter_mut().filter(|known| known.item == item) {
            known.position = known.home.map_or(known.position, |home| home.1);
        }
        if let Some((position, seen_at)) = guess {
            self.known.push(Known { seen_at, ..Known::new(self.next_key, item, position, None) });
            self.next_key += 1;
        }
    }
}
