//! Reading the [`Atlas`]. Its entries are too many to check on loading, and are checked here.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::bumps::{BARE, OVERLAP};
use super::lanes::{Floats, LANES, Simd};
use crate::VolumeId;
use crate::data::{Atlas, CELLS, Chart, SHAPES, TOLERANCE};

const ROUNDER: f32 = 12_582_912.0;

/// A bit for each of a chart's shapes that a point is inside, and is within the tolerance of.
#[derive(Clone, Copy)]
pub(crate) struct Bearings {
    inside: u32,
    near: u32,
}

impl Atlas {
    /// The chart whose box holds `point`.
    #[inline(always)]
    pub(crate) fn chart_at<S: Simd>(&self, simd: S, point: Vec3) -> Option<&Chart> {
        let cell = (point.xy() - self.grid.origin) * self.grid.scale;
        // Adding 1.5 · 2²³ leaves the nearest whole number in the low bits. Anything that is out of
        // range, or is no number, comes out too large.
        let whole = |cell: f32| (cell - 0.5 + ROUNDER).to_bits() ^ ROUNDER.to_bits();
        let (x, y) = (whole(cell.x), whole(cell.y));
        let (cells, size) = (CELLS as u32, self.grid.size);
        ((x / cells < size.x) & (y / cells < size.y)).then_some(())?;
        let column =
            self.columns.get((y / cells).wrapping_mul(size.x).wrapping_add(x / cells) as usize)?;
        let splits = simd.load(bytemuck::cast_ref(column));
        let under = (splits.over(simd.splat(point.z)) | 1 << column.splits.len()).trailing_zeros();
        let storey = self.storeys.get(column.first_storey.wrapping_add(under) as usize)?;
        let chart =
            self.charts.get(usize::from(storey[(y % cells * cells + x % cells) as usize]))?;
        chart.spans(point.z, point.z).then_some(chart)
    }

    /// Like [`Bumps::top_between`](super::bumps::Bumps::top_between), if `chart` can tell.
    #[inline(always)]
    pub(crate) fn top_between<S: Simd>(
        &self,
        simd: S,
        chart: &Chart,
        point: Vec2,
        [low, high]: [f32; 2],
    ) -> Option<f32> {
        let rows = self.bumps.get(chart.bumps.range()).filter(|_| chart.spans(low, high))?;
        let (never, limit) = (simd.splat(f32::MAX), simd.splat(high));
        let (mut depth, mut top) = (never, never);
        for row in rows {
            let [its_depth, its_top] = row.span(simd, point, OVERLAP);
            (depth, top) = (depth.min(its_depth), top.min(its_top));
        }
        let (bottom, under) = (simd.splat(0.0) - depth, simd.splat(0.0) - top);
        let highest = -bottom.if_over(top, never, top.if_over(limit, never, under)).least();
        let roof = bottom.if_over(top, never, top.if_over(limit, bottom, never)).least();
        (highest >= low && roof > highest + BARE).then_some(highest)
    }
}

impl Chart {
    #[inline(always)]
    fn spans(&self, low: f32, high: f32) -> bool {
        (self.heights[0] <= low) & (high <= self.heights[1])
    }

    #[inline(always)]
    pub(crate) fn bearings<S: Simd>(&self, simd: S, point: Vec3) -> Bearings {
        let (first, second) =
            (self.planes[0].heights(simd, point), self.planes[1].heights(simd, point));
        let (zero, tolerance) = (simd.splat(0.0), simd.splat(TOLERANCE));
        let beyond = first.over(zero) | second.over(zero) << LANES;
        let far_beyond = first.over(tolerance) | second.over(tolerance) << LANES;
        Bearings {
            inside: self.not_bounded_by(simd, beyond as u16),
            near: self.not_bounded_by(simd, far_beyond as u16),
        }
    }

    /// A bit for each shape that none of `planes` bounds.
    #[inline(always)]
    fn not_bounded_by<S: Simd>(&self, simd: S, planes: u16) -> u32 {
        let [first, second, third]: &[[u16; LANES]; 3] = bytemuck::cast_ref(&self.bounds);
        simd.lacking(first, planes)
            | simd.lacking(second, planes) << LANES
            | simd.lacking(third, planes) << (2 * LANES)
    }

    /// The sectors that the point may be in. In a damaged file, an id may name none.
    #[inline(always)]
    pub(crate) fn sectors(&self, at: Bearings) -> impl Iterator<Item = u32> {
        let mut bits = at.inside & self.sectors;
        std::iter::from_fn(move || {
            let id = *self.shapes.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(id.into())
        })
    }

    /// Lists the volumes that hold the point within the tolerance, and gives their number, if one
    /// holds it outright.
    #[inline(always)]
    pub(crate) fn volumes(&self, at: Bearings, room: &mut [VolumeId]) -> Option<usize> {
        let mut bits = at.near & self.volumes;
        let count = bits.count_ones() as usize;
        // Several at a time, since a branch on their exact number could not be predicted.
        for some in room.as_chunks_mut::<6>().0 {
            for id in some {
                id.0 = self.shapes[(bits | 1 << (SHAPES - 1)).trailing_zeros() as usize].into();
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
        (at.inside & self.volumes != 0).then_some(count)
    }
}
