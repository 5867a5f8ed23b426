//! The way that a traversal takes, to tell whether an obstacle blocks it.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use wayless_core::data::{CLEARANCE, Data, Traversal};
use wayless_core::pilot::path_of;
use wayless_geom::{Aabb, Plane};

use crate::TraversalKind;
use crate::nav::enters;

/// A path is kept as chords of this many seconds, from which a flight strays by a third of a unit.
const CHORD: f32 = 0.06;
/// No tick moves a player this far, but for one that teleports it.
const TELEPORT: f32 = 96.0;
/// No agent keeps to the very path, so it needs this much room at its sides.
const BERTH: f32 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Path {
    pub(crate) chords: Arc<[[Vec3; 2]]>,
    bounds: Aabb,
}

impl Path {
    pub(crate) fn none() -> Self {
        Self { chords: Arc::default(), bounds: Aabb::EMPTY }
    }

    pub(crate) fn of(data: &Data, orders: &Traversal) -> Self {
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

    pub(crate) fn of_chords(chords: Vec<[Vec3; 2]>) -> Self {
        Self {
            bounds: chords.as_flattened().iter().map(|&at| Aabb::from(at)).collect(),
            chords: chords.into(),
        }
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.bounds.grown(Vec3::splat(BERTH))
    }

    /// Whether it runs into the solid behind `planes`, which lies in `bounds`.
    pub(crate) fn meets(&self, planes: &[Plane], bounds: &Aabb) -> bool {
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
