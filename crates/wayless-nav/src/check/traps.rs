//! Where a player can get to, with no way back to the main part of the map.

use std::collections::BTreeSet;

use wayless_world::{PlaceKind, Stance, Team};

use super::Trap;
use super::components::{self, Edges};
use super::network::{Network, Reach, Rules};
use super::spawns::Start;
use crate::{Area, SectorId};

pub(super) fn find(network: &Network, starts: &[Start], reaches: &[Reach]) -> Vec<Trap> {
    let mut free = vec![true; network.len()];
    for team in [None, Some(Team::Red), Some(Team::Blue)] {
        let own = starts.iter().zip(reaches).filter(|(start, _)| start.place.team == team);
        let own: Vec<_> = own.map(|(_, reach)| reach).collect();
        let is_reached = |node: usize| {
            own.iter().any(|reach| reach.nodes[node])
                && !network.area(node).intersects(Area::UNSAFE)
        };
        let reached: Vec<bool> = (0..network.len()).map(is_reached).collect();
        let returns = returning(network, &edges(network, team), &reached);
        (0..network.len()).for_each(|node| free[node] &= returns[node] || !reached[node]);
    }
    let mut joins = edges(network, None);
    components::reversed(&joins)
        .into_iter()
        .zip(&mut joins)
        .for_each(|(back, all)| all.extend(back));
    let groups = (0..network.len()).map(|node| components::spread(&joins, node, &mut free));
    let mut traps: Vec<_> = groups.filter_map(|nodes| trap(network, &nodes)).collect();
    traps.sort_by(|a, b| b.area.total_cmp(&a.area));
    traps
}

fn edges(network: &Network, team: Option<Team>) -> Edges {
    let mut edges = vec![Vec::new(); network.len()];
    for (node, ends) in edges.iter_mut().enumerate() {
        network.moves(node, team, Rules::PLAIN, |to, _| ends.push(to));
    }
    edges
}

/// For each node, whether it leads to the main part.
fn returning(network: &Network, edges: &Edges, reached: &[bool]) -> Vec<bool> {
    let (back, mut returns) = (components::reversed(edges), vec![false; network.len()]);
    let mut places = vec![Vec::new(); network.len()];
    network.touches.iter().for_each(|&(node, place)| places[node].push(place));
    let has_items = network.nav.places().iter().any(|place| place.kind != PlaceKind::Spawn);
    // Size alone would pick the floor of a void, and places alone a room of spawns.
    let weight = |part: &Vec<usize>| {
        let places: BTreeSet<_> = part.iter().flat_map(|&node| &places[node]).collect();
        let size = part.iter().fold(0.0, |sum, &node| sum + network.size(node));
        (has_items && !places.is_empty(), (size * (1 + places.len()) as f64) as u64)
    };
    let parts = components::strongly_connected(edges, &back).into_iter();
    if let Some(main) = parts.filter(|part| reached[part[0]]).max_by_key(weight) {
        components::spread(&back, main[0], &mut returns);
    }
    returns
}

fn trap(network: &Network, nodes: &[usize]) -> Option<Trap> {
    let largest = nodes.iter().max_by(|&&a, &&b| network.size(a).total_cmp(&network.size(b)))?;
    let sectors = nodes.iter().filter(|&&node| node < network.data().floor.sectors.len());
    Some(Trap {
        position: network.nav.to_map(network.site(*largest).position, Stance::Standing),
        area: nodes.iter().map(|&node| network.size(node)).sum(),
        sectors: sectors.map(|&node| SectorId(node as u64)).collect(),
        is_wet: nodes.iter().any(|&node| network.area(node).contains(Area::WATER)),
    })
}
