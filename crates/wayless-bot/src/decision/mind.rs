//! What the tree's nodes and leaves work on.

use fastrand::Rng;
use glam::{DVec3, Vec3};
use wayless_nav::{Agent, Filter, IntoTarget, Opening, Room, RouteError, Tactics};
use wayless_world::{Player, Vector};

use crate::decision::gunner::Gunner;
use crate::decision::wants::Wants;
use crate::motor::legs::Legs;
use crate::perception::forecast::Forecast;
use crate::perception::memory::{Contact, Memory};
use crate::rules::character::Habits;
use crate::rules::fuzzy::{Fact, Facts};
use crate::rules::judgement::Judgement;
use crate::terrain::Terrain;
use crate::{Arsenal, Body, Character, Handling, Other};

/// An enemy who was seen within so many seconds is as good as in sight.
const FRESH: f64 = 0.4;
/// How often it takes stock.
const PERIOD: f64 = 0.05;

/// What a bot knows and can do, for a [`Leaf`](crate::Leaf). It holds nothing that was not sensed.
pub struct Mind {
    pub(crate) terrain: Terrain,
    pub(crate) judgement: Judgement,
    pub(crate) habits: Habits,
    pub(crate) body: Body,
    pub(crate) me: Player,
    pub(crate) memory: Memory,
    pub(crate) legs: Legs,
    pub(crate) gunner: Gunner,
    pub(crate) wants: Wants,
    pub(crate) rng: Rng,
    pub(crate) facts: Facts,
    pub(crate) foe: Option<Foe>,
    /// From 0, flee, to 100, chase.
    pub(crate) odds: f32,
    stocked_at: f64,
    /// The middle and the radius of what it has been told to defend.
    pub(crate) ward: Option<(Vec3, f32)>,
    /// What a leaf wants it to look at in this tick.
    pub(crate) watched: Option<Vec3>,
    pub(crate) handling: Option<Handling>,
}

/// The enemy who matters most.
#[derive(Clone, Copy)]
pub(crate) struct Foe {
    pub contact: Contact,
    /// Where it is thought to be by now.
    pub position: Vec3,
    pub is_fresh: bool,
}

/// What a bot believes of the enemy who matters most.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Enemy {
    /// As it was last seen.
    pub seen: Other,
    /// When that was.
    pub seconds: f64,
    /// Whether it was in the last look that the bot has reacted to.
    pub is_in_sight: bool,
    /// Where it is thought to be by now.
    pub position: DVec3,
}

impl Mind {
    pub(crate) fn new(
        tactics: &Tactics,
        arsenal: &Arsenal,
        character: &Character,
        seed: u64,
    ) -> Self {
        let (terrain, habits) = (Terrain::new(tactics), character.file.habits);
        Self {
            judgement: Judgement::new(arsenal.scaled(terrain.scale()), character),
            habits,
            body: Body::default(),
            me: Player::default(),
            memory: Memory::new(&terrain, arsenal),
            legs: Legs::new(&terrain, seed),
            gunner: Gunner::new(Forecast::new(habits.lead as f32), &character.skill()),
            wants: Wants::new(tactics.query()),
            terrain,
            rng: Rng::with_seed(seed),
            facts: Facts::default(),
            foe: None,
            odds: 50.0,
            stocked_at: f64::MIN,
            ward: None,
            watched: None,
            handling: None,
        }
    }

    /// The level, and its analysis.
    pub fn tactics(&self) -> &Tactics {
        &self.terrain.tactics
    }

    /// Its own player.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// How much room it has, if it is on the floor.
    pub fn room(&self) -> Option<Room> {
        self.terrain.nav.standpoint(self.legs.start(&self.terrain))?.room()
    }

    /// The ways out of the volume of its [room](Mind::room).
    pub fn exits(&self) -> Vec<Opening> {
        let volume = self.room().and_then(|room| self.terrain.nav.volume(room.volume));
        volume.map(|volume| volume.exits()).unwrap_or_default()
    }

    /// The enemy who matters most, of those that it has seen lately.
    pub fn enemy(&self) -> Option<Enemy> {
        self.foe.map(|Foe { contact, position, .. }| Enemy {
            seen: contact.other,
            seconds: contact.seen_at,
            is_in_sight: contact.is_in_sight,
            position: self.terrain.in_map(position),
        })
    }

    /// Where it last heard or felt an enemy from, and when.
    pub fn rumour(&self) -> Option<(DVec3, f64)> {
        self.memory.rumour.map(|(from, at)| (self.terrain.in_map(from), at))
    }

    /// When it expects the item of the map's place with this index to be back, if it thinks it gone.
    pub fn item_due(&self, place: usize) -> Option<f64> {
        let mut all = self.memory.items.known.iter();
        let known = all.find(|known| known.home.is_some_and(|home| home.0 == place))?;
        Some(known.back_at).filter(|&due| due > self.body.seconds)
    }

    /// What its character makes of a fight now: from 0, flee, to 100, chase.
    pub fn odds(&self) -> f64 {
        self.odds.into()
    }

    /// Sets the goal for [`Motion::Follow`](crate::Motion::Follow), and says whether it is there. Call it
    /// in each tick: it plans only when it must, and follows a goal that moves.
    pub fn go_to<A>(&mut self, goal: impl IntoTarget<A>) -> Result<bool, RouteError> {
        self.legs.go_to(&self.terrain, goal.into_target(), self.body.seconds)
    }

    /// Looks at `position` in this tick, unless an enemy draws its eye.
    pub fn watch<A>(&mut self, position: impl Vector<A>) {
        let position = position.to_dvec3();
        self.watched = Some(self.terrain.local(position)).filter(|point| point.is_finite());
    }

    /// Takes its hands and its eyes for this tick. It does not aim or fire by itself meanwhile.
    pub fn handle(&mut self, handling: Handling) {
        self.handling = Some(handling);
    }

    /// What its next routes may use.
    pub fn filter_mut(&mut self) -> &mut Filter {
        &mut self.legs.filter
    }

    /// The way that it is going, if it follows a route.
    pub fn agent(&self) -> &Agent {
        &self.legs.agent
    }

    pub(crate) fn go_near(&mut self, position: Vec3) -> Result<bool, RouteError> {
        self.go_to(self.terrain.in_map(position))
    }

    pub(crate) fn is_enemy(&self, contact: &Contact) -> bool {
        self.body.team.is_none() || contact.other.team != self.body.team
    }

    /// Picks the enemy, and weighs the fight.
    pub(crate) fn take_stock(&mut self) {
        let now = self.body.seconds;
        let urgency = |contact: &Contact| {
            let is_same = self.foe.is_some_and(|foe| foe.contact.other.id == contact.other.id);
            let far = contact.player.position.distance(self.me.position);
            let unseen = (self.memory.looked_at - contact.seen_at) as f32;
            -far - 3000.0 * unseen
                + 200.0 * f32::from(is_same)
                + 600.0 * f32::from(contact.other.has_flag)
        };
        let enemies = self.memory.contacts.iter().filter(|contact| self.is_enemy(contact));
        let contact = enemies.max_by(|a, b| urgency(a).total_cmp(&urgency(b))).copied();
        let had_foe = self.foe.is_some_and(|foe| foe.is_fresh);
        self.foe = contact.map(|contact| {
            let when = now.min(contact.seen_at + 0.75);
            let position = self.gunner.forecast.at(&self.terrain, &contact, when).position;
            Foe { contact, position, is_fresh: self.memory.looked_at - contact.seen_at < FRESH }
        });
        if (now - self.stocked_at).abs() < PERIOD
            && had_foe == self.foe.is_some_and(|foe| foe.is_fresh)
        {
            return;
        }
        (self.stocked_at, self.facts) = (now, self.judgement.facts(&self.body));
        if let Some(foe) = self.foe.filter(|foe| now - foe.contact.seen_at < 2.0) {
            let way = foe.position - self.me.position;
            self.facts = self.facts.with(Fact::Distance, way.length()).with(Fact::Height, way.z);
        }
        let (theirs, harm) = contact.map_or((None, 0.0), |it| (it.other.weapon, it.harm));
        let edge = self.judgement.edge(&self.body, theirs, &self.facts);
        self.facts = self.facts.with(Fact::Edge, edge).with(Fact::Harm, harm);
        self.odds =
            if self.body.loaded == Some(0) { 0.0 } else { self.judgement.odds(&self.facts) };
    }
}
