//! Signposts for a large level: in each of a few tiers, the way from every sector to its nearest hubs.
//!
//! A sector knows a fixed number of hubs in a tier, so a tier's cost grows only as the level does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3Swizzles};
use rayon::prelude::*;
use wayless_nav::Area;
use wayless_nav::data::{
    Case, Cost, Data, Distances, HOMES, HUBS, Hierarchy, Link, NO_HUB, NONE, Pace, Role, Signpost,
    Site,
};

use super::reach;

/// The sectors to each hub of the lowest tier.
const SPACING: usize = 16;
/// The hubs of a tier to each of the next.
const THINNING: usize = 3;

pub(super) fn hierarchies(data: &Data, zones: &[u32]) -> [Hierarchy; 2] {
    let tiers = hubs(data, zones);
    [Case::Walks, Case::Default].map(|case| {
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
        parts.zip(&tiers).for_each(|((signposts, distances), hubs)| {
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
    })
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

/// The floor, and the traversals that one case allows.
struct Ground<'a> {
    data: &'a Data,
    pace: Pace<'a>,
    /// A wave's cost in a sector is that of getting to its middle.
    middles: Vec<Vec2>,
    /// For each [`Way`], by the sector that they start in.
    hops: [Vec<Hop>; 2],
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
        let middles =
            (0..data.floor.sectors.len() as u32).map(|sector| middle(data, sector)).collect();
        Self { data, pace, middles, hops }
    }

    /// Spreads waves from all `hubs` at once, and calls `settle` for the first `K` in each sector.
    fn spread<const K: usize>(&self, hubs: &[u32], way: Way, mut settle: impl FnMut(&Wave, usize)) {
        let (floor, hops) = (&self.data.floor, &self.hops[way as usize]);
        let first_hops: Vec<usize> = (0..=floor.sectors.len() as u32)
            .map(|sector| hops.partition_point(|hop| hop.from.sector < sector))
            .collect();
        let mut known = vec![[NO_HUB; K]; floor.sectors.len()];
        let is_new = |known: &[u16; K], hub: u16| known[K - 1] == NO_HUB && !known.contains(&hub);
        let mut open = Queue::default();
        for (&sector, hub) in hubs.iter().zip(0..) {
            let position = self.middles[sector as usize].extend(0.0);
            open.push(Wave::from(Site { position, sector }, 0.0, hub, NO_HUB));
        }
        while let Some(wave) = open.pop() {
            let (sector, hub) = (wave.sector as usize, wave.hub);
            if !is_new(&known[sector], hub) {
                continue;
            }
            let rank = known[sector].iter().take_while(|&&hub| hub != NO_HUB).count();
            known[sector][rank] = hub;
            settle(&wave, rank);
            let each = self.pace.cost(floor.sectors[sector].area);
            for link in floor.links_of(wave.sector) {
                if floor.is_open(link, Area::UNSAFE) && is_new(&known[link.right as usize], hub) {
                    open.push(self.across(wave, link, each));
                }
            }
            for hop in &hops[first_hops[sector]..first_hops[sector + 1]] {
                if is_new(&known[hop.to.sector as usize], hub) {
                    let point = hop.from.position.xy();
                    let there = wave.turned_for([point; 2], each);
                    let cost = there.cost_at_turn + there.turn.distance(point) * each + hop.cost;
                    open.push(Wave::from(hop.to, cost.max(wave.cost), hub, hop.exit));
                }
            }
        }
    }

    fn across(&self, wave: Wave, link: &Link, each: f32) -> Wave {
        let (beyond, mut next) = (
            &self.data.floor.sectors[link.right as usize],
            wave.turned_for([link.from, link.to], each),
        );
        let (from, to, [right, left]) = (link.from - next.turn, link.to - next.turn, next.edges);
        next.edges = [
            if right.perp_dot(from) >= 0.0 { from } else { right },
            if to.perp_dot(left) >= 0.0 { to } else { left },
        ];
        let nearest = link.nearest(next.turn.as_dvec2()).as_vec2();
        let (entering, middle) = (
            next.cost_at_turn + next.turn.distance(nearest) * each,
            self.middles[link.right as usize],
        );
        let there = next.turned_for([middle; 2], each);
        next.cost = wave.cost.max(there.cost_at_turn + there.turn.distance(middle) * each);
        (next.sector, next.exit) =
            (link.right, (link.twin - beyond.links.start).min(NO_HUB.into()) as u16);
        if self.pace.cost(beyond.area) != each || next.edges[0].perp_dot(next.edges[1]) <= 0.0 {
            (next.turn, next.cost_at_turn, next.edges) = (nearest, entering, [Vec2::ZERO; 2]);
        }
        next
    }
}

impl Wave {
    fn from(site: Site, cost: f32, hub: u16, exit: u16) -> Self {
        let (sector, turn) = (site.sector, site.position.xy());
        Self { cost, sector, hub, exit, turn, cost_at_turn: cost, edges: [Vec2::ZERO; 2] }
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

/// Gives the cheapest wave first. The heap holds only keys, so that it stays in the cache.
#[derive(Default)]
struct Queue {
    /// The bits of a cost, and then a slot.
    heap: BinaryHeap<Reverse<u64>>,
    slots: Vec<Wave>,
    free: Vec<u32>,
}

impl Queue {
    fn push(&mut self, wave: Wave) {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(wave);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = wave;
        self.heap.push(Reverse(u64::from(wave.cost.to_bits()) << 32 | u64::from(slot)));
    }

    fn pop(&mut self) -> Option<Wave> {
        let slot = self.heap.pop()?.0 as u32;
        self.free.push(slot);
        Some(self.slots[slot as usize])
    }
}
