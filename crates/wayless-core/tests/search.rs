//! The graph searches, against Floyd and Warshall's table of all least costs.

use proptest::collection::vec;
use proptest::prelude::*;
use wayless_core::search::{Flood, Paths, strong_components};
use wayless_scenes::for_all;

/// For each vertex, where its edges lead and their costs. Whole costs add up exactly.
type Graph = Vec<Vec<(usize, u8)>>;

/// Some have more vertices than a word has bits.
fn graphs() -> impl Strategy<Value = Graph> {
    (1..80_usize).prop_flat_map(|count| vec(vec((0..count, 0..10_u8), 0..4), count))
}

fn least_costs(graph: &Graph) -> Vec<Vec<f32>> {
    let (all, mut least) = (0..graph.len(), vec![vec![f32::INFINITY; graph.len()]; graph.len()]);
    for (from, (edges, row)) in graph.iter().zip(&mut least).enumerate() {
        edges.iter().for_each(|&(to, cost)| row[to] = row[to].min(cost.into()));
        row[from] = 0.0;
    }
    for (via, from) in all.clone().flat_map(|via| all.clone().map(move |from| (via, from))) {
        all.clone().for_each(|to| {
            least[from][to] = least[from][to].min(least[from][via] + least[via][to])
        });
    }
    least
}

#[test]
fn paths_are_the_cheapest_and_lead_back_to_the_start() {
    for_all(100, graphs(), |graph| {
        let (least, mut paths) = (least_costs(&graph), Paths::new(graph.len()));
        paths.offer([0, 0], 0.0, 0.0);
        while let Some(from) = paths.settle() {
            let way = Vec::from_iter(paths.way_back(from));
            let cost: f32 = way.windows(2).map(|step| least[step[1]][step[0]]).sum();
            assert_eq!((way.last(), cost), (Some(&0), least[0][from]));
            for &(to, cost) in &graph[from] {
                paths.offer([from, to], paths.costs[from] + f32::from(cost), 0.0);
            }
        }
        assert_eq!(paths.costs, least[0]);
    });
}

#[test]
fn a_flood_has_just_what_its_start_leads_to() {
    for_all(100, graphs(), |graph| {
        let flood = Flood::of([0], |from| graph[from].iter().map(|edge| edge.0));
        for (to, cost) in least_costs(&graph)[0].iter().enumerate() {
            assert_eq!(flood.has(to), cost.is_finite());
        }
    });
}

#[test]
fn a_strong_component_leads_all_round_itself_and_to_no_earlier_one() {
    for_all(100, graphs(), |graph| {
        let ends = |edges: &Vec<(usize, u8)>| edges.iter().map(|edge| edge.0).collect();
        let sets = strong_components(&Vec::from_iter(graph.iter().map(ends)));
        assert_eq!(sets.concat().len(), graph.len());
        let set_of = |vertex| sets.iter().position(|set| set.contains(&vertex)).unwrap();
        for (from, row) in least_costs(&graph).iter().enumerate() {
            for (to, cost) in row.iter().enumerate().filter(|it| set_of(it.0) <= set_of(from)) {
                assert_eq!(cost.is_finite(), set_of(to) == set_of(from));
            }
        }
    });
}
