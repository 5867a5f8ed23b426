//! What the page asks. Positions have z up. The server remembers nothing between questions.

use serde::{Deserialize, Serialize};

use crate::DVec3;

#[derive(Serialize, Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub(super) enum Question {
    /// Which build is current, and how the next is doing.
    State,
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
    },
    Findings,
    Trips {
        seed: u64,
    },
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
