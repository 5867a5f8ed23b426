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
mod sealed;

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
    centre: glam::DVec3,
}

impl Volume {
    fn planes(&self) -> impl Iterator<Item = &Plane> + Clone {
        self.bounds.iter().map(|(plane, _)| plane)
    }
}

/// The volumes of each hull, and for each sector whether it is sealed inside a prop.
pub(crate) fn volumes(
    space: &FreeSpace,
    scene: &Scene,
    sectors: &Sectors,
    agent: &Agent,
) -> (Vec<Space>, Volumes, Vec<bool>) {
    let shared = Shared::new(space, sectors, agent);
    let for_hull =
        |hull| finish(covering::cover(&Obstacles::new(&shared, scene, hull), true), sectors);
    let sets: Vec<_> = (0..agent.hulls.len()).into_par_iter().map(for_hull).collect();
    let (lowest, _, overlaps) = &sets[sets.len() - 1];
    let sealed = sealed::sectors(lowest, overlaps, &sectors.floor);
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
    (sets.into_iter().map(store).collect(), all, sealed)
}

/// Air volumes alone, that cover all the standing hull's free space, and their overlaps.
pub(crate) fn in_the_air(
    space: &FreeSpace,
    scene: &Scene,
    sectors: &Sectors,
    agent: &Agent,
) -> (Vec<Polytope>, Bvh, Vec<[u32; 2]>) {
    let shared = Shared::new(space, sectors, agent);
    let (volumes, bvh, overlaps) =
        finish(covering::cover(&Obstacles::new(&shared, scene, 0), false), sectors);
    let polytopes = volumes.into_iter().map(|volume| volume.polytope).collect();
    (polytopes, bvh, overlaps.into_iter().map(|overlap| overlap.volumes).collect())
}

fn finish(volumes: Vec<Volume>, sectors: &Sectors) -> (Vec<Volume>, Bvh, Vec<data::Overlap>) {
    let volumes = few::without_covered(volumes);
    let bvh = Bvh::new(
        volumes.iter().map(|volume| volume.extent.grown(glam::Vec3::splat(data::TOLERANCE))),
    );
    let overlaps = overlaps::overlaps(&volumes, &bvh, &sectors.floor);
    (volumes, bvh, overlaps)
}
