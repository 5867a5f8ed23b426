//! The times to and from a few outlying nodes, which give a search its lower bound.

use wayless_core::data::{Case, Data, LANES, Landmarks, Role, Sightline};
use wayless_core::route::Pace;
use wayless_nav::Area;

use super::network::{Network, Tree};

pub(super) fn landmarks(data: &Data) -> Vec<Landmarks> {
    let (nodes, pace) = (&data.graph.nodes, Pace::of(Case::Default, data));
    // No filter's costs are in them, so that they serve all filters.
    let each = pace.cost(Area::empty());
    let along = |_, line: &Sightline| {
        (!line.areas.anywhere.intersects(Area::UNSAFE)).then_some(line.length * each)
    };
    let across = |id| pace.across(id).map(|_| data.traversals[id as usize].seconds);
    let forwards = Network::new(data, along, across);
    let backwards = forwards.reversed(|_| true);

    let is_played = |&node: &usize| {
        let sector = data.floor.sectors.get(nodes[node].site.sector as usize);
        sector.is_some_and(|sector| sector.reachable != 0)
            && [Role::CORNER, Role::ARRIVAL].contains(&nodes[node].role)
    };
    let played: Vec<usize> = (0..nodes.len()).filter(is_played).collect();
    let Some(&busiest) = played.iter().max_by_key(|&&node| forwards.edges_from(node as u32).len())
    else {
        return Vec::new();
    };
    let mut table = vec![Landmarks { from: [0.0; LANES], to: [0.0; LANES] }; nodes.len()];
    let (mut tree, mut landmark) = (Tree::default(), busiest);
    for lane in 0..LANES {
        let costs = &forwards.spread(landmark as u32, &mut tree).paths.costs;
        table.iter_mut().zip(costs).for_each(|(node, &cost)| node.from[lane] = cost);
        let costs = &backwards.spread(landmark as u32, &mut tree).paths.costs;
        table.iter_mut().zip(costs).for_each(|(node, &cost)| node.to[lane] = cost);
        // The next is the farthest, there and back, from those so far.
        let remoteness = |&node: &usize| {
            let trips = (0..=lane).map(|lane| table[node].from[lane] + table[node].to[lane]);
            Some((trips.filter(|trip| trip.is_finite()).min_by(f32::total_cmp)?.to_bits(), node))
        };
        landmark = played.iter().filter_map(remoteness).max().map_or(landmark, |(_, node)| node);
    }
    table
}
