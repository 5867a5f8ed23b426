//! How a traversal is stored.

use bitflags::bitflags;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_world::Team;

use super::{Header, NONE};
use crate::data::TraversalKind;

/// Where the hull's origin rests on a sector or, with no sector, floats in water.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Site {
    pub position: Vec3,
    pub sector: u32,
}

impl Site {
    pub fn afloat(position: Vec3) -> Self {
        Self { position, sector: NONE }
    }

    #[inline]
    pub fn is_afloat(&self) -> bool {
        self.sector == NONE
    }
}

bitflags! {
    /// How a traversal is flown.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
    #[repr(transparent)]
    pub struct Style: u32 {
        /// Runs to the take-off first.
        const RUN = 1;
        /// Jumps there.
        const JUMP = 1 << 1;
        /// Crouches once it has left the ground.
        const TUCK = 1 << 2;
        /// Crouches from the start.
        const CROUCH = 1 << 3;
        /// Fires a rocket at its feet as it jumps.
        const ROCKET = 1 << 4;
        /// Goes to `via`: into the trigger if there is one, and else to the point itself.
        const VIA = 1 << 5;
        /// Does not steer in the air while it rises and is still below its aim.
        const COAST = 1 << 6;
        /// Does not steer towards its aim in the air at all.
        const FREE = 1 << 7;
        /// Takes its place on the way down, not on the way up.
        const LATE = 1 << 8;
        /// Has no aim yet, and ends wherever it comes to rest. No stored traversal has this.
        const EXPLORE = 1 << 9;
        /// Jumps off its mover.
        const LEAP_OFF = 1 << 10;
        /// Rides its mover, rather than waits for it to get out of the way.
        const RIDE = 1 << 11;
        /// Shoots its `opener`.
        const SHOOT = 1 << 12;
        /// Only sets its `opener` off, and comes back.
        const PRESS = 1 << 13;
/// Can be begun only straight after another has opened the way.
        const GATED = 1 << 14;
        /// In a world: cannot be used now, or has been removed.
        const CLOSED = 1 << 15;
        /// In a world: was found among its obstacles.
        const FOUND = 1 << 16;
        /// In a world: is a ride on an object, from one of its docks to another.
        const DOCK = 1 << 17;
    }
}

/// The controls of a traversal, as a pilot's orders: they hold from any start near `from`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Traversal {
    pub kind: u32,
    pub style: Style,
    pub from: Site,
    pub to: Site,
    pub takeoff: Vec3,
    /// The normal of the line in plan at which the run ends.
    pub edge: Vec2,
    /// The share of the top speed at which it runs up.
    pub speed: f32,
    pub via: Vec3,
    pub trigger: u32,
    /// How many more triggers it lets itself be thrown by before it steers.
    pub chain: u32,
    /// The place that it touches on the way, where, and how long after the start.
    pub place: u32,
    pub touch: Vec3,
    pub touch_seconds: f32,
    /// The mover that it rides or waits for, and its offsets on getting on and getting off.
    pub mover: u32,
    pub offsets: [Vec3; 2],
    /// The mover that it presses or shoots.
    pub opener: u32,
    /// The traversal that this one opens the way for. A route goes on to it at once, and `seconds`
    /// and `arrival` are of the whole, while `touch_seconds` is of the press.
    pub then: u32,
    pub seconds: f32,
    pub damage: f32,
    /// One more than the number of the only team that can use it, or 0.
    pub team: u32,
    /// The node at which it ends.
    pub arrival: u32,
}

impl Traversal {
    /// A move straight from one site to another, that has not been tried yet.
    pub fn new(kind: TraversalKind, from: Site, to: Site) -> Self {
        Self {
            kind: kind as u32,
            from,
            to,
            takeoff: from.position,
            speed: 1.0,
            trigger: NONE,
            place: NONE,
            mover: NONE,
            opener: NONE,
            then: NONE,
            arrival: NONE,
            ..Self::zeroed()
        }
    }

    #[inline]
    pub fn kind(&self) -> TraversalKind {
        TraversalKind::ALL[self.kind as usize]
    }

    /// The only team that can use it.
    pub fn team(&self) -> Option<Team> {
        [Team::Red, Team::Blue].into_iter().find(|&team| team as u32 + 1 == self.team)
    }

    /// Whether an agent of `team` can use it.
    #[inline]
    pub fn is_for(&self, team: Option<Team>) -> bool {
        self.team == 0 || team.is_some() && team == self.team()
    }

    /// Whether the game carries the agent, by rules that no rehearsal knows.
    pub fn is_carried(&self) -> bool {
        self.kind() == TraversalKind::Custom || self.style.contains(Style::DOCK)
    }

    /// Whether no run from its start gets to `end` in `seconds`.
    pub fn outruns(&self, end: Vec3, seconds: f32, header: &Header) -> bool {
        self.from.position.xy().distance(end.xy())
            > seconds * header.local(header.profile.run_speed)
    }

    /// Its time, without that of the way to what it opens.
    pub fn own_seconds(&self) -> f32 {
        if self.then == NONE { self.seconds } else { self.touch_seconds }
    }

    #[must_use]
    pub fn styled(self, style: Style) -> Self {
        Self { style: self.style | style, ..self }
    }
}
