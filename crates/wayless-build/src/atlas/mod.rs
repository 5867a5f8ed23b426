//! Charts the space just over the floor that a player can reach.

mod column;
mod contents;

use bytemuck::cast_slice;
use glam::{UVec2, Vec3Swizzles};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use wayless_core::data::{Atlas, AtlasGrid, CELLS, Chart, Column, Data, LANES, Run, Storey};
use wayless_geom::Aabb;
use wayless_world::Stance;

use column::{Folio, column};

/// The side of a column, unless there would be too many of them.
const SIDE: f32 = 192.0;
const MOST_COLUMNS: u32 = 1 << 13;
/// A level with more sectors than this gets no charts,
const MOST_SECTORS: usize = 4096;
/// nor one whose charts would take more bytes than this.
const BUDGET: usize = 8 << 20;

pub(super) fn atlas(data: &Data) -> Atlas {
    let floor = &data.floor;
    let reached =
        floor.links.iter().filter(|link| floor.sectors[link.left as usize].reachable != 0);
    let span: Aabb = reached.map(|link| Aabb::from(link.from.extend(0.0))).collect();
    let volumes = data.space(Stance::Standing).volumes.end;
    if span.min.x > span.max.x || floor.sectors.len() > MOST_SECTORS || volumes > u16::MAX.into() {
        return Atlas::default();
    }
    let grid = grid_over(span);
    let columns: Vec<_> = (0..grid.size.element_product())
        .into_par_iter()
        .with_max_len(16)
        .map(|index| column(data, &grid, UVec2::new(index % grid.size.x, index / grid.size.x)))
        .collect();
    let mut atlas = Atlas { grid, ..Atlas::default() };
    let (mut patterns, mut known) = (FxHashMap::default(), FxHashMap::default());
    let mut bind = |folio: &Folio| {
        let pattern = *patterns.entry(folio.pattern).or_insert_with(|| {
            atlas.patterns.push(folio.pattern);
            (atlas.patterns.len() - 1) as u16
        });
        // In the open, one storey is much like the next.
        let contents: [Vec<u8>; 2] =
            [cast_slice(&folio.charts).into(), cast_slice(&folio.bumps).into()];
        let first_chart = *known.entry(contents).or_insert_with(|| {
            let Run { start, .. } = Run::append(&mut atlas.bumps, folio.bumps.iter().copied());
            let moved = |chart: &Chart| Chart {
                bumps: Run { start: start + chart.bumps.start, end: start + chart.bumps.end },
                ..*chart
            };
            Run::append(&mut atlas.charts, folio.charts.iter().map(moved)).start as u16
        });
        Storey { first_chart, pattern }
    };
    for folios in &columns {
        let mut column = Column { tops: [f32::MIN; LANES], storeys: Default::default() };
        for (index, folio) in folios.iter().enumerate() {
            (column.tops[index], column.storeys[index]) = (folio.top, bind(folio));
        }
        atlas.columns.push(column);
    }
    let bytes = size_of_val(&*atlas.charts) + size_of_val(&*atlas.bumps);
    if bytes <= BUDGET && atlas.patterns.len() <= u16::MAX.into() {
        atlas
    } else {
        Atlas::default()
    }
}

fn grid_over(span: Aabb) -> AtlasGrid {
    let mut side = SIDE;
    loop {
        let origin = (span.min.xy() / side).floor() * side;
        let size = ((span.max.xy() - origin) / side).as_uvec2() + 1;
        if size.element_product() <= MOST_COLUMNS {
            return AtlasGrid { origin, scale: CELLS as f32 / side, size };
        }
        side *= 2.0;
    }
}
