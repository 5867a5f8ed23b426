//! YaPB's `.graph`, version 2.

use wayless_nav::Nav;

use super::{AUTHOR, Record, ulz};
use crate::bytes::Bytes;
use crate::{Export, ExportError};

const MAGIC: u32 = 0x5941_5042;
/// The file is a graph, and ends with its author.
const OPTIONS: u32 = 1 << 3 | 1 << 6;
/// It takes twice as many, but it keeps tables of every pair, and works them out as a map loads.
const MOST: usize = 2047;
/// Tells the bot to measure the light itself.
const UNLIT: f32 = 9_999_999.0;

/// A flag of a link that means nothing by itself. A bot goes right up to a waypoint that has a link with any flag.
const EXACT: u16 = 1 << 1;

pub(crate) fn export(nav: &Nav) -> Result<Export, ExportError> {
    super::export(nav, MOST, |records| {
        let plain = nodes(records);
        let (packed, mut file) = (ulz::compress(&plain), Bytes::default());
        file.put([MAGIC, 2, OPTIONS])
            .put([records.len(), packed.len(), plain.len()].map(|it| it as u32));
        file.put_all(packed)
            .put_text(AUTHOR, 32)
            .put(nav.data().header.map_bytes as u32)
            .put_text("", 32);
        file.0
    })
}

fn nodes(records: &[Record]) -> Vec<u8> {
    let mut nodes = Bytes::default();
    for (number, record) in (0_u32..).zip(records) {
        nodes
            .put([number, record.flags])
            .put(record.origin)
            .put(record.views.map(|it| it.extend(0.0)));
        nodes.put([record.radius, UNLIT, 0.0]);
        for (slot, link) in record.links.into_iter().enumerate() {
            let flags = link.flags | if record.is_tight && slot == 0 { EXACT } else { 0 };
            nodes.put(link.velocity).put(link.distance).put(flags).put(link.index);
        }
        nodes.put([0_u16; 2]);
    }
    nodes.0
}
