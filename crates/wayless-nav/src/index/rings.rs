//! The corners of the sectors, laid out to be tested eight at a time.
//!
//! These tests are in `f32`, and say so when they are too close to call.

use glam::Vec2;

use super::lanes::{Floats, LANES, Simd};
use crate::data::{Floor, Run};

/// More than rounding to `f32` can move a point of the largest level.
pub(crate) const DOUBT: f32 = 1.0 / 32.0;

/// Each sector's corners in turn, with its first again after its last.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rings {
    x: Vec<f32>,
    y: Vec<f32>,
}

impl Rings {
    pub(super) fn new(floor: &Floor) -> Self {
        let length = floor.links.len() + floor.sectors.len() + LANES;
        let mut rings = Self { x: vec![0.0; length], y: vec![0.0; length] };
        for (index, link) in floor.links.iter().enumerate() {
            let at = index + link.left as usize;
            rings.x[at..at + 2].copy_from_slice(&[link.from.x, link.to.x]);
            rings.y[at..at + 2].copy_from_slice(&[link.from.y, link.to.y]);
        }
        rings
    }

    /// Eight corners, from `origin`.
    #[inline(always)]
    fn corners<S: Simd>(&self, simd: S, at: u32, origin: Vec2) -> [S::Floats; 2] {
        let at = at as usize..at as usize + LANES;
        let (x, y) = (self.x[at.clone()].as_chunks().0, self.y[at].as_chunks().0);
        [simd.load(&x[0]) - simd.splat(origin.x), simd.load(&y[0]) - simd.splat(origin.y)]
    }

    /// Whether `point` is inside `sector`, which has `links`, beyond doubt.
    #[inline(always)]
    pub(crate) fn surely_holds<S: Simd>(
        &self,
        simd: S,
        sector: u32,
        links: Run,
        point: Vec2,
    ) -> bool {
        let (mut first, mut doubtful) = (links.start, 0);
        while first < links.end {
            let [x, y] = self.corners(simd, first + sector, point);
            let [next_x, next_y] = self.corners(simd, first + sector + 1, point);
            let (across, along) = (next_x - x, next_y - y);
            let doubt = (across.abs() + along.abs()) * simd.splat(DOUBT);
            doubtful |= !(x * along - y * across).over(doubt) & lanes(links.end - first);
            first += LANES as u32;
        }
        doubtful == 0
    }

    /// The link by which the line from `origin` along `way` leaves `sector`, which has `links`.
    ///
    /// `None` if a corner's distance from the line, times the length of `way`, is under `near`.
    #[inline(always)]
    pub(crate) fn exit<S: Simd>(
        &self,
        simd: S,
        (sector, links): (u32, Run),
        (origin, way): (Vec2, Vec2),
        near: f32,
    ) -> Option<u32> {
        let (mut first, mut exit, mut close) = (links.start, u32::MAX, 0);
        while first < links.end {
            let [x, y] = self.corners(simd, first + sector, origin);
            let leftness = y * simd.splat(way.x) - x * simd.splat(way.y);
            // Eight corners are the ends of seven links.
            let (left, own) = (leftness.over(simd.splat(0.0)), lanes(links.end - first) & 0x7F);
            close |= !leftness.abs().over(simd.splat(near)) & own;
            let crossed = !left & left >> 1 & own;
            exit = if crossed == 0 { exit } else { first + crossed.trailing_zeros() };
            first += LANES as u32 - 1;
        }
        (close == 0 && exit != u32::MAX).then_some(exit)
    }
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
fn lanes(count: u32) -> u32 {
    (1 << count.min(LANES as u32)) - 1
}
