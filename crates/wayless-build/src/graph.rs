//! The graph that routes are searched on.

use rayon::prelude::*;
use wayless_nav::data::{self, Data, Run};

pub(crate) fn add_graph(data: &mut Data) {
    let corners = data::corners(data);
    let first_of = |sector: u32| corners.partition_point(|corner| corner.sector < sector) as u32;
    let run = |sector| Run { start: first_of(sector), end: first_of(sector + 1) };
    data.graph.corners_in = (0..data.floor.sectors.len() as u32).map(run).collect();
    data.graph.corners = corners;
    let all = (0..data.graph.corners.len()).into_par_iter();
    let lines: Vec<_> = all.map(|corner| data::sightlines_from(data, corner)).collect();
    let graph = &mut data.graph;
    graph.sightlines_from =
        lines.into_iter().map(|lines| Run::append(&mut graph.sightlines, lines)).collect();
}
