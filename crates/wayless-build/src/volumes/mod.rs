//! Volumes: maximal convex pieces of free space that cover it.
//!
//! A volume grows from a seed that nothing covers yet. Ground volumes are seeded on the floor, and
//! air and water volumes just outside the faces of the volumes that there are.

mod access;
mod brief;
mod closing;
mod covering;
mod covers;
mod crew;
mod few;
mod footprint;
mod gaps;
mod grow;
mod joins;
mod nooks;
mod obstacles;
mod plot;
mod sealed;

use rayon::prelude::*;
use wayless_core::data::{self, Run, Space, Volumes};
use wayless_geom::{Aabb, Bvh, Plane, Polytope};
use wayless_nav::{Area, BoundKind, VolumeKind};
use wayless_world::{Scene, Stance};

pub(crate) use brief::Brief;
pub(crate) use plot::Column;
pub(crate) use sealed::unsealed;

use crate::agent::Agent;
use crate::free_space::FreeSpace;
use crate::sectors::Sectors;
use covering::Covering;
use obstacles::{Obstacles, Shared};

struct Volume {
    kind: VolumeKind,
    area: Area,
    /// Each has a face. In a ground volume, the floor comes first.
    planes: Vec<Plane>,
    kinds: Vec<BoundKind>,
    extent: Aabb,
    /// How far the real floor rises over the first bound.
    bumps: f64,
    /// The sectors under a ground volume, in order.
    sectors: Vec<u32>,
    seed: glam::DVec3,
}

impl Volume {
    fn stored(self) -> (data::Volume, impl Iterator<Item = data::Bound>) {
        let Self { kind, area, planes, kinds, extent, bumps, .. } = self;
        let (bumps, kind) = (bumps as f32, kind as u32);
        let volume = data::Volume { bounds: Run::default(), extent, bumps, kind, area };
        (volume, planes.into_iter().zip(kinds).map(|(plane, kind)| data::Bound::new(plane, kind)))
    }
}

/// The volumes of each hull, and a sector under each ground volume of the lowest.
pub(crate) type Found = (Vec<Space>, Volumes, Vec<Option<u32>>);

pub(crate) fn volumes(space: &FreeSpace, scene: &Scene, sectors: &Sectors, brief: &Brief) -> Found {
    let shared = Shared::new(space, sectors, brief);
    let hulls = (0..space.solids.len()).map(|hull| Obstacles::new(&shared, scene, hull));
    let mut coverings: Vec<_> = hulls.map(Covering::new).collect();
    for (covering, seeds) in coverings.iter_mut().zip(brief.only.iter().flat_map(|it| &it.seeds)) {
        covering.begin_at(seeds);
    }
    let mut fresh = access::open_islands(&sectors.floor, scene.solids(Stance::Crouched), brief);
    let mut done = vec![false; fresh.len()];
    while fresh.contains(&true) {
        coverings.par_iter_mut().for_each(|covering| covering.cover(&fresh, true));
        done.iter_mut().zip(&mut fresh).for_each(|(done, fresh)| *done |= std::mem::take(fresh));
        for (index, island) in sectors.floor.sectors.iter().map(|it| it.island as usize).enumerate()
        {
            fresh[island] =
                fresh[island] || !done[island] && coverings.iter().any(|it| it.reaches(index));
        }
    }
    let for_hull = |covering: Covering| {
        let (volumes, bvh) = finish(covering.into_volumes());
        let joins = joins::exceptions(&volumes, &bvh, &sectors.floor);
        (volumes, bvh, joins)
    };
    let sets: Vec<_> = coverings.into_par_iter().map(for_hull).collect();
    let under = sets[sets.len() - 1].0.iter().map(|it| it.sectors.first().copied()).collect();
    let mut all = Volumes::default();
    let store = |(volumes, bvh, joins): (Vec<Volume>, Bvh, Vec<[u32; 2]>)| {
        let volumes = all.append(volumes.into_iter().map(Volume::stored));
        all.exceptions.extend(joins.into_iter().map(|pair| pair.map(|id| id + volumes.start)));
        Space { volumes, bvh }
    };
    (sets.into_iter().map(store).collect(), all, under)
}

/// For a level that is built without volumes.
pub(crate) fn none(agent: &Agent) -> Found {
    let space = Space { volumes: Run::default(), bvh: Bvh::default() };
    (vec![space; agent.hulls.len()], Volumes::default(), Vec::new())
}

/// Air volumes alone, that cover all the standing hull's free space, and their overlaps.
pub(crate) fn in_the_air(
    space: &FreeSpace,
    scene: &Scene,
    sectors: &Sectors,
    agent: &Agent,
) -> (Vec<Polytope>, Bvh, Vec<[u32; 2]>) {
    let brief = Brief::exact(agent);
    let shared = Shared::new(space, sectors, &brief);
    let mut covering = Covering::new(Obstacles::new(&shared, scene, 0));
    covering.cover(&access::open_islands(&sectors.floor, &scene.solids[0], &brief), false);
    let (volumes, bvh) = finish(covering.into_volumes());
    let polytopes: Vec<_> = volumes.par_iter().map(|it| Polytope::new(&it.planes)).collect();
    let of_volume = |(first, a): (usize, &Volume)| {
        let mut found = Vec::new();
        bvh.touching(&a.extent, |second| {
            let b = &volumes[second];
            if second > first
                && (polytopes[first].meets(&b.planes) || joins::contact(a, b).is_some())
            {
                found.push([first as u32, second as u32]);
            }
        });
        found.sort_unstable();
        found
    };
    let overlaps = volumes.par_iter().enumerate().flat_map_iter(of_volume).collect();
    (polytopes, bvh, overlaps)
}

fn finish(volumes: Vec<Volume>) -> (Vec<Volume>, Bvh) {
    let volumes = few::without_covered(volumes);
    let bvh = Bvh::new(
        volumes.iter().map(|volume| volume.extent.grown(glam::Vec3::splat(data::TOLERANCE))),
    );
    (volumes, bvh)
}
