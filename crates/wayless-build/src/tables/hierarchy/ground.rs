//! The floor and the traversals, laid out for waves to spread over.

use glam::Vec3Swizzles;
use wayless_core::data::{Case, Data, Link, NO_HUB, Role, Run, Site};
use wayless_core::route::Pace;
use wayless_nav::Area;

use super::middle;
use super::wave::{Gate, Queue, Wave};

/// Waves are taken in any order if their costs differ by less than a run of this length.
const GRAIN: f32 = 8.0;

/// The waves whose sectors are fetched together.
const AHEAD: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Way {
    Forwards,
    Backwards,
}

/// A traversal, as a wave goes over it.
struct Hop {
    from: Site,
    to: Site,
    cost: f32,
    /// Its number among the exits of the sector that the wave comes to.
    exit: u16,
}

/// A sector, as a wave goes through it.
struct Room {
    gates: Run,
    /// For each [`Way`].
    hops: [Run; 2],
    /// The cost of a unit.
    each: f32,
}

/// The floor, and the traversals that one case allows.
pub(super) struct Ground<'a> {
    data: &'a Data,
    rooms: Vec<Room>,
    gates: Vec<Gate>,
    /// For each [`Way`], by the sector that they start in.
    hops: [Vec<Hop>; 2],
    /// The cost of a [`GRAIN`].
    grain: f32,
}

impl<'a> Ground<'a> {
    pub(super) fn new(data: &'a Data, case: Case) -> Self {
        let (pace, mut hops) = (Pace::of(case, data), [Vec::new(), Vec::new()]);
        let exit = |node: u32| {
            let sector = data.graph.nodes[node as usize].site.sector;
            let among = node - data.graph.nodes_in.get(sector as usize)?.start;
            u16::try_from(data.floor.links_of(sector).len() as u32 + among).ok()
        };
        for (node, index) in
            data.graph.nodes.iter().zip(0..).filter(|(node, _)| node.role == Role::DEPARTURE)
        {
            let (from, (arrival, to)) = (node.site, data.arrival_of(node.index));
            let cost =
                pace.across(node.index).filter(|_| !data.area_of(from).intersects(Area::UNSAFE));
            let (Some(cost), Some(exit), Some(entry)) = (cost, exit(index), exit(arrival)) else {
                continue;
            };
            hops[Way::Backwards as usize].push(Hop { from: to, to: from, cost, exit });
            // The arrival of a door does not say which button opened it.
            if data.traversals[node.index as usize].then().is_none() {
                hops[Way::Forwards as usize].push(Hop { from, to, cost, exit: entry });
            }
        }
        hops[Way::Backwards as usize].sort_by_key(|hop| hop.from.sector);
        let (floor, mut gates) = (&data.floor, Vec::new());
        let middles: Vec<_> = (0..floor.sectors.len() as u32).map(|it| middle(data, it)).collect();
        let each = |sector: u32| pace.cost(floor.sectors[sector as usize].area);
        let gate = |link: &Link| Gate {
            ends: [link.from, link.to],
            beyond: link.right,
            middle: middles[link.right as usize],
            exit: (link.twin - floor.sectors[link.right as usize].links.start).min(NO_HUB.into())
                as u16,
            changes_pace: each(link.right) != each(link.left),
        };
        let room = |sector: u32| {
            let open =
                floor.links_of(sector).iter().filter(|link| floor.is_open(link, Area::UNSAFE));
            let hops = hops.each_ref().map(|hops| Run {
                start: hops.partition_point(|hop| hop.from.sector < sector) as u32,
                end: hops.partition_point(|hop| hop.from.sector <= sector) as u32,
            });
            Room { gates: Run::append(&mut gates, open.map(gate)), hops, each: each(sector) }
        };
        let rooms = (0..floor.sectors.len() as u32).map(room).collect();
        Self { data, rooms, gates, hops, grain: GRAIN * pace.cost(Area::empty()) }
    }

    pub(super) fn has_hops(&self) -> bool {
        !self.hops[Way::Forwards as usize].is_empty()
    }

    /// Reads what `waves` will need. With no branch between them, the cache's misses overlap.
    fn fetch<const K: usize>(&self, waves: &[Wave], known: &[[u16; K]]) {
        let read = |wave: &Wave| {
            let gates = self.rooms[wave.sector as usize].gates;
            let beyond = |gate: u32| {
                self.gates.get(gate as usize).map_or(0, |gate| known[gate.beyond as usize][0])
            };
            known[wave.sector as usize][0]
                ^ beyond(gates.start)
                ^ beyond(gates.start.midpoint(gates.end))
                ^ beyond(gates.end.wrapping_sub(1))
        };
        std::hint::black_box(waves.iter().map(read).fold(0, |all, one| all ^ one));
    }

    /// Spreads waves from all `hubs` at once, and calls `settle` for the first `K` in each sector.
    pub(super) fn spread<const K: usize>(
        &self,
        hubs: &[u32],
        way: Way,
        mut settle: impl FnMut(&Wave, usize),
    ) {
        let mut known = vec![[NO_HUB; K]; self.rooms.len()];
        let is_new = |known: &[u16; K], hub: u16| {
            known.iter().fold(known[K - 1] == NO_HUB, |is_new, &other| is_new & (other != hub))
        };
        let mut open = Queue::new(self.grain);
        for (&sector, hub) in hubs.iter().zip(0..) {
            let position = middle(self.data, sector).extend(0.0);
            open.push(Wave::from(Site { position, sector }, 0.0, hub, NO_HUB));
        }
        while let Some(batch) = open.pop() {
            for (index, &wave) in batch.iter().enumerate() {
                if index % AHEAD == 0 {
                    self.fetch(&batch[index..batch.len().min(index + AHEAD)], &known);
                }
                let (sector, hub) = (wave.sector as usize, wave.hub);
                if !is_new(&known[sector], hub) {
                    continue;
                }
                let rank = known[sector].iter().filter(|&&hub| hub != NO_HUB).count();
                known[sector][rank] = hub;
                settle(&wave, rank);
                let Room { gates, hops, each } = self.rooms[sector];
                for gate in &self.gates[gates.range()] {
                    if is_new(&known[gate.beyond as usize], hub) {
                        open.push(wave.through(gate, each));
                    }
                }
                for hop in &self.hops[way as usize][hops[way as usize].range()] {
                    if is_new(&known[hop.to.sector as usize], hub) {
                        let cost = wave.cost_at(hop.from.position.xy(), each) + hop.cost;
                        open.push(Wave::from(hop.to, cost.max(wave.cost), hub, hop.exit));
                    }
                }
            }
        }
    }
}
