//! What an obstacle takes from the floor: its shadow in plan, grown by the agent's radius.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_geom::plan::{Line, Polygon};
use wayless_geom::{Placement, grid};

use super::sift::Cell;

/// The length of a line's integer normal.
const UNIT: i32 = 1 << 20;
/// The normals of a ring of sixteen sides, which misses its circle by 2% at most. Cuts are made in
/// this order, so that the first few box a small obstacle in, and the rest stay short.
const RING: [IVec2; 16] = {
    let (near, far, mid) = (968_758, 401_273, 741_455);
    let quarter = [IVec2::new(UNIT, 0), IVec2::splat(mid), IVec2::new(near, far), IVec2::new(far, near)];
    let (mut ring, mut at) = ([IVec2::ZERO; 16], 0);
    while at < 16 {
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

/// A point, a segment or a convex polygon in space, whose corners may run either way in plan.
#[derive(Clone)]
pub(super) struct Shadow {
    corners: [DVec3; 8],
    count: usize,
}

/// A side of a grown shadow.
#[derive(Clone, Copy)]
struct Side {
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
        let mut corners = [DVec3::ZERO; 8];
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
        for &corner in whole.corners() {
            let (then, now) = (height(before), height(corner));
            if (then > 0.0) != (now > 0.0) {
                self.push(before.lerp(corner, then / (then - now)));
            }
            if now <= 0.0 {
                self.push(corner);
            }
            before = corner;
        }
        self.count > 0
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
            let ([low, high], [least, most]) = (self.extent(direction), extent(corners(), direction));
            let gap = (low - most).max(least - high);
            gap > 0.0 && gap * gap >= radius * radius * direction.length_squared()
        };
        let mut shortest = DVec2::MAX;
        for way in self.corners().iter().flat_map(|own| corners().map(move |at| at - own.xy())) {
            shortest = if way.length_squared() < shortest.length_squared() { way } else { shortest };
        }
        shortest.length_squared() < radius * radius
            || !(parts(shortest) || self.edges().any(|edge| parts(edge.perp())))
    }

    /// Adds to `rest` the parts of `cell` that are at least `radius` from it, and gives the other.
    pub(super) fn cut(&self, radius: f64, cell: &Cell, rest: &mut Vec<Polygon>) -> Option<Polygon> {
        let mut inner = cell.polygon.clone();
        for side in self.sides_across(radius, cell) {
            let line = side.line();
            match inner.split_off(&line) {
                Some(outer) => rest.push(outer),
                None if inner.placement(&line) == Placement::Front => {
                    rest.push(inner);
                    return None;
                }
                None => {}
            }
        }
        Some(inner)
    }

    /// The sides of the grown shadow that run through `cell`: long ones, and then the ring's.
    fn sides_across(&self, radius: f64, cell: &Cell) -> impl Iterator<Item = Side> + use<> {
        let side = |normal: IVec2, margin: f64| {
            let farthest = self.extent(normal.as_dvec2())[1] / f64::from(UNIT);
            Side { normal, offset: ((farthest + radius * margin) * grid::TICKS).ceil() }
        };
        let long = self.edges().filter(|edge| edge.length_squared() > radius * radius / 64.0);
        let own = long.map(|edge| (edge.perp().normalize() * f64::from(UNIT)).round().as_ivec2());
        let own = own.flat_map(|normal| [normal, -normal]).map(|it| side(it, EDGE_MARGIN));
        let mut sides: SmallVec<[Side; 32]> = SmallVec::new();
        let mut hole: Hole = cell.corners.iter().map(|&(at, _)| (at, usize::MAX)).collect();
        for side in RING.into_iter().map(|normal| side(normal, RING_MARGIN)).chain(own) {
            if hole.iter().any(|&(at, _)| side.height(at) > 0.0) {
                hole = behind(&hole, &side, sides.len());
                sides.push(side);
                if hole.is_empty() {
                    return SmallVec::<[(f64, Side); 16]>::from_elem((0.0, side), 1).into_iter().map(last);
                }
            }
        }
        let ranked = hole.iter().enumerate().filter_map(|(at, &(from, index))| {
            let length = from.distance(hole[(at + 1) % hole.len()].0);
            Some((if length > 2.0 * radius { -length } else { index as f64 }, *sides.get(index)?))
        });
        let mut ranked: SmallVec<[(f64, Side); 16]> = ranked.collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(last)
    }
}

fn last((_, side): (f64, Side)) -> Side {
    side
}

/// Each corner of a convex polygon, with the index of the side that leaves it.
type Hole = SmallVec<[(DVec2, usize); 24]>;

fn behind(hole: &Hole, side: &Side, index: usize) -> Hole {
    let mut kept = Hole::new();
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
    kept
}

/// The least and the most that `points` reach along `direction`.
#[inline]
fn extent(points: impl Iterator<Item = DVec2>, direction: DVec2) -> [f64; 2] {
    points.map(|point| direction.dot(point)).fold([f64::MAX, f64::MIN], |[low, high], it| {
        [if it < low { it } else { low }, if it > high { it } else { high }]
    })
}
