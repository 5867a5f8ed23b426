//! Which floor a player can get to from the spawns.

use rustc_hash::{FxHashMap, FxHashSet};
use wayless_core::data::{Data, NONE, Node, Site, Traversal};
use wayless_core::search::Flood;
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
    // A point in open water is numbered after the sectors.
    let (floor, mut afloat) = (&data.floor, FxHashMap::default());
    let mut vertex = |site: Site| {
        if !site.is_afloat() {
            return site.sector as usize;
        }
        let next = floor.sectors.len() + afloat.len();
        *afloat.entry(site.position.to_array().map(f32::to_bits)).or_insert(next)
    };
    let mut leaving: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    let is_open = |it: &&Traversal| it.kind != TraversalKind::RocketJump && !it.is_gated();
    for orders in traversals.iter().filter(is_open) {
        let to = vertex(orders.then().map_or(orders, |then| &traversals[then as usize]).to);
        leaving.entry(vertex(orders.from)).or_default().push(to);
    }
    let reached = Flood::of(spawns(data, touches).map(vertex), |at| {
        let links = floor.sectors.get(at).map_or(0..0, |it| it.links.range());
        let open = links
            .filter(|&link| floor.is_open(&floor.links[link], Area::UNSAFE) || data.is_ford(link));
        open.map(|link| floor.links[link].right as usize)
            .chain(leaving.get(&at).into_iter().flatten().copied())
    });
    zones.iter().enumerate().map(|(sector, &zone)| zone != NONE && reached.has(sector)).collect()
}

/// Unsafe floor counts as reachable if it is joined to safe floor that is. In a level with no spawn
/// on its floor, all is reachable that is `unsealed`.
pub(super) fn mark_sectors(nav: &mut Nav, touches: &[Node], unsealed: Option<Vec<bool>>) {
    let (data, of_sector) = (nav.data(), crate::zones::zones(&nav.data().floor));
    let reached = unsealed.unwrap_or_else(|| zones(data, &of_sector, touches, &data.traversals));
    let sectors = &mut nav.data_mut().floor.sectors;
    let reachable = sectors.iter().zip(&reached).filter(|(_, reached)| **reached);
    let islands: FxHashSet<u32> = reachable.map(|(sector, _)| sector.island).collect();
    for ((sector, reached), zone) in sectors.iter_mut().zip(reached).zip(of_sector) {
        sector.reachable = u32::from(reached || zone == NONE && islands.contains(&sector.island));
    }
}
