//! Keeps what can be seen and heard of all that the game tells, and holds it back for the reaction time.

use std::collections::VecDeque;

use glam::Vec3;
use wayless_world::{GameState, Player};

use crate::perception::memory::{Items, Memory};
use crate::terrain::Terrain;
use crate::{Event, Noise, Other, Skill, Surroundings, Thing};

/// Within this, anything in front is seen however dark it is. In full light, sight reaches that far.
const NEAREST: f32 = 128.0;
const FARTHEST: f32 = 16_000.0;
/// A player who is being watched is followed so many times as far.
const ATTENTION: f32 = 2.0;
/// What is this near is felt, even from behind.
const TOUCH: f32 = 56.0;
/// Items are made out no farther than this, and about so many places are looked at in one look.
const ITEM_SIGHT: f32 = 1500.0;
const GLANCES: usize = 16;

/// One thing that was sensed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Percept {
    /// A new look begins: what is not seen again has gone from sight.
    Look,
    Player(Other),
    /// Its weapon, position and velocity.
    Missile(usize, Vec3, Vec3),
    /// Its id, class and position.
    Item(u32, usize, Vec3),
    /// The known item with this key was not where it was thought to be.
    Absent(u32),
    /// Where an enemy seemed to be.
    Rumour(Vec3),
    /// An item of this class was taken, at about this position.
    Pickup(usize, Vec3),
    Told(Event),
}

/// The bot's head, at the time of a look.
pub(crate) struct Head<'t> {
    pub terrain: &'t Terrain,
    pub game: &'t GameState,
    pub me: &'t Player,
    pub facing: Vec3,
}

pub(crate) struct Senses {
    reaction: f64,
    /// The cosine of half the field of view.
    cone: f32,
    queue: VecDeque<(f64, Percept)>,
    in_sight: Vec<u32>,
    looks: usize,
}

impl Senses {
    pub fn new(skill: &Skill) -> Self {
        let cone = (skill.field_of_view / 2.0).to_radians().cos() as f32;
        Self {
            reaction: skill.reaction,
            cone,
            queue: VecDeque::new(),
            in_sight: Vec::new(),
            looks: 0,
        }
    }

    pub fn clear(&mut self) {
        self.queue.clear();
        self.in_sight.clear();
    }

    /// Hands `memory` all that has waited out the reaction time.
    pub fn react(&mut self, now: f64, memory: &mut Memory, terrain: &Terrain) {
        // A clock that has gone back is another game's.
        let is_due = |&(at, _): &(f64, Percept)| at + self.reaction <= now || at > now + 5.0;
        while let Some((at, percept)) = self.queue.front().copied().filter(is_due) {
            self.queue.pop_front();
            memory.take_in(at, percept, terrain);
        }
    }

    pub fn look(&mut self, head: &Head, around: &Surroundings, items: &Items) {
        let (terrain, at) = (head.terrain, around.seconds);
        self.queue.push_back((at, Percept::Look));
        let watched = std::mem::take(&mut self.in_sight);
        for other in &around.players {
            if self.sees_player(head, other, watched.contains(&other.id)) {
                self.in_sight.push(other.id);
                self.queue.push_back((at, Percept::Player(*other)));
            }
        }
        for missile in &around.missiles {
            let (position, velocity) =
                (terrain.local(missile.position), terrain.local_way(missile.velocity));
            if velocity.is_finite() && self.sees_point(head, position, FARTHEST) {
                self.queue.push_back((at, Percept::Missile(missile.weapon, position, velocity)));
            }
        }
        self.looks += 1;
        self.glance_at_items(head, around, items);
    }

    /// Each gets a turn, but those that are near are always looked at.
    fn glance_at_items(&mut self, head: &Head, around: &Surroundings, items: &Items) {
        let turns = items.known.len().div_ceil(GLANCES).max(1);
        let is_noticed = |index: usize, position: Vec3| {
            let is_near = position.distance_squared(head.me.position) < 4.0 * NEAREST * NEAREST;
            (is_near || (index + self.looks).is_multiple_of(turns))
                && self.sees_point(head, position, ITEM_SIGHT)
        };
        let things = around.items.iter().map(|it| (it, head.terrain.local(it.position)));
        let seen = things.clone().filter(|(it, position)| is_noticed(it.id as usize, *position));
        let seen = seen.map(|(it, position)| Percept::Item(it.id, it.item, position));
        let absent = items.known.iter().filter(|known| {
            let is_it =
                |(it, position): (&Thing, Vec3)| it.item == known.item && known.is_at(position);
            known.may_be_there(around.seconds)
                && is_noticed(known.key as usize, known.position)
                && !things.clone().any(is_it)
        });
        let percepts: Vec<_> = seen.chain(absent.map(|known| Percept::Absent(known.key))).collect();
        self.queue.extend(percepts.into_iter().map(|percept| (around.seconds, percept)));
    }

    fn is_in_view(&self, head: &Head, point: Vec3, reach: f32) -> bool {
        let (way, far) = (point - head.terrain.eyes(head.me)).normalize_and_length();
        far < TOUCH || far < reach && way.dot(head.facing) >= self.cone
    }

    fn sees_point(&self, head: &Head, point: Vec3, reach: f32) -> bool {
        point.is_finite()
            && self.is_in_view(head, point, reach)
            && head.game.is_clear_in(&head.terrain.physics(), head.terrain.eyes(head.me), point)
    }

    /// The less of it shows, and the less light it has, the nearer it must be.
    fn sees_player(&self, head: &Head, other: &Other, is_watched: bool) -> bool {
        let (terrain, player) = (head.terrain, head.terrain.player(&other.agent));
        if !(player.position + player.velocity).is_finite()
            || !self.is_in_view(head, player.position, f32::MAX)
        {
            return false;
        }
        let light = match other {
            _ if other.is_firing || other.has_flag => 1.0,
            _ if other.is_invisible => 0.05,
            _ => terrain.nav.light_at(other.agent.position).unwrap_or(1.0) as f32,
        };
        let reach = FARTHEST * light * light * if is_watched { ATTENTION } else { 1.0 };
        let eyes = terrain.eyes(head.me);
        let marks = terrain.physics().marks(player.position, player.stance, eyes);
        let share = (eyes.distance(player.position) - NEAREST).max(0.0) / reach.max(1e-3);
        let needed = (share * marks.len() as f32).ceil().max(1.0) as usize;
        let physics = head.terrain.physics();
        let mut clear = marks.iter().filter(|&&mark| head.game.is_clear_in(&physics, eyes, mark));
        needed <= marks.len() && clear.nth(needed - 1).is_some()
    }

    /// `earshot` is in local units.
    pub fn notice(&mut self, head: &Head, at: f64, event: &Event, earshot: f32) {
        let (terrain, here) = (head.terrain, head.me.position);
        let mut sense = |percept| self.queue.push_back((at, percept));
        match *event {
            Event::Sound(noise, source, team) => {
                let is_enemy = team.is_none() || team != head.me.team;
                let range = f64::from(earshot / terrain.scale());
                let hear = || terrain.tactics.hear(terrain.in_map(here), source, range);
                let Some(heard) = (is_enemy || noise != Noise::Player).then(hear).flatten() else {
                    return;
                };
                let (from, far) =
                    (terrain.local(heard.from), heard.distance as f32 * terrain.scale());
                if is_enemy {
                    sense(Percept::Rumour(from));
                }
                if let Noise::Pickup(item) = noise {
                    sense(Percept::Pickup(item, here + (from - here).normalize_or_zero() * far));
                }
            }
            Event::Hurt(way) => {
                if let Some(way) = terrain.local_way(way).try_normalize() {
                    let guess = here + way * earshot / 2.0;
                    sense(Percept::Rumour(
                        head.game.shot_in(&head.terrain.physics(), here, guess).end,
                    ));
                }
            }
            event => sense(Percept::Told(event)),
        }
    }
}
