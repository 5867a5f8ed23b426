//! What an obstacle takes from the floor: its shadow in plan, grown by the agent's radius.

use std::borrow::Cow;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_geom::plan::{Line, Polygon, nearest_share};
use wayless_geom::{Placement, grid};

use super::plates::Deck;
use super::sift::{AT_ONCE, Cell};

/// The length of a line's integer normal.
const UNIT: i32 = 1 << 20;
/// The normals of a ring of sixteen sides, which misses its circle by 2% at most. Cuts are made in
/// this order, so that the first few box a small obstacle in, and the rest stay short.
const RING: [IVec2; 16] = {
    let (near, far, mid) = (968_758, 401_273, 741_455);
    let quarter =
        [IVec2::new(UNIT, 0), IVec2::splat(mid), IVec2::new(near, far), IVec2::new(far, near)];
    let (mut ring, mut at) = ([IVec2::ZERO; 16], 0);
    while at < ring.len() {
        let before = if at % 4 == 0 { IVec2::ZERO } else { ring[at - 1] };
        ring[at] = if at % 4 == 0 { quarter[at / 4] } else { IVec2::new(-before.y, before.x) };
        at += 1;
    }
    ring
};
/// A cut keeps this share of the radius to spare, so that the next triangle of the same wall, which
/// is rounded otherwise, cuts nothing. Along an edge of the shadow's own there is more rounding.
const RING_MARGIN: f64 = 1.0002;
const EDGE_MARGIN: f64 = 1.004;
/// In ticks. A flank leaves so little of a cell to the exact cut that follows.
const SLIVER: f64 = 64.0;

/// A point, a segment or a convex polygon in space, whose corners may run either way in plan.
#[derive(Clone)]
pub(super) struct Shadow {
    corners: [DVec3; 7],
    count: usize,
}

/// A side of a grown shadow.
#[derive(Clone, Copy)]
pub(super) struct Side {
    normal: IVec2,
    /// In ticks, along a normal of length [`UNIT`].
    offset: f64,
}

impl Side {
    #[inline]
    fn height(&self, point: DVec2) -> f64 {
        self.normal.as_dvec2().dot(point) * (grid::TICKS / f64::from(UNIT)) - self.offset
    }

    fn line(&self) -> Line {
        Line::new(self.normal, self.offset as i64 * i64::from(UNIT))
    }
}

impl Shadow {
    #[inline]
    pub(super) fn new<const N: usize>(own: [DVec3; N]) -> Self {
        let mut corners = [DVec3::ZERO; 7];
        corners[..N].copy_from_slice(&own);
        Self { corners, count: N }
    }

    #[inline]
    pub(super) fn corners(&self) -> &[DVec3] {
        &self.corners[..self.count]
    }

    /// Keeps the part at which `height` is not positive, and says whether there is any.
    #[inline]
    pub(super) fn clip(&mut self, height: impl Fn(DVec3) -> f64) -> bool {
        if self.corners().iter().all(|&corner| height(corner) <= 0.0) {
            return self.count > 0;
        }
        let whole = std::mem::replace(self, Self::new([]));
        let mut before = whole.corners[whole.count - 1];
        let mut then = height(before);
        for &corner in whole.corners() {
            let now = height(corner);
            if (then > 0.0) != (now > 0.0) {
                self.push(before.lerp(corner, then / (then - now)));
            }
            if now <= 0.0 {
                self.push(corner);
            }
            (before, then) = (corner, now);
        }
        self.count > 0
    }

    /// Keeps what lies between two heights over `deck`, and says whether any does.
    #[inline]
    pub(super) fn keep_between(&mut self, deck: &Deck, [low, high]: [f64; 2]) -> bool {
        let (mut least, mut most) = (f64::MAX, f64::MIN);
        for rise in self.corners().iter().map(|&corner| deck.rise_to(corner)) {
            (least, most) =
                (if rise < least { rise } else { least }, if rise > most { rise } else { most });
        }
        most >= low
            && least <= high
            && (least >= low || self.clip(|at| low - deck.rise_to(at)))
            && (most <= high || self.clip(|at| deck.rise_to(at) - high))
    }

    /// Whether all of `points` are so far within `radius` of it that no floor is left beside them.
    #[inline]
    pub(super) fn swallows(&self, radius: f64, mut points: impl Iterator<Item = DVec2>) -> bool {
        points.all(|point| self.distance_squared(point) < (0.99 * radius).powi(2))
    }

    #[inline]
    fn distance_squared(&self, point: DVec2) -> f64 {
        let all = self.corners();
        let (mut before, mut turns, mut least) = (all[all.len() - 1].xy(), 0, f64::MAX);
        for corner in all.iter().map(|corner| corner.xy()) {
            let (span, way) = (corner - before, point - before);
            let (turn, own) =
                (span.perp_dot(way), (way - span * nearest_share(span, way)).length_squared());
            turns += i32::from(turn > 0.0) - i32::from(turn < 0.0);
            (before, least) = (corner, if own < least { own } else { least });
        }
        if turns.unsigned_abs() as usize == all.len() { 0.0 } else { least }
    }

    /// `None` if it is `radius` from `cell` or more. Otherwise, the less the more that it takes.
    #[inline]
    pub(super) fn rate(&self, radius: f64, cell: &Cell) -> Option<f32> {
        self.is_within(radius, cell).then_some(())?;
        let distance = self.distance_squared(cell.centre).sqrt();
        if distance < radius && self.swallows(radius, cell.corners.iter().map(|it| it.0)) {
            return Some(AT_ONCE);
        }
        let length =
            self.edges().map(DVec2::length_squared).fold(0.0, f64::max).sqrt().min(cell.size);
        // In a large cell, size counts for more than place.
        Some(if cell.size > 2.0 * radius {
            distance / 8.0 - length
        } else {
            distance - length / 8.0
        } as f32)
    }

    #[inline]
    fn push(&mut self, corner: DVec3) {
        let at = self.count.min(self.corners.len() - 1);
        (self.corners[at], self.count) = (corner, at + 1);
    }

    #[inline]
    fn extent(&self, direction: DVec2) -> [f64; 2] {
        extent(self.corners().iter().map(|corner| corner.xy()), direction)
    }

    fn edges(&self) -> impl Iterator<Item = DVec2> {
        let all = self.corners();
        (0..all.len()).map(|at| (*all.get(at + 1).unwrap_or(&all[0]) - all[at]).xy())
    }

    /// Whether any of it is nearer to `cell` than `radius`.
    #[inline]
    pub(super) fn is_within(&self, radius: f64, cell: &Cell) -> bool {
        let is_beyond =
            |&(at, outward): &(DVec2, DVec2)| self.extent(outward)[0] - outward.dot(at) >= radius;
        if cell.corners.iter().any(is_beyond) {
            return false;
        }
        let corners = || cell.corners.iter().map(|&(at, _)| at);
        let parts = |direction: DVec2| {
            let ([low, high], [least, most]) =
                (self.extent(direction), extent(corners(), direction));
            let gap = (low - most).max(least - high);
            gap > 0.0 && gap * gap >= radius * radius * direction.length_squared()
        };
        let (mut shortest, mut least) = (DVec2::ZERO, f64::MAX);
        for own in self.corners() {
            for way in corners().map(|at| at - own.xy()) {
                if way.length_squared() < least {
                    (shortest, least) = (way, way.length_squared());
                }
            }
        }
        least < radius * radius || !(parts(shortest) || self.edges().any(|edge| parts(edge.perp())))
    }

    /// Adds to `rest` the parts of `cell` that are at least `radius` from it, and gives the other.
    pub(super) fn cut(&self, radius: f64, cell: &Cell, rest: &mut Vec<Polygon>) -> Option<Polygon> {
        cut_along(&self.sides_across(radius, cell), cell, rest)
    }

    /// If it is a line in plan, the four sides of what is beside it within `radius`.
    ///
    /// The round ends are best left for last: along a wall, the next piece takes all that they would.
    pub(super) fn flanks(&self, radius: f64) -> Option<[Side; 4]> {
        let longest =
            self.edges().max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        (longest.length_squared() > radius * radius / 16.0).then_some(())?;
        let across = normal_of(longest);
        let [low, high] = self.extent(across.as_dvec2());
        let margin = if RING.contains(&across) { RING_MARGIN } else { EDGE_MARGIN };
        (high - low < 0.01 * radius * f64::from(UNIT)).then(|| {
            let (flank, end) = (radius * margin, radius / 32.0);
            [
                self.side(across, flank),
                self.side(-across, flank),
                self.side(across.perp(), end),
                self.side(-across.perp(), end),
            ]
        })
    }

    #[inline]
    fn side(&self, normal: IVec2, distance: f64) -> Side {
        let farthest = self.extent(normal.as_dvec2())[1] / f64::from(UNIT);
        // Adding 1.5 · 2⁵² rounds to a whole number, with no call to a library.
        const ROUNDER: f64 = 6_755_399_441_055_744.0;
        Side { normal, offset: (farthest + distance) * grid::TICKS + 0.5 + ROUNDER - ROUNDER }
    }

    /// The sides of the grown shadow that run through `cell`: long ones, and then the ring's.
    fn sides_across(&self, radius: f64, cell: &Cell) -> SmallVec<[Side; 16]> {
        let long = self.edges().filter(|edge| edge.length_squared() > radius * radius / 400.0);
        let own = long.map(normal_of).flat_map(|normal| [normal, -normal]);
        let own = own.map(|normal| self.side(normal, radius * EDGE_MARGIN));
        let mut sides: SmallVec<[Side; 32]> = SmallVec::new();
        let (mut first, mut second) = (Hole::new(), Hole::new());
        let (mut hole, mut spare) = (&mut first, &mut second);
        hole.extend(cell.corners.iter().map(|&(at, _)| (at, usize::MAX)));
        for side in RING.iter().map(|&normal| self.side(normal, radius * RING_MARGIN)).chain(own) {
            if hole.iter().any(|&(at, _)| side.height(at) > 0.0) {
                keep_behind(hole, &side, sides.len(), spare);
                (hole, spare) = (spare, hole);
                if hole.is_empty() {
                    return SmallVec::from_elem(side, 1);
                }
                sides.push(side);
            }
        }
        let mut ranks: SmallVec<[(f64, usize); 16]> = SmallVec::new();
        for (at, &(from, index)) in hole.iter().enumerate().filter(|(_, it)| it.1 < sides.len()) {
            let square = from.distance_squared(hole.get(at + 1).unwrap_or(&hole[0]).0);
            ranks
                .push((if square > 4.0 * radius * radius { -square } else { index as f64 }, index));
        }
        ranks.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        ranks.iter().map(|&(_, index)| sides[index]).collect()
    }
}

/// Adds to `rest` the parts of `cell` that are beyond any of `sides`, and gives the other.
pub(super) fn cut_along(sides: &[Side], cell: &Cell, rest: &mut Vec<Polygon>) -> Option<Polygon> {
    let (mut inner, first) = (Cow::Borrowed(cell.polygon), rest.len());
    for side in sides {
        let heights = inner.corners().map(|corner| side.height(corner));
        if heights.fold(f64::MIN, f64::max) < -1.0 {
            continue;
        }
        match inner.split(&side.line()) {
            Some([behind, ahead]) => {
                rest.push(ahead);
                inner = Cow::Owned(behind);
            }
            None if inner.placement(&side.line()) == Placement::Front => {
                rest.truncate(first);
                rest.push(cell.polygon.clone());
                return None;
            }
            None => {}
        }
    }
    Some(inner.into_owned())
}

/// Whether more than a sliver of `cell` may be behind all of `sides`.
pub(super) fn is_behind(sides: &[Side], cell: &Cell) -> bool {
    sides.iter().all(|side| cell.corners.iter().any(|&(at, _)| side.height(at) < -SLIVER))
}

/// The same for an edge and for its reverse.
fn normal_of(edge: DVec2) -> IVec2 {
    let normal = edge.perp().normalize() * f64::from(UNIT);
    let normal = (normal + DVec2::splat(0.5).copysign(normal)).as_ivec2();
    if (normal.x, normal.y) > (0, 0) { normal } else { -normal }
}

/// Each corner of a convex polygon, with the index of the side that leaves it.
type Hole = SmallVec<[(DVec2, usize); 24]>;

#[inline]
fn keep_behind(hole: &Hole, side: &Side, index: usize, kept: &mut Hole) {
    kept.clear();
    for (at, &(from, own)) in hole.iter().enumerate() {
        let to = hole.get(at + 1).unwrap_or(&hole[0]).0;
        let (start, end) = (side.height(from), side.height(to));
        if start <= 0.0 {
            kept.push((from, own));
        }
        if (start > 0.0) != (end > 0.0) {
            kept.push((from.lerp(to, start / (start - end)), if end > 0.0 { index } else { own }));
        }
    }
}

/// The least and the most that `points` reach along `direction`.
#[inline]
fn extent(points: impl Iterator<Item = DVec2>, direction: DVec2) -> [f64; 2] {
    points.map(|point| direction.dot(point)).fold([f64::MAX, f64::MIN], |[low, high], it| {
        [if it < low { it } else { low }, if it > high { it } else { high }]
    })
}
