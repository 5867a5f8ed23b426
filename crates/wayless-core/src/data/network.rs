//! How the networks that routes are searched on are kept. They are made from the floor, and not stored.
//!
//! A network parts the floor into *clusters* of one area each. A cluster's *table* has the length of
//! the shortest walk within it between any two of its *stops*. No cost and no filter changes those,
//! and a change of the floor spoils only the tables where it is.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};
use wayless_geom::Aabb;

use super::index::LANES;
use super::{Area, NONE, Run, Site};

/// What a network is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Routes with traversals.
    Routes,
    /// Walks.
    Walks,
    /// Walks in a small level that never changes, where large clusters are worth their making.
    StillWalks,
}

/// A network for each [`Purpose`], each made or mended when it is first needed.
#[derive(Clone, Debug, Default)]
pub struct Networks(pub(crate) [Upkeep; 3]);

/// They follow from the rest of a level.
impl PartialEq for Networks {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Debug, Default)]
pub(crate) struct Upkeep {
    pub(crate) ready: OnceLock<Network>,
    pub(crate) stale: Mutex<Stale>,
}

/// In a world, what has changed since a network was last right.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stale {
    /// `None` for that of the level as it was built.
    pub(crate) network: Option<Network>,
    /// Each with the panel that it was then a piece of.
    pub(crate) sectors: Vec<[u32; 2]>,
    /// The positions in open water whose nodes have changed, by their bits.
    pub(crate) hubs: FxHashSet<[u32; 3]>,
}

impl Clone for Upkeep {
    fn clone(&self) -> Self {
        // Another thread may be mending it. It has either taken all that is stale, or nothing.
        loop {
            let stale = self.stale.lock().unwrap_or_else(PoisonError::into_inner).clone();
            if self.ready.get().is_some() || !stale.sectors.contains(&Stale::TAKEN) {
                return Self { ready: self.ready.clone(), stale: stale.into() };
            }
            self.ready.wait();
        }
    }
}

impl Stale {
    /// Stands among the sectors from when they are taken to be mended.
    pub(crate) const TAKEN: [u32; 2] = [NONE; 2];
}

impl Upkeep {
    #[inline]
    fn spoilt(&mut self) -> &mut Stale {
        let stale = self.stale.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(network) = self.ready.take() {
            *stale = Stale { network: Some(network), ..Stale::default() };
        }
        stale
    }
}

impl Networks {
    /// Notes that the nodes at a position in a world's open water have changed.
    pub fn spoil_hub(&mut self, position: [u32; 3]) {
        self.0[Purpose::Routes as usize].spoilt().hubs.insert(position);
    }

    /// Notes that the links or the nodes of a world's sector, a piece of `panel`, have changed.
    #[inline]
    pub fn spoil(&mut self, sector: u32, panel: u32) {
        for upkeep in &mut self.0[..Purpose::StillWalks as usize] {
            let sectors = &mut upkeep.spoilt().sectors;
            if sectors.last() == Some(&[sector, panel]) {
                continue;
            }
            // A world may change for a long time with no query.
            if sectors.len() == sectors.capacity() && sectors.len() >= 1024 {
                sectors.sort_unstable();
                sectors.dedup();
                sectors.reserve(sectors.len());
            }
            sectors.push([sector, panel]);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Network {
    /// For each sector.
    pub(crate) seats: Vec<Seat>,
    pub(crate) clusters: Vec<Arc<Cluster>>,
    /// The clusters that a world has emptied.
    pub(crate) vacant: Vec<u32>,
    /// The cluster of each position in open water that has nodes, by its bits.
    pub(crate) hubs: FxHashMap<[u32; 3], u32>,
    /// Those of its clusters, once each.
    pub(crate) areas: Vec<Area>,
    pub(crate) has_traversals: bool,
}

/// Where a sector is in a network.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seat {
    pub(crate) cluster: u32,
    /// Among the cluster's sectors.
    pub(crate) index: u32,
}

impl Seat {
    pub(crate) const EMPTY: Self = Self { cluster: NONE, index: NONE };
}

/// Sectors of one area that links join, or one position in open water.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cluster {
    pub(crate) table: OnceLock<Table>,
    pub(crate) area: Area,
    pub(crate) sectors: Vec<u32>,
    pub(crate) hub: Option<Site>,
}

/// A cluster's stops are in blocks of eight: first the pivots, then the gates, then the arrivals.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) stops: Vec<Stop>,
    /// The x and the y of each block. Those of a blank are infinite.
    pub(crate) points: Vec<[[f32; LANES]; 2]>,
    /// The block of the first gate.
    pub(crate) first_gate: usize,
    /// Those of ports come first.
    pub(crate) gates: Vec<Gate>,
    /// For each gate of ports, the cluster that it leads to.
    pub(crate) neighbours: Vec<u32>,
    /// The traversal of each arrival, in order.
    pub(crate) arrivals: Vec<u32>,
    /// A row of blocks for each stop. It is empty in a cluster where all stops see each other.
    pub(crate) lengths: Vec<[f32; LANES]>,
    /// For each of `lengths`, a pivot on the way, or [`Table::DIRECT`] or [`Table::CLEAR`].
    pub(crate) vias: Vec<[u16; LANES]>,
    /// For each sector, among `views`.
    pub(crate) outlooks: Vec<Run>,
    pub(crate) views: Vec<Views>,
    pub(crate) bounds: Aabb,
}

impl Table {
    /// The walk is straight.
    pub(crate) const DIRECT: u16 = u16::MAX - 1;
    /// It is straight, and passes no corner so closely that a route must turn there.
    pub(crate) const CLEAR: u16 = u16::MAX;
}

/// A point of a cluster at which a route may turn, come in or go out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub(crate) site: Site,
    pub(crate) kind: StopKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StopKind {
    /// A pivot where the cluster spans more than half a turn. `sides` are as a node's, and `flanks`
    /// are the areas beyond them. A wall counts as [`Area::NARROW`], which no walk enters.
    Corner { sides: [Vec2; 2], flanks: [Area; 2] },
    /// A pivot on a link of a tight place.
    Middle,
    /// Just inside this link, which leads to another cluster. That has a port facing it.
    Port(u32),
    /// Of this traversal.
    Departure(u32),
    /// Of this traversal.
    Arrival(u32),
    /// It fills a block.
    Blank,
}

/// A block of ports that lead to one cluster, or of departures.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    /// The x and the y of where each leads.
    pub(crate) ends: [[f32; LANES]; 2],
    /// The time of each traversal.
    pub(crate) seconds: [f32; LANES],
    /// That of the cluster beyond the ports.
    pub(crate) area: Area,
    /// How many gates to that cluster come before it. The gate that faces it has the same number.
    pub(crate) ordinal: u32,
}

/// Eight stops, each with the directions between which it sees into one sector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Views {
    pub(crate) points: [[f32; LANES]; 2],
    /// The right edges, of length 1, or 0 for a stop that sees all round.
    pub(crate) right: [[f32; LANES]; 2],
    pub(crate) left: [[f32; LANES]; 2],
    pub(crate) stops: [u16; LANES],
    /// A bit for each lane that is in use.
    pub(crate) used: u32,
}
