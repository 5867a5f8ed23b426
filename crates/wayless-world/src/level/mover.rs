//! Solids that move or vanish, and what sets them off. Times are in seconds, angles in degrees.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::Shape;

/// A solid that moves or vanishes: a door, a lift, a button, a pane of glass.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// The entity's class name.
    pub class: String,
    /// Its geometry, where the map has it. Every offset and angle is from here.
    pub shapes: Vec<Shape>,
    /// What it is, and how it moves.
    pub kind: MoverKind,
    /// The ways to set it off.
    pub activations: Vec<Activation>,
    /// The damage to a player, each time that the player blocks it.
    pub crush_damage: f64,
    /// Whether it turns back when it is blocked.
    pub yields: bool,
    /// Whether it starts at its active end, and stays until another entity first fires it.
    pub parked: bool,
    /// How the running game names it, if the map says.
    pub model: Option<Model>,
    /// The name that the user gave it, as a [`Doorway`](crate::Doorway).
    pub name: Option<String>,
}

/// A mover's model in its map. A game reports the model's number and where its origin is now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Model {
    /// The `N` of the entity's model `*N`.
    pub number: u32,
    /// Its origin at offset zero, always in the map's coordinates.
    pub origin: DVec3,
}

impl Model {
    /// The model with this number.
    pub fn new(number: u32, origin: DVec3) -> Self {
        Self { number, origin }
    }
}

impl Mover {
    /// A harmless mover that nothing sets off yet.
    pub fn new(class: impl Into<String>, kind: MoverKind, shapes: Vec<Shape>) -> Self {
        let (class, activations) = (class.into(), Vec::new());
        Self {
            class,
            shapes,
            kind,
            activations,
            crush_damage: 0.0,
            yields: false,
            parked: false,
            model: None,
            name: None,
        }
    }

    /// This mover, with one more way to set it off at once.
    pub fn activated_by(mut self, activator: Activator) -> Self {
        self.activations.push(Activation::new(activator));
        self
    }

    /// How far it is from [`Mover::shapes`] when the game starts.
    pub fn start_offset(&self) -> DVec3 {
        self.kind.start_offset(self.parked)
    }
}

/// What a [`Mover`] is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MoverKind {
    /// Closed at offset zero, which is its active end if it starts open. Many lifts are doors.
    Door(Slide),
    /// A platform that rests at the bottom, and stays at the top while a player is on it.
    Lift(Slide),
    /// Fires other movers when it is fully in: see [`Level::fired_by`](crate::Level::fired_by).
    Button(Slide),
    /// A door that turns.
    RotatingDoor {
        /// What it turns about.
        hinge: Hinge,
        /// From rest to its active end.
        angle: f64,
        /// Whether it takes the sign of `angle` that carries it away from the player.
        either_way: bool,
        /// Degrees a second.
        speed: f64,
        /// When it goes back.
        reset: Reset,
    },
    /// A platform that follows a path.
    Train {
        /// The path. It starts at the first.
        stops: Vec<Stop>,
        /// The stop that follows the last, if the path goes round.
        loops_to: Option<usize>,
    },
    /// A platform at offset `amplitude * sin(2π * (time / period - phase))`.
    Bobbing {
        /// Its furthest offset.
        amplitude: DVec3,
        /// The time of one whole cycle.
        period: f64,
        /// The share of a cycle by which it lags.
        phase: f64,
    },
    /// An obstacle that turns without end.
    Rotating {
        /// What it turns about.
        hinge: Hinge,
        /// Degrees a second.
        speed: f64,
    },
    /// An obstacle that swings to and fro.
    Pendulum {
        /// What it turns about.
        hinge: Hinge,
        /// The two ends of its swing.
        angles: [f64; 2],
        /// The time of one whole cycle.
        period: f64,
    },
    /// Gone for good once it is set off.
    Breakable {
        /// The damage that breaks it.
        health: f64,
    },
    /// A wall that appears or vanishes each time that it is set off.
    Toggled {
        /// Whether it is there at the start.
        present: bool,
    },
}

impl MoverKind {
    /// The straight move of a door, a lift or a button.
    pub fn slide(&self) -> Option<&Slide> {
        match self {
            Self::Door(slide) | Self::Lift(slide) | Self::Button(slide) => Some(slide),
            _ => None,
        }
    }

    pub(crate) fn start_offset(&self, parked: bool) -> DVec3 {
        match (self, self.slide()) {
            (_, Some(slide)) if parked => slide.active,
            (_, Some(slide)) => slide.rest,
            (Self::Train { stops, .. }, _) => stops.first().map_or(DVec3::ZERO, |stop| stop.offset),
            _ => DVec3::ZERO,
        }
    }
}

/// A straight move between two offsets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slide {
    /// Where it waits to be set off.
    pub rest: DVec3,
    /// Where it goes then.
    pub active: DVec3,
    /// Units a second, above zero.
    pub speed: f64,
    /// When it goes back.
    pub reset: Reset,
}

impl Slide {
    /// A move from `rest` to `active`.
    pub fn new(rest: DVec3, active: DVec3, speed: f64, reset: Reset) -> Self {
        Self { rest, active, speed, reset }
    }
}

/// When a mover goes back to rest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reset {
    /// This long after it arrives.
    After(f64),
    /// When it is set off again.
    Toggle,
    /// It stays.
    Never,
}

/// A line to turn about. Positive angles are anticlockwise, seen from the axis's tip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hinge {
    /// A point on the line.
    pub pivot: DVec3,
    /// Its direction, of length 1.
    pub axis: DVec3,
}

impl Hinge {
    /// The line through `pivot` along `axis`.
    pub fn new(pivot: DVec3, axis: DVec3) -> Self {
        Self { pivot, axis }
    }
}

/// A corner of a train's path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stop {
    /// The train's offset there.
    pub offset: DVec3,
    /// How long it stays: infinite if it must be set off again.
    #[serde(deserialize_with = "crate::scene::endless_if_null")]
    pub wait: f64,
    /// Its speed from there to the next stop.
    pub speed: f64,
}

impl Stop {
    /// A stop at `offset`.
    pub fn new(offset: DVec3, wait: f64, speed: f64) -> Self {
        Self { offset, wait, speed }
    }
}

/// One way to set a [`Mover`] off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Activation {
    /// What does it.
    pub by: Activator,
    /// The time that relays add before the mover starts.
    pub delay: f64,
    /// Whether this only counts towards a total, as one of three buttons for one door does.
    pub partial: bool,
}

impl Activation {
    /// An activation that works at once, and alone.
    pub fn new(by: Activator) -> Self {
        Self { by, delay: 0.0, partial: false }
    }
}

/// What sets a [`Mover`] off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Activator {
    /// The game itself: it runs with no help from a player.
    Automatic,
    /// A player's hull touches the mover.
    Touch,
    /// A player's hull touches the box with these corners.
    Approach([DVec3; 2]),
    /// A player near it presses the use key.
    Use,
    /// A player damages it.
    Shot,
    /// A player who carries an item of this class touches it.
    Key(String),
    /// The mover with this index, usually a button, is set off.
    Mover(usize),
    /// A player touches the trigger with this index.
    Trigger(usize),
    /// A player picks up the place with this index.
    Pickup(usize),
}
