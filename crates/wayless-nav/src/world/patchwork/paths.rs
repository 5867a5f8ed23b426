//! The way that each traversal takes, to tell which an obstacle blocks.

use std::collections::HashMap;

use glam::{Vec3, Vec4};
use wayless_core::data::{CLEARANCE, Data, Traversal};
use wayless_core::pilot::path_of;
use wayless_geom::{Aabb, Bvh, Plane};

use crate::TraversalKind;
use crate::nav::enters;

/// A path is kept as chords of this many seconds, from which a flight strays by a third of a unit.
const CHORD: f32 = 0.06;
/// No tick moves a player this far, but for one that teleports it.
const TELEPORT: f32 = 96.0;
/// No agent keeps to the very path, so it needs this much room at its sides.
const BERTH: f32 = 1.0;

#[derive(Clone)]
pub(super) struct Path {
    chords: Vec<[Vec3; 2]>,
    bounds: Aabb,
}

#[derive(Clone)]
pub(super) struct Paths {
    /// For each traversal.
    all: Vec<Path>,
    /// Over those of the level.
    bvh: Bvh,
    built: usize,
    /// The level's traversals that have an end with no node: presses, and what they open.
    pub(super) gates: Vec<u32>,
}

impl Path {
    pub(super) fn none() -> Self {
        Self::of_chords(Vec::new())
    }

    pub(super) fn of(data: &Data, orders: &Traversal) -> Self {
        let [from, to] = [orders.from.position, orders.to.position];
        if orders.is_carried() {
            return Self::of_chords(vec![[from; 2], [to; 2]]);
        } else if orders.kind == TraversalKind::Swim {
            return Self::of_chords(vec![[from, to]]);
        }
        let ticks = path_of(data, orders);
        let stride = (CHORD / data.header.profile.movement.tick).max(1.0) as usize;
        let is_unbroken =
            |a: &Vec3, b: &Vec3| orders.trigger().is_none() || a.distance(*b) < TELEPORT;
        let chords = ticks.chunk_by(is_unbroken).flat_map(|run| {
            (0..run.len())
                .step_by(stride)
                .map(move |at| [run[at], run[(at + stride).min(run.len() - 1)]])
        });
        Self::of_chords(chords.collect())
    }

    fn of_chords(chords: Vec<[Vec3; 2]>) -> Self {
        Self { bounds: chords.as_flattened().iter().map(|&at| Aabb::from(at)).collect(), chords }
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.bounds.grown(Vec3::splat(BERTH))
    }

    /// Whether it runs into the solid behind `planes`, which lies in `bounds`.
    pub(super) fn meets(&self, planes: &[Plane], bounds: &Aabb) -> bool {
        let bounds = bounds.grown(Vec3::splat(BERTH));
        let is_near =
            |[a, b]: &&[Vec3; 2]| bounds.touches(&Aabb { min: a.min(*b), max: a.max(*b) });
        let mut near = self.chords.iter().filter(is_near).peekable();
        let widened = |plane: &Plane| {
            let (normal, distance) = plane.equation();
            // It may run along a top.
            let margin = if normal.z > 0.5 { -CLEARANCE } else { BERTH };
            normal.as_vec3().extend(distance as f32 + margin)
        };
        near.peek().is_some() && {
            let planes: smallvec::SmallVec<[Vec4; 24]> = planes.iter().map(widened).collect();
            near.any(|chord| enters(chord, &planes))
        }
    }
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
        Self { bvh, built: all.len(), gates: presses.flatten().collect(), all }
    }

    pub(super) fn get(&self, id: u32) -> &Path {
        &self.all[id as usize]
    }

    pub(super) fn set(&mut self, id: u32, path: Path) {
        self.all.resize(self.all.len().max(id as usize + 1), Path::none());
        self.all[id as usize] = path;
    }

    /// The traversals that have been added, and whose paths come near `bounds`.
    pub(super) fn added_near(&self, bounds: Aabb) -> impl Iterator<Item = u32> {
        let added = (0..).zip(&self.all).skip(self.built);
        added.filter(move |(_, path)| path.bounds().touches(&bounds)).map(|(id, _)| id)
    }

    /// All traversals whose paths come near `bounds`.
    pub(super) fn near(&self, bounds: &Aabb) -> Vec<u32> {
        let mut near: Vec<u32> = self.added_near(*bounds).collect();
        self.bvh.touching(bounds, |id| near.push(id as u32));
        near
    }
}
