//! Signposts for a large level: in each of a few tiers, the way from every sector to its nearest hubs.
//!
//! A sector knows a fixed number of hubs in a tier, so a tier's cost grows only as the level does.

mod ground;
mod wave;

use glam::Vec2;
use rayon::prelude::*;
use wayless_core::data::{Case, Cost, Data, Distances, HOMES, HUBS, Hierarchy, NO_HUB, Signpost};

use super::reach;
use ground::{Ground, Way};

/// The sectors to each hub of the lowest tier.
const SPACING: usize = 16;
/// The hubs of a tier to each of the next.
const THINNING: usize = 3;

pub(super) fn hierarchies(data: &Data, zones: &[u32]) -> [Hierarchy; 2] {
    let tiers = hubs(data, zones);
    let for_case = |case| {
        let ground = Ground::new(data, case);
        if case != Case::Walks && !ground.has_hops() {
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
        let wedges = links.iter().map(|link| (link.from - middle).perp_dot(link.to - middle));
        wedges.sum::<f32>().to_bits()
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
