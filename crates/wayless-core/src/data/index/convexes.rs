//! The planes of many convex shapes, laid out to be tested eight at a time.

use glam::{Vec2, Vec3};

use super::lanes::{Floats, LANES, Simd};
use crate::data::{Planes, Run};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Convexes {
    /// The first planes of each shape. Most have no more.
    firsts: Vec<Planes>,
    /// For each shape, its run of `others`.
    runs: Vec<Run>,
    others: Vec<Planes>,
}

/// Where a point is, for one shape. Each has a bit for some lanes, and is 0 if that is so of none.
#[derive(Clone, Copy)]
pub struct Sides {
    /// Planes that it is beyond by more than the tolerance.
    pub far_beyond: u32,
    /// Planes that it is beyond at all.
    pub beyond: u32,
}

impl Convexes {
    pub fn with_capacity(shapes: usize) -> Self {
        let (firsts, runs) = (Vec::with_capacity(shapes), Vec::with_capacity(shapes));
        Self { firsts, runs, others: Vec::new() }
    }

    pub fn push<T>(&mut self, planes: &[T], equation: impl Fn(&T) -> [f32; 4]) {
        let mut blocks = planes.chunks(LANES).map(|planes| {
            let mut block = Planes::EVERYWHERE;
            for (lane, plane) in planes.iter().map(&equation).enumerate() {
                block.set(lane, plane);
            }
            block
        });
        self.firsts.push(blocks.next().unwrap_or(Planes::EVERYWHERE));
        self.runs.push(Run::append(&mut self.others, blocks));
    }

    #[inline(always)]
    pub fn sides<S: Simd>(&self, simd: S, shape: u32, point: Vec3, tolerance: f32) -> Sides {
        let (zero, tolerance) = (simd.splat(0.0), simd.splat(tolerance));
        let height = self.firsts[shape as usize].heights(simd, point);
        let mut sides = Sides { far_beyond: height.over(tolerance), beyond: height.over(zero) };
        for block in &self.others[self.runs[shape as usize].range()] {
            let height = block.heights(simd, point);
            sides.far_beyond |= height.over(tolerance);
            sides.beyond |= height.over(zero);
        }
        sides
    }

    /// The heights between which the vertical through `point` is in a shape whose sides and bottom
    /// are moved out by `overlap`. The first is the greater if it misses.
    #[inline(always)]
    pub fn span<S: Simd>(&self, simd: S, shape: u32, point: Vec2, overlap: f32) -> [f32; 2] {
        let [mut depth, mut top] = self.firsts[shape as usize].span(simd, point, overlap);
        for block in &self.others[self.runs[shape as usize].range()] {
            let [its_depth, its_top] = block.span(simd, point, overlap);
            (depth, top) = (depth.min(its_depth), top.min(its_top));
        }
        [-depth.least(), top.least()]
    }
}

impl Planes {
    #[inline(always)]
    pub(super) fn heights<S: Simd>(&self, simd: S, point: Vec3) -> S::Floats {
        let [x, y, z, distance] = &self.0;
        simd.load(x) * simd.splat(point.x) + simd.load(y) * simd.splat(point.y)
            - (simd.load(distance) - simd.load(z) * simd.splat(point.z))
    }

    /// How far down from 0, and how far up, each plane lets the vertical through `point` go.
    #[inline(always)]
    pub(super) fn span<S: Simd>(&self, simd: S, point: Vec2, overlap: f32) -> [S::Floats; 2] {
        let ([x, y, z, distance], zero) = (&self.0, simd.splat(0.0));
        let (z, unbounded) = (simd.load(z), simd.splat(f32::MAX));
        let room = simd.load(distance)
            - (simd.load(x) * simd.splat(point.x) + simd.load(y) * simd.splat(point.y));
        // An upright side gives an infinity: no limit, or no room at all.
        let reach = (z.if_over(zero, room, room + simd.splat(overlap)) / z.abs()).min(unbounded);
        [z.if_over(zero, unbounded, reach), z.if_over(zero, reach, unbounded)]
    }
}
