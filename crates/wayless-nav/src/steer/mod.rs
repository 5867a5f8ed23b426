//! Steering: from a route to the controls of each tick.

mod control;
mod crowd;
mod follower;
mod governor;
mod interface;
mod ladders;
#[doc(hidden)]
mod leap;
#[doc(hidden)]
mod pilot;
#[doc(hidden)]
mod proof;
#[doc(hidden)]
mod rehearsal;
mod simulation;
mod slip;
mod walker;

pub use follower::Follower;
pub(crate) use follower::Resting;
pub use interface::{Command, Observation, Progress};
pub use leap::{Leaper, heading};
pub use pilot::{Phase, Pilot};
pub use proof::Flight;
pub(crate) use rehearsal::path_of;
pub use rehearsal::{Outcome, Stage};
pub use simulation::{Ending, Simulation, Trip};
