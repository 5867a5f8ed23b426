//! What routing looks up.

mod all_pairs;
mod atlas;
mod hierarchy;
mod landmarks;
mod network;
mod reach;

use rayon::prelude::*;
use wayless_nav::data::{self, Data, Run, Tables};

/// A level gets sightlines if it has no more sectors than this,
const MOST_SECTORS: usize = 4096;
/// and would have no more of them than this, by a sample of its nodes.
const MOST_SIGHTLINES: usize = 500_000;
const SAMPLE: usize = 128;

/// Adds sightlines and all-pairs tables or, to a level that is too large for them, a hierarchy.
pub(crate) fn add_tables(data: &mut Data, as_if_large: bool) {
    let zones = crate::zones::zones(&data.floor);
    if as_if_large || !has_few_sightlines(data) {
        let (reach, hierarchies) =
            rayon::join(|| reach::reach(data, &zones), || hierarchy::hierarchies(data, &zones));
        data.tables = Tables { reach, hierarchies, ..Tables::default() };
        return;
    }
    let nodes = (0..data.graph.nodes.len()).into_par_iter();
    let lines: Vec<_> = nodes.map(|node| data::sightlines_from(data, node)).collect();
    let graph = &mut data.graph;
    graph.sightlines_from =
        lines.into_iter().map(|lines| Run::append(&mut graph.sightlines, lines)).collect();

    let data_now = &*data;
    let (((walks, views), default), (reach, landmarks)) = rayon::join(
        || {
            rayon::join(
                || all_pairs::for_walks(data_now, &zones),
                || all_pairs::for_default(data_now),
            )
        },
        || (reach::reach(data_now, &zones), landmarks::landmarks(data_now)),
    );
    data.tables =
        Tables { reach, landmarks, all_pairs: [walks, default], views, ..Tables::default() };
    data.tables.atlas = atlas::atlas(data);
}

fn has_few_sightlines(data: &Data) -> bool {
    let (nodes, stride) = (data.graph.nodes.len(), data.graph.nodes.len() / SAMPLE + 1);
    let sample = || {
        (0..nodes)
            .into_par_iter()
            .step_by(stride)
            .map(|node| data::sightlines_from(data, node).len())
    };
    nodes * nodes <= MOST_SIGHTLINES
        || data.floor.sectors.len() <= MOST_SECTORS
            && sample().sum::<usize>() * stride <= MOST_SIGHTLINES
}
