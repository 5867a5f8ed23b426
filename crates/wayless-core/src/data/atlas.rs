//! Charts of the space just over the floor, where agents nearly always are.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use super::{LANES, Run};

/// The cells along each side of a column.
pub const CELLS: usize = 8;
/// The sectors and volumes that a chart can hold.
pub const SHAPES: usize = 16;
/// A cell that has no chart.
pub const UNCHARTED: u8 = u8::MAX;

/// The plan is cut into square columns, each column into storeys, and each storey into cells.
/// Where a cell has no chart, or there is no atlas, queries search the index.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Atlas {
    /// Where the columns lie.
    pub grid: AtlasGrid,
    /// Row by row.
    pub columns: Vec<Column>,
    /// The ways in which storeys are cut up: for each cell, row by row, its chart among the
    /// storey's. Many storeys share each, so they stay in the cache.
    pub patterns: Vec<[u8; CELLS * CELLS]>,
    /// Those of each storey lie together.
    pub charts: Vec<Chart>,
    /// For [`Chart::bumps`].
    pub bumps: Vec<Planes>,
}

/// The columns of an [`Atlas`], in plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct AtlasGrid {
    /// The low corner of the first.
    pub origin: Vec2,
    /// Cells to a unit.
    pub scale: f32,
    /// In columns.
    pub size: UVec2,
}

/// A square of the plan, at every height.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Column {
    /// The height at which each storey ends.
    pub tops: [f32; LANES],
    /// From the lowest up.
    pub storeys: [Storey; LANES],
}

/// A range of heights in a [`Column`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Storey {
    /// Among the atlas's charts.
    pub first_chart: u16,
    /// Among the atlas's patterns.
    pub pattern: u16,
}

/// Eight planes: the normals' x, y and z, and the distances.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(128))]
pub struct Planes(pub [[f32; LANES]; 4]);

impl Planes {
    /// Planes that no point is beyond.
    pub const EVERYWHERE: Self = Self([[0.0; LANES], [0.0; LANES], [0.0; LANES], [1.0; LANES]]);

    /// Puts a plane in one lane.
    #[inline]
    pub fn set(&mut self, lane: usize, equation: [f32; 4]) {
        (0..4).for_each(|part| self.0[part][lane] = equation[part]);
    }
}

/// All that is in a box of a few cells. Few planes cut so small a box, and many shapes share each.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Chart {
    /// All that cut the box.
    pub planes: [Planes; 2],
    /// The bottom and the top of the box.
    pub heights: [f32; 2],
    /// The solids under a generalised floor, one to a lane, with a plane of each in every block.
    /// It is empty if there are too many.
    pub bumps: Run,
    /// Sectors and then the standing hull's volumes, each in order.
    pub shapes: [u16; SHAPES],
    /// For each, a bit for each of `planes` that bounds it.
    pub bounds: [u16; SHAPES],
    /// The [`Chart::bit`] of each of `shapes` that is a sector, and of each that is a volume.
    pub sectors: u32,
    /// See `sectors`.
    pub volumes: u32,
    /// 1 if the next chart holds more of the same box's volumes.
    pub goes_on: u32,
    /// Up to the alignment of the planes.
    pub padding: [u32; 9],
}

impl Chart {
    /// Every other bit, as a comparison of bytes leaves them.
    pub const fn bit(shape: usize) -> u32 {
        1 << (2 * shape)
    }
}
