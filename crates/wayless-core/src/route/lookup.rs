//! A route from an all-pairs table: the best pair of a node that the start sees and one that the
//! goal sees, and the stored hops between them.

use glam::Vec3Swizzles;

use super::pace::Pace;
use super::straight::{self, Straight};
use super::{Goal, Step, sight};
use crate::data::index::{Floats, Simd};
use crate::data::{AllPairs, Case, Data, Entry, Link, NONE, Role, Site, Square, ViewBlock};
use crate::with_simd;

/// A cost that is off by less than this share of it is off by rounding.
const ROUNDING: f32 = 1e-4;

/// How often only the chosen walks are tried, before all are.
const LAZY_ROUNDS: usize = 3;

/// A node that one end of the route sees.
#[derive(Clone, Copy)]
struct Seen {
    node: u32,
    column: u32,
    cost: f32,
}

#[derive(Default)]
pub(super) struct Lookup {
    firsts: Vec<Seen>,
    lasts: Vec<Seen>,
}

impl Lookup {
    /// Whether there is a route, if a table can tell. Its steps are then appended to `steps`.
    #[inline]
    pub(super) fn run(
        &mut self,
        pace: &Pace,
        case: Case,
        (start, goal): (Site, Goal),
        steps: &mut Vec<Step>,
    ) -> Option<bool> {
        match (case, goal) {
            (Case::Walks, Goal::Site(goal)) => self.walk(pace, [start, goal], steps).map(|()| true),
            (Case::Walks, Goal::Place(_)) => None,
            (Case::Default, _) => self.route(pace, start, goal, steps),
        }
    }

    fn walk(&mut self, pace: &Pace, [start, goal]: [Site; 2], steps: &mut Vec<Step>) -> Option<()> {
        let data = pace.data;
        let (views, table) = (&data.tables.views, &data.tables.all_pairs[Case::Walks as usize]);
        let outlook = |site: Site| {
            views.outlooks.get(site.sector as usize).filter(|outlook| outlook.is_known != 0)
        };
        let (here, there) = (outlook(start)?, outlook(goal)?);
        (here.square == there.square).then_some(())?;
        let direct = straight::between(pace, start, goal);
        let least = pace.least * start.position.xy().distance(goal.position.xy());
        if let Some(direct) = direct.filter(|direct| direct.cost <= least * (1.0 + ROUNDING)) {
            steps.push(Step { even: direct.even, ..Step::straight(goal) });
            return Some(());
        }
        with_simd!(data.index.instructions, simd => {
            in_view(simd, &views.blocks[here.blocks.range()], start, pace.least, &mut self.firsts);
            in_view(simd, &views.blocks[there.blocks.range()], goal, pace.least, &mut self.lasts);
            add_way_out(simd,  pace, start, &mut self.firsts);
            add_way_out(simd,  pace, goal, &mut self.lasts);
        });
        let site = |seen: &Seen| data.graph.nodes[seen.node as usize].site;
        let leave = |first: &Seen| straight::between(pace, start, site(first));
        let arrive = |last: &Seen| straight::between(pace, site(last), goal);
        // These costs are lower bounds. Where a walk costs more, as one that goes through water, the
        // choice is made again.

        for round in 0..LAZY_ROUNDS + 3 {
            let limit = direct.map_or(f32::INFINITY, |direct| direct.cost);
            let Some([first, last]) = self.best_pair(table, here.square, limit) else {
                return direct.map(|_| steps.push(Step::straight(goal)));
            };
            let leaving = confirm(first, &mut self.firsts, round < LAZY_ROUNDS, leave);
            let arriving = confirm(last, &mut self.lasts, round < LAZY_ROUNDS, arrive);
            if let Some((leaving, arriving)) = leaving.zip(arriving) {
                steps.push(Step { even: leaving.even, ..Step::straight(site(&first)) });
                hop(data, table, here.square, [first, last], steps)?;
                steps.push(Step { even: arriving.even, ..Step::straight(goal) });
                return Some(());
            }
        }
        None
    }

    fn route(
        &mut self,
        pace: &Pace,
        start: Site,
        goal: Goal,
        steps: &mut Vec<Step>,
    ) -> Option<bool> {
        let data = pace.data;
        let table = Some(&data.tables.all_pairs[Case::Default as usize])
            .filter(|table| !table.stops.is_empty())?;
        let (square, mut is_whole) =
            (Square { start: 0, width: table.entries.len().isqrt() as u32 }, true);
        self.firsts.clear();
        sight::seen_from(pace, start, Role::ARRIVAL, |node, cost| {
            let stop = table.stops[node as usize];
            is_whole &= stop.column != NONE || stop.lead == f32::INFINITY;
            self.firsts.push(Seen { node, column: stop.column, cost: cost + stop.lead });
        });
        is_whole.then_some(())?;
        self.lasts.clear();
        sight::lasts(pace, goal, |node, cost| {
            let column = table.stops[node as usize].column;
            self.lasts.extend((column != NONE).then_some(Seen { node, column, cost }));
        });
        let direct = match goal {
            Goal::Site(goal) => straight::between(pace, start, goal),
            Goal::Place(_) => None,
        };
        let limit = direct.map_or(f32::INFINITY, |direct| direct.cost);
        let Some([first, last]) = self.best_pair(table, square, limit) else {
            steps.extend(direct.and_then(|_| goal.last_step(data, NONE)));
            return Some(direct.is_some());
        };
        steps.push(Step::straight(data.graph.nodes[first.node as usize].site));
        hop(data, table, square, [first, last], steps)?;
        steps.extend(goal.last_step(data, last.node));
        Some(true)
    }

    /// The first and last nodes of the cheapest route that costs less than `limit`.
    #[inline]
    fn best_pair(&self, table: &AllPairs, square: Square, limit: f32) -> Option<[Seen; 2]> {
        let by = |first: &Seen, row: &[Entry]| {
            first.cost + row.get(first.column as usize).map_or(f32::INFINITY, |entry| entry.cost())
        };
        let row = |last: &Seen| table.entries.get(square.row(last.column)).unwrap_or_default();
        let (mut least, mut best) = (limit, usize::MAX);
        for (index, last) in self.lasts.iter().enumerate() {
            let row = row(last);
            let totals = self.firsts.iter().map(|first| by(first, row));
            let cheapest = totals.fold(f32::INFINITY, |a, b| if b < a { b } else { a });
            let total = cheapest + last.cost;
            (least, best) =
                std::hint::select_unpredictable(total < least, (total, index), (least, best));
        }
        let last = self.lasts.get(best)?;
        let first = self.firsts.iter().find(|first| by(first, row(last)) + last.cost <= least)?;
        Some([*first, *last])
    }
}

/// Lists the corners that see `site`, each with the cost of a walk to it at `each` a unit.
#[inline(always)]
fn in_view<S: Simd>(simd: S, blocks: &[ViewBlock], site: Site, each: f32, seen: &mut Vec<Seen>) {
    seen.clear();
    for ViewBlock { corner, right, left, node, column } in blocks {
        let x = simd.splat(site.position.x) - simd.load(&corner[0]);
        let y = simd.splat(site.position.y) - simd.load(&corner[1]);
        let outside = (simd.load(&right[1]) * x).over(simd.load(&right[0]) * y)
            | (y * simd.load(&left[0])).over(x * simd.load(&left[1]));
        let (mut lanes, costs) =
            (!outside as u8, ((x * x + y * y).sqrt() * simd.splat(each)).to_array());
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            let column = u32::from(column[lane]);
            seen.push(Seen { node: node[lane], column, cost: costs[lane] });
            lanes &= lanes - 1;
        }
    }
}

/// Adds to each walk's cost what it loses in getting out of the area that `site` is in.
#[inline(always)]
fn add_way_out<S: Simd>(simd: S, pace: &Pace, site: Site, seen: &mut [Seen]) {
    let data = pace.data;
    let area = data.area_of(site);
    let loss = pace.cost(area) / pace.least - 1.0;
    if loss > 0.0 {
        let start = data.spot_in(simd, site);
        let stays = |link: &Link, _| data.floor.area_beyond(link) == area;
        for seen in seen {
            let corner = data.graph.nodes[seen.node as usize].site.position.xy().as_dvec2();
            let within = data.stride(simd, (start, corner), (0.0, |_| ()), stays).fraction;
            seen.cost *= 1.0 + loss * within as f32;
        }
    }
}

/// The walk to `chosen`, if it costs what was thought. If not, its cost is put right, and unless
/// `is_lazy` so are all the others.
#[inline]
fn confirm(
    chosen: Seen,
    all: &mut [Seen],
    is_lazy: bool,
    walk: impl Fn(&Seen) -> Option<Straight>,
) -> Option<Straight> {
    let own = walk(&chosen);
    let confirmed = own.filter(|walk| walk.cost <= chosen.cost * (1.0 + ROUNDING));
    if confirmed.is_none() {
        for seen in all.iter_mut().filter(|seen| !is_lazy || seen.node == chosen.node) {
            let walk = if seen.node == chosen.node { own } else { walk(seen) };
            seen.cost = walk.map_or(f32::INFINITY, |walk| walk.cost);
        }
    }
    confirmed
}

/// Appends the steps from one node to another.
#[inline]
fn hop(
    data: &Data,
    table: &AllPairs,
    square: Square,
    [first, last]: [Seen; 2],
    steps: &mut Vec<Step>,
) -> Option<()> {
    let (graph, hops, mut at) =
        (&data.graph, table.entries.get(square.row(last.column))?, first.node);
    for _ in 0..graph.nodes.len() {
        if at == last.node {
            return Some(());
        }
        let node = &graph.nodes[at as usize];
        if node.role == Role::DEPARTURE {
            let (arrival, site) = data.arrival_of(node.index);
            steps.push(Step::by(node.index, site));
            at = arrival;
        } else {
            let hop = hops.get(table.stops[at as usize].column as usize)?.hop();
            let line = graph.lines_from(at).get(hop)?;
            steps.push(Step {
                even: line.even(),
                ..Step::straight(graph.nodes[line.to as usize].site)
            });
            at = line.to;
        }
    }
    None
}
