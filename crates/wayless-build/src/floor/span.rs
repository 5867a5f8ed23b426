//! Stretches of a line in plan.

use smallvec::SmallVec;
use wayless_geom::plan::{Line, Point};
use wayless_geom::{Aabb, Plane, Side};

use crate::free_space::Solids;

/// A stretch of positive length, in the direction of its line.
#[derive(Clone, Copy)]
pub(super) struct Span(pub(super) [Point; 2]);

pub(super) type Spans = SmallVec<[Span; 2]>;

impl Span {
    pub(super) fn reversed(&self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    /// The stretch that two spans of `line` share.
    pub(super) fn shared(&self, other: &Self, line: &Line) -> Option<Self> {
        let from = if self.0[0].cmp_along(&other.0[0], line).is_ge() { self } else { other };
        let to = if self.0[1].cmp_along(&other.0[1], line).is_le() { self } else { other };
        Self::between(&from.0[0], &to.0[1], line)
    }

    pub(super) fn between(from: &Point, to: &Point, line: &Line) -> Option<Self> {
        from.cmp_along(to, line).is_lt().then_some(Self([*from, *to]))
    }

    pub(super) fn lies_on(&self, cut: &Line) -> bool {
        self.0.iter().all(|end| end.side(cut) == Side::On)
    }

    /// Keeps what lies behind `cut`. A span that lies on it is kept if `if_on` says so.
    pub(super) fn clip(&mut self, line: &Line, cut: &Line, if_on: impl FnOnce() -> bool) -> bool {
        match [self.0[0].side(cut), self.0[1].side(cut)] {
            [Side::On, Side::On] => return if_on(),
            [Side::Back, Side::Front] => self.0[1] = Point::crossing(line, cut),
            [Side::Front, Side::Back] => self.0[0] = Point::crossing(line, cut),
            [Side::Front, _] | [_, Side::Front] => return false,
            _ => {}
        }
        true
    }

    /// The parts of an edge of `floor` that have no solid just beyond and above them, in order.
    ///
    /// `line` faces away from the floor.
    pub(super) fn unwalled(&self, line: &Line, floor: &Plane, solids: &Solids) -> Spans {
        let ends = self.0.map(|end| end.position().extend(floor.height_at(end.position())));
        let bounds = Aabb::around(ends);
        let mut open = Spans::from_elem(*self, 1);
        solids.bvh.any_touching(&bounds, |solid| {
            let planes = solids.planes(solid);
            if planes.iter().any(|plane| plane == floor || plane.clears_all(ends)) {
                return false;
            }
            if let Some(wall) = self.against(line, floor, planes) {
                open = open.iter().flat_map(|span| span.without(&wall, line)).collect();
            }
            open.is_empty()
        });
        open
    }

    fn against(&self, line: &Line, floor: &Plane, planes: &[Plane]) -> Option<Self> {
        let mut wall = *self;
        let is_behind = |plane: &Plane| {
            let cut = Line::on_floor(floor, plane);
            let is_flush = cut.normal().to_array() == [0.0; 2];
            wall.clip(line, &cut, || {
                if is_flush { plane.normal().z < 0 } else { !cut.faces_like(line) }
            })
        };
        planes.iter().all(is_behind).then_some(wall)
    }

    fn without(&self, other: &Self, line: &Line) -> impl Iterator<Item = Self> + use<> {
        let parts = match self.shared(other, line) {
            Some(Self([from, to])) => {
                [Self::between(&self.0[0], &from, line), Self::between(&to, &self.0[1], line)]
            }
            None => [Some(*self), None],
        };
        parts.into_iter().flatten()
    }
}
