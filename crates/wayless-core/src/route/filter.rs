//! What a route may use.

use std::sync::Arc;

use glam::Vec3;
use wayless_world::{Deed, LogicState, Stance, Team};

use super::Delays;
use crate::data::{Area, Data, HEALTH, TraversalId, TraversalKind};

/// Limits and costs for a route.
///
/// ```
/// # use wayless_core::{data::*, route::*};
/// let mut careful = Filter::default().without(TraversalKind::Pad);
/// careful.max_damage = 0.0;
/// careful.costs.push((Area::WATER, 3.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Filter {
    /// The one stance to keep, or `None` to stand and to crouch as the way demands.
    pub stance: Option<Stance>,
    /// Whether to use walks alone, and no traversal.
    pub walk_only: bool,
    /// The most damage that the whole route may do: falls, hazards and drowning together.
    ///
    /// By default only [`Filter::health`] limits it.
    pub max_damage: f64,
    /// The agent's health at the start, of which a route leaves at least 1. The default is 100.
    pub health: f64,
    /// For how many more seconds the agent can hold its breath. The default is a full breath.
    pub air: f64,
    /// The agent's team. With `None`, what only one team can use is left out.
    pub team: Option<Team>,
    /// What has been done in the level so far, in order. By default a route starts from the level's
    /// beginning, and fetches each key and presses each button that it needs.
    pub done: Vec<Deed>,
    /// The agent's top speed on the ground, where a heavy weapon makes it less than the profile's.
    /// Jumps that take more are left out.
    pub top_speed: f64,
    /// What a second in floor with any of these flags counts as. Infinity forbids it.
    pub costs: Vec<(Area, f64)>,
    /// Traversals to leave out.
    pub forbidden: Vec<TraversalId>,
    /// Whether to get as near as one can to a goal that is out of reach: see [`Route::is_partial`](super::Route::is_partial).
    pub partial: bool,
    /// Whether to search the floor itself, at any angle, for a quicker route than the usual one.
    ///
    /// Slower. The usual route is the quickest, or within a few percent of it.
    pub exact: bool,
    /// How far walks keep from walls and ledges, beyond the hull's own radius, where there is room.
    ///
    /// The route goes the same way as with none, and through the middle of what is too narrow.
    pub margin: f64,
    /// A seed for a route that is not the very quickest, but a smooth line through the open, and
    /// sometimes another way round. It takes at most 15% longer, and does no more damage.
    ///
    /// The same seed and ends give the same route. One that changes the level on its way, or starts
    /// or ends in a hazard, a trigger or a mover's path, is not varied.
    pub variety: Option<u64>,
    /// The most steps that a query takes before it gives [`RouteError::OutOfBudget`](super::RouteError::OutOfBudget).
    ///
    /// A step is a fraction of a microsecond. By default there is no limit.
    pub budget: usize,
    pub(super) caution: Caution,
    /// A bit for each kind of traversal that may be used.
    pub(super) kinds: u32,
}

/// What an agent adds to a [`Filter`] from what befalls it on its way.
#[derive(Clone, Debug, PartialEq)]
pub struct Caution {
    /// Positions at which it has snagged. A route does not turn near them.
    pub snags: Vec<Vec3>,
    /// Whether staying put hurts too. The route is then the least harmful, with no time to spare.
    pub is_desperate: bool,
    /// The queues of its crowd.
    pub delays: Option<Arc<Delays>>,
    /// How the level is.
    pub state: State,
}

/// The state of the level that a route starts from.
#[derive(Clone, Debug)]
pub enum State {
    /// That after [`Filter::done`].
    Listed,
    /// A settled one, from an agent's model.
    Known(Arc<LogicState>),
    /// Every way is taken to be open, as the builder does while it has no errands yet.
    Ideal,
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Known(own), Self::Known(other)) => Arc::ptr_eq(own, other),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl Caution {
    /// That of a filter.
    pub fn of(filter: &mut Filter) -> &mut Self {
        &mut filter.caution
    }
}

impl Default for Filter {
    /// Any stance, and every kind of traversal but rocket jumps.
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Filter {
    const DEFAULT: Self = Self {
        stance: None,
        walk_only: false,
        max_damage: f64::INFINITY,
        health: HEALTH as f64,
        air: f64::INFINITY,
        team: None,
        done: Vec::new(),
        top_speed: f64::INFINITY,
        costs: Vec::new(),
        forbidden: Vec::new(),
        partial: false,
        exact: false,
        margin: 0.0,
        variety: None,
        budget: usize::MAX,
        caution: Caution {
            snags: Vec::new(),
            is_desperate: false,
            delays: None,
            state: State::Listed,
        },
        kinds: !(1 << TraversalKind::RocketJump as u32),
    };

    /// This filter, with one more kind of traversal allowed.
    #[must_use]
    pub fn with(self, kind: TraversalKind) -> Self {
        Self { kinds: self.kinds | 1 << kind as u32, ..self }
    }

    /// This filter, with one kind of traversal left out.
    #[must_use]
    pub fn without(self, kind: TraversalKind) -> Self {
        Self { kinds: self.kinds & !(1 << kind as u32), ..self }
    }

    /// For the ways that Counter-Strike's hostages can follow: upright walks, doors and harmless drops.
    #[must_use]
    pub fn for_hostages() -> Self {
        let kinds =
            [TraversalKind::Drop, TraversalKind::Door].iter().map(|&it| 1 << it as u32).sum();
        Self { kinds, stance: Some(Stance::Standing), max_damage: 0.0, ..Self::default() }
    }

    /// This filter, for whole routes of walks alone.
    #[must_use]
    pub fn on_foot(&self) -> Self {
        Self { walk_only: true, partial: false, ..self.clone() }
    }

    /// The share of the profile's speeds that the agent has.
    #[inline]
    pub fn speed_share(&self, data: &Data) -> f32 {
        let share = (self.top_speed / data.header.profile.run_speed) as f32;
        if share < 1.0 { share.max(0.01) } else { 1.0 }
    }

    /// The most damage that a route may do, by both the health and the limit.
    #[inline]
    pub fn bearable(&self) -> f32 {
        let limit = if self.caution.is_desperate { f64::INFINITY } else { self.max_damage };
        limit.min(self.health - 1.0).max(0.0) as f32
    }

    #[inline]
    pub(super) fn forbidden_areas(&self) -> Area {
        let forbidden = self.costs.iter().filter(|(_, cost)| !cost.is_finite());
        forbidden.fold(Area::empty(), |all, (area, _)| all | *area)
    }

    #[inline]
    pub(crate) fn too_low(&self) -> Area {
        self.stance.map_or(Area::empty(), Data::too_low_for)
    }

    /// The areas that a walk keeps out of, unless an end lies in one or a hazard is mild.
    #[inline]
    pub fn unsafe_areas(&self) -> Area {
        self.too_low() | Area::UNSAFE | self.forbidden_areas()
    }
}
