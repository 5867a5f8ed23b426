//! What queries look up.

mod all_pairs;
mod atlas;
mod hierarchy;
mod landmarks;
mod network;
mod reach;

use rayon::prelude::*;
use wayless_core::data::{Data, Run, Sightline, Tables};
use wayless_core::route::sightlines_from;

use crate::plan::Plan;

/// A level gets sightlines if it has no more sectors than this,
const MOST_SECTORS: usize = 4096;
/// and would have no more of them than this, by a sample of its nodes.
const MOST_SIGHTLINES: usize = 500_000;
const SAMPLE: usize = 128;

/// Adds sightlines, all-pairs tables and an atlas or, to a level that is too large for them, a hierarchy.
pub(crate) fn add_tables(data: &mut Data, plan: Plan) {
    let zones = crate::zones::zones(&data.floor);
    if plan.carves && !plan.hierarchy {
        data.tables.reach = reach::reach(data, &zones);
        return;
    }
    let Some(lines) = (!plan.hierarchy).then(|| sightlines(data)).flatten() else {
        let (reach, hierarchies) =
            rayon::join(|| reach::reach(data, &zones), || hierarchy::hierarchies(data, &zones));
        data.tables = Tables { reach, hierarchies, ..Tables::default() };
        return;
    };
    let graph = &mut data.graph;
    graph.sightlines_from =
        lines.into_iter().map(|lines| Run::append(&mut graph.sightlines, lines)).collect();

    let data_now = &*data;
    let for_walks = || all_pairs::for_walks(data_now, &zones);
    let all_pairs = || rayon::join(for_walks, || all_pairs::for_default(data_now));
    let bounds = || (reach::reach(data_now, &zones), landmarks::landmarks(data_now));
    let (((walks, views), default), ((reach, landmarks), atlas)) =
        rayon::join(all_pairs, || (bounds(), atlas::atlas(data_now)));
    data.tables =
        Tables { reach, landmarks, all_pairs: [walks, default], views, atlas, ..Tables::default() };
}

/// Those of each node, unless there would be too many.
fn sightlines(data: &Data) -> Option<Vec<Vec<Sightline>>> {
    let (nodes, stride) = (data.graph.nodes.len(), data.graph.nodes.len() / SAMPLE + 1);
    let is_tiny = nodes * nodes <= MOST_SIGHTLINES;
    (is_tiny || data.floor.sectors.len() <= MOST_SECTORS).then_some(())?;
    let mut lines = vec![Vec::new(); nodes];
    let fill = |lines: &mut [Vec<Sightline>], sampled: bool| {
        let all = lines.par_iter_mut().with_max_len(32).enumerate();
        all.filter(|(node, _)| (node % stride == 0) == sampled)
            .map(|(node, lines)| {
                *lines = sightlines_from(data, node);
                lines.len()
            })
            .sum::<usize>()
    };
    (fill(&mut lines, true) * stride <= MOST_SIGHTLINES || is_tiny).then_some(())?;
    fill(&mut lines, false);
    Some(lines)
}
