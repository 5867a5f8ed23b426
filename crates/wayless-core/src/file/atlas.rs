//! The sections of the atlas.

use super::container::{Fault, Reader, Writer};
use crate::data::{Atlas, Chart, Data, SHAPES};

pub(super) fn write(atlas: &Atlas, out: &mut Writer) {
    out.add(b"GRID", 0, &[atlas.grid]);
    out.add(b"COLS", 0, &atlas.columns);
    out.add(b"PATT", 0, &atlas.patterns);
    out.add(b"CHAR", 0, &atlas.charts);
    out.add(b"BUMP", 0, &atlas.bumps);
}

pub(super) fn read(file: &Reader) -> Result<Atlas, Fault> {
    Ok(Atlas {
        grid: file.get(b"GRID", 0)?.pop().unwrap_or_default(),
        columns: file.get(b"COLS", 0)?,
        patterns: file.get(b"PATT", 0)?,
        charts: file.get(b"CHAR", 0)?,
        bumps: file.get(b"BUMP", 0)?,
    })
}

/// Whether the atlas names only volumes that the level has.
pub(super) fn fits(data: &Data) -> bool {
    let names_volumes = |chart: &Chart| {
        let is_volume = |at: usize| usize::from(chart.shapes[at]) < data.volumes.volumes.len();
        (0..SHAPES).all(|at| chart.volumes >> (2 * at) & 3 == 0 || is_volume(at))
    };
    data.atlas.charts.iter().all(names_volumes)
}
