//! What the plug-in tells the game's observers.

use bevy::prelude::*;
use wayless::{CrowdError, RouteError, Stuck, TraversalKind};

/// A level, or a change to it, has been built or loaded.
#[derive(Event, Debug)]
pub struct Built;

/// The meshes cannot be built, for this reason. The last level that could be is kept.
#[derive(Event, Debug)]
pub struct BuildFailed(pub String);

/// An agent is at its target.
#[derive(EntityEvent, Debug)]
pub struct Arrived {
    /// The agent.
    pub entity: Entity,
}

/// An agent cannot get to its target. It goes on trying as the level changes.
#[derive(EntityEvent, Debug)]
pub struct Failed {
    /// The agent.
    pub entity: Entity,
    /// What is wrong.
    pub why: Failure,
}

/// Why an agent has [`Failed`].
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// It is on no floor, its hull is unknown, or its speed is not a speed.
    Refused(CrowdError),
    /// No route leads there.
    Lost(RouteError),
    /// It has got no nearer for five seconds.
    Stuck(Stuck),
    /// The entity that it follows is gone.
    TargetGone,
}

/// An agent has begun a jump, a climb, a ride or the like.
#[derive(EntityEvent, Debug)]
pub struct TraversalBegan {
    /// The agent.
    pub entity: Entity,
    /// Which of those.
    pub kind: TraversalKind,
    /// Where it ends.
    pub to: Vec3,
}

/// An agent is on foot again.
#[derive(EntityEvent, Debug)]
pub struct TraversalEnded {
    /// The agent.
    pub entity: Entity,
}

/// An agent on its way has come up to a [`Door`](crate::Door) that is not locked.
#[derive(EntityEvent, Debug)]
pub struct AtDoor {
    /// The door.
    pub entity: Entity,
    /// Who wants to pass.
    pub agent: Entity,
}
