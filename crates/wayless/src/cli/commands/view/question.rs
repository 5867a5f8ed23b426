//! What the page asks. Positions have z up. Of all that, the server keeps only the agent.

use serde::{Deserialize, Serialize};

use super::agent::Field;
use crate::DVec3;

#[derive(Serialize, Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub(super) enum Question {
    /// Which build is current, and how the next is doing.
    State,
    /// Builds the level for another.
    Agent {
        field: Field,
        value: String,
    },
    Level,
    Layer {
        name: String,
        obstacles: Vec<Obstacle>,
    },
    /// The planes of each, so that the page can tell which hold a point.
    Volumes,
    Volume {
        id: u32,
    },
    Route {
        from: End,
        to: End,
        obstacles: Vec<Obstacle>,
        corridor: bool,
    },
    Findings {
        obstacles: Vec<Obstacle>,
    },
    Trips {
        seed: u64,
        /// How many set out together, or 0 for trips that are made alone.
        crowd: u8,
        obstacles: Vec<Obstacle>,
    },
}

impl Question {
    pub(super) fn obstacles(&self) -> &[Obstacle] {
        match self {
            Self::Layer { obstacles, .. }
            | Self::Route { obstacles, .. }
            | Self::Findings { obstacles }
            | Self::Trips { obstacles, .. } => obstacles,
            _ => &[],
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum End {
    Place(usize),
    Point(DVec3),
}

/// A cube that stands on the floor where a hull's origin would be `at`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Obstacle {
    pub(super) at: DVec3,
    pub(super) size: f64,
}
