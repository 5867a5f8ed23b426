//! Choosing the plane that splits a leaf.

use crate::{Placement, Plane};

/// So many planes are tried at each split: those that hold the most area.
const CANDIDATES: usize = 24;
/// Each is tried against at most about so many faces, evenly spread.
const SAMPLE: usize = 256;

/// How a tree's builder picks the next plane. Each gives the same solid, in other leaves.
///
/// ```
/// use wayless_geom::bsp::{Heuristic, Tree};
/// use wayless_geom::{Polytope, glam::DVec3};
///
/// let block = Polytope::cuboid(DVec3::ZERO, DVec3::splat(8.0));
/// for heuristic in Heuristic::all() {
///     assert_eq!(Tree::from_faces(block.faces(), heuristic).volume().round(), 512.0);
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// Of the planes that hold the most area, the one that cuts fewest faces and uses up most.
    #[default]
    FewestCuts,
    /// The same, but it also counts for a plane if it leaves as many faces on each side.
    Balanced,
    /// The plane that holds the most area.
    LargestArea,
    /// The plane of the earliest face.
    InOrder,
}

/// A plane that could split a leaf, and the area of the faces in it.
pub(super) type Candidate = (Plane, f64);

impl Heuristic {
    /// Every heuristic.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::FewestCuts, Self::Balanced, Self::LargestArea, Self::InOrder].into_iter()
    }

    /// The best of `candidates` for dividing `items`.
    pub(super) fn choose<T>(
        self,
        candidates: &mut [Candidate],
        items: &[T],
        place: impl Fn(&T, &Plane) -> Placement,
    ) -> Option<Plane> {
        if self != Self::InOrder {
            candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        let imbalance = match self {
            Self::FewestCuts if candidates.len() > 1 => 0,
            Self::Balanced if candidates.len() > 1 => 4,
            _ => return candidates.first().map(|(plane, _)| *plane),
        };
        let cost = |plane: &Plane| {
            let mut counts = [0_i32; 4];
            for item in items.iter().step_by(items.len() / SAMPLE + 1) {
                counts[place(item, plane) as usize] += 1;
            }
            let count = |placement: Placement| counts[placement as usize];
            20 * (count(Placement::Across) - count(Placement::On) - i32::from(plane.is_axial()))
                + imbalance * (count(Placement::Back) - count(Placement::Front)).abs()
        };
        candidates.iter().take(CANDIDATES).map(|(plane, _)| *plane).min_by_key(cost)
    }
}
