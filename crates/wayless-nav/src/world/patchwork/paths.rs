//! The paths of a world's traversals, and which of them come near a change.

use std::collections::HashMap;

use wayless_core::data::{Data, Traversal};
use wayless_geom::{Aabb, Boxes, Bvh};

use crate::nav::Path;

#[derive(Clone)]
pub(super) struct Paths {
    /// For each traversal.
    all: Vec<Path>,
    /// Over those of the level.
    bvh: Bvh,
    /// Round the others.
    added: Boxes,
    /// The traversals that have an end with no node: presses, and what they open.
    pub(super) gates: Vec<u32>,
}

impl Paths {
    /// It takes what it can from those of an `earlier` level.
    pub(super) fn new(level: &Data, earlier: Option<(&Data, &Self)>) -> Self {
        let key = |it: &Traversal| {
            (
                it.kind,
                [it.from.position, it.to.position].map(|end| end.to_array().map(f32::to_bits)),
            )
        };
        let known = earlier.iter().flat_map(|(data, paths)| data.traversals.iter().zip(&paths.all));
        let known: HashMap<_, _> = known.map(|(orders, path)| (key(orders), path)).collect();
        let path = |orders| {
            known.get(&key(orders)).map_or_else(|| Path::of(level, orders), |&it| it.clone())
        };
        let all: Vec<Path> = level.traversals.iter().map(path).collect();
        let presses =
            level.traversals.iter().zip(0..).filter_map(|(it, id)| Some([id, it.then()?]));
        let bvh = Bvh::new(all.iter().map(Path::bounds));
        Self { bvh, added: Boxes::default(), gates: presses.flatten().collect(), all }
    }

    pub(super) fn get(&self, id: u32) -> &Path {
        &self.all[id as usize]
    }

    pub(super) fn set(&mut self, id: u32, path: Path) {
        self.all.resize(self.all.len().max(id as usize + 1), Path::none());
        self.added.set(id, path.bounds());
        self.all[id as usize] = path;
    }

    /// The traversals that have been added, and whose paths come near `bounds`.
    pub(super) fn added_near(&self, bounds: Aabb) -> impl Iterator<Item = u32> {
        self.added.touching(&bounds).into_iter()
    }

    /// All traversals whose paths come near `bounds`.
    pub(super) fn near(&self, bounds: &Aabb) -> Vec<u32> {
        let mut near: Vec<u32> = self.added_near(*bounds).collect();
        self.bvh.touching(bounds, |id| near.push(id as u32));
        near
    }
}
