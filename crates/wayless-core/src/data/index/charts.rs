//! Reading the [`Atlas`]. Its entries are too many to check on loading, and are checked here.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_world::Collision;

use super::lanes::{Floats, LANES, Simd};
use crate::data::{Atlas, CELLS, Chart, SHAPES, TOLERANCE, UNCHARTED, VolumeId};

const ROUNDER: f32 = 12_582_912.0;

/// Bits for each of a chart's shapes that a point is inside, and is within the tolerance of.
#[derive(Clone, Copy)]
pub struct Bearings {
    inside: u32,
    near: u32,
}

impl Atlas {
    /// The chart whose box holds `point`, and all that come after it.
    #[inline(always)]
    pub fn charts_at<S: Simd>(&self, simd: S, point: Vec3) -> Option<&[Chart]> {
        let cell = (point.xy() - self.grid.origin) * self.grid.scale;
        // Adding 1.5 · 2²³ leaves the nearest whole number in the low bits. Anything that is out of
        // range, or is no number, comes out too large.
        let whole = |cell: f32| (cell - 0.5 + ROUNDER).to_bits() ^ ROUNDER.to_bits();
        let (x, y) = (whole(cell.x), whole(cell.y));
        let (cells, size) = (CELLS as u32, self.grid.size);
        ((x / cells < size.x) & (y / cells < size.y)).then_some(())?;
        let column =
            self.columns.get((y / cells).wrapping_mul(size.x).wrapping_add(x / cells) as usize)?;
        let under = simd.load(&column.tops).over(simd.splat(point.z)).trailing_zeros();
        let storey = column.storeys.get(under as usize)?;
        let pattern = self.patterns.get(usize::from(storey.pattern))?;
        let among = pattern[(y % cells * cells + x % cells) as usize];
        let charts = self.charts.get(usize::from(storey.first_chart) + usize::from(among)..)?;
        (among != UNCHARTED && charts.first()?.spans(point.z, point.z)).then_some(charts)
    }

    #[inline(always)]
    pub(crate) fn chart_at<S: Simd>(&self, simd: S, point: Vec3) -> Option<&Chart> {
        self.charts_at(simd, point)?.first()
    }

    /// Starts to fetch what [`Atlas::top_between`] may need.
    #[inline(always)]
    pub(crate) fn prefetch_bumps<S: Simd>(&self, simd: S, chart: &Chart) {
        simd.prefetch(self.bumps.get(chart.bumps.start as usize..).unwrap_or_default());
    }

    /// The highest bare top of a solid over `point` that lies between two heights, if `chart` can tell.
    #[inline(always)]
    pub fn top_between<S: Simd>(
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
            let [its_depth, its_top] = row.span(simd, point, Collision::OVERLAP);
            (depth, top) = (depth.min(its_depth), top.min(its_top));
        }
        let (bottom, under) = (simd.splat(0.0) - depth, simd.splat(0.0) - top);
        let highest = -bottom.if_over(top, never, top.if_over(limit, never, under)).least();
        let roof = bottom.if_over(top, never, top.if_over(limit, bottom, never)).least();
        (highest >= low && roof > highest + Collision::BARE).then_some(highest)
    }
}

impl Chart {
    #[inline(always)]
    fn spans(&self, low: f32, high: f32) -> bool {
        (self.heights[0] <= low) & (high <= self.heights[1])
    }

    /// Which of its shapes `point` is in or near.
    #[inline(always)]
    pub fn bearings<S: Simd>(&self, simd: S, point: Vec3) -> Bearings {
        let (first, second) =
            (self.planes[0].heights(simd, point), self.planes[1].heights(simd, point));
        let (zero, tolerance) = (simd.splat(0.0), simd.splat(TOLERANCE));
        let beyond = first.over(zero) | second.over(zero) << LANES;
        let far_beyond = first.over(tolerance) | second.over(tolerance) << LANES;
        Bearings {
            inside: simd.lacking(&self.bounds, beyond as u16),
            near: simd.lacking(&self.bounds, far_beyond as u16),
        }
    }

    /// The sectors that the point is in, but for rounding. In a damaged file, an id may name none.
    #[inline(always)]
    pub fn sectors(&self, at: Bearings) -> impl Iterator<Item = u32> {
        let mut bits = at.inside & self.sectors;
        std::iter::from_fn(move || {
            let id = *self.shapes.get(bits.trailing_zeros() as usize / 2)?;
            bits &= bits - 1;
            Some(id.into())
        })
    }

    /// Whether a volume holds the point outright.
    #[inline(always)]
    pub fn is_in_a_volume(&self, at: Bearings) -> bool {
        at.inside & self.volumes != 0
    }

    /// Lists the volumes that hold the point within the tolerance, if there is room, and gives
    /// their number.
    #[inline(always)]
    pub fn volumes(&self, at: Bearings, room: &mut [VolumeId]) -> Option<usize> {
        let mut bits = at.near & self.volumes;
        let count = bits.count_ones() as usize;
        // Several at a time, since a branch on their exact number could not be predicted.
        for some in room.as_chunks_mut::<5>().0 {
            for id in some {
                id.0 = self.shapes[bits.trailing_zeros() as usize / 2 % SHAPES].into();
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                return Some(count);
            }
        }
        None
    }
}
