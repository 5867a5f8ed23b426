//! Removes the ground volumes that other ground volumes cover, and the rest where any others do.

use rayon::prelude::*;
use wayless_geom::{Bvh, Plane, Polytope};

use wayless_nav::VolumeKind;

use super::Volume;

pub(super) fn without_covered(volumes: Vec<Volume>) -> Vec<Volume> {
    let bvh = Bvh::new(volumes.iter().map(|volume| volume.extent));
    let mut kept = vec![true; volumes.len()];
    let is_covered = |index: usize, kept: &[bool]| {
        let volume = &volumes[index];
        let mut others = Vec::new();
        bvh.touching(&volume.extent, |other| {
            if other != index
                && kept[other]
                && (volumes[other].kind == volume.kind || volume.kind != VolumeKind::Ground)
            {
                others.push(&volumes[other].planes[..]);
            }
        });
        // Nothing covered the seed when the volume grew, and most often nothing does now.
        let holds_seed =
            |other: &&[Plane]| other.iter().all(|plane| plane.distance_to(volume.seed) < 0.01);
        others.iter().any(holds_seed) && Polytope::new(&volume.planes).is_covered_by(&others)
    };
    let each = (0..volumes.len()).into_par_iter().with_max_len(32);
    let spare: Vec<usize> = each.filter(|&index| is_covered(index, &kept)).collect();
    // Two may each be covered with the other's help, so each is tried again without those gone.
    for (place, &index) in spare.iter().rev().enumerate() {
        kept[index] = place > 0 && !is_covered(index, &kept);
    }
    volumes.into_iter().zip(kept).filter_map(|(volume, kept)| kept.then_some(volume)).collect()
}
