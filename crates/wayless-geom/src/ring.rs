//! Clipping a convex ring of edges, in space or in plan.

use smallvec::SmallVec;

use crate::Side;

/// A corner, and the edge that leaves it anticlockwise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner<Edge, Point> {
    pub(crate) point: Point,
    pub(crate) edge: Edge,
}

pub(crate) type Ring<Edge, Point> = SmallVec<[Corner<Edge, Point>; 6]>;

pub(crate) type Sides = SmallVec<[Side; 64]>;

/// Gives what is left of a ring that lies across `cut` when its corners on the `lost` side go.
#[inline]
pub(crate) fn without<Edge: Copy, Point: Copy>(
    ring: &[Corner<Edge, Point>],
    sides: &[Side],
    lost: Side,
    cut: Edge,
    mut crossing: impl FnMut(&Edge) -> Point,
    mut keep: impl FnMut(Corner<Edge, Point>),
) {
    for (index, corner) in ring.iter().enumerate() {
        let (here, next) = (sides[index], *sides.get(index + 1).unwrap_or(&sides[0]));
        if here == lost {
            if next != lost && next != Side::On {
                keep(Corner { point: crossing(&corner.edge), edge: corner.edge });
            }
        } else if next != lost {
            keep(*corner);
        } else if here == Side::On {
            keep(Corner { point: corner.point, edge: cut });
        } else {
            keep(*corner);
            keep(Corner { point: crossing(&corner.edge), edge: cut });
        }
    }
}
