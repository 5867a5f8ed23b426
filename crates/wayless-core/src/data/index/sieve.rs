//! Finds the boxes that may hold a point, with no tree to descend.
//!
//! The level is cut into cells in plan, and each cell into slabs along each axis. A slab has a bit
//! for each of the cell's boxes that reaches into it, so three loads and two ANDs give the answer.

use std::ops::Range;

use glam::{UVec3, Vec3, Vec3A};
use wayless_geom::Aabb;

use crate::data::Run;

const SLABS: u32 = 32;
/// The boxes that one page has bits for.
const WIDTH: usize = 64;
/// Cells are made larger until a box is in no more than this many, on average.
const REPEATS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sieve {
    grid: Grid,
    /// For each cell, its pages.
    cells: Vec<Run>,
    pages: Vec<Page>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Grid {
    origin: Vec3A,
    /// Slabs to a unit.
    scale: Vec3A,
    last_slab: Vec3A,
    columns: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    slabs: [[u64; SLABS as usize]; 3],
    items: [u32; WIDTH],
}

impl Grid {
    fn new(span: Aabb, cells: usize) -> Self {
        let size = (span.max - span.min).max(Vec3::ONE);
        let columns = (cells as f32 * size.x / size.y).sqrt().round().max(1.0).min(cells as f32);
        let slabs = Vec3A::new(columns, (cells as f32 / columns).ceil(), 1.0) * SLABS as f32;
        let (origin, scale) = (span.min.into(), slabs / Vec3A::from(size));
        Self { origin, scale, last_slab: slabs - 1.0, columns: columns as u32 }
    }

    /// It never falls as a coordinate rises, so rounding cannot put a point outside its box.
    #[inline(always)]
    fn slab(&self, point: Vec3) -> UVec3 {
        let slab = (Vec3A::from(point) - self.origin) * self.scale;
        // Adding 2^23 leaves the nearest whole number in the low bits.
        let whole = slab.max(Vec3A::ZERO).min(self.last_slab) + 8_388_608.0;
        UVec3::from_array(whole.to_array().map(f32::to_bits)) & 0x7F_FFFF
    }

    fn cells_of(&self, [low, high]: [UVec3; 2]) -> impl Iterator<Item = (usize, UVec3)> {
        let (low, high) = (low / SLABS, high / SLABS);
        (low.y..=high.y).flat_map(move |y| {
            (low.x..=high.x)
                .map(move |x| ((y * self.columns + x) as usize, UVec3::new(x, y, 0) * SLABS))
        })
    }
}

impl Sieve {
    /// `items` are boxes, each with the number that it is known by.
    pub fn new(items: &[(u32, Aabb)]) -> Self {
        let (grid, spans) = choose_grid(items);
        let rows = (grid.last_slab.y as u32 + 1) / SLABS;
        let mut counts = vec![0; (grid.columns * rows) as usize];
        spans.iter().flat_map(|&span| grid.cells_of(span)).for_each(|(cell, _)| counts[cell] += 1);
        let (mut pages, empty) =
            (Vec::new(), Page { slabs: [[0; SLABS as usize]; 3], items: [0; WIDTH] });
        pages.reserve_exact(counts.iter().map(|count: &usize| count.div_ceil(WIDTH)).sum());
        let mut pages_for = |count: usize| {
            Run::append(&mut pages, std::iter::repeat_n(empty.clone(), count.div_ceil(WIDTH)))
        };
        let cells: Vec<Run> = counts.iter().map(|&count| pages_for(count)).collect();
        counts.fill(0);
        for (&(item, _), &[low, high]) in items.iter().zip(&spans) {
            for (cell, first) in grid.cells_of([low, high]) {
                let (page, bit) = (counts[cell] / WIDTH, counts[cell] % WIDTH);
                let slabs = low.saturating_sub(first)..high - first + 1;
                pages[cells[cell].start as usize + page].mark(bit, item, slabs);
                counts[cell] += 1;
            }
        }
        for slabs in pages.iter_mut().flat_map(|page| &mut page.slabs) {
            (1..slabs.len()).for_each(|slab| slabs[slab] ^= slabs[slab - 1]);
        }
        Self { grid, cells, pages }
    }

    /// The items whose boxes hold `point`, and a few whose boxes nearly do, in their order.
    #[inline(always)]
    pub fn near(&self, point: Vec3) -> Near<'_> {
        let slab = self.grid.slab(point);
        let cell = self.cells.get((slab.y / SLABS * self.grid.columns + slab.x / SLABS) as usize);
        let pages = cell.map_or(&[][..], |run| &self.pages[run.range()]).iter();
        Near { pages, slab: slab % SLABS, bits: 0, items: &[0; WIDTH] }
    }
}

impl Page {
    /// Flips a bit at each end of an item's slabs. A running XOR then fills in between.
    fn mark(&mut self, bit: usize, item: u32, span: Range<UVec3>) {
        self.items[bit] = item;
        for (axis, slabs) in self.slabs.iter_mut().enumerate() {
            for end in [span.start[axis], span.end[axis]] {
                if let Some(slab) = slabs.get_mut(end as usize) {
                    *slab ^= 1 << bit;
                }
            }
        }
    }
}

/// The grid, and the first and last slab of each item in it.
fn choose_grid(items: &[(u32, Aabb)]) -> (Grid, Vec<[UVec3; 2]>) {
    let (span, mut cells) = (crowded_part(items), (items.len() / 12).max(1));
    loop {
        let grid = Grid::new(span, cells);
        let slabs = |(_, bounds): &(u32, Aabb)| {
            // A garbled file may hold boxes that are inside out, or not numbers.
            let [low, high] =
                [bounds.min, bounds.max].map(|at| grid.slab(at).min(grid.last_slab.as_uvec3()));
            [low, high.max(low)]
        };
        let spans: Vec<_> = items.iter().map(slabs).collect();
        let count = |[low, high]: &[UVec3; 2]| {
            (high / SLABS - low / SLABS + 1).as_u64vec3().element_product()
        };
        if cells == 1 || spans.iter().map(count).sum::<u64>() <= (REPEATS * items.len()) as u64 {
            return (grid, spans);
        }
        cells /= 2;
    }
}

/// A box round most of the items' centres, so that a far sky box does not make the cells large.
fn crowded_part(items: &[(u32, Aabb)]) -> Aabb {
    let sample = items.iter().step_by(items.len() / 256 + 1).map(|(_, bounds)| bounds.centre());
    let mut sample: Vec<Vec3> = sample.filter(|centre| centre.is_finite()).collect();
    let mut part = Aabb::from(Vec3::ZERO);
    if sample.is_empty() {
        return part;
    }
    for axis in 0..3 {
        sample.sort_unstable_by(|a, b| a[axis].total_cmp(&b[axis]));
        let outliers = sample.len() / 64;
        part.min[axis] = sample[outliers][axis];
        part.max[axis] = sample[sample.len() - 1 - outliers][axis];
    }
    part
}

pub struct Near<'a> {
    pages: std::slice::Iter<'a, Page>,
    slab: UVec3,
    bits: u64,
    items: &'a [u32; WIDTH],
}

impl Iterator for Near<'_> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        while self.bits == 0 {
            let Page { slabs: [x, y, z], items } = self.pages.next()?;
            self.bits = x[self.slab.x as usize] & y[self.slab.y as usize] & z[self.slab.z as usize];
            self.items = items;
        }
        let item = self.items[self.bits.trailing_zeros() as usize];
        self.bits &= self.bits - 1;
        Some(item)
    }
}
