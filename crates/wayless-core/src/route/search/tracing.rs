//! What a search has found.

use glam::{Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::{Label, Lanes, START, Search};
use crate::data::index::lanes_of;
use crate::data::{NONE, Site, Stop, StopKind};
use crate::route::Step;
use crate::route::harm::Assessor;
use crate::route::network::PORT_GAP;
use crate::route::pace::Pace;
use crate::route::pull::{Grip, Turn};

impl Search {
    /// Puts the turns of the best route in `turns`, from the start on.
    pub(in crate::route) fn trace(&self, pace: &Pace, turns: &mut Vec<Turn>) {
        turns.clear();
        turns.push(Turn::fixed(Step::straight(self.start)));
        let Some(best) = self.best else { return };
        let (data, network) = (pace.data, pace.data.network(pace.filter.walk_only));
        let before = |label: &&Label| self.labels.get(label.before as usize);
        let labels = std::iter::successors(self.labels.get(best.label as usize), before);
        let labels: SmallVec<[&Label; 32]> = labels.collect();
        let mut traversal = NONE;
        for (index, label) in labels.iter().enumerate().rev() {
            let exit = index.checked_sub(1).map_or(best.stop, |next| labels[next].exit);
            if exit == NONE {
                continue;
            }
            let table = network.table(data, label.cluster);
            let first = if label.stop == NONE { exit } else { label.stop } as usize;
            match std::mem::replace(&mut traversal, NONE) {
                NONE => turns.push(turn_at(pace, &table.stops[first], false)),
                id => turns.push(Turn::fixed(Step::by(id, table.stops[first].site))),
            }
            if let [.., left, entered] = &mut turns[..]
                && label.exit != NONE
                && let StopKind::Port(link) = table.stops[first].kind
            {
                let [from, to] = [&*left, entered].map(|it| data.area_of(it.step.to));
                if from != to && pace.bends_between(from, to) {
                    (left.grip, entered.grip) = (Grip::Fixed, Grip::Bend(link));
                }
            }
            table.follow([first, exit as usize], &mut |stop, is_clear| {
                turns.push(turn_at(pace, stop, is_clear));
            });
            if let StopKind::Departure(id) = table.stops[exit as usize].kind {
                traversal = id;
            }
        }
        let end = self.ends[best.end as usize];
        turns.push(Turn::fixed(Step { even: best.even, ..Step::straight(end.site) }));
        if let Some(orders) = data.traversals.get(end.traversal as usize) {
            turns.push(Turn::fixed(Step::by(end.traversal, orders.to)));
        }
    }

    /// Whether a way through a port, which seems longer than it is, may be cheaper than `cost`.
    pub(in crate::route) fn may_have_missed(&self, cost: f32) -> bool {
        let may_lead = |gate: &Lanes| {
            let slack = PORT_GAP * self.sheets[gate.sheet as usize].rate;
            gate.bound >= 0.0
                && lanes_of(gate.due).any(|it| gate.costs[it] + gate.rests[it] - slack < cost)
        };
        self.sheets.len() > 1 || self.gates.iter().any(may_lead)
    }

    /// Of the floor that a search with no route has reached, and where one can stay, the nearest to `point`.
    pub(in crate::route) fn nearest_reached(&self, pace: &Pace, point: Vec3) -> Site {
        let (data, network) = (pace.data, pace.data.network(pace.filter.walk_only));
        let assessor = Assessor::new(pace);
        let clusters = self.labels[START as usize..].iter().map(|label| label.cluster);
        let mut clusters = Vec::from_iter(clusters.filter(|&cluster| cluster != NONE));
        clusters.sort_unstable();
        clusters.dedup();
        clusters.retain(|&it| {
            !pace.is_careful || !assessor.may_harm(network.clusters[it as usize].area)
        });
        let gap = |&cluster: &u32| network.table(data, cluster).bounds.distance_squared(point);
        clusters.sort_by_cached_key(|cluster| gap(cluster).to_bits());
        let (mut best, mut least) = (self.start, self.start.position.distance_squared(point));
        for cluster in clusters {
            if gap(&cluster) >= least {
                break;
            }
            for &sector in &network.clusters[cluster as usize].sectors {
                if data.floor.bounds_of(sector).distance_squared(point) < least {
                    let spot = data.floor.nearest_spot(sector, point.xy().as_dvec2());
                    let site = data.footing_at(data.clear_of_walls(spot, pace.barred)).site();
                    if site.position.distance_squared(point) < least {
                        (best, least) = (site, site.position.distance_squared(point));
                    }
                }
            }
        }
        best
    }
}

#[inline]
fn turn_at(pace: &Pace, stop: &Stop, is_clear: bool) -> Turn {
    let area = pace.data.area_of(stop.site);
    let grip = match stop.kind {
        StopKind::Corner { sides, flanks } if flanks.iter().all(|&it| pace.avoids(it, area)) => {
            Grip::Corner(sides)
        }
        StopKind::Corner { .. } | StopKind::Middle => Grip::Loose,
        StopKind::Port(link) => Grip::Port(link),
        _ => Grip::Fixed,
    };
    let step = Step { even: is_clear.then_some(area), ..Step::straight(stop.site) };
    Turn { step, grip, is_seen: true }
}
