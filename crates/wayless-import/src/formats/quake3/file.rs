//! The records of a BSP 46 file.

use zerocopy::little_endian::{I32, U32};
use zerocopy::{FromBytes, Immutable, Unaligned};

use crate::Cause;
use crate::bytes::lump::{self, Bounds, Extent, Lump, Plane, Vector};

/// The lumps that collision and entities need.
pub(super) struct File<'a> {
    pub entities: Lump<'a, u8>,
    pub shaders: Lump<'a, Shader>,
    pub planes: Lump<'a, Plane>,
    pub nodes: Lump<'a, Node>,
    pub leaves: Lump<'a, Leaf>,
    pub leaf_surfaces: Lump<'a, U32>,
    pub leaf_brushes: Lump<'a, U32>,
    pub models: Lump<'a, Model>,
    pub brushes: Lump<'a, Brush>,
    pub sides: Lump<'a, Side>,
    pub vertices: Lump<'a, Vertex>,
    pub surfaces: Lump<'a, Surface>,
    pub light_grid: Lump<'a, u8>,
}

impl<'a> File<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Cause> {
        let Header { lumps, .. } = lump::header(bytes)?;
        let file = Self {
            entities: lumps[0].lump(bytes, "entities lump")?,
            shaders: lumps[1].lump(bytes, "shaders lump")?,
            planes: lumps[2].lump(bytes, "planes lump")?,
            nodes: lumps[3].lump(bytes, "nodes lump")?,
            leaves: lumps[4].lump(bytes, "leaves lump")?,
            leaf_surfaces: lumps[5].lump(bytes, "leaf surfaces lump")?,
            leaf_brushes: lumps[6].lump(bytes, "leaf brushes lump")?,
            models: lumps[7].lump(bytes, "models lump")?,
            brushes: lumps[8].lump(bytes, "brushes lump")?,
            sides: lumps[9].lump(bytes, "brush sides lump")?,
            vertices: lumps[10].lump(bytes, "vertices lump")?,
            surfaces: lumps[13].lump(bytes, "surfaces lump")?,
            light_grid: lumps[15].lump(bytes, "light grid")?,
        };
        lump::check_whole(&lumps, bytes)?;
        Ok(file)
    }
}

#[derive(FromBytes)]
#[repr(C)]
struct Header {
    _magic_and_version: [u8; 8],
    lumps: [Extent; 17],
}

/// A run of records in another lump.
#[derive(Clone, Copy, FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Run {
    first: U32,
    count: U32,
}

impl Run {
    pub fn of<'a, T>(self, lump: &Lump<'a, T>) -> Result<&'a [T], Cause> {
        lump.slice(self.first.get(), self.count.get())
    }

    pub fn numbers<T>(self, lump: &Lump<T>) -> Result<Vec<u32>, Cause> {
        Ok((0..self.of(lump)?.len() as u32).map(|offset| self.first.get() + offset).collect())
    }
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Shader {
    _name: [u8; 64],
    _surface_flags: U32,
    pub contents: U32,
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Node {
    pub plane: U32,
    /// A node, or the complement of a leaf.
    pub children: [I32; 2],
    _bounds: [I32; 6],
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Leaf {
    cluster: I32,
    area: I32,
    _bounds: [I32; 6],
    pub surfaces: Run,
    pub brushes: Run,
}

impl Leaf {
    /// The connected area that an open leaf is in.
    pub fn area(&self) -> Option<i32> {
        (self.cluster.get() >= 0).then_some(self.area.get())
    }
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Model {
    pub bounds: Bounds,
    pub surfaces: Run,
    pub brushes: Run,
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Brush {
    pub sides: Run,
    pub shader: U32,
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Side {
    pub plane: U32,
    _shader: U32,
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Vertex {
    pub position: Vector,
    _shading: [u8; 32],
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Surface {
    pub shader: U32,
    _fog: I32,
    kind: U32,
    pub first_vertex: U32,
    _drawing: [u8; 80],
    pub patch_size: [U32; 2],
}

impl Surface {
    pub fn is_patch(&self) -> bool {
        self.kind.get() == 2
    }
}
