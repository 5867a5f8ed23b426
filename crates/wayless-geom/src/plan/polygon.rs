//! Convex polygons in plan.

use glam::{DVec2, IVec2};

use super::{Line, Point};
use crate::ring::{self, Corner, Sides};
use crate::{Placement, Side};

type Ring<Mark> = Vec<Corner<(Line, Mark), Point>>;

/// A convex polygon of positive area, anticlockwise, behind each of its edges' lines.
///
/// Each edge may carry a mark, which its parts keep. An edge that a cut makes has the default.
#[derive(Clone, Debug)]
pub struct Polygon<Mark = ()> {
    /// On the heap: a corner is large, and polygons are moved far more often than they are made.
    ring: Ring<Mark>,
}

impl Polygon {
    /// The plan of a polygon that faces up.
    pub fn under(polygon: &crate::Polygon) -> Option<Self> {
        let floor = Some(polygon.support()).filter(|floor| floor.normal.z > 0)?;
        let mut before = Line::on_floor(floor, polygon.edges().last()?);
        let ring = polygon.edges().map(|edge| {
            let edge = Line::on_floor(floor, edge);
            let point = Point::crossing(&std::mem::replace(&mut before, edge), &edge);
            Corner { point, edge: (edge, ()) }
        });
        Some(Self { ring: ring.collect() })
    }
}

impl<Mark: Copy + Default> Polygon<Mark> {
    /// The polygon with these grid points as corners, each with the mark of the edge that leaves it.
    pub fn on_grid(corners: impl Iterator<Item = (IVec2, Mark)> + Clone) -> Self {
        let edges = corners.clone().zip(corners.cycle().skip(1));
        let ring =
            edges.filter(|((from, _), (to, _))| from != to).map(|((from, mark), (to, _))| Corner {
                point: Point::on_grid(from),
                edge: (Line::through(from, to), mark),
            });
        Self { ring: ring.collect() }
    }

    /// Each edge's mark.
    pub fn marks(&self) -> impl ExactSizeIterator<Item = Mark> + Clone {
        self.ring.iter().map(|corner| corner.edge.1)
    }

    /// Whether it has the very same lines and marks as `other`, in the same order.
    pub fn has_the_edges_of(&self, other: &Self) -> bool
    where
        Mark: PartialEq,
    {
        self.ring.len() == other.ring.len()
            && self.ring.iter().zip(&other.ring).all(|(a, b)| a.edge == b.edge)
    }

    /// Gives every edge `mark`.
    pub fn mark_all(&mut self, mark: Mark) {
        self.ring.iter_mut().for_each(|corner| corner.edge.1 = mark);
    }

    /// Each edge's line, with the corners that it runs from and to.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (&Line, [&Point; 2])> + Clone {
        self.ring.iter().enumerate().map(|(index, corner)| {
            let next = self.ring.get(index + 1).unwrap_or(&self.ring[0]);
            (&corner.edge.0, [&corner.point, &next.point])
        })
    }

    /// The corners' positions in units, to about 15 digits.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = DVec2> + Clone {
        self.ring.iter().map(|corner| corner.point.position())
    }

    /// Where it lies relative to `line`.
    #[inline]
    pub fn placement(&self, line: &Line) -> Placement {
        Placement::of(self.ring.iter().map(|corner| &corner.point).map(line.sides()))
    }

    /// Keeps what lies behind or on `line`. If that has no area, changes nothing and says `false`.
    #[must_use]
    pub fn clip(&mut self, line: &Line) -> bool {
        let mut sides = Sides::new();
        let placement = self.sides(line, &mut sides);
        if placement == Placement::Across {
            self.ring =
                self.without(&sides, Side::Front, *line, |edge| Point::crossing(edge, line));
        }
        placement != Placement::Front
    }

    /// If it lies across `line`, keeps the part behind and returns the part in front.
    pub fn split_off(&mut self, line: &Line) -> Option<Self> {
        let [behind, ahead] = self.split(line)?;
        *self = behind;
        Some(ahead)
    }

    /// If it lies across `line`, the part behind and the part in front.
    pub fn split(&self, line: &Line) -> Option<[Self; 2]> {
        let mut sides = Sides::new();
        (self.sides(line, &mut sides) == Placement::Across).then(|| {
            // Both parts have the same two new corners, in the same order.
            let (mut crossings, mut count) = ([self.ring[0].point; 2], 0);
            let ahead = self.without(&sides, Side::Back, line.reversed(), |edge| {
                (crossings[count], count) = (Point::crossing(edge, line), count + 1);
                crossings[count - 1]
            });
            count = 0;
            let behind = self.without(&sides, Side::Front, *line, |_| {
                count += 1;
                crossings[count - 1]
            });
            [Self { ring: behind }, Self { ring: ahead }]
        })
    }

    /// Takes out `hole`, which was clipped from this polygon, and gives the convex pieces left.
    pub fn carve(mut self, hole: &Self, mut piece: impl FnMut(Self)) {
        for (line, _) in hole.edges() {
            self.split_off(line).map(&mut piece);
        }
    }

    #[inline]
    fn sides(&self, line: &Line, sides: &mut Sides) -> Placement {
        let side_of = line.sides();
        self.ring.iter().for_each(|corner| sides.push(side_of(&corner.point)));
        Placement::of(sides.iter().copied())
    }

    fn without(
        &self,
        sides: &[Side],
        lost: Side,
        cut: Line,
        mut crossing: impl FnMut(&Line) -> Point,
    ) -> Ring<Mark> {
        let mut kept = Vec::with_capacity(2 + sides.iter().filter(|&&side| side != lost).count());
        ring::without(
            &self.ring,
            sides,
            lost,
            (cut, Mark::default()),
            |(edge, _)| crossing(edge),
            |it| kept.push(it),
        );
        kept
    }
}
