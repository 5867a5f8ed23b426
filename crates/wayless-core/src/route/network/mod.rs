//! Makes the networks that routes are searched on, and keeps those of a world in step with it.

mod mending;
mod partition;
mod stops;
mod table;
mod views;

use std::sync::{Arc, PoisonError};

pub(super) use stops::{HOP, PORT_GAP, port_site};

use crate::data::{Area, Cluster, Data, Network, Purpose, Seat, Site, Stale, Table};

/// A level with more sectors than this has no network for still walks.
const SMALL_LEVEL: usize = 4096;
/// And one with more than this makes each table only when a route first needs it, to save memory.
const LARGE_LEVEL: usize = 1 << 15;

impl Purpose {
    /// About the most pivots of a cluster. A table takes the cube of that to make, and a route
    /// takes longer for each cluster that it crosses.
    fn limit(self) -> f32 {
        if self == Self::StillWalks { 250.0 } else { 120.0 }
    }
}

impl Data {
    fn purpose(&self, walk_only: bool, is_still: bool) -> Purpose {
        if !walk_only && !self.traversals.is_empty() {
            Purpose::Routes
        } else if is_still && self.floor.sectors.len() <= SMALL_LEVEL {
            Purpose::StillWalks
        } else {
            Purpose::Walks
        }
    }

    #[inline]
    pub(super) fn network(&self, walk_only: bool) -> &Network {
        self.network_for(self.purpose(walk_only, self.overlay.is_none()))
    }

    #[inline]
    fn network_for(&self, purpose: Purpose) -> &Network {
        let upkeep = &self.index.networks.0[purpose as usize];
        upkeep.ready.get_or_init(|| {
            let Some(overlay) = &self.overlay else { return Network::new(self, purpose) };
            let taken = Stale { sectors: vec![Stale::TAKEN], ..Stale::default() };
            let Stale { network, sectors, hubs } = std::mem::replace(
                &mut *upkeep.stale.lock().unwrap_or_else(PoisonError::into_inner),
                taken,
            );
            let mut network = network.unwrap_or_else(|| overlay.base.network_for(purpose).clone());
            network.mend((self, overlay), purpose, sectors);
            network.mend_hubs(self, hubs);
            network
        })
    }

    /// Parts a chunk into the clusters that a world's own will lie in.
    pub fn prepare_homes(&self) {
        self.network_for(Purpose::Walks);
    }

    /// The work of making every table that a level's routes will read, or else a world's, in pieces
    /// that can run on any threads. What is not done here is done by the first route that needs it.
    pub fn preparations(&self, for_world: bool) -> Vec<impl Fn() + Send + Sync> {
        let mut purposes = [true, false].map(|it| self.purpose(it, !for_world)).to_vec();
        purposes.dedup();
        let networks = purposes.into_iter().map(|purpose| self.network_for(purpose));
        let jobs = networks.flat_map(|network| {
            let is_large = self.floor.sectors.len() > LARGE_LEVEL;
            let clusters = 0..if is_large { 0 } else { network.clusters.len() as u32 };
            clusters.map(move |cluster| move || _ = network.table(self, cluster))
        });
        jobs.collect()
    }
}

impl Network {
    fn new(data: &Data, purpose: Purpose) -> Self {
        let seats = vec![Seat::EMPTY; data.floor.sectors.len()];
        let has_traversals = purpose == Purpose::Routes;
        let mut network = Self { seats, has_traversals, ..Self::default() };
        let sectors = Vec::from_iter(data.floor.live_sectors());
        for group in partition::groups(data, &sectors, has_traversals, purpose.limit()) {
            network.put(network.clusters.len() as u32, Cluster::of(data, group));
        }
        let afloat = data.graph.nodes.iter().filter(|node| has_traversals && node.site.is_afloat());
        for site in afloat.map(|node| node.site) {
            let id = network.clusters.len() as u32;
            if *network.hubs.entry(bytemuck::cast(site.position)).or_insert(id) == id {
                network
                    .put(id, Cluster { area: Area::WATER, hub: Some(site), ..Cluster::default() });
            }
        }
        network
    }

    fn put(&mut self, id: u32, cluster: Cluster) {
        for (index, &sector) in (0..).zip(&cluster.sectors) {
            self.seats[sector as usize] = Seat { cluster: id, index };
        }
        if !self.areas.contains(&cluster.area) {
            self.areas.push(cluster.area);
        }
        match self.clusters.get_mut(id as usize) {
            Some(old) => *old = Arc::new(cluster),
            None => self.clusters.push(Arc::new(cluster)),
        }
    }

    /// The seat of a site's sector. Its cluster is `NONE` for one that is afloat and at no node.
    #[inline]
    pub(super) fn seat_of(&self, site: Site) -> Seat {
        self.seats.get(site.sector as usize).copied().unwrap_or_else(|| {
            let hub = self.hubs.get(&bytemuck::cast::<_, [u32; 3]>(site.position));
            hub.map_or(Seat::EMPTY, |&cluster| Seat { cluster, index: 0 })
        })
    }

    #[inline]
    pub(super) fn table(&self, data: &Data, cluster: u32) -> &Table {
        self.clusters[cluster as usize].table.get_or_init(|| Table::new(data, self, cluster))
    }
}

impl Cluster {
    fn of(data: &Data, sectors: Vec<u32>) -> Self {
        Self { area: data.floor.sectors[sectors[0] as usize].area, sectors, ..Self::default() }
    }
}
