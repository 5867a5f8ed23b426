//! What a crowd tells its caller, in the map's own units and axes.

use glam::DVec3;
use wayless_world::Stance;

use crate::{Progress, TraversalId};

/// Names an agent of one [`Crowd`](crate::Crowd).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MemberId {
    pub(super) index: u32,
    pub(super) generation: u32,
}

impl MemberId {
    /// The id as a number, for another language.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// Takes back [`MemberId::to_bits`].
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// An agent of a [`Crowd`](crate::Crowd), as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// Its id.
    pub id: MemberId,
    /// The origin of the hull that it has.
    pub position: DVec3,
    /// Its mean velocity during the last update, in units a second.
    pub velocity: DVec3,
    /// Which hull it has.
    pub stance: Stance,
    /// How it is getting on. It has also arrived if it has joined others who are at its goal, and
    /// it is going again if it has been pushed away from there.
    pub progress: Progress,
    /// The traversal that it is in the middle of.
    pub traversal: Option<TraversalId>,
    /// How many routes have been searched for it. A repair is not counted.
    pub plans: u32,
}

/// Why a [`Crowd`](crate::Crowd) refused a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// The id is of an agent that has been removed.
    #[error("the agent is not in the crowd")]
    Gone,
    /// The position is deep in a wall, or has no floor under it.
    #[error("the position is off the map: it is in a wall, or has no floor under it")]
    OffMap,
    /// The speed is negative, too high or not a number.
    #[error("a speed must be from 0 to 16 times the profile's")]
    Speed,
}
