//! What has been tried of one class of proposals, by where it starts.

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The side of a cell, in local units: about a second's run.
const CELL: f32 = 256.0;

pub(super) struct Ledger<T> {
    pub(super) entries: Vec<T>,
    cells: FxHashMap<IVec3, SmallVec<[u32; 6]>>,
}

impl<T> Default for Ledger<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), cells: FxHashMap::default() }
    }
}

impl<T> Ledger<T> {
    pub(super) fn add(&mut self, start: Vec3, entry: T) {
        self.cells.entry(cell(start)).or_default().push(self.entries.len() as u32);
        self.entries.push(entry);
    }

    /// Those that start within `radius` of `point`, and some others, in the order of their adding.
    pub(super) fn near(&self, point: Vec3, radius: f32) -> impl Iterator<Item = &T> {
        let [min, max] = [point - radius, point + radius].map(cell);
        let mut found = SmallVec::<[u32; 64]>::new();
        if (max - min + 1).as_vec3().element_product() * 4.0 > self.entries.len() as f32 {
            found.extend(0..self.entries.len() as u32);
        } else {
            let plan = (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| (x, y)));
            let cells = plan.flat_map(|(x, y)| (min.z..=max.z).map(move |z| IVec3::new(x, y, z)));
            found.extend(cells.filter_map(|at| self.cells.get(&at)).flatten().copied());
            found.sort_unstable();
        }
        found.into_iter().map(|index| &self.entries[index as usize])
    }
}

fn cell(point: Vec3) -> IVec3 {
    (point / CELL).floor().as_ivec3()
}
