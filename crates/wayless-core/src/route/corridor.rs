//! From a chain of links to the shortest walk through them, and a shorter one beside it.

use glam::{Vec2, Vec3Swizzles};

use super::corners::STANDOFF;
use super::pace::Pace;
use super::{Step, straight};
use crate::data::{Data, Link, NONE, Site};

/// How often a route is gone over for turns that it can do without.
const PASSES: usize = 2;

/// A link, less the room that a walk leaves at each end.
#[derive(Clone, Copy)]
struct Portal {
    right: Vec2,
    left: Vec2,
    beyond: u32,
}

/// From one sector to the next.
#[derive(Clone, Copy)]
pub(super) enum Move {
    /// By the link with this index.
    Cross(u32),
    Traverse(u32),
}

pub(super) struct Corridor {
    /// Room for moves that are found last first, each with the sector that it leaves.
    pub(super) backwards: Vec<(u32, Move)>,
    start: Site,
    portals: Vec<Portal>,
}

impl Default for Corridor {
    fn default() -> Self {
        Self { start: Site::afloat(glam::Vec3::ZERO), portals: Vec::new(), backwards: Vec::new() }
    }
}

impl Corridor {
    pub(super) fn begin(&mut self, start: Site) {
        self.start = start;
        self.portals.clear();
    }

    /// The sector that it has got to.
    #[inline]
    pub(super) fn sector(&self) -> u32 {
        self.portals.last().map_or(self.start.sector, |portal| portal.beyond)
    }

    #[inline]
    pub(super) fn cross(&mut self, link: &Link) {
        // A link that is crossed back at once was never needed.
        let previous = self.portals.len().checked_sub(2);
        let before = previous.map_or(self.start.sector, |at| self.portals[at].beyond);
        if link.right == before && self.portals.pop().is_some() {
            return;
        }
        let span = link.to - link.from;
        let room = span * (STANDOFF / span.length()).min(0.5);
        let (right, left) = (link.from + room, link.to - room);
        self.portals.push(Portal { right, left, beyond: link.right });
    }

    /// A site in the sector that it has got to.
    pub(super) fn end(&self, data: &Data) -> Site {
        self.portals
            .last()
            .map_or(self.start, |last| site(data, last.beyond, last.right.midpoint(last.left)))
    }

    /// Appends the steps of the shortest walk through it to `end`, by the funnel algorithm.
    pub(super) fn pull_tight(&mut self, data: &Data, end: Site, steps: &mut Vec<Step>) {
        let goal = end.position.xy();
        self.portals.push(Portal { right: goal, left: goal, beyond: end.sector });
        let (mut apex, mut first) = (self.start.position.xy(), 0);
        while let Some((index, turn)) = first_turn(apex, &self.portals[first..]) {
            steps.push(Step::straight(site(data, self.portals[first + index].beyond, turn)));
            (apex, first) = (turn, first + index + 1);
        }
        steps.push(Step::straight(end));
    }
}

/// Leaves out the turns that the corridor forced and the floor does not.
pub(super) fn straighten(pace: &Pace, start: Site, steps: &mut Vec<Step>) {
    let is_walk = |step: &Step| step.traversal == NONE && !step.to.is_afloat();
    for pass in 0..PASSES {
        let (mut at, mut kept, mut next) = (start, 0, 0);
        while let Some(mut step) = steps.get(next).copied() {
            next += 1;
            if let Some(&after) =
                steps.get(next).filter(|after| is_walk(after) && is_walk(&step) && !at.is_afloat())
                // Only beside a walk that has been straightened can a second try do better.
                && (pass == 0 || step.even.or(after.even).is_some())
                && let Some(direct) = straight::between(pace, at, after.to)
                && direct.cost <= pace.plain * at.position.xy().distance(after.to.position.xy())
            {
                (step, next) = (Step { even: direct.even, ..after }, next + 1);
            }
            (steps[kept], at, kept) = (step, step.to, kept + 1);
        }
        steps.truncate(kept);
    }
}

/// The portal at whose end a walk from `apex` must turn first, and that end.
fn first_turn(apex: Vec2, portals: &[Portal]) -> Option<(usize, Vec2)> {
    let from_apex = |point: Vec2| point.as_dvec2() - apex.as_dvec2();
    let (mut right, mut left) = ((0, portals.first()?.right), (0, portals[0].left));
    for (index, portal) in portals.iter().enumerate().skip(1) {
        let (new_right, new_left) = (from_apex(portal.right), from_apex(portal.left));
        if from_apex(right.1).perp_dot(new_right) >= 0.0 {
            if from_apex(left.1).perp_dot(new_right) > 0.0 {
                return Some(left);
            }
            right = (index, portal.right);
        }
        if from_apex(left.1).perp_dot(new_left) <= 0.0 {
            if from_apex(right.1).perp_dot(new_left) < 0.0 {
                return Some(right);
            }
            left = (index, portal.left);
        }
    }
    None
}

fn site(data: &Data, sector: u32, point: Vec2) -> Site {
    data.footing_at(data.floor.nearest_spot(sector, point.as_dvec2())).site()
}
