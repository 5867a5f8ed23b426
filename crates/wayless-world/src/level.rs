//! A map, reduced to what matters for getting around it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Shape, Tree};

/// A map's geometry and entities, in its own units and axes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The map's name, without folder or extension.
    pub name: String,
    /// The XXH3 hash of the map's file, or 0 for a level that has none.
    pub hash: u64,
    /// The built-in [`Profile`](crate::Profile) that goes with the map's format.
    pub game: Option<String>,
    /// All that blocks a player and never moves.
    pub solids: Vec<Solid>,
    /// Water, slime and lava.
    pub liquids: Vec<Liquid>,
    /// Solids that move or vanish.
    pub movers: Vec<Mover>,
    /// Regions that act on a player who touches them.
    pub triggers: Vec<Trigger>,
    /// Spawns, items and objectives, in the map's order.
    pub places: Vec<Place>,
    /// The space that the map's walls seal in, if its file says. Floor beyond it is left out.
    pub interior: Option<Tree>,
}

/// A shape that blocks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// Its geometry.
    pub shape: Shape,
    /// The number of the map surface (brush, patch or face) that it came from.
    pub surface: u32,
}

impl Solid {
    /// A solid that came from the map's surface number `surface`.
    pub fn new(shape: Shape, surface: u32) -> Self {
        Self { shape, surface }
    }
}

/// A body of liquid. It acts on points of the player, so no hull grows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Liquid {
    /// What it is.
    pub kind: LiquidKind,
    /// Where it is.
    pub shape: Shape,
}

impl Liquid {
    /// A body of `kind` that fills `shape`.
    pub fn new(kind: LiquidKind, shape: Shape) -> Self {
        Self { kind, shape }
    }
}

/// What a [`Liquid`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LiquidKind {
    /// Harmless.
    Water,
    /// A hazard.
    Slime,
    /// A hazard.
    Lava,
}

/// A solid that moves or vanishes: a door, a lift, a button, a pane of glass.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// The entity's class name.
    pub class: String,
    /// Its geometry, where the map has it.
    pub shapes: Vec<Shape>,
}

/// A region that acts on a player whose hull touches it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trigger {
    /// What it does.
    pub kind: TriggerKind,
    /// Where it is.
    pub shapes: Vec<Shape>,
}

impl Trigger {
    /// A trigger of `kind` that fills `shapes`.
    pub fn new(kind: TriggerKind, shapes: Vec<Shape>) -> Self {
        Self { kind, shapes }
    }
}

/// What a [`Trigger`] does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TriggerKind {
    /// Harms the player: a hazard.
    Hurt,
}

/// A spawn, item or objective.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// What it is for.
    pub kind: PlaceKind,
    /// The entity's class name, such as `weapon_railgun`.
    pub class: String,
    /// The entity's origin, as the map gives it.
    pub origin: DVec3,
}

impl Place {
    /// A place of class `class` at `origin`.
    pub fn new(kind: PlaceKind, class: impl Into<String>, origin: DVec3) -> Self {
        Self { kind, class: class.into(), origin }
    }
}

/// What a [`Place`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PlaceKind {
    /// Where players enter the game.
    Spawn,
    /// Something to pick up.
    Item,
    /// A flag, a bomb site or another goal of the game.
    Objective,
}
