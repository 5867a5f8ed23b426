//! A* over the gates of a network. It can be stopped after any step, and taken up again.
//!
//! A way into a cluster is a *label*. One row of the cluster's table takes it to every gate there,
//! eight stops at a time. A *sheet* holds the cheapest way yet to each stop of those gates.

mod careful;
mod ends;
mod tracing;

use std::ops::Range;

use super::estimate::Estimate;
use super::network::HOP;
use super::pace::Pace;
use super::{Goal, straight};
use crate::data::index::{Floats, LANES, Simd, lanes_of};
use crate::data::{Area, Data, NONE, Network, Run, Site, StopKind, Table};
use crate::search::Frontier;
use crate::with_simd;
use careful::Care;
use ends::{End, Last, Swims};

/// Set in an entry of the queue that is a node that the start may swim to, and not a gate.
const SWIM: u32 = 1 << 31;
/// The first label.
const START: u32 = 0;
/// Making a table counts as this many steps for each of its stops.
const TABLE_STEPS: usize = 8;

/// One way from the start to a stop, from which it goes on within the stop's cluster.
#[derive(Clone, Copy)]
struct Label {
    cluster: u32,
    /// `NONE` for the start itself.
    stop: u32,
    cost: f32,
    /// The label that it goes on from.
    before: u32,
    /// The stop by which it left that label's cluster, or `NONE` if it came straight from the start.
    exit: u32,
}

#[derive(Clone, Copy)]
struct Sheet {
    cluster: u32,
    /// Its first gate.
    first: u32,
    /// The cost of each unit of a walk there.
    rate: f32,
    /// Those in its cluster.
    lasts: Run,
    /// How many of those are pivots, which come first.
    pivots: u32,
}

/// What is known of the stops of one gate.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Lanes {
    costs: [f32; LANES],
    /// The bits of the label that each goes on from, which lets them be chosen along with the costs.
    labels: [f32; LANES],
    /// Lower bounds on the rest.
    rests: [f32; LANES],
    /// A bit for each that has not been gone on from at its present cost.
    due: u32,
    /// Its bound in the queue, or infinity. It is negative if the gate is shut.
    bound: f32,
    sheet: u32,
}

/// The best route so far.
#[derive(Clone, Copy)]
struct Best {
    label: u32,
    /// The stop from which it goes straight to its end, or `NONE` if that is the start.
    stop: u32,
    end: u32,
    /// As in a step, for a route that is one straight walk.
    even: Option<Area>,
}

pub(super) struct Search {
    labels: Vec<Label>,
    sheets: Vec<Sheet>,
    /// For each cluster, its latest sheet or `NONE`.
    sheet_of: Vec<u32>,
    gates: Vec<Lanes>,
    open: Frontier,
    /// The points at which a route may end.
    ends: Vec<End>,
    /// By cluster.
    lasts: Vec<Last>,
    swims: Swims,
    care: Care,
    start: Site,
    estimate: Estimate,
    /// The cost of the best route so far.
    pub(super) least: f32,
    best: Option<Best>,
    /// The steps that it has taken, and that have not been paid for.
    owed: usize,
    /// With more labels than this and no route yet, it gives up.
    pub(super) most_labels: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            labels: Vec::new(),
            sheets: Vec::new(),
            sheet_of: Vec::new(),
            gates: Vec::new(),
            open: Frontier::default(),
            ends: Vec::new(),
            lasts: Vec::new(),
            swims: Swims::default(),
            care: Care::default(),
            start: Site::afloat(glam::Vec3::ZERO),
            estimate: Estimate::default(),
            least: f32::INFINITY,
            best: None,
            owed: 0,
            most_labels: usize::MAX,
        }
    }
}

/// What every step reads.
#[derive(Clone, Copy)]
struct Context<'a, S> {
    simd: S,
    pace: &'a Pace<'a>,
    data: &'a Data,
    network: &'a Network,
}

/// Gives `$body` a [`Context`], with the best instructions.
macro_rules! in_context {
    ($pace:expr, $context:ident => $body:expr) => {{
        let (pace, data) = ($pace, $pace.data);
        let network = data.network(pace.filter.walk_only);
        with_simd!(data.index.instructions, simd => {
            let $context = Context { simd, pace, data, network };
            $body
        })
    }};
}

impl Search {
    /// Begins to look for a route that costs less than `limit`.
    pub(super) fn begin(&mut self, pace: &Pace, start: Site, goal: Goal, limit: f32) {
        self.reset(pace, start);
        (self.least, self.estimate) = (limit, Estimate::new(pace, goal));
        self.go_straight(pace, goal);
        if self.best.is_none() || !self.estimate.is_met_by(start, self.least) {
            in_context!(pace, context => {
                self.find_lasts(context, goal);
                self.set_out(context);
            });
        }
    }

    /// Begins to look for the cheapest way into every cluster, for [`Search::aim_at`].
    pub(super) fn begin_flood(&mut self, pace: &Pace, start: Site) {
        self.reset(pace, start);
        self.estimate = Estimate::default();
        in_context!(pace, context => self.set_out(context));
    }

    /// Once a flood is over, picks the cheapest way to `goal`.
    pub(super) fn aim_at(&mut self, pace: &Pace, goal: Goal) {
        (self.least, self.best) = (f32::INFINITY, None);
        self.go_straight(pace, goal);
        in_context!(pace, context => {
            self.find_lasts(context, goal);
            self.finish_flood(context);
        });
    }

    fn reset(&mut self, pace: &Pace, start: Site) {
        let network = pace.data.network(pace.filter.walk_only);
        self.sheets.drain(..).for_each(|sheet| self.sheet_of[sheet.cluster as usize] = NONE);
        // It may serve several levels in turn.
        self.sheet_of.resize(self.sheet_of.len().max(network.clusters.len()), NONE);
        self.gates.clear();
        self.open.clear();
        self.lasts.clear();
        self.swims.0.clear();
        self.most_labels = usize::MAX;
        self.labels.clear();
        let cluster = network.seat_of(start).cluster;
        self.labels.push(Label { cluster, stop: NONE, cost: 0.0, before: NONE, exit: NONE });
        if pace.is_careful {
            self.care.reset(pace, start);
        }
        (self.start, self.least, self.best, self.owed) = (start, f32::INFINITY, None, 0);
    }

    pub(super) fn arrives(&self) -> bool {
        self.best.is_some()
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.labels.len() > self.most_labels && self.best.is_none()
    }

    /// Takes steps while any are left, and says whether the search is over.
    pub(super) fn advance(&mut self, pace: &Pace, steps: &mut usize) -> bool {
        if self.open.least() >= self.least {
            return true;
        }
        in_context!(pace, context => loop {
            *steps = steps.saturating_sub(std::mem::take(&mut self.owed));
            let is_over = self.open.least() >= self.least || self.has_given_up();
            if is_over || *steps == 0 {
                return is_over;
            }
            self.owed += 1;
            match self.open.pop() {
                Some((_, entry)) if entry & SWIM != 0 => self.swim_to(context, entry & !SWIM),
                Some((bound, gate)) if self.gates[gate as usize].bound == bound => {
                    self.pass(context, gate as usize);
                }
                _ => {}
            }
        })
    }

    #[inline(always)]
    fn table<'a, S>(&mut self, context: Context<'a, S>, cluster: u32) -> &'a Table {
        context.network.clusters[cluster as usize].table.get().unwrap_or_else(|| {
            let table = context.network.table(context.data, cluster);
            self.owed += TABLE_STEPS * table.stops.len();
            table
        })
    }

    /// The sheet of a cluster, in a search that does not count harm.
    #[inline(always)]
    fn sheet<S: Simd>(&mut self, context: Context<S>, cluster: u32, table: &Table) -> u32 {
        match self.sheet_of[cluster as usize] {
            NONE => self.add_sheet(context, cluster, table),
            sheet => sheet,
        }
    }

    #[inline(always)]
    fn add_sheet<S: Simd>(&mut self, context: Context<S>, cluster: u32, table: &Table) -> u32 {
        let Context { simd, pace, network, .. } = context;
        let (area, sheet) = (network.clusters[cluster as usize].area, self.sheets.len() as u32);
        let (first, lasts) = (self.gates.len() as u32, self.lasts_in(cluster));
        let (rate, pivots) = (pace.rate(area), self.pivots_among(lasts, table));
        self.sheets.push(Sheet { cluster, first, rate, lasts, pivots });
        self.sheet_of[cluster as usize] = sheet;
        // One who starts in a forbidden area may find the way out of it.
        let barred = pace.barred - (area & Area::FORBIDDEN);
        for gate in &table.gates {
            let (mut bound, mut rests) = (-1.0, [f32::INFINITY; LANES]);
            if !gate.area.intersects(barred) {
                let onward = self.estimate.at_points(simd, &gate.ends);
                (bound, rests) = (f32::INFINITY, (simd.load(&gate.seconds) + onward).to_array());
            }
            let (costs, labels) = ([f32::INFINITY; LANES], [0.0; LANES]);
            self.gates.push(Lanes { costs, labels, rests, due: 0, bound, sheet });
        }
        sheet
    }

    /// Goes on from `labels`, which are in the cluster of `sheet`, to the goal and to every gate.
    #[inline(always)]
    fn spread<S: Simd>(
        &mut self,
        context: Context<S>,
        (sheet, table): (u32, &Table),
        labels: Range<usize>,
    ) {
        let (simd, own @ Sheet { first, rate, lasts, .. }) =
            (context.simd, self.sheets[sheet as usize]);
        if lasts.start < lasts.end {
            for label in labels.clone() {
                self.finish(context, table, label, own);
            }
        }
        for gate in 0..table.gates.len() {
            let lanes = &mut self.gates[first as usize + gate];
            if lanes.bound < 0.0 {
                continue;
            }
            let old = simd.load(&lanes.costs);
            let (mut costs, mut by) = (old, simd.load(&lanes.labels));
            for (index, label) in labels.clone().zip(&self.labels[labels.clone()]) {
                let lengths = table.lengths(simd, label.stop as usize, table.first_gate + gate);
                let new = simd.splat(label.cost) + lengths * simd.splat(rate);
                by = costs.if_over(new, simd.splat(f32::from_bits(index as u32)), by);
                costs = new.min(costs);
            }
            let cheaper = old.over(costs);
            if cheaper != 0 {
                (lanes.costs, lanes.labels) = (costs.to_array(), by.to_array());
                lanes.due |= cheaper;
                self.enqueue(
                    simd,
                    first as usize + gate,
                    old.if_over(costs, costs, simd.splat(f32::INFINITY)),
                );
            }
        }
    }

    /// Lowers a gate's bound in the queue to the least that goes with any of `costs`.
    #[inline(always)]
    fn enqueue<S: Simd>(&mut self, simd: S, gate: usize, costs: S::Floats) {
        let lanes = &mut self.gates[gate];
        let bound = (costs + simd.load(&lanes.rests)).least();
        if bound < lanes.bound && bound < self.least {
            lanes.bound = bound;
            self.open.push(bound, gate as u32);
        }
    }

    /// Goes on through a gate that has come to the head of the queue.
    #[inline(always)]
    fn pass<S: Simd>(&mut self, context: Context<S>, gate: usize) {
        let (simd, lanes) = (context.simd, self.gates[gate]);
        let sheet = self.sheets[lanes.sheet as usize];
        let (table, own) = (self.table(context, sheet.cluster), gate - sheet.first as usize);
        let bounds = simd.load(&lanes.costs) + simd.load(&lanes.rests);
        let mut due = lanes.due & simd.splat(self.least).over(bounds);
        (self.gates[gate].due, self.gates[gate].bound) = (0, f32::INFINITY);
        if own >= table.neighbours.len() {
            // Traversals lead far apart, and most are never worth taking.
            let later = due & bounds.over(simd.splat(self.open.least().max(lanes.bound)));
            let cost = |lane: usize| {
                if later & 1 << lane != 0 { lanes.costs[lane] } else { f32::INFINITY }
            };
            (self.gates[gate].due, due) = (later, due & !later);
            self.enqueue(simd, gate, simd.load(&std::array::from_fn(cost)));
        }
        let first = (table.first_gate + own) * LANES;
        if context.pace.is_careful {
            for lane in lanes_of(due) {
                let exit = (lanes.labels[lane].to_bits(), first + lane);
                self.pass_with_care(context, exit, lanes.costs[lane]);
            }
        } else if own < table.neighbours.len() {
            self.cross(context, (sheet, table, own), (&lanes, due));
        } else {
            for lane in lanes_of(due) {
                let (before, cost) = (lanes.labels[lane].to_bits(), lanes.costs[lane]);
                if let Some(label) = self.beyond(context, table, (before, first + lane), cost) {
                    let table = self.table(context, label.cluster);
                    let (sheet, index) =
                        (self.sheet(context, label.cluster, table), self.labels.len());
                    self.labels.push(label);
                    self.spread(context, (sheet, table), index..index + 1);
                    self.owed += 1;
                }
            }
        }
    }

    /// Takes the `due` lanes of a gate of ports into the next cluster, all at once.
    #[inline(always)]
    fn cross<S: Simd>(
        &mut self,
        context: Context<S>,
        (sheet, table, gate): (Sheet, &Table, usize),
        (lanes, due): (&Lanes, u32),
    ) {
        let (simd, cluster) = (context.simd, table.neighbours[gate]);
        let next = self.table(context, cluster);
        let Some(facing) = next.gate_facing(sheet.cluster, &table.gates[gate]) else { return };
        let entered = self.sheet(context, cluster, next);
        let own = &mut self.gates[self.sheets[entered as usize].first as usize + facing];
        let costs = simd.load(&lanes.costs) + simd.splat(HOP * sheet.rate);
        let cheaper = simd.load(&own.costs).over(costs);
        // No way goes back through a port that it has just come by.
        (own.costs, own.due) = (costs.min(simd.load(&own.costs)).to_array(), own.due & !cheaper);
        let (costs, first) = (costs.to_array(), self.labels.len());
        self.labels.extend(lanes_of(due & cheaper).map(|lane| Label {
            cluster,
            stop: ((next.first_gate + facing) * LANES + lane) as u32,
            cost: costs[lane],
            before: lanes.labels[lane].to_bits(),
            exit: ((table.first_gate + gate) * LANES + lane) as u32,
        }));
        if self.labels.len() > first {
            self.spread(context, (entered, next), first..self.labels.len());
        }
    }

    /// The label that goes on from `before` by the port or the departure `exit`, got to at `cost`.
    #[inline(always)]
    fn beyond<S>(
        &mut self,
        context: Context<S>,
        table: &Table,
        (before, exit): (u32, usize),
        cost: f32,
    ) -> Option<Label>
    where
        S: Copy,
    {
        let Context { pace, data, network, .. } = context;
        let (cluster, stop, cost) = if let StopKind::Departure(id) = table.stops[exit].kind {
            let cost = cost + pace.across(id)?;
            let arrival = &data.graph.nodes[data.arrival_of(id).0 as usize];
            let cluster = Some(network.seat_of(arrival.site).cluster).filter(|&it| it != NONE)?;
            (cluster, self.table(context, cluster).arrival(arrival.index)?, cost)
        } else {
            let (gate, from) =
                (exit / LANES - table.first_gate, self.labels[before as usize].cluster);
            let cluster = *table.neighbours.get(gate)?;
            let next = self.table(context, cluster);
            let facing = next.gate_facing(from, &table.gates[gate])?;
            let hop = HOP * pace.rate(network.clusters[from as usize].area);
            (cluster, (next.first_gate + facing) * LANES + exit % LANES, cost + hop)
        };
        Some(Label { cluster, stop: stop as u32, cost, before, exit: exit as u32 })
    }

    /// Tries the straight move from the start to a goal that is one site.
    fn go_straight(&mut self, pace: &Pace, goal: Goal) {
        self.ends.clear();
        let Goal::Site(site) = goal else { return };
        self.ends.push(End { site, extra: 0.0, traversal: NONE, swim: None });
        if let Some(straight) = straight::between(pace, self.start, site) {
            let best = Best { label: START, stop: NONE, end: 0, even: straight.even };
            self.offer(pace, best, straight.cost);
        }
    }
}
