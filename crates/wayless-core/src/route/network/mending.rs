//! Parts afresh the clusters that a world's changes have touched.
//!
//! A sector's *home* is the cluster that held it in the level or the chunk as that was built, or else the top that
//! it is a piece of. No cluster spans two homes, so the clusters depend on the floor as it is, and
//! not on when it was last routed on.

use super::partition;
use crate::data::{Area, Cluster, Data, NONE, Network, Overlay, Purpose, Seat, Site, Slot};

/// A home may grow this many times as heavy as the limit before it is parted.
const GROWTH: f32 = 2.0;

impl Network {
    /// `changed` are sectors, each with a panel that it has been a piece of.
    pub(super) fn mend(
        &mut self,
        (data, overlay): (&Data, &Overlay),
        purpose: Purpose,
        changed: Vec<[u32; 2]>,
    ) {
        self.seats.resize(data.floor.sectors.len(), Seat::EMPTY);
        // A chunk has no traversals of its own.
        let built = |tract: u32| {
            overlay.tract(tract).level.network_for(if tract == 0 {
                purpose
            } else {
                Purpose::Walks
            })
        };
        let home_of = |panel: u32| {
            let Slot { tract, panel: own, .. } = overlay.slots[panel as usize];
            let origin = overlay.origin_of(panel).filter(|_| own == panel).ok_or(panel)?;
            Ok([tract, built(tract).seats[origin.1 as usize].cluster])
        };
        let homes = distinct(changed.iter().map(|&[_, panel]| home_of(panel)));
        let changed = distinct(changed.iter().map(|&[sector, _]| sector));
        let mut groups = Vec::new();
        for home in &homes {
            let (first, panels) = match home {
                &Ok([tract, home]) => {
                    let home = built(tract).clusters.get(home as usize);
                    (overlay.tract(tract).sectors.start, home.map_or(&[][..], |it| &it.sectors))
                }
                Err(top) => (0, std::slice::from_ref(top)),
            };
            let pieces = panels.iter().flat_map(|&panel| &overlay.pieces[(first + panel) as usize]);
            let (sectors, limit) = (distinct(pieces.copied()), GROWTH * purpose.limit());
            groups.extend(partition::groups(data, &sectors, self.has_traversals, limit));
        }
        let is_changed = |sector: &u32| changed.binary_search(sector).is_ok();
        let old_cluster = |sector: &u32| self.seats[*sector as usize].cluster;
        groups.retain(|group| {
            let old = self.clusters.get(old_cluster(&group[0]) as usize);
            old.is_none_or(|old| old.sectors != *group) || group.iter().any(is_changed)
        });

        // A group keeps the number that it had, so that its neighbours' tables stay right.
        let mut freed = distinct(groups.iter().flatten().chain(&changed).map(old_cluster));
        freed.retain(|&cluster| cluster != NONE);
        let mut keep = |group: &Vec<u32>| {
            let old = old_cluster(group.iter().find(|it| !is_changed(it))?);
            Some(freed.remove(freed.binary_search(&old).ok()?))
        };
        let kept: Vec<_> = groups.iter().map(&mut keep).collect();
        changed.iter().for_each(|&sector| self.seats[sector as usize] = Seat::EMPTY);
        freed.iter().for_each(|&id| self.clusters[id as usize] = Default::default());
        self.vacant.extend(freed);
        let mut moved = Vec::new();
        for (group, kept) in groups.into_iter().zip(kept) {
            let id = kept.or_else(|| self.vacant.pop()).unwrap_or(self.clusters.len() as u32);
            moved.extend(group.iter().filter(|&&it| self.seats[it as usize].cluster != id));
            self.put(id, Cluster::of(data, group));
        }
        let links = moved.iter().flat_map(|&sector: &u32| data.floor.links_of(sector));
        let beyond = links.filter_map(|link| self.seats.get(link.right as usize));
        for id in distinct(beyond.map(|seat| seat.cluster)) {
            self.put(id, Cluster::of(data, self.clusters[id as usize].sectors.clone()));
        }
        self.areas.retain(|&area| self.clusters.iter().any(|cluster| cluster.area == area));
    }

    /// Makes anew the clusters of these positions in open water.
    pub(super) fn mend_hubs(&mut self, data: &Data, changed: impl IntoIterator<Item = [u32; 3]>) {
        for position in distinct(changed.into_iter()) {
            if let Some(id) = self.hubs.remove(&position) {
                self.clusters[id as usize] = Default::default();
                self.vacant.push(id);
            }
            if data.graph.afloat.contains_key(&position) {
                let id = self.vacant.pop().unwrap_or(self.clusters.len() as u32);
                let hub = Some(Site::afloat(bytemuck::cast(position)));
                self.hubs.insert(position, id);
                self.put(id, Cluster { area: Area::WATER, hub, ..Cluster::default() });
            }
        }
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}
