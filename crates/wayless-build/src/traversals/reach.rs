//! Which floor a player can get to from the spawns.

use rustc_hash::{FxHashMap, FxHashSet};
use wayless_nav::data::{Data, NONE, Node, Site, Traversal};
use wayless_nav::{Area, Nav, TraversalKind};
use wayless_world::PlaceKind;

fn spawns<'a>(data: &'a Data, touches: &'a [Node]) -> impl Iterator<Item = Site> + 'a {
    let is_spawn = |node: &&Node| data.header.places[node.index as usize].kind == PlaceKind::Spawn;
    touches.iter().filter(is_spawn).map(|node| node.site)
}

pub(super) fn has_spawn(data: &Data, touches: &[Node]) -> bool {
    spawns(data, touches).next().is_some()
}

/// For each sector, whether it is safe and can be reached without a rocket.
pub(super) fn zones(
    data: &Data,
    zones: &[u32],
    touches: &[Node],
    traversals: &[Traversal],
) -> Vec<bool> {
    let key = |site: Site| {
        if site.is_afloat() {
            site.position.to_array().map(f32::to_bits)
        } else {
            [NONE, NONE, site.sector]
        }
    };
    let mut leaving: FxHashMap<_, Vec<Site>> = FxHashMap::default();
    for orders in traversals.iter().filter(|orders| orders.kind() != TraversalKind::RocketJump) {
        let to = traversals.get(orders.then as usize).unwrap_or(orders).to;
        let is_gated = orders.style.contains(wayless_nav::data::Style::GATED);
        leaving.entry(key(orders.from)).or_default().extend((!is_gated).then_some(to));
    }
    let mut stack: Vec<Site> = spawns(data, touches).collect();
    let (floor, mut seen) = (&data.floor, FxHashSet::default());
    while let Some(site) = stack.pop() {
        if seen.insert(key(site)) {
            stack.extend(leaving.get(&key(site)).into_iter().flatten());
            let links = floor.sectors.get(site.sector as usize).map_or(0..0, |it| it.links.range());
            let open = links.filter(|&link| {
                floor.is_open(&floor.links[link], Area::UNSAFE) || data.is_ford(link)
            });
            stack.extend(open.map(|link| Site { sector: floor.links[link].right, ..site }));
        }
    }
    (0..)
        .zip(zones)
        .map(|(sector, &zone)| zone != NONE && seen.contains(&[NONE, NONE, sector]))
        .collect()
}

/// Unsafe floor counts as reachable if it is joined to safe floor that is. In a level with no spawn
/// on its floor, all is reachable that is `unsealed`.
pub(super) fn mark_sectors(nav: &mut Nav, touches: &[Node], unsealed: Option<Vec<bool>>) {
    let (data, of_sector) = (nav.data(), crate::zones::zones(&nav.data().floor));
    let reached = unsealed.unwrap_or_else(|| zones(data, &of_sector, touches, &data.traversals));
    let sectors = &mut nav.data_mut().floor.sectors;
    let islands: FxHashSet<u32> = sectors
        .iter()
        .zip(&reached)
        .filter(|(_, reached)| **reached)
        .map(|(sector, _)| sector.island)
        .collect();
    for ((sector, reached), zone) in sectors.iter_mut().zip(reached).zip(of_sector) {
        sector.reachable = u32::from(reached || zone == NONE && islands.contains(&sector.island));
    }
}
