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
        for link in record.links {
            nodes.put(link.velocity).put(link.distance).put(link.flags).put(link.index);
        }
        nodes.put([0_u16; 2]);
    }
    nodes.0
}
