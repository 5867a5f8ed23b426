//! What lets a route to an unreachable goal be refused with no search.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use wayless_core::data::{Case, Data, NONE, Reach, Role, Site};
use wayless_core::route::Pace;
use wayless_core::search::Flood;

/// Each zone with its number of sectors, largest first.
pub(super) fn by_size(zones: &[u32]) -> Vec<(u32, usize)> {
    let mut sizes = vec![0; zones.len()];
    zones.iter().filter(|&&zone| zone != NONE).for_each(|&zone| sizes[zone as usize] += 1);
    let mut sizes: Vec<_> = (0..).zip(sizes).filter(|&(_, size)| size > 0).collect();
    sizes.sort_by_key(|&(_, size)| Reverse(size));
    sizes
}

pub(super) fn reach(data: &Data, zones: &[u32]) -> Vec<Reach> {
    let pace = Pace::of(Case::Default, data);
    // A place in the water is numbered after the zones, by its first node.
    let number = |site: Site| {
        zones
            .get(site.sector as usize)
            .copied()
            .unwrap_or_else(|| (zones.len() + data.graph.nodes_at(site).start) as u32)
    };
    let mut onwards: [FxHashMap<u32, Vec<u32>>; 2] = Default::default();
    for node in data.graph.nodes.iter().filter(|node| node.role == Role::DEPARTURE) {
        let ends = [node.site, data.arrival_of(node.index).1].map(number);
        if pace.across(node.index).is_some() && !ends.contains(&NONE) {
            onwards[0].entry(ends[0]).or_default().push(ends[1]);
            onwards[1].entry(ends[1]).or_default().push(ends[0]);
        }
    }
    let (mut marks, mut bit) = (vec![[0_u32; 2]; zones.len() + data.graph.nodes.len()], 1_u32);
    for (zone, _) in by_size(zones) {
        let [from, to] = marks[zone as usize];
        if from & to != 0 || bit == 0 {
            continue;
        }
        for (way, onwards) in onwards.iter().enumerate() {
            let next =
                |at: usize| onwards.get(&(at as u32)).into_iter().flatten().map(|&it| it as usize);
            for at in Flood::default().spread([zone as usize], next) {
                marks[at][way] |= bit;
            }
        }
        bit <<= 1;
    }
    let of = |&zone: &u32| {
        let [from, to] = marks.get(zone as usize).copied().unwrap_or([!0, 0]);
        Reach { zone, from, to }
    };
    zones.iter().map(of).collect()
}
