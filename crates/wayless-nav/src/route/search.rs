//! A* over the corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::filter::Pace;
use super::sight;
use crate::data::{Areas, Data, NONE};
use crate::footing::Footing;

#[derive(Clone, Copy)]
struct Visit {
    /// The cheapest way from the start that is known.
    cost: f32,
    /// The cost of walking straight on to the goal.
    finish: f32,
    before: u32,
}

const UNVISITED: Visit = Visit { cost: f32::INFINITY, finish: f32::INFINITY, before: NONE };

pub(super) struct Search {
    visits: Vec<Visit>,
    touched: Vec<u32>,
    /// The bits of a positive `f32` sort as it does.
    open: BinaryHeap<Reverse<(u32, u32)>>,

    turns: Vec<Footing>,
}

impl Search {
    pub(super) fn new(data: &Data) -> Self {
        Self {
            visits: vec![UNVISITED; data.graph.corners.len()],
            touched: Vec::new(),
            open: BinaryHeap::new(),

            turns: Vec::new(),
        }
    }

    /// The start, each corner of the cheapest walk, and the goal.
    pub(super) fn run(
        &mut self,
        data: &Data,
        pace: &Pace,
        start: Footing,
        goal: Footing,
    ) -> Option<&[Footing]> {
        let distance = start.position().distance(goal.position());
        let direct = straight(data, pace, start, goal).map(|each| each * distance);
        let mut best = (direct.unwrap_or(f32::INFINITY), NONE);
        if best.0 > pace.plain * distance {
            self.begin(data, pace, start, goal);
            self.expand(data, pace, goal.position(), &mut best);
        }
        self.turns.clear();
        self.turns.push(goal);
        let mut corner = best.1;
        while corner != NONE {
            self.turns.push(data.graph.corners[corner as usize].footing(&data.floor));
            corner = self.visits[corner as usize].before;
        }
        self.turns.push(start);
        self.turns.reverse();
        best.0.is_finite().then_some(&self.turns)
    }

    /// Joins the two ends to the corners that they see.
    fn begin(&mut self, data: &Data, pace: &Pace, start: Footing, goal: Footing) {
        self.open.clear();
        for corner in self.touched.drain(..) {
            self.visits[corner as usize] = UNVISITED;
        }
        let cost = |end: Footing, corner: u32, areas| {
            let corner = &data.graph.corners[corner as usize];
            let each = pace.cost_along(&data.floor, areas, || [end, corner.footing(&data.floor)]);
            each * end.position().distance(corner.position)
        };

        sight::corners_seen(data, goal.spot, pace.barred, |corner, areas| {
            self.visits[corner as usize].finish = cost(goal, corner, areas);
            self.touched.push(corner);
        });
        sight::corners_seen(data, start.spot, pace.barred, |corner, areas| {
            let rest = estimate(data, pace, corner, goal.position());
            self.reach(corner, NONE, cost(start, corner, areas), rest);
        });
    }

    /// Improves `best`, a cost and the last corner, until no open corner could.
    fn expand(&mut self, data: &Data, pace: &Pace, goal: Vec3, best: &mut (f32, u32)) {
        let graph = &data.graph;
        while let Some(Reverse((bound, corner))) = self.open.pop() {
            let (bound, visit) = (f32::from_bits(bound), self.visits[corner as usize]);
            if bound >= best.0 {
                break;
            }
            if bound > visit.cost + estimate(data, pace, corner, goal) {
                continue;
            }
            if visit.cost + visit.finish < best.0 {
                *best = (visit.cost + visit.finish, corner);
            }
            for line in &graph.sightlines[graph.sightlines_from[corner as usize].range()] {
                let may_improve =
                    visit.cost + line.length * pace.plain < self.visits[line.to as usize].cost;
                if may_improve && !line.areas.anywhere.intersects(pace.barred) {
                    let ends = || {
                        [corner, line.to]
                            .map(|end| graph.corners[end as usize].footing(&data.floor))
                    };
                    let cost =
                        visit.cost + line.length * pace.cost_along(&data.floor, line.areas, ends);
                    self.reach(line.to, corner, cost, estimate(data, pace, line.to, goal));
                }
            }
        }
    }

    #[inline]
    fn reach(&mut self, corner: u32, before: u32, cost: f32, rest: f32) {
        let visit = &mut self.visits[corner as usize];
        if cost < visit.cost {
            (visit.cost, visit.before) = (cost, before);
            self.touched.push(corner);
            self.open.push(Reverse(((cost + rest).to_bits(), corner)));
        }
    }
}

#[inline]
fn estimate(data: &Data, pace: &Pace, corner: u32, goal: Vec3) -> f32 {
    data.graph.corners[corner as usize].position.distance(goal) * pace.plain
}

/// The cost of each unit of the straight walk, if there is one.
fn straight(data: &Data, pace: &Pace, start: Footing, goal: Footing) -> Option<f32> {
    let floor = &data.floor;
    let mut areas = Areas::only(floor.sectors[start.spot.sector as usize].area);
    let walked = floor.walk(start.spot, goal.spot.point, |link, _| {
        areas = areas.and(floor.sectors[link.right as usize].area);
        !areas.anywhere.intersects(pace.barred)
    });
    let arrived = walked.stopped_by.is_none() && walked.sector == goal.spot.sector;
    arrived.then(|| pace.cost_along(floor, areas, || [start, goal]))
}
