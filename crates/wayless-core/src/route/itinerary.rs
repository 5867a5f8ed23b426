//! A route as the run time keeps it, to follow it and to repair it.

use super::harm::Harm;
use super::pace::Pace;
use super::{Filter, Goal, Route};
use crate::data::{Area, Data, NONE, Site};

/// A route in local coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Itinerary {
    /// Where the first step sets out from.
    pub start: Site,
    /// In order.
    pub steps: Vec<Step>,
    /// The place that it ends by touching, or [`NONE`].
    pub place: u32,
    /// Whether a walk of it meets a hazard.
    pub wades: bool,
    /// Of the world, when the sectors and traversals that it names were last known to be right.
    pub revision: u64,
    /// How far its goal has moved since it was planned in full.
    pub(super) drift: f32,
}

impl Default for Itinerary {
    fn default() -> Self {
        let start = Site::afloat(glam::Vec3::ZERO);
        Self { start, steps: Vec::new(), place: NONE, wades: false, revision: 0, drift: 0.0 }
    }
}

impl Itinerary {
    /// That of a route.
    pub fn of(route: &Route) -> &Self {
        &route.itinerary
    }

    /// Becomes that of `route`, in the memory that it has.
    pub fn set(&mut self, route: &Route) {
        let mut steps = std::mem::take(&mut self.steps);
        steps.clone_from(&route.itinerary.steps);
        *self = Self { steps, ..route.itinerary };
    }

    /// Where it ends.
    pub fn end(&self) -> Site {
        self.steps.last().map_or(self.start, |step| step.to)
    }

    /// The steps before the first traversal.
    pub fn walk(&self) -> &[Step] {
        &self.steps[..self.steps.iter().take_while(|step| step.traversal == NONE).count()]
    }

    /// Drops the first `count` steps, which have been made.
    pub fn pass(&mut self, count: usize) {
        self.start = self.steps.drain(..count).next_back().map_or(self.start, |step| step.to);
    }

    /// Whether an agent with the health and the air of `filter` can bear all of it.
    pub fn is_bearable(&self, data: &Data, filter: &Filter) -> bool {
        let pace = Pace::between(filter, data, self.start, Goal::Site(self.end()));
        let harm = Harm::of_route(&pace, self.start, &self.steps, f32::INFINITY);
        harm.damage <= filter.bearable()
    }
}

/// A straight move or a traversal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// Where it ends.
    pub to: Site,
    /// The traversal that it is, or [`NONE`].
    pub traversal: u32,
    /// The area of a walk that is known to keep to one, and to keep clear of corners.
    pub(super) even: Option<Area>,
    /// Whether it must be walked to its end, for what that sets off, though the next is in sight.
    pub is_firm: bool,
    /// Whether it ends in the open, on a curve, and not at a corner.
    pub is_soft: bool,
}

impl Step {
    /// A walk or a swim.
    pub fn straight(to: Site) -> Self {
        Self { to, traversal: NONE, even: None, is_firm: false, is_soft: false }
    }

    /// For a walk whose ends are about to move.
    pub fn forget_area(&mut self) {
        self.even = None;
    }

    pub(super) fn by(traversal: u32, to: Site) -> Self {
        Self { to, traversal, even: None, is_firm: false, is_soft: false }
    }
}
