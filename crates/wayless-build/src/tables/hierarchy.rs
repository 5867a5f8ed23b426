//! Signposts for a large level: in each of a few tiers, the way from every sector to its nearest hubs.
//!
//! A sector knows a fixed number of hubs in a tier, so a tier's cost grows only as the level does.

use std::collections::VecDeque;

use glam::{Vec2, Vec3Swizzles};
use rayon::prelude::*;
use wayless_nav::Area;
use wayless_nav::data::{
    Case, Cost, Data, Distances, HOMES, HUBS, Hierarchy, Link, NO_HUB, NONE, Pace, Role, Run,
    Signpost, Site,
};

use super::reach;

/// The sectors to each hub of the lowest tier.
const SPACING: usize = 16;
/// The hubs of a tier to each of the next.
const THINNING: usize = 3;
/// Waves are taken in any order if their costs differ by less than a run of this length.
const GRAIN: f32 = 8.0;
/// A wave that is farther ahead than this many grains is taken early.
const MOST_BATCHES: usize = 1 << 16;
/// The waves whose sectors are fetched together.
const AHEAD: usize = 64;

pub(super) fn hierarchies(data: &Data, zones: &[u32]) -> [Hierarchy; 2] {
    let tiers = hubs(data, zones);
    let for_case = |case| {
        let ground = Ground::new(data, case);
        if case != Case::Walks && ground.hops[0].is_empty() {
            return Hierarchy::default();
        }
        let sectors = data.floor.sectors.len();
        let mut hierarchy = Hierarchy {
            signposts: vec![
                Signpost { hubs: [NO_HUB; HUBS], exits: [NO_HUB; HUBS] };
                sectors * tiers.len()
            ],
            distances: vec![Distances::UNKNOWN; sectors * tiers.len()],
        };
        let parts = hierarchy
            .signposts
            .par_chunks_mut(sectors)
            .zip(hierarchy.distances.par_chunks_mut(sectors));
        parts.zip(&tiers).with_max_len(1).for_each(|((signposts, distances), hubs)| {
            ground.spread::<HUBS>(hubs, Way::Backwards, |wave, rank| {
                let (signpost, distances) =
                    (&mut signposts[wave.sector as usize], &mut distances[wave.sector as usize]);
                (signpost.hubs[rank], signpost.exits[rank]) = (wave.hub, wave.exit);
                distances.to_hubs[rank] = Cost::new(wave.cost);
            });
            ground.spread::<HOMES>(hubs, Way::Forwards, |wave, rank| {
                let distances = &mut distances[wave.sector as usize];
                (distances.homes[rank], distances.from_homes[rank]) =
                    (wave.hub, Cost::new(wave.cost));
                distances.entries[rank] = wave.exit;
            });
        });
        hierarchy
    };
    rayon::join(|| for_case(Case::Walks), || for_case(Case::Default)).into()
}

/// The sectors that are hubs, for each tier: spread evenly along a Z-order curve through each zone.
fn hubs(data: &Data, zones: &[u32]) -> Vec<Vec<u32>> {
    let mut is_large = vec![false; zones.len()];
    for (zone, size) in reach::by_size(zones) {
        is_large[zone as usize] = size >= SPACING / 2;
    }
    let z_order = |sector: u32| {
        let cell = ((middle(data, sector) + 131_072.0) / 16.0).as_uvec2();
        (0..16).fold(0_u32, |code, bit| {
            code | (cell.x >> bit & 1 | (cell.y >> bit & 1) << 1) << (2 * bit)
        })
    };
    let mut sectors: Vec<u32> = (0..zones.len() as u32)
        .filter(|&sector| is_large.get(zones[sector as usize] as usize) == Some(&true))
        .collect();
    sectors.sort_by_cached_key(|&sector| (zones[sector as usize], z_order(sector)));
    let spacing = SPACING.max(sectors.len().div_ceil(NO_HUB.into()));
    // The broadest floor is the likeliest to lie on the way to somewhere else.
    let size = |&&sector: &&u32| {
        let (links, middle) = (data.floor.links_of(sector), middle(data, sector));
        links
            .iter()
            .map(|link| (link.from - middle).perp_dot(link.to - middle))
            .sum::<f32>()
            .to_bits()
    };
    let thinned = |hubs: &[u32], by| {
        Vec::from_iter(hubs.chunks(by).filter_map(|near| near.iter().max_by_key(size).copied()))
    };
    let next = |hubs: &Vec<u32>| (hubs.len() > HUBS).then(|| thinned(hubs, THINNING));
    std::iter::successors(Some(thinned(&sectors, spacing)), next).collect()
}

fn middle(data: &Data, sector: u32) -> Vec2 {
    let links = data.floor.links_of(sector);
    links.iter().map(|link| link.from).sum::<Vec2>() / links.len() as f32
}

#[derive(Clone, Copy)]
enum Way {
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

/// An open link, with all that a wave needs to know of the sector beyond it.
struct Gate {
    ends: [Vec2; 2],
    beyond: u32,
    /// A wave's cost in a sector is that of getting to its middle.
    middle: Vec2,
    /// The number of its twin among the exits of that sector.
    exit: u16,
    changes_pace: bool,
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
struct Ground<'a> {
    data: &'a Data,
    rooms: Vec<Room>,
    gates: Vec<Gate>,
    /// For each [`Way`], by the sector that they start in.
    hops: [Vec<Hop>; 2],
    /// The cost of a [`GRAIN`].
    grain: f32,
}

/// The cheapest way between a hub and a sector, as it enters the sector.
///
/// It keeps its last turn and the wedge that it has come through since, so that its cost is that of
/// a walk pulled tight and not of one from link to link.
#[derive(Clone, Copy)]
struct Wave {
    cost: f32,
    sector: u32,
    hub: u16,
    exit: u16,
    turn: Vec2,
    cost_at_turn: f32,
    /// From the turn, to the vertices that bound the wedge. Zero lets all directions through.
    edges: [Vec2; 2],
}

impl<'a> Ground<'a> {
    fn new(data: &'a Data, case: Case) -> Self {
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
            let cost = pace
                .across(data, node.index)
                .filter(|_| !data.area_of(from).intersects(Area::UNSAFE));
            let (Some(cost), Some(exit), Some(entry)) = (cost, exit(index), exit(arrival)) else {
                continue;
            };
            hops[Way::Backwards as usize].push(Hop { from: to, to: from, cost, exit });
            // The arrival of a door does not say which button opened it.
            if data.traversals[node.index as usize].then == NONE {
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
    fn spread<const K: usize>(&self, hubs: &[u32], way: Way, mut settle: impl FnMut(&Wave, usize)) {
        let mut known = vec![[NO_HUB; K]; self.rooms.len()];
        let is_new = |known: &[u16; K], hub: u16| {
            known.iter().fold(known[K - 1] == NO_HUB, |is_new, &other| is_new & (other != hub))
        };
        let mut open = Queue { scale: self.grain.recip(), first: 0, batches: VecDeque::new() };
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

impl Wave {
    fn from(site: Site, cost: f32, hub: u16, exit: u16) -> Self {
        let (sector, turn) = (site.sector, site.position.xy());
        Self { cost, sector, hub, exit, turn, cost_at_turn: cost, edges: [Vec2::ZERO; 2] }
    }

    fn through(self, gate: &Gate, each: f32) -> Self {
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

    fn cost_at(self, point: Vec2, each: f32) -> f32 {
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
struct Queue {
    /// Batches to a unit of cost.
    scale: f32,
    /// The number of the first of `batches`.
    first: usize,
    batches: VecDeque<Vec<Wave>>,
}

impl Queue {
    fn push(&mut self, wave: Wave) {
        let ahead =
            ((wave.cost * self.scale) as usize).saturating_sub(self.first).min(MOST_BATCHES);
        if ahead >= self.batches.len() {
            self.batches.resize_with(ahead + 1, Vec::new);
        }
        self.batches[ahead].push(wave);
    }

    fn pop(&mut self) -> Option<Vec<Wave>> {
        while self.batches.front()?.is_empty() {
            self.batches.pop_front();
            self.first += 1;
        }
        self.batches.front_mut().map(std::mem::take)
    }
}
