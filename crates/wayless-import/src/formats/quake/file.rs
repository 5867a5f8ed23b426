//! The records of a Quake or Half-Life map. The formats differ in how wide their numbers are.

use zerocopy::little_endian::{I32, U16, U32};
use zerocopy::{FromBytes, Immutable, Unaligned};

use crate::Cause;
use crate::bytes::lump::{self, Bounds, Extent, Lump, Strided, TypedPlane, Vector};
use crate::disk::format::Layout;

/// The lumps that collision and entities need, and a way to the rest.
pub(super) struct File<'a> {
    bytes: &'a [u8],
    lumps: [Extent; 15],
    pub layout: Layout,
    pub light: Lump<'a, u8>,
    pub entities: Lump<'a, u8>,
    pub planes: Lump<'a, TypedPlane>,
    pub nodes: Splits<'a>,
    pub clipnodes: Splits<'a>,
    /// Each starts with its contents.
    pub leaves: Strided<'a, I32>,
    pub models: Lump<'a, Model>,
}

impl<'a> File<'a> {
    pub fn new(bytes: &'a [u8], layout: Layout) -> Result<Self, Cause> {
        let Header { mut lumps, .. } = lump::header(bytes)?;
        // Blue Shift has its first two lumps the other way round, and nothing else to tell it by.
        let has_entities = |extent: Extent| {
            let text = extent.lump::<u8>(bytes, "").map_or(&[][..], |lump| lump.records);
            text.windows(11).any(|word| word == b"\"classname\"")
        };
        if !has_entities(lumps[0]) && has_entities(lumps[1]) {
            lumps.swap(0, 1);
        }
        let [node, clipnode, leaf] = match layout {
            Layout::Narrow => [24, 8, 28],
            Layout::WideWithShortBoxes => [32, 12, 32],
            Layout::Wide => [44, 12, 44],
        };
        let splits = |extent: Extent, name, stride| {
            let lump = extent.lump(bytes, name)?;
            match layout {
                Layout::Narrow => lump.strided(stride).map(Splits::Narrow),
                _ => lump.strided(stride).map(Splits::Wide),
            }
        };
        let file = Self {
            bytes,
            lumps,
            layout,
            entities: lumps[0].lump(bytes, "entities lump")?,
            planes: lumps[1].lump(bytes, "planes lump")?,
            nodes: splits(lumps[5], "nodes lump", node)?,
            clipnodes: splits(lumps[9], "clipnodes lump", clipnode)?,
            leaves: lumps[10].lump(bytes, "leaves lump")?.strided(leaf)?,
            models: lumps[14].lump(bytes, "models lump")?,
            light: lumps[8].lump(bytes, "light lump")?,
        };
        lump::check_whole(&lumps, bytes)?;
        Ok(file)
    }

    pub fn lump<T>(&self, number: usize, name: &'static str) -> Result<Lump<'a, T>, Cause>
    where
        T: FromBytes + Immutable + Unaligned,
    {
        self.lumps[number].lump(self.bytes, name)
    }
}

#[derive(FromBytes)]
#[repr(C)]
struct Header {
    _version: U32,
    lumps: [Extent; 15],
}

/// A clipnode, and the start of a node.
#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Split<T> {
    plane: U32,
    children: [T; 2],
}

pub(super) enum Splits<'a> {
    Narrow(Strided<'a, Split<U16>>),
    Wide(Strided<'a, Split<I32>>),
}

impl Splits<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Narrow(splits) => splits.len(),
            Self::Wide(splits) => splits.len(),
        }
    }

    /// A node's plane and its children. Leaves are negative.
    pub fn get(&self, number: i32) -> Result<(u32, [i32; 2]), Cause> {
        // Large maps use all 16 bits, so a child is a node wherever it can be.
        let widened = |child: U16| match child.get() {
            child if usize::from(child) < self.len() => i32::from(child),
            child => i32::from(child as i16),
        };
        match self {
            Self::Narrow(all) => {
                all.get(number).map(|it| (it.plane.get(), it.children.map(widened)))
            }
            Self::Wide(all) => {
                all.get(number).map(|it| (it.plane.get(), it.children.map(I32::get)))
            }
        }
    }
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
pub(super) struct Model {
    pub bounds: Bounds,
    _origin: Vector,
    /// A node for hull 0, and a clipnode for each other hull.
    pub roots: [I32; 4],
    _visible_leaves: U32,
    /// The first, and how many.
    pub faces: [U32; 2],
}
