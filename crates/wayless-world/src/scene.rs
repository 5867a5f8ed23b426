//! A level as the running game meets it.

mod localise;
mod soundness;

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use serde::{Deserialize, Deserializer, Serialize};
use wayless_geom::{Aabb, Bvh};

use crate::{
    Activation, Circuit, Collision, Deed, Frame, LiquidKind, Lock, Model, MoverKind, Profile,
    Relay, Soup, Stance, Tag, Team, TriggerKind,
};

/// All of a level that acts on a player, in local coordinates.
///
/// In every stance, a position is where the standing hull's origin would be over the same feet.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// What never moves, for each stance of the profile, standing first.
    pub solids: Vec<Collision>,
    /// What never moves as a point meets it, for sight and shots.
    pub points: Collision,
    /// Each of [`Scene::LIQUIDS`], as a point meets it.
    pub liquids: [Collision; 3],
    /// The level's triggers, in its order.
    pub triggers: Vec<SceneTrigger>,
    /// The level's movers, in its order.
    pub movers: Vec<SceneMover>,
    /// The level's own gravity, or else the game's.
    pub gravity: f32,
    /// Whether it is played as deathmatch.
    pub deathmatch: bool,
    /// The level's relays, in its order.
    pub relays: Vec<Relay>,
    /// The index and the class of each place that is a key to something.
    pub keys: Vec<(usize, String)>,
    circuit: Derived<Circuit>,
    trigger_tree: Derived<Bvh>,
}

/// It follows from the rest of a scene, so it tells no two apart.
#[derive(Debug)]
struct Derived<T>(OnceLock<Arc<T>>);

impl<T> Clone for Derived<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> PartialEq for Derived<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Scene {
    /// The kinds of [`Scene::liquids`], worst first.
    pub const LIQUIDS: [LiquidKind; 3] = [LiquidKind::Lava, LiquidKind::Slime, LiquidKind::Water];

    /// Its activations by their causes, as they were when this was first called.
    #[doc(hidden)]
    #[inline]
    pub fn circuit(&self) -> &Circuit {
        self.circuit.0.get_or_init(|| Arc::new(Circuit::new(self)))
    }

    /// Over its triggers, as they were when this was first called.
    pub(crate) fn trigger_tree(&self) -> &Bvh {
        let boxes = self.triggers.iter().map(|trigger| trigger.body.bounds());
        self.trigger_tree.0.get_or_init(|| Arc::new(Bvh::new(boxes)))
    }

    /// The solids for `stance`, or the standing ones in a game that lacks that stance.
    #[inline]
    pub fn solids(&self, stance: Stance) -> &Collision {
        self.solids.get(stance as usize).unwrap_or(&self.solids[0])
    }

    /// The triangles of a level that was built as a mesh for a round agent.
    #[inline]
    pub fn soup(&self) -> Option<&Soup> {
        self.points.soup().map(Arc::as_ref)
    }

    /// Adds `soup` to what rays meet, and to what each of `profile`'s hulls does.
    pub fn set_soup(&mut self, soup: impl Into<Arc<Soup>>, profile: &Profile, frame: &Frame) {
        let (soup, standing) = (soup.into(), profile.standing);
        for (solids, hull) in self.solids.iter_mut().zip([Some(standing), profile.crouched]) {
            solids.set_soup(soup.clone(), hull.map(|hull| [hull, standing]), frame);
        }
        self.points.set_soup(soup, None, frame);
    }

    /// Its solids for each stance, its points and its liquids.
    pub fn collisions_mut(&mut self) -> impl Iterator<Item = &mut Collision> {
        self.solids.iter_mut().chain([&mut self.points]).chain(&mut self.liquids)
    }

    /// Those of [`Scene::collisions_mut`].
    pub fn collisions(&self) -> impl Iterator<Item = &Collision> {
        self.solids.iter().chain([&self.points]).chain(&self.liquids)
    }

    /// Whether it has the mover or the trigger of a deed.
    pub fn has(&self, deed: Deed) -> bool {
        match deed {
            Deed::Mover(index) => (index as usize) < self.movers.len(),
            Deed::Trigger(index) => (index as usize) < self.triggers.len(),
            Deed::Pickup(_) => true,
        }
    }

    /// Whether there is any water.
    #[inline]
    pub fn has_water(&self) -> bool {
        self.liquids[2].has_convex_solids()
    }

    /// The worst liquid at `point`.
    pub fn liquid_at(&self, point: Vec3) -> Option<LiquidKind> {
        let found = self.liquids.iter().position(|liquid| liquid.is_solid(point, 0.0));
        found.map(|index| Self::LIQUIDS[index])
    }
}

/// The positions at which a player meets a trigger, or a mover at offset zero.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    points: Collision,
    grown: Vec<Collision>,
    bounds: Aabb,
}

impl Default for Body {
    fn default() -> Self {
        Self::new(Collision::default(), Vec::new())
    }
}

impl Body {
    /// A shape as a point meets it, and as each stance does, standing first.
    pub fn new(points: Collision, grown: Vec<Collision>) -> Self {
        let bounds = grown.iter().chain([&points]).map(Collision::bounds).collect();
        Self { points, grown, bounds }
    }

    /// The shape grown by the hull for `stance`, or by the standing one in a game that lacks it.
    #[inline]
    pub fn solids(&self, stance: Stance) -> &Collision {
        self.grown.get(stance as usize).or(self.grown.first()).unwrap_or(&self.points)
    }

    /// The shape itself.
    #[inline]
    pub fn points(&self) -> &Collision {
        &self.points
    }

    /// A box around the grown shape, in every stance.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Whether a player at `position` overlaps it.
    #[inline]
    pub fn holds(&self, position: Vec3, stance: Stance) -> bool {
        self.bounds.touches(&position.into()) && self.solids(stance).is_solid(position, 0.0)
    }
}

/// A [`Trigger`](crate::Trigger) in local coordinates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SceneTrigger {
    /// What it does. A [`Push::Arc`](crate::Push::Arc) has become a `Push::Set`.
    pub kind: TriggerKind,
    /// The damage a second: infinite if it kills outright.
    #[serde(deserialize_with = "endless_if_null")]
    pub damage: f64,
    /// The seconds between two doses of that damage, or 0.
    #[serde(default)]
    pub interval: f64,
    /// The seconds from the touch to the effect.
    pub delay: f64,
    /// Whether it is gone after the first touch.
    pub once: bool,
    /// The only team that it acts on.
    pub team: Option<Team>,
    /// What switches it or removes it, or fires a switch from afar.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub activations: Vec<Activation>,
    /// What keeps it from acting.
    #[serde(default)]
    pub lock: Lock,
    /// Which of the map's entities it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tag: Option<Tag>,
    /// Where it is.
    #[serde(skip)]
    pub body: Body,
}

impl SceneTrigger {
    /// The normal of the face that a ladder shows to a hull whose own origin is at `origin`.
    ///
    /// As in Half-Life, it is the face on the way to the ladder's middle, which may be its top.
    pub fn ladder_normal(&self, origin: Vec3) -> Vec3 {
        let bounds = self.body.points.bounds();
        let normal = self.body.points.trace(origin, bounds.centre(), 0.0).normal;
        if normal != Vec3::ZERO {
            return normal;
        }
        let across = Vec3::AXES[(bounds.max - bounds.min).truncate().min_position()];
        across * across.dot(origin - bounds.centre()).signum()
    }

    /// Whether it acts before anything has happened.
    #[inline]
    pub fn starts_on(&self) -> bool {
        self.lock == Lock::default()
    }

    /// Whether a player of `team` at `position` sets it off.
    #[inline]
    pub(crate) fn acts_on(&self, position: Vec3, stance: Stance, team: Option<Team>) -> bool {
        self.body.holds(position, stance) && (self.team.is_none() || self.team == team)
    }
}

/// A [`Mover`](crate::Mover) in local coordinates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SceneMover {
    /// What it is, and how it moves.
    pub kind: MoverKind,
    /// The ways to set it off. An [`Approach`](crate::Activator::Approach) box is not grown.
    pub activations: Vec<Activation>,
    /// The damage to a player, each time that the player blocks it.
    #[serde(deserialize_with = "endless_if_null")]
    pub crush_damage: f64,
    /// Whether it turns back when it is blocked.
    pub yields: bool,
    /// Whether it starts at its active end, and stays until another entity first fires it.
    pub parked: bool,
    /// How the running game names it.
    pub model: Option<Model>,
    /// The name that the user gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What keeps it from being set off.
    #[serde(default)]
    pub lock: Lock,
    /// The only team that can set it off, or walk through it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<Team>,
    /// Which of the map's entities it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tag: Option<Tag>,
    /// Where it is at offset zero.
    #[serde(skip)]
    pub body: Body,
    /// Whether the game has taken it out of its own hands.
    #[serde(skip)]
    pub door: Door,
}

/// What the game has done to a door, or to a wall that breaks or vanishes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Door {
    /// Nothing: it opens and closes as the map says.
    #[default]
    Free,
    /// It stays open, or is broken.
    Open,
    /// It stays shut.
    Locked,
}

impl SceneMover {
    /// Whether it is a door that always opens for anyone who comes to it.
    pub fn opens_by_itself(&self) -> bool {
        (self.parked, self.lock, self.team) == Default::default()
            && self.kind.opens_by(&self.activations)
    }

    /// Its offset when the game starts.
    pub fn start_offset(&self) -> Vec3 {
        self.kind.start_offset(self.parked).as_vec3()
    }
}

/// JSON has no infinity, and writes it as null.
pub(crate) fn endless_if_null<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or(f64::INFINITY))
}
