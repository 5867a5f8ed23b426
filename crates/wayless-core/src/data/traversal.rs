//! A traversal, as a pilot's orders.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_world::Team;

use super::{Header, NONE, TraversalKind};

/// Where the hull's origin rests on a sector or, with no sector, floats in water.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Site {
    /// The origin.
    pub position: Vec3,
    /// Or [`NONE`].
    pub sector: u32,
}

impl Site {
    /// One in open water.
    pub fn afloat(position: Vec3) -> Self {
        Self { position, sector: NONE }
    }

    /// Whether it is in open water.
    #[inline]
    pub fn is_afloat(&self) -> bool {
        self.sector == NONE
    }
}

/// The orders for a move that is not a walk. They hold from any start near `from`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traversal {
    /// What users and filters know it as.
    pub kind: TraversalKind,
    /// Where it starts, from rest.
    pub from: Site,
    /// What it aims for.
    pub to: Site,
    /// How it begins, unless it just sets off.
    pub run_up: Option<RunUp>,
    /// What it does after that.
    pub manoeuvre: Manoeuvre,
    /// The place that it touches on the way.
    pub touch: Option<Touch>,
    /// How it steers in the air.
    pub air: Air,
    /// The share of the top speed at which it sets off.
    pub speed: f32,
    /// Whether it crouches from the start.
    pub crouches: bool,
    /// Whether it crouches once it has left the ground.
    pub tucks: bool,
    /// The only team that can use it.
    pub team: Option<Team>,
    /// The time that it takes. For a press, that is to the end of what it opens.
    pub seconds: f32,
    /// The damage that it does.
    pub damage: f32,
    /// The node at which it ends or, for a press, at which what it opens does.
    pub arrival: u32,
    /// In a world, whether it cannot be used now, or has been removed.
    pub is_closed: bool,
    /// In a world, whether it was found among the obstacles.
    pub is_found: bool,
}

/// What a traversal does between its run-up and its landing.
#[expect(missing_docs, reason = "each variant explains its fields")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manoeuvre {
    /// It makes straight for its aim, through the air or the water.
    Direct,
    /// It makes for `entry`, is thrown or teleported by `trigger`, and then by `chain` more.
    Throw { trigger: u32, entry: Vec3, chain: u32 },
    /// It takes hold of a ladder at `rung`.
    Climb { rung: Vec3 },
    /// It swims to `surface` and climbs out, with a jump if it `hops`.
    Surface { surface: Vec3, hops: bool },
    /// It passes a mover when that is out of the way.
    Pass(Mover),
    /// It gets on a mover's `deck` at one of `offsets`, and walks or leaps off at the other.
    Ride { mover: Mover, deck: Vec3, offsets: [Vec3; 2], leaps_off: bool },
    /// It only sets a mover off from elsewhere, and comes back.
    Press(Press),
    /// The game carries the agent, in a way that the user defined.
    Carried,
    /// In a world, it rides an object from one dock to another.
    Voyage,
}

/// A run to the edge of the floor, or to where a jump is best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunUp {
    /// Where it ends.
    pub takeoff: Vec3,
    /// The normal of the line in plan at which it ends.
    pub edge: Vec2,
    /// How it leaves the ground there.
    pub launch: Launch,
}

/// How a run-up ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Launch {
    /// It just runs on.
    Step,
    /// It jumps.
    Jump,
    /// It jumps, and fires a rocket at its feet.
    Rocket,
}

/// How a flight is steered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Air {
    /// All the way.
    Steered,
    /// Not while it rises and is still below its aim.
    Coasting,
    /// Not towards its aim at all.
    Free,
    /// It has no aim yet, and ends wherever it comes to rest. Only the builder does this.
    Exploring,
}

/// The touch of a place on the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// The place's index.
    pub place: u32,
    /// The origin that it makes for.
    pub point: Vec3,
    /// How long after the start it touches.
    pub seconds: f32,
    /// Whether that is on the way down, and not on the way up.
    pub is_late: bool,
}

/// A mover that a traversal passes or rides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mover {
    /// Among the level's.
    pub index: u32,
    /// Whether it is set off by a shot.
    pub is_shot: bool,
    /// Whether the traversal can be begun only straight after a [`Press`].
    pub is_gated: bool,
}

/// The press of a button, or the touch of a trigger, that opens a way somewhere else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    /// The mover that it opens.
    pub mover: u32,
    /// The mover that is pressed or shot, unless it is a trigger.
    pub button: Option<u32>,
    /// Whether the button is shot.
    pub shoots: bool,
    /// The origin that it makes for.
    pub point: Vec3,
    /// The time of the press alone.
    pub seconds: f32,
    /// The traversal that it opens the way for. A route goes on to that at once.
    pub then: u32,
}

impl Traversal {
    /// A direct move from one site to another, that has not been tried yet.
    pub fn new(kind: TraversalKind, from: Site, to: Site) -> Self {
        Self {
            kind,
            from,
            to,
            run_up: None,
            manoeuvre: if kind == TraversalKind::Custom {
                Manoeuvre::Carried
            } else {
                Manoeuvre::Direct
            },
            touch: None,
            air: Air::Steered,
            speed: 1.0,
            crouches: false,
            tucks: false,
            team: None,
            seconds: 0.0,
            damage: 0.0,
            arrival: NONE,
            is_closed: false,
            is_found: false,
        }
    }

    /// Where its run-up ends, or its start.
    pub fn takeoff(&self) -> Vec3 {
        self.run_up.map_or(self.from.position, |run_up| run_up.takeoff)
    }

    /// Whether it presses jump to leave the ground or the water.
    #[inline]
    pub fn jumps(&self) -> bool {
        self.run_up.is_some_and(|run_up| run_up.launch != Launch::Step)
            || matches!(self.manoeuvre, Manoeuvre::Surface { hops: true, .. })
    }

    /// The point that it makes for after its run-up. On a ride it moves with the mover.
    pub fn via(&self) -> Option<Vec3> {
        match self.manoeuvre {
            Manoeuvre::Throw { entry: point, .. }
            | Manoeuvre::Climb { rung: point }
            | Manoeuvre::Surface { surface: point, .. }
            | Manoeuvre::Ride { deck: point, .. }
            | Manoeuvre::Press(Press { point, .. }) => Some(point),
            _ => None,
        }
    }

    /// The trigger that throws it.
    pub fn trigger(&self) -> Option<u32> {
        if let Manoeuvre::Throw { trigger, .. } = self.manoeuvre { Some(trigger) } else { None }
    }

    /// The mover that it passes, rides or opens.
    pub fn mover(&self) -> Option<u32> {
        match self.manoeuvre {
            Manoeuvre::Pass(mover) | Manoeuvre::Ride { mover, .. } => Some(mover.index),
            Manoeuvre::Press(press) => Some(press.mover),
            _ => None,
        }
    }

    /// The mover that it uses or shoots.
    pub fn opener(&self) -> Option<u32> {
        if let Manoeuvre::Press(press) = self.manoeuvre { press.button } else { self.mover() }
    }

    /// Whether it shoots that.
    pub fn shoots(&self) -> bool {
        match self.manoeuvre {
            Manoeuvre::Pass(mover) | Manoeuvre::Ride { mover, .. } => mover.is_shot,
            Manoeuvre::Press(press) => press.shoots,
            _ => false,
        }
    }

    /// For a press, the traversal that it opens the way for.
    #[inline]
    pub fn then(&self) -> Option<u32> {
        if let Manoeuvre::Press(press) = self.manoeuvre { Some(press.then) } else { None }
    }

    /// Makes a press open the way for the traversal `id`.
    #[must_use]
    pub fn opening(mut self, id: usize) -> Self {
        if let Manoeuvre::Press(press) = &mut self.manoeuvre {
            press.then = id as u32;
        }
        self
    }

    /// Whether it can be begun only straight after a press.
    pub fn is_gated(&self) -> bool {
        matches!(self.manoeuvre, Manoeuvre::Pass(mover) | Manoeuvre::Ride { mover, .. } if mover.is_gated)
    }

    /// Whether it rides a mover.
    pub fn rides(&self) -> bool {
        matches!(self.manoeuvre, Manoeuvre::Ride { .. })
    }

    /// The place that it touches, or [`NONE`].
    #[inline]
    pub fn place(&self) -> u32 {
        self.touch.map_or(NONE, |touch| touch.place)
    }

    /// Its touch, if that is of `place`.
    #[inline]
    pub(crate) fn touch_of(&self, place: u32) -> Option<Touch> {
        self.touch.filter(|touch| touch.place == place)
    }

    /// Whether an agent of `team` can use it.
    #[inline]
    pub fn is_for(&self, team: Option<Team>) -> bool {
        self.team.is_none() || self.team == team
    }

    /// Whether the game carries the agent, by rules that no rehearsal knows.
    pub fn is_carried(&self) -> bool {
        matches!(self.manoeuvre, Manoeuvre::Carried | Manoeuvre::Voyage)
    }

    /// Whether no run from its start gets to `end` in `seconds`.
    pub fn outruns(&self, end: Vec3, seconds: f32, header: &Header) -> bool {
        self.from.position.xy().distance(end.xy())
            > seconds * header.local(header.profile.run_speed)
    }

    /// Its time, without that of the way to what it opens.
    pub fn own_seconds(&self) -> f32 {
        if let Manoeuvre::Press(press) = self.manoeuvre { press.seconds } else { self.seconds }
    }
}
