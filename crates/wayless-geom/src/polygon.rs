//! Convex polygons in space.

use glam::{DVec3, IVec3};

use crate::ring::{self, Corner, Ring, Sides};
use crate::vertex::Estimate;
use crate::{Aabb, Placement, Plane, Side};

/// A convex polygon of positive area: a support plane and a ring of edge planes.
///
/// The polygon lies behind each edge plane. Seen from the front, the ring runs anticlockwise.
#[derive(Clone, Debug)]
pub struct Polygon {
    support: Plane,
    ring: Ring<Plane, Estimate>,
}

impl Polygon {
    /// The part of `support` that lies behind all of `bounds` and within the range.
    ///
    /// `None` if it has no area. A bound that lies in `support` cuts nothing.
    pub fn new(support: Plane, bounds: &[Plane]) -> Option<Self> {
        let [min, max] = Plane::axial_box(bounds);
        let mut polygon = Self::in_box(support, min, max)?;
        bounds.iter().all(|bound| *bound == support || polygon.clip(bound)).then_some(polygon)
    }

    /// The part of `support` inside the box between two grid points, if it has any area.
    pub fn in_box(support: Plane, min: IVec3, max: IVec3) -> Option<Self> {
        let axis = support.normal.abs().max_position();
        let (mut u, mut v) = ((axis + 1) % 3, (axis + 2) % 3);
        if support.normal[axis] < 0 {
            std::mem::swap(&mut u, &mut v);
        }
        if min[u] >= max[u] || min[v] >= max[v] {
            return None;
        }
        let walls = Plane::of_box(min, max);
        let edges = [walls[2 * v], walls[2 * u + 1], walls[2 * v + 1], walls[2 * u]];
        let ring = (0..4).map(|index| Corner {
            point: Estimate::of([&support, &edges[(index + 3) % 4], &edges[index]]),
            edge: edges[index],
        });
        let mut polygon = Self { support, ring: ring.collect() };
        let ends = &walls[2 * axis..2 * axis + 2];
        ends.iter().all(|end| *end == support || polygon.clip(end)).then_some(polygon)
    }

    pub(crate) fn from_ring(support: Plane, ring: Ring<Plane, Estimate>) -> Self {
        Self { support, ring }
    }

    /// The plane that it lies in.
    #[inline]
    pub fn support(&self) -> &Plane {
        &self.support
    }

    /// The same polygon, facing the other way.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let count = self.ring.len();
        let ring = (0..count).rev().map(|index| Corner {
            point: self.ring[index].point,
            edge: self.ring[(index + count - 1) % count].edge,
        });
        Self { support: self.support.reversed(), ring: ring.collect() }
    }

    /// The edge planes. Edge `i` runs from corner `i` to the next.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = &Plane> + Clone {
        self.ring.iter().map(|corner| &corner.edge)
    }

    /// The corners' positions in units, to about 15 digits.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = DVec3> + Clone {
        self.ring.iter().map(|corner| corner.point.position())
    }

    /// A box that holds it.
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.corners())
    }

    /// The mean of its corners.
    pub fn centre(&self) -> DVec3 {
        self.corners().sum::<DVec3>() / self.ring.len() as f64
    }

    /// About its area, in square units.
    pub fn area(&self) -> f64 {
        let first = self.ring[0].point.position();
        let spokes = self.corners().skip(1).map(|corner| corner - first);
        spokes.clone().zip(spokes.skip(1)).map(|(a, b)| a.cross(b)).sum::<DVec3>().length() / 2.0
    }

    /// The side of `plane` that each corner lies on.
    #[inline]
    pub fn sides<'a>(&'a self, plane: &'a Plane) -> impl Iterator<Item = Side> + 'a {
        self.ring.iter().enumerate().map(move |(index, corner)| {
            corner.point.side(plane, || {
                let before = index.checked_sub(1).unwrap_or(self.ring.len() - 1);
                [&self.support, &self.ring[before].edge, &corner.edge]
            })
        })
    }

    /// Where it lies relative to `plane`.
    #[inline]
    pub fn placement(&self, plane: &Plane) -> Placement {
        if *plane == self.support {
            return Placement::On;
        }
        // The extremes nearly always settle it, with no branch for each corner.
        let heights = self.ring.iter().map(|corner| corner.point.height_over(plane));
        let extremes = heights.fold([f64::MAX, f64::MIN], |[low, high], height| {
            [if height < low { height } else { low }, if height > high { height } else { high }]
        });
        Estimate::placement_between(extremes).unwrap_or_else(|| Placement::of(self.sides(plane)))
    }

    /// Keeps what lies behind or in `plane`. If that has no area, changes nothing and says `false`.
    #[must_use]
    pub fn clip(&mut self, plane: &Plane) -> bool {
        let sides: Sides = self.sides(plane).collect();
        let placement = Placement::of(sides.iter().copied());
        if placement == Placement::Across {
            self.ring = self.without(&sides, Side::Front, *plane);
        }
        placement != Placement::Front
    }

    /// If it lies across `plane`, keeps the part behind and returns the part in front.
    pub fn split_off(&mut self, plane: &Plane) -> Option<Self> {
        let sides: Sides = self.sides(plane).collect();
        (Placement::of(sides.iter().copied()) == Placement::Across).then(|| {
            let ring = self.without(&sides, Side::Back, plane.reversed());
            self.ring = self.without(&sides, Side::Front, *plane);
            Self { support: self.support, ring }
        })
    }

    /// Takes out `hole`, which was clipped from this polygon, and gives the convex pieces left.
    pub fn carve(mut self, hole: &Self, mut piece: impl FnMut(Self)) {
        // Axial cuts go first, since they leave pieces with tight boxes.
        let is_axial = |edge: &&Plane| edge.is_axial();
        let slanted = hole.edges().filter(|edge| !is_axial(edge));
        for edge in hole.edges().filter(is_axial).chain(slanted) {
            self.split_off(edge).map(&mut piece);
        }
    }

    fn without(&self, sides: &[Side], lost: Side, cut: Plane) -> Ring<Plane, Estimate> {
        let crossing = |edge: &Plane| Estimate::of([&self.support, edge, &cut]);
        let mut kept = Ring::new();
        ring::without(&self.ring, sides, lost, cut, crossing, |corner| kept.push(corner));
        kept
    }
}
