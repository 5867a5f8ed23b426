//! Reads what an earlier version of the format lays out otherwise.

use super::container::{Fault, Reader};
use crate::data::Node;

const NODE_WORDS: usize = size_of::<Node>() / 4;

pub(super) fn nodes(file: &Reader) -> Result<Vec<Node>, Fault> {
    if file.version >= 2 {
        return file.get(b"NODE", 0);
    }
    // Each had one more word, which only the search of that time read.
    let nodes: Vec<[u32; NODE_WORDS + 1]> = file.get(b"NODE", 0)?;
    Ok(nodes.iter().map(|node| bytemuck::cast_slice(&node[..NODE_WORDS])[0]).collect())
}
