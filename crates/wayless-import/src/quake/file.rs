//! The records of a BSP 29 or BSP 30 file, which are the same but for textures and light.

use zerocopy::little_endian::{I16, I32, U16, U32};
use zerocopy::{FromBytes, Immutable, Unaligned};

use crate::Cause;
use crate::lump::{self, Bounds, Extent, Lump, Plane, Vector};

/// The lumps that collision and entities need.
pub(super) struct File<'a> {
    pub entities: Lump<'a, u8>,
    pub planes: Lump<'a, TypedPlane>,
    pub nodes: Lump<'a, Node>,
    pub clipnodes: Lump<'a, Split>,
    pub leaves: Lump<'a, Leaf>,
    pub models: Lump<'a, Model>,
}

impl<'a> File<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Cause> {
        let Header { lumps, .. } = lump::header(bytes)?;
        let file = Self {
            entities: lumps[0].lump(bytes, "entities lump")?,
            planes: lumps[1].lump(bytes, "planes lump")?,
            nodes: lumps[5].lump(bytes, "nodes lump")?,
            clipnodes: lumps[9].lump(bytes, "clipnodes lump")?,
            leaves: lumps[10].lump(bytes, "leaves lump")?,
            models: lumps[14].lump(bytes, "models lump")?,
        };
        lump::check_whole(&lumps, bytes)?;
        Ok(file)
    }
}

#[derive(FromBytes)]
#[repr(C)]
struct Header {
    _version: U32,
    lumps: [Extent; 15],
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct TypedPlane {
    pub plane: Plane,
    _nearest_axis: U32,
}

/// A clipnode, and the start of a node.
#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Split {
    pub plane: U32,
    children: [U16; 2],
}

impl Split {
    /// Leaves are negative. Large maps use all 16 bits, so a child is a node wherever it can be.
    pub fn children(&self, nodes: usize) -> [i32; 2] {
        self.children.map(U16::get).map(|child| {
            if usize::from(child) < nodes { i32::from(child) } else { i32::from(child as i16) }
        })
    }
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Node {
    pub split: Split,
    _bounds: [I16; 6],
    _faces: [U16; 2],
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Leaf {
    pub contents: I32,
    _drawing: [u8; 24],
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Model {
    pub bounds: Bounds,
    _origin: Vector,
    /// A node for hull 0, and a clipnode for each other hull.
    pub roots: [I32; 4],
    _drawing: [U32; 3],
}
