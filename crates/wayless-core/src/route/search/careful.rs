//! What a search does besides when it counts harm.
//!
//! It keeps each way to a stop that no other beats in cost, damage and air together. Labels share a
//! sheet only where the cluster does no harm, and they have suffered alike.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Best, Context, Label, START, Search};
use crate::data::index::Simd;
use crate::data::{NONE, Site, StopKind};
use crate::route::Step;
use crate::route::harm::{Assessor, Exposure, Harm};
use crate::route::pace::Pace;

#[derive(Default)]
pub(super) struct Care {
    /// For each label. Those that the start sees have the start's, and the way to them still to count.
    harms: Vec<Harm>,
    /// The labels at each stop of each cluster.
    rivals: FxHashMap<[u32; 2], SmallVec<[u32; 4]>>,
    /// By cluster and by whole points of damage.
    sheets: FxHashMap<[u32; 2], u32>,
    /// Of the steps that it has tried, by their ends and their traversal.
    exposures: FxHashMap<[u32; 7], Exposure>,
}

/// A way, as far as it has been counted.
#[derive(Clone, Copy)]
struct Tally {
    at: Site,
    harm: Harm,
    /// What the harm since the last label costs. It is infinite if that cannot be borne.
    toll: f32,
}

impl Care {
    pub(super) fn reset(&mut self, pace: &Pace, start: Site) {
        self.harms.clear();
        self.harms.push(Harm::at_start(pace, start));
        self.rivals.clear();
        self.sheets.clear();
        self.exposures.clear();
    }

    pub(super) fn set_out(&mut self, labels: usize) {
        self.harms.resize(labels, self.harms[START as usize]);
    }

    fn count(&mut self, pace: &Pace, tally: &mut Tally, step: Step) {
        let (from, assessor) = (std::mem::replace(&mut tally.at, step.to), Assessor::new(pace));
        let is_walk = step.traversal == NONE && !from.is_afloat() && !step.to.is_afloat();
        let does_harm = |site| assessor.may_harm(pace.data.area_of(site));
        if is_walk && step.even.is_some() && !does_harm(from) && !does_harm(step.to) {
            tally.harm.under = 0.0;
            return;
        }
        let mut key = [step.traversal; 7];
        key[..6].copy_from_slice(bytemuck::cast_slice(&[from.position, step.to.position]));
        let exposure = self
            .exposures
            .entry(key)
            .or_insert_with(|| assessor.exposure(from, &Step { even: None, ..step }));
        let after = tally.harm.after(pace.data, exposure);
        tally.toll += (after.damage - tally.harm.damage) * pace.damage_cost();
        // The cost of the one walk that is tried from end to end has its hazards in it already.
        if step.even.is_some() && exposure.wades {
            tally.toll += pace.hazard_toll(exposure);
        }
        tally.toll += if after.damage <= pace.bearable { 0.0 } else { f32::INFINITY };
        tally.harm = after;
    }

    /// Counts a straight move within a cluster, or from one to the next.
    fn walk(&mut self, pace: &Pace, tally: &mut Tally, to: Site) {
        self.count(pace, tally, Step { even: Some(pace.data.area_of(to)), ..Step::straight(to) });
    }
}

impl Search {
    /// Counts the way from a label to a stop of its cluster.
    fn tally(&mut self, pace: &Pace, label: u32, stop: u32) -> Tally {
        let (own, harm) = (self.labels[label as usize], self.care.harms[label as usize]);
        let mut tally = Tally { at: self.start, harm, toll: 0.0 };
        if stop == NONE {
            return tally;
        }
        let table = pace.data.network(pace.filter.walk_only).table(pace.data, own.cluster);
        let first = if label == START { stop } else { own.stop } as usize;
        if own.exit == NONE && !self.start.is_afloat() {
            self.care.walk(pace, &mut tally, table.stops[first].site);
        }
        tally.at = table.stops[first].site;
        table
            .follow([first, stop as usize], &mut |it, _| self.care.walk(pace, &mut tally, it.site));
        tally
    }

    /// What the harm of a route's last part costs.
    #[inline(never)]
    pub(super) fn last_toll(&mut self, pace: &Pace, best: Best) -> f32 {
        let (mut tally, end) =
            (self.tally(pace, best.label, best.stop), self.ends[best.end as usize]);
        if best.stop == NONE {
            self.care.count(pace, &mut tally, Step::straight(end.site));
        } else {
            self.care.walk(pace, &mut tally, end.site);
        }
        if let Some(orders) = pace.data.traversals.get(end.traversal as usize) {
            self.care.count(pace, &mut tally, Step::by(end.traversal, orders.to));
        }
        tally.toll
    }

    /// Goes on from a label by one port or departure.
    #[inline(always)]
    pub(super) fn pass_with_care<S: Simd>(
        &mut self,
        context: Context<S>,
        (before, exit): (u32, usize),
        cost: f32,
    ) {
        let table = self.table(context, self.labels[before as usize].cluster);
        self.owed += 1;
        if let Some(label) = self.beyond(context, table, (before, exit), cost) {
            self.enter_with_care(context, label);
        }
    }

    /// Goes on from a new label, unless it cannot be borne or another beats it.
    #[inline(always)]
    pub(super) fn enter_with_care<S: Simd>(&mut self, context: Context<S>, label: Label) {
        let (pace, table) = (context.pace, self.table(context, label.cluster));
        let Some(harm) = self.admit(pace, label, table.stops[label.stop as usize].site) else {
            return;
        };
        let area = context.network.clusters[label.cluster as usize].area;
        let is_harmless = !Assessor::new(pace).may_harm(area);
        let key = [label.cluster, harm.damage.ceil() as u32];
        let sheet = match self.care.sheets.get(&key) {
            Some(&sheet) => sheet,
            None => self.add_sheet(context, label.cluster, table),
        };
        if is_harmless {
            self.care.sheets.insert(key, sheet);
        }
        self.spread(context, (sheet, table), self.labels.len() - 1..self.labels.len());
    }

    /// Adds a label at `site`, with the toll of its harm, if it is worth keeping.
    #[inline(never)]
    fn admit(&mut self, pace: &Pace, mut label: Label, site: Site) -> Option<Harm> {
        let key = [label.cluster, label.stop];
        // It can only have suffered more than the label before it.
        let least = Harm { under: 0.0, ..self.care.harms[label.before as usize] };
        (!self.is_beaten(key, label.cost, &least)).then_some(())?;
        let mut tally = self.tally(pace, label.before, label.exit);
        match self.exit_of(pace, &label) {
            Some(StopKind::Departure(id)) => self.care.count(pace, &mut tally, Step::by(id, site)),
            _ => self.care.walk(pace, &mut tally, site),
        }
        label.cost += tally.toll;
        (label.cost < self.least && !self.is_beaten(key, label.cost, &tally.harm)).then_some(())?;
        self.care.rivals.entry(key).or_default().push(self.labels.len() as u32);
        self.care.harms.push(tally.harm);
        self.labels.push(label);
        Some(tally.harm)
    }

    fn is_beaten(&self, key: [u32; 2], cost: f32, harm: &Harm) -> bool {
        self.care.rivals.get(&key).into_iter().flatten().any(|&rival| {
            self.labels[rival as usize].cost <= cost
                && self.care.harms[rival as usize].is_no_worse_than(harm)
        })
    }

    fn exit_of(&self, pace: &Pace, label: &Label) -> Option<StopKind> {
        let cluster = (label.exit != NONE).then(|| self.labels[label.before as usize].cluster)?;
        let table = pace.data.network(pace.filter.walk_only).table(pace.data, cluster);
        Some(table.stops[label.exit as usize].kind)
    }
}
