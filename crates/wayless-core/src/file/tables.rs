//! The sections of the tables.

use super::container::{Fault, Reader, Writer};
use crate::data::{AllPairs, Atlas, Chart, Data, Hierarchy, SHAPES, Tables, Views};

pub(super) fn write(tables: &Tables, out: &mut Writer) {
    let Tables { reach, landmarks, all_pairs, views, hierarchies, atlas } = tables;
    out.add(b"GRID", 0, &[atlas.grid]);
    out.add(b"COLS", 0, &atlas.columns);
    out.add(b"PATT", 0, &atlas.patterns);
    out.add(b"CHAR", 0, &atlas.charts);
    out.add(b"BUMP", 0, &atlas.bumps);
    out.add(b"RECH", 0, reach);
    out.add(b"MARK", 0, landmarks);
    out.add(b"LOOK", 0, &views.outlooks);
    out.add(b"VIEW", 0, &views.blocks);
    for ((pairs, hierarchy), case) in all_pairs.iter().zip(hierarchies).zip(0..) {
        out.add(b"STOP", case, &pairs.stops);
        out.add(b"PAIR", case, &pairs.entries);
        out.add(b"SIGN", case, &hierarchy.signposts);
        out.add(b"DIST", case, &hierarchy.distances);
    }
}

pub(super) fn read(file: &Reader) -> Result<Tables, Fault> {
    let all_pairs = |case| -> Result<_, Fault> {
        Ok(AllPairs { stops: file.get(b"STOP", case)?, entries: file.get(b"PAIR", case)? })
    };
    let hierarchy = |case| -> Result<_, Fault> {
        Ok(Hierarchy { signposts: file.get(b"SIGN", case)?, distances: file.get(b"DIST", case)? })
    };
    Ok(Tables {
        reach: file.get(b"RECH", 0)?,
        landmarks: file.get(b"MARK", 0)?,
        all_pairs: [all_pairs(0)?, all_pairs(1)?],
        views: Views { outlooks: file.get(b"LOOK", 0)?, blocks: file.get(b"VIEW", 0)? },
        hierarchies: [hierarchy(0)?, hierarchy(1)?],
        atlas: Atlas {
            grid: file.get(b"GRID", 0)?.pop().unwrap_or_default(),
            columns: file.get(b"COLS", 0)?,
            patterns: file.get(b"PATT", 0)?,
            charts: file.get(b"CHAR", 0)?,
            bumps: file.get(b"BUMP", 0)?,
        },
    })
}

/// Whether the tables have the sizes that queries take for granted. Hops and signposts are too many
/// to check here, and are checked as they are followed.
pub(super) fn fit(data: &Data) -> bool {
    let Tables { reach, landmarks, all_pairs, views, hierarchies, atlas } = &data.tables;
    let (sectors, nodes) = (data.floor.sectors.len(), data.graph.nodes.len());
    let is_corner = |&node: &u32| {
        data.graph.nodes.get(node as usize).is_some_and(|node| !node.site.is_afloat())
    };
    let names_volumes = |chart: &Chart| {
        let is_volume = |at: usize| usize::from(chart.shapes[at]) < data.volumes.volumes.len();
        (0..SHAPES).all(|at| chart.volumes >> (2 * at) & 3 == 0 || is_volume(at))
    };
    [0, sectors].contains(&reach.len())
        && [0, nodes].contains(&landmarks.len())
        && all_pairs.iter().all(|pairs| [0, nodes].contains(&pairs.stops.len()))
        && (views.outlooks.is_empty() || all_pairs[0].stops.len() == nodes)
        && views.outlooks.iter().all(|outlook| views.blocks.get(outlook.blocks.range()).is_some())
        && views.blocks.iter().all(|block| block.node.iter().all(is_corner))
        && atlas.charts.iter().all(names_volumes)
        && sectors > 0
        && hierarchies.iter().all(|tiers| tiers.signposts.len() == tiers.distances.len())
}
