//! The front of a search from a hub, and the order in which its parts are taken.

use std::collections::VecDeque;

use glam::{Vec2, Vec3Swizzles};
use wayless_core::data::Site;

/// A wave that is farther ahead than this many grains is taken early.
const MOST_BATCHES: usize = 1 << 16;

/// An open link, with all that a wave needs to know of the sector beyond it.
pub(super) struct Gate {
    pub(super) ends: [Vec2; 2],
    pub(super) beyond: u32,
    /// A wave's cost in a sector is that of getting to its middle.
    pub(super) middle: Vec2,
    /// The number of its twin among the exits of that sector.
    pub(super) exit: u16,
    pub(super) changes_pace: bool,
}

/// The cheapest way between a hub and a sector, as it enters the sector.
///
/// It keeps its last turn and the wedge that it has come through since, so that its cost is that of
/// a walk pulled tight and not of one from link to link.
#[derive(Clone, Copy)]
pub(super) struct Wave {
    pub(super) cost: f32,
    pub(super) sector: u32,
    pub(super) hub: u16,
    pub(super) exit: u16,
    turn: Vec2,
    cost_at_turn: f32,
    /// From the turn, to the vertices that bound the wedge. Zero lets all directions through.
    edges: [Vec2; 2],
}

impl Wave {
    pub(super) fn from(site: Site, cost: f32, hub: u16, exit: u16) -> Self {
        let (sector, turn) = (site.sector, site.position.xy());
        Self { cost, sector, hub, exit, turn, cost_at_turn: cost, edges: [Vec2::ZERO; 2] }
    }

    pub(super) fn through(self, gate: &Gate, each: f32) -> Self {
        let mut next = self.turned_for(gate.ends, each);
        let (from, to, [right, left]) =
            (gate.ends[0] - next.turn, gate.ends[1] - next.turn, next.edges);
        next.edges = [
            if right.perp_dot(from) >= 0.0 { from } else { right },
            if to.perp_dot(left) >= 0.0 { to } else { left },
        ];
        next.cost = self.cost.max(next.cost_at(gate.middle, each));
        (next.sector, next.exit) = (gate.beyond, gate.exit);
        if gate.changes_pace || next.edges[0].perp_dot(next.edges[1]) <= 0.0 {
            let span = to - from;
            let nearest =
                from + span * (-from.dot(span) / span.length_squared().max(1e-30)).clamp(0.0, 1.0);
            next.cost_at_turn += nearest.length() * each;
            (next.turn, next.edges) = (next.turn + nearest, [Vec2::ZERO; 2]);
        }
        next
    }

    pub(super) fn cost_at(self, point: Vec2, each: f32) -> f32 {
        let there = self.turned_for([point; 2], each);
        there.cost_at_turn + there.turn.distance(point) * each
    }

    /// It turns at an edge of its wedge if both of `ends` lie beyond that.
    fn turned_for(self, ends: [Vec2; 2], each: f32) -> Self {
        let ([right, left], [a, b]) = (self.edges, [ends[0] - self.turn, ends[1] - self.turn]);
        let edge = if right.perp_dot(a).max(right.perp_dot(b)) <= 0.0 {
            right
        } else if a.perp_dot(left).max(b.perp_dot(left)) <= 0.0 {
            left
        } else {
            return self;
        };
        let cost_at_turn = self.cost_at_turn + edge.length() * each;
        Self { turn: self.turn + edge, cost_at_turn, edges: [Vec2::ZERO; 2], ..self }
    }
}

/// Gives waves in batches of nearly equal cost, the cheapest first.
///
/// A heap would jump about the level and miss the cache at every step. A batch keeps the order in
/// which its waves were made, so those that follow each other are near each other.
pub(super) struct Queue {
    /// Batches to a unit of cost.
    scale: f32,
    /// The number of the first of `batches`.
    first: usize,
    batches: VecDeque<Vec<Wave>>,
}

impl Queue {
    /// `grain` is the width of a batch, in cost.
    pub(super) fn new(grain: f32) -> Self {
        Self { scale: grain.recip(), first: 0, batches: VecDeque::new() }
    }

    pub(super) fn push(&mut self, wave: Wave) {
        let ahead =
            ((wave.cost * self.scale) as usize).saturating_sub(self.first).min(MOST_BATCHES);
        if ahead >= self.batches.len() {
            self.batches.resize_with(ahead + 1, Vec::new);
        }
        self.batches[ahead].push(wave);
    }

    pub(super) fn pop(&mut self) -> Option<Vec<Wave>> {
        while self.batches.front()?.is_empty() {
            self.batches.pop_front();
            self.first += 1;
        }
        self.batches.front_mut().map(std::mem::take)
    }
}
