//! Which zones get waypoints: those worth going to, and those on the way.

use std::collections::BTreeMap;

use wayless_core::data::{Data, Site};
use wayless_core::search::reversed;
use wayless_geom::Groups;

use super::passages::Passage;
use super::search::{components, fewest_hops};
use super::{BARRED, Rules};
use crate::models::plots::area_of;

/// The sectors that safe walks join are one zone, and each point in open water is one.
pub(super) struct Zones {
    of_sectors: Vec<usize>,
    afloat: BTreeMap<[u32; 3], usize>,
    is_chosen: Vec<bool>,
}

impl Zones {
    /// A zone is worth going to if it holds one of `needed`, or has room for a few waypoints.
    pub fn choose(
        data: &Data,
        rules: &Rules,
        passages: &[Passage],
        (spawns, needed): (&[Site], &[Site]),
        spacing: f32,
    ) -> Self {
        let (floor, sectors) = (&data.floor, data.floor.sectors.len());
        let is_safe = |sector: usize| !floor.sectors[sector].area.intersects(BARRED);
        let mut groups = Groups::new(sectors);
        for link in
            floor.links.iter().filter(|it| floor.is_open(it, BARRED) && is_safe(it.left as usize))
        {
            groups.join([link.left, link.right]);
        }
        let of_sectors = groups.into_lowest().into_iter().map(|zone| zone as usize).collect();
        let mut zones = Self { of_sectors, afloat: BTreeMap::new(), is_chosen: Vec::new() };
        for site in passages.iter().flat_map(|it| [it.from, it.to]).filter(Site::is_afloat) {
            let next = sectors + zones.afloat.len();
            zones.afloat.entry(bytemuck::cast(site.position)).or_insert(next);
        }
        let count = sectors + zones.afloat.len();
        let mut onward = vec![Vec::new(); count];
        for [from, to] in
            passages.iter().filter_map(|it| Some([zones.of(it.from)?, zones.of(it.to)?]))
        {
            onward[from].push(to);
        }
        let mut sizes = vec![0.0; count];
        for sector in (0..sectors).filter(|&it| is_safe(it) && floor.sectors[it].reachable != 0) {
            sizes[zones.of_sectors[sector]] += area_of(data, sector as u32);
        }
        let starts: Vec<usize> = spawns.iter().filter_map(|&it| zones.of(it)).collect();
        let (component, from_spawns) =
            (components(&onward), fewest_hops(&onward, starts.iter().copied()));
        let mut wanted: Vec<usize> = needed.iter().filter_map(|&it| zones.of(it)).collect();
        // The game is played where most of its places are, and only then where most floor is.
        let mut weights = vec![(false, 0, 0.0); count];
        wanted.iter().for_each(|&zone| weights[component[zone]].1 += 1);
        for zone in 0..count {
            weights[component[zone]].0 |= from_spawns.is_settled(zone);
            weights[component[zone]].2 += sizes[zone];
        }
        let rank = |zone: &usize| {
            let (is_reached, places, size) = weights[component[*zone]];
            (is_reached, (f64::from(places + 1) * size.sqrt()) as u64, sizes[*zone] as u64)
        };
        let home = (0..count).max_by_key(rank);
        // A careless bot wanders on to any crate that has a waypoint.
        let least = f64::from(spacing * spacing) * if rules.is_careless { 1.0 } else { 0.25 };
        let (there, back) = (fewest_hops(&onward, home), fewest_hops(&reversed(&onward), home));
        wanted.extend((0..count).filter(|&zone| sizes[zone] > least).chain(home));
        wanted.retain(|&zone| match rules.must_return {
            true => there.is_settled(zone) && back.is_settled(zone),
            false => there.is_settled(zone) || from_spawns.is_settled(zone),
        });
        zones.is_chosen = vec![false; count];
        for &end in &wanted {
            for tree in [&there, &back, &from_spawns].into_iter().filter(|it| it.is_settled(end)) {
                let way =
                    tree.way_back(end).take_while(|&it| !rules.must_return || there.is_settled(it));
                way.for_each(|zone| zones.is_chosen[zone] = true);
            }
        }
        for &start in starts.iter().filter(|&&it| back.is_settled(it)) {
            back.way_back(start).for_each(|zone| zones.is_chosen[zone] = true);
        }
        zones
    }

    fn of(&self, site: Site) -> Option<usize> {
        let afloat = || self.afloat.get(&bytemuck::cast::<_, [u32; 3]>(site.position));
        self.of_sectors.get(site.sector as usize).or_else(afloat).copied()
    }

    pub fn has(&self, site: Site) -> bool {
        self.of(site).is_some_and(|zone| self.is_chosen[zone])
    }

    pub fn has_sector(&self, sector: u32) -> bool {
        self.is_chosen[self.of_sectors[sector as usize]]
    }
}
