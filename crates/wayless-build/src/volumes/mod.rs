//! Volumes: maximal convex pieces of free space that cover it, and their overlaps.
//!
//! A volume grows from a seed that nothing covers yet. Ground volumes are seeded on the floor, and
//! air and water volumes just outside the faces of the volumes that there are.

mod closing;
mod covering;
mod covers;
mod few;
mod footprint;
mod grow;
mod obstacles;
mod overlaps;

use rayon::prelude::*;
use wayless_geom::{Aabb, Bvh, Plane, Polytope};
use wayless_nav::data::{self, Run, Space, Volumes};
use wayless_nav::{Area, BoundKind, VolumeKind};

use wayless_world::Scene;

use crate::agent::Agent;
use crate::free_space::FreeSpace;
use crate::sectors::Sectors;
use obstacles::{Obstacles, Shared};

struct Volume {
    kind: VolumeKind,
    area: Area,
    /// Each has a face of the polytope. In a ground volume, the floor comes first.
    bounds: Vec<(Plane, BoundKind)>,
    polytope: Polytope,
    extent: Aabb,
    /// How far the real floor rises over the first bound.
    bumps: f64,
    /// The sectors under a ground volume, in order.
    sectors: Vec<u32>,
    seed: glam::DVec3,
}

impl Volume {
    fn planes(&self) -> impl Iterator<Item = &Plane> + Clone {
        self.bounds.iter().map(|(plane, _)| plane)
    }
}

pub(crate) fn volumes(
    space: &FreeSpace,
    scene: &Scene,
    sectors: &Sectors,
    agent: &Agent,
) -> (Vec<Space>, Volumes) {
    let shared = Shared::new(space, sectors, agent);
    let for_hull = |hull| {
        let volumes = few::without_covered(covering::cover(&Obstacles::new(&shared, scene, hull)));
        let bvh = Bvh::new(
            volumes.iter().map(|volume| volume.extent.grown(glam::Vec3::splat(data::TOLERANCE))),
        );
        let overlaps = overlaps::overlaps(&volumes, &bvh, &sectors.floor);
        (volumes, bvh, overlaps)
    };
    let sets: Vec<_> = (0..agent.hulls.len()).into_par_iter().map(for_hull).collect();
    let mut all = Volumes::default();
    let store = |(volumes, bvh, overlaps): (Vec<Volume>, Bvh, Vec<data::Overlap>)| {
        let stored = volumes.iter().map(|volume| data::Volume {
            bounds: Run::append(
                &mut all.bounds,
                volume.bounds.iter().map(|&(plane, kind)| data::Bound::new(plane, kind)),
            ),
            extent: volume.extent,
            bumps: volume.bumps as f32,
            kind: volume.kind as u32,
            area: volume.area,
        });
        let volumes = Run::append(&mut all.volumes, stored);
        let renumber = |overlap: data::Overlap| data::Overlap {
            volumes: overlap.volumes.map(|id| id + volumes.start),
            ..overlap
        };
        all.overlaps.extend(overlaps.into_iter().map(renumber));
        Space { volumes, bvh }
    };
    (sets.into_iter().map(store).collect(), all)
}
