//! The state of a round, and the orders that a team's plan gives.

use glam::DVec3;

/// What the radar, the clock and the announcer tell. A plan reads only what its team is told.
#[derive(Default)]
pub(super) struct Round {
    pub now: f64,
    pub ends_at: f64,
    pub bomb: Bomb,
    /// Those who are alive and not yet rescued, by their entities' indices.
    pub hostages: Vec<(u32, DVec3)>,
    /// Its client's index, and where it is.
    pub vip: Option<(usize, DVec3)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Bomb {
    /// It is carried, or there is none.
    #[default]
    Away,
    Dropped(DVec3),
    /// With the time at which it bursts.
    Planted(DVec3, f64),
}

/// A living bot of a team.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Member {
    pub client: usize,
    pub position: DVec3,
    pub has_bomb: bool,
    pub has_defuser: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Order {
    pub task: Task,
    pub goal: DVec3,
    /// Whether there is no time to wait for an enemy, or to throw anything.
    pub is_urgent: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Task {
    /// Looks for the enemy, anywhere.
    #[default]
    Roam,
    Advance,
    /// Stands at the goal, and watches this.
    Hold(DVec3),
    Plant,
    /// The bomb that lies here.
    Defuse(DVec3),
    /// Asks this hostage to follow.
    Free(u32),
    /// Leads hostages to the goal, or waits for one that lags here.
    Lead(Option<DVec3>),
}

impl Order {
    pub fn new(task: Task, goal: DVec3) -> Self {
        Self { task, goal, is_urgent: false }
    }

    pub fn urgent(self, is_urgent: bool) -> Self {
        Self { is_urgent, ..self }
    }
}

/// The member who is nearest to `position`.
pub(super) fn nearest(members: &[Member], position: DVec3) -> Option<&Member> {
    members
        .iter()
        .min_by(|a, b| a.position.distance(position).total_cmp(&b.position.distance(position)))
}
