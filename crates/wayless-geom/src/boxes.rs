//! An index of boxes that come, move and go.

use glam::{IVec2, Vec2, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Aabb;

/// The side of the smallest cells.
const FINEST: f32 = 128.0;
/// Each grid's cells are this many times as wide as those of the one before.
const COARSER: f32 = 4.0;
const GRIDS: usize = 8;
/// To look in one cell takes as long as to test about this many boxes.
const CELL_COST: i64 = 4;

/// Boxes in numbered slots. A change takes constant time, and a search only that for the boxes near.
///
/// Each box is listed in one cell of a grid in plan: the one that holds its least corner, in the
/// finest grid whose cells are no smaller than the box.
///
/// ```
/// use wayless_geom::{Aabb, Boxes, glam::Vec3};
///
/// let mut boxes = Boxes::default();
/// boxes.set(3, Aabb { min: Vec3::ZERO, max: Vec3::ONE });
/// assert_eq!(boxes.touching(&Aabb::from(Vec3::ONE)).as_slice(), [3]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Boxes {
    slots: Vec<Aabb>,
    cells: FxHashMap<(usize, IVec2), SmallVec<[u32; 4]>>,
    /// How many boxes each grid has. The last takes any that is too large for it, in one cell.
    counts: [u32; GRIDS],
}

impl PartialEq for Boxes {
    fn eq(&self, other: &Self) -> bool {
        self.slots == other.slots
    }
}

impl Boxes {
    /// Puts a box in a slot. With [`Aabb::EMPTY`], it empties the slot.
    pub fn set(&mut self, slot: u32, bounds: Aabb) {
        self.slots.resize(self.slots.len().max(slot as usize + 1), Aabb::EMPTY);
        if let Some(key) = cell_of(&std::mem::replace(&mut self.slots[slot as usize], bounds)) {
            let listed = self.cells.entry(key).or_default();
            listed.retain(|other| *other != slot);
            if listed.is_empty() {
                self.cells.remove(&key);
            }
            self.counts[key.0] -= 1;
        }
        if let Some(key) = cell_of(&bounds) {
            self.cells.entry(key).or_default().push(slot);
            self.counts[key.0] += 1;
        }
    }

    /// The box in a slot that has been set.
    #[inline]
    pub fn get(&self, slot: u32) -> &Aabb {
        &self.slots[slot as usize]
    }

    /// The slots that hold a box, in no order.
    pub fn slots(&self) -> impl Iterator<Item = u32> {
        self.cells.values().flatten().copied()
    }

    /// The slots whose boxes touch `bounds`, in order.
    #[inline]
    pub fn touching(&self, bounds: &Aabb) -> SmallVec<[u32; 16]> {
        if self.cells.is_empty() { SmallVec::new() } else { self.search(bounds) }
    }

    fn search(&self, bounds: &Aabb) -> SmallVec<[u32; 16]> {
        let touches = |slot: &u32| self.get(*slot).touches(bounds);
        let (mut found, mut spare) = (SmallVec::new(), i64::from(self.counts.iter().sum::<u32>()));
        for grid in (0..GRIDS).filter(|&grid| self.counts[grid] > 0) {
            let [low, high] =
                [bounds.min.xy() - side(grid), bounds.max.xy()].map(|it| cell(grid, it));
            let size = (high.as_i64vec2() - low.as_i64vec2() + 1)
                .clamp([0; 2].into(), [1 << 24; 2].into());
            spare -= CELL_COST * size.element_product();
            if spare < 0 {
                found = self.slots().filter(touches).collect();
                break;
            }
            for (x, y) in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| (x, y))) {
                let listed = self.cells.get(&(grid, IVec2::new(x, y))).into_iter().flatten();
                listed.copied().filter(touches).for_each(|slot| found.push(slot));
            }
        }
        found.sort_unstable();
        found
    }
}

fn side(grid: usize) -> f32 {
    FINEST * COARSER.powi(grid as i32)
}

fn cell(grid: usize, point: Vec2) -> IVec2 {
    if grid + 1 == GRIDS { IVec2::ZERO } else { (point / side(grid)).floor().as_ivec2() }
}

fn cell_of(bounds: &Aabb) -> Option<(usize, IVec2)> {
    let size = (bounds.max - bounds.min).xy().max_element();
    // The margin is for rounding.
    let grid = (0..GRIDS).find(|&grid| size < 0.99 * side(grid)).unwrap_or(GRIDS - 1);
    (size >= 0.0).then(|| (grid, cell(grid, bounds.min.xy())))
}
