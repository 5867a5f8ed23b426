//! The corners of the sectors, laid out to be tested eight at a time.
//!
//! These tests are in `f32`, and say so when they are too close to call.

use glam::Vec2;

use super::lanes::{Floats, LANES, Simd};
use crate::data::{Floor, Link, Run};

/// More than rounding to `f32` can move a point of the largest level.
pub const DOUBT: f32 = 1.0 / 32.0;
/// The links of one arc. Few sectors have more, so a branch on that is well predicted.
const LINKS: usize = 2 * LANES - 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rings {
    /// The first arc of each sector.
    firsts: Vec<Arc>,
    /// The others, each at the index of its first link divided by [`LINKS`].
    others: Vec<Arc>,
}

/// The x and y of the ends of some links in turn. The last end fills the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(128))]
struct Arc([[f32; LINKS + 1]; 2]);

impl Rings {
    pub(super) fn new(floor: &Floor) -> Self {
        let mut rings =
            Self { firsts: Vec::with_capacity(floor.sectors.len()), others: Vec::new() };
        (0..floor.sectors.len() as u32).for_each(|sector| rings.set(floor, sector));
        rings
    }

    /// Takes in a sector that is new or has changed.
    pub fn set(&mut self, floor: &Floor, sector: u32) {
        let start = floor.sectors[sector as usize].links.start as usize;
        for (index, links) in floor.links_of(sector).chunks(LINKS).enumerate() {
            let (arcs, at) = match index {
                0 => (&mut self.firsts, sector as usize),
                _ => (&mut self.others, start / LINKS + index),
            };
            arcs.resize(arcs.len().max(at + 1), Arc::default());
            arcs[at] = Arc::new(links);
        }
    }

    /// Whether `point` is inside `sector`, which has `links`, beyond doubt.
    #[inline(always)]
    pub fn surely_holds<S: Simd>(&self, simd: S, sector: u32, links: Run, point: Vec2) -> bool {
        let (mut arc, mut first) = (&self.firsts[sector as usize], links.start);
        loop {
            let doubtful = arc.doubtful(simd, 0, point) | arc.doubtful(simd, LINKS - LANES, point);
            first += LINKS as u32;
            if first >= links.end || doubtful != 0 {
                return doubtful == 0;
            }
            arc = &self.others[first as usize / LINKS];
        }
    }

    /// The link by which the line from `origin` along `way` leaves `sector`, which has `links`.
    ///
    /// `None` if a corner's distance from the line, times the length of `way`, is under `near`.
    #[inline(always)]
    pub fn exit<S: Simd>(
        &self,
        simd: S,
        (sector, links): (u32, Run),
        line: (Vec2, Vec2),
        near: f32,
    ) -> Option<u32> {
        let mut first = links.start;
        let (mut crossed, mut is_clear) = self.firsts[sector as usize].crossed(simd, line, near);
        let mut exit = first + crossed.trailing_zeros();
        while first + (LINKS as u32) < links.end {
            first += LINKS as u32;
            let (more, is_also) = self.others[first as usize / LINKS].crossed(simd, line, near);
            exit = if more == 0 { exit } else { first + more.trailing_zeros() };
            (crossed, is_clear) = (crossed | more, is_clear & is_also);
        }
        (is_clear & (crossed != 0)).then_some(exit)
    }
}

impl Arc {
    fn new(links: &[Link]) -> Self {
        let mut arc = Self(links[links.len() - 1].to.to_array().map(|end| [end; LINKS + 1]));
        for (index, link) in links.iter().enumerate() {
            (arc.0[0][index], arc.0[1][index]) = link.from.into();
        }
        arc
    }

    /// Eight corners, from `origin`.
    #[inline(always)]
    fn corners<S: Simd>(&self, simd: S, first: usize, origin: Vec2) -> [S::Floats; 2] {
        let (x, y) = (self.0[0][first..].as_chunks().0, self.0[1][first..].as_chunks().0);
        [simd.load(&x[0]) - simd.splat(origin.x), simd.load(&y[0]) - simd.splat(origin.y)]
    }

    /// A bit for each of eight links that `point` may be outside.
    #[inline(always)]
    fn doubtful<S: Simd>(&self, simd: S, first: usize, point: Vec2) -> u32 {
        let [x, y] = self.corners(simd, first, point);
        let [next_x, next_y] = self.corners(simd, first + 1, point);
        let (across, along) = (next_x - x, next_y - y);
        ((across.abs() + along.abs()) * simd.splat(DOUBT)).over(x * along - y * across)
    }

    /// A bit for each link that a line leaves by, and whether it keeps clear of all the corners.
    #[inline(always)]
    fn crossed<S: Simd>(&self, simd: S, (origin, way): (Vec2, Vec2), near: f32) -> (u32, bool) {
        let (mut left, mut clear) = (0, u32::MAX);
        for first in [0, LANES] {
            let [x, y] = self.corners(simd, first, origin);
            let leftness = y * simd.splat(way.x) - x * simd.splat(way.y);
            left |= leftness.over(simd.splat(0.0)) << first;
            clear &= leftness.abs().over(simd.splat(near));
        }
        (!left & left >> 1, clear == 0xFF)
    }
}
