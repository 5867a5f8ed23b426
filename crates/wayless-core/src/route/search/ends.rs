//! Joins the start and the goal of a search to the stops that they see.

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::{Best, Context, Label, START, SWIM, Search, Sheet};
use crate::data::index::{LANES, Simd};
use crate::data::{Data, NONE, Role, Run, Site, Stop, StopKind, Table};
use crate::route::pace::Pace;
use crate::route::{Goal, sight, straight};

/// A point at which a route may end.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub(super) site: Site,
    /// What it costs to get from there to the goal.
    pub(super) extra: f32,
    /// The traversal that sets out from there and touches the goal, or `NONE`.
    pub(super) traversal: u32,
    /// The arrival from which a swim may lead to it, until that has been tried.
    pub(super) swim: Option<Site>,
}

/// A stop from which one straight move leads to an end.
#[derive(Clone, Copy)]
pub(super) struct Last {
    cluster: u32,
    stop: u32,
    /// All the way to the goal.
    cost: f32,
    end: u32,
}

/// The swims that a search has tried. Many nodes in water share a position.
#[derive(Default)]
pub(super) struct Swims(pub(super) FxHashMap<[u32; 6], bool>);

impl Swims {
    #[inline(never)]
    fn between(&mut self, data: &Data, from: Vec3, to: Vec3) -> bool {
        *self.0.entry(bytemuck::cast([from, to])).or_insert_with(|| data.swims_to(from, to))
    }
}

impl Search {
    #[inline(always)]
    pub(super) fn find_lasts<S: Simd>(&mut self, context: Context<S>, goal: Goal) {
        let Context { simd, pace, data, network } = context;
        self.lasts.clear();
        match goal {
            Goal::Site(site) if site.is_afloat() => return self.find_swims_to(context, site),
            Goal::Site(_) => {}
            Goal::Place(place) => self.find_touches(context, place),
        }
        for index in 0..self.ends.len() as u32 {
            let End { site, extra, .. } = self.ends[index as usize];
            let (seat, rate) = (network.seat_of(site), pace.rate(data.area_of(site)));
            if seat.cluster == NONE {
                continue;
            }
            let (cluster, table) = (seat.cluster, self.table(context, seat.cluster));
            let departures =
                table.first_gate + table.neighbours.len()..table.first_gate + table.gates.len();
            table.look(simd, (seat.index, site.position.xy()), |stop, length| {
                // A swimmer may set out from a departure in the water.
                if !departures.contains(&(stop / LANES)) || self.start.is_afloat() {
                    let cost = extra + length * rate;
                    self.lasts.push(Last { cluster, stop: stop as u32, cost, end: index });
                }
            });
        }
        if self.ends.len() > 1 {
            self.sort_lasts();
        }
    }

    /// Keeps the cheapest from each stop.
    fn sort_lasts(&mut self) {
        self.lasts.sort_unstable_by_key(|last| (last.cluster, last.stop, last.cost.to_bits()));
        self.lasts.dedup_by_key(|last| (last.cluster, last.stop));
    }

    fn find_touches<S>(&mut self, Context { pace, network, .. }: Context<S>, place: u32) {
        sight::lasts(pace, Goal::Place(place), |node, extra| {
            let node = &pace.data.graph.nodes[node as usize];
            let traversal = if node.role == Role::DEPARTURE { node.index } else { NONE };
            self.ends.push(End { site: node.site, extra, traversal, swim: None });
        });
        for index in 0..self.ends.len() {
            let (End { site, extra, .. }, start) = (self.ends[index], self.start);
            let is_near = match start.is_afloat() {
                true => sight::may_swim(pace, start, site),
                false => network.seat_of(site).cluster == self.labels[START as usize].cluster,
            };
            let least = extra + start.position.xy().distance(site.position.xy()) * pace.least;
            if is_near
                && least < self.least
                && let Some(straight) = straight::between(pace, start, site)
            {
                let best =
                    Best { label: START, stop: NONE, end: index as u32, even: straight.even };
                self.offer(pace, best, straight.cost + extra);
            }
        }
    }

    fn find_swims_to<S: Copy>(&mut self, context: Context<S>, site: Site) {
        for (_, node) in sight::within_a_swim(context.pace, site, Role::ARRIVAL) {
            let cluster = context.network.seat_of(node.site).cluster;
            let table = (cluster != NONE).then(|| self.table(context, cluster));
            if let Some(stop) = table.and_then(|table| table.arrival(node.index)) {
                let cost = node.site.position.distance(site.position) * context.pace.swimming;
                let end = self.ends.len() as u32;
                self.lasts.push(Last { cluster, stop: stop as u32, cost, end });
                self.ends.push(End { site, extra: 0.0, traversal: NONE, swim: Some(node.site) });
            }
        }
        self.sort_lasts();
    }

    #[inline(always)]
    pub(super) fn lasts_in(&self, cluster: u32) -> Run {
        let [start, end] = match (self.lasts.first(), self.lasts.last()) {
            (Some(first), Some(last)) if first.cluster != last.cluster => [cluster, cluster + 1]
                .map(|it| self.lasts.partition_point(|last| last.cluster < it)),
            (Some(first), _) if first.cluster == cluster => [0, self.lasts.len()],
            _ => [0; 2],
        };
        Run { start: start as u32, end: end as u32 }
    }

    /// How many of `lasts` are pivots.
    #[inline(always)]
    pub(super) fn pivots_among(&self, lasts: Run, table: &Table) -> u32 {
        let is_pivot = |last: &Last| (last.stop as usize) < table.first_gate * LANES;
        self.lasts[lasts.range()].partition_point(is_pivot) as u32
    }

    #[inline(always)]
    pub(super) fn set_out<S: Simd>(&mut self, context: Context<S>) {
        let (Context { simd, pace, network, .. }, start) = (context, self.start);
        if start.is_afloat() {
            for (index, node) in sight::within_a_swim(pace, start, Role::DEPARTURE) {
                let cost = node.site.position.distance(start.position) * pace.swimming;
                self.open.push(cost + self.estimate.at(node.site.position.xy()), SWIM | index);
            }
            return;
        }
        let seat = network.seat_of(start);
        let (cluster, table) = (seat.cluster, self.table(context, seat.cluster));
        let sheet = self.add_sheet(context, cluster, table);
        let (first, rate) =
            (self.sheets[sheet as usize].first as usize, self.sheets[sheet as usize].rate);
        table.look(simd, (seat.index, start.position.xy()), |stop, length| {
            let cost = length * rate;
            if stop < table.first_gate * LANES {
                self.labels.push(Label {
                    cluster,
                    stop: stop as u32,
                    cost,
                    before: START,
                    exit: NONE,
                });
            } else if let Some(lanes) = self.gates.get_mut(first + stop / LANES - table.first_gate)
            {
                (lanes.costs[stop % LANES], lanes.due) = (cost, lanes.due | 1 << (stop % LANES));
            }
        });
        if pace.is_careful {
            self.care.set_out(self.labels.len());
        }
        self.spread(context, (sheet, table), 1..self.labels.len());
        for gate in first..self.gates.len() {
            self.enqueue(simd, gate, simd.load(&self.gates[gate].costs));
        }
    }

    /// Goes on from a departure that the start may swim to.
    #[inline(always)]
    pub(super) fn swim_to<S: Simd>(&mut self, context: Context<S>, node: u32) {
        let Context { pace, data, network, .. } = context;
        let (node, start) = (&data.graph.nodes[node as usize], self.start.position);
        let cluster = network.seat_of(node.site).cluster;
        if cluster == NONE || !self.swims.between(data, start, node.site.position) {
            return;
        }
        let table = self.table(context, cluster);
        let is_it = |stop: &Stop| stop.kind == StopKind::Departure(node.index);
        let Some(stop) = table.stops.iter().position(is_it) else { return };
        let cost = start.distance(node.site.position) * pace.swimming;
        let label = Label { cluster, stop: stop as u32, cost, before: START, exit: NONE };
        if pace.is_careful {
            return self.enter_with_care(context, label);
        }
        let (sheet, index) = (self.sheet(context, cluster, table), self.labels.len());
        self.labels.push(label);
        self.spread(context, (sheet, table), index..index + 1);
    }

    /// Offers the routes that go from a label to the goal within its cluster.
    #[inline(always)]
    pub(super) fn finish<S>(
        &mut self,
        context: Context<S>,
        table: &Table,
        label: usize,
        Sheet { lasts, pivots, rate, .. }: Sheet,
    ) {
        let Label { stop, cost, .. } = self.labels[label];
        if cost + self.estimate.at(table.point(stop as usize)) >= self.least {
            return;
        }
        let lasts = &self.lasts[lasts.range()];
        let (by_pivots, others) = lasts.split_at(pivots as usize);
        let own = others.binary_search_by_key(&stop, |last| last.stop).ok().map(|at| others[at]);
        let mut best = own.map(|last| (last.cost, last));
        if !by_pivots.is_empty() {
            let row = table.row(stop as usize).as_flattened();
            let rest = |last: &Last| row[last.stop as usize] * rate + last.cost;
            // With no branch, the loads do not wait for each other.
            let key = |(at, last)| u64::from(rest(last).to_bits()) << 32 | at;
            let last =
                by_pivots[(0..).zip(by_pivots).map(key).fold(u64::MAX, u64::min) as u32 as usize];
            best = best.filter(|own| own.0 <= rest(&last)).or(Some((rest(&last), last)));
        }
        if let Some((rest, last)) = best.filter(|(rest, _)| cost + rest < self.least) {
            let best = Best { label: label as u32, stop: last.stop, end: last.end, even: None };
            self.offer(context.pace, best, cost + rest);
        }
    }

    /// Offers the routes from every label of a flood.
    #[inline(always)]
    pub(super) fn finish_flood<S: Copy>(&mut self, context: Context<S>) {
        for label in 1..self.labels.len() {
            let Label { cluster, cost, .. } = self.labels[label];
            let lasts = self.lasts_in(cluster);
            if lasts.start < lasts.end && cost < self.least {
                let sheet = self.sheets[self.sheet_of[cluster as usize] as usize];
                let table = self.table(context, cluster);
                self.finish(
                    context,
                    table,
                    label,
                    Sheet { lasts, pivots: self.pivots_among(lasts, table), ..sheet },
                );
            }
        }
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, pace: &Pace, best: Best, mut cost: f32) {
        let end = &mut self.ends[best.end as usize];
        if let Some(from) = end.swim.take()
            && !self.swims.between(pace.data, end.site.position, from.position)
        {
            end.extra = f32::INFINITY;
        }
        if end.extra == f32::INFINITY {
            return;
        }
        if pace.is_careful {
            cost += self.last_toll(pace, best);
        }
        if cost < self.least {
            (self.least, self.best) = (cost, Some(best));
        }
    }
}
