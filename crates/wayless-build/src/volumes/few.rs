//! Removes the volumes that others of their kind cover.

use glam::DVec3;
use rayon::prelude::*;
use wayless_geom::{Bvh, Placement, Polytope};

use super::Volume;

pub(super) fn without_covered(volumes: Vec<Volume>) -> Vec<Volume> {
    let bvh = Bvh::new(volumes.iter().map(|volume| volume.extent));
    let mut kept = vec![true; volumes.len()];
    let is_covered = |index: usize, kept: &[bool]| {
        let volume = &volumes[index];
        let mut others = Vec::new();
        bvh.touching(&volume.extent, |other| {
            if other != index && kept[other] && volumes[other].kind == volume.kind {
                others.push(&volumes[other]);
            }
        });
        // Nothing covered the seed when the volume grew, and most often nothing does now.
        others.iter().any(|other| depth_in(other, volume.seed) > -1e-6)
            && covered(&volume.polytope, &others)
    };
    let spare: Vec<usize> =
        (0..volumes.len()).into_par_iter().filter(|&index| is_covered(index, &kept)).collect();
    // Two may each be covered with the other's help, so each is tried again without those gone.
    for (place, &index) in spare.iter().rev().enumerate() {
        kept[index] = place > 0 && !is_covered(index, &kept);
    }
    volumes.into_iter().zip(kept).filter_map(|(volume, kept)| kept.then_some(volume)).collect()
}

fn depth_in(volume: &Volume, point: DVec3) -> f64 {
    if !volume.extent.touches(&point.as_vec3().into()) {
        return f64::MIN;
    }
    volume.planes().map(|plane| -plane.distance_to(point)).fold(f64::MAX, f64::min)
}

/// Whether the union of `others` holds all of `polytope`, exactly.
fn covered(polytope: &Polytope, others: &[&Volume]) -> bool {
    let mut cells = std::collections::VecDeque::from([polytope.clone()]);
    while let Some(mut cell) = cells.pop_front() {
        let centre = cell.centre();
        let mut near: Vec<_> = others
            .iter()
            .map(|other| (depth_in(other, centre), other))
            .filter(|(depth, _)| *depth > -1e-6)
            .collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        let meets = |other: &Volume| {
            let mut shared = cell.clone();
            other.planes().for_each(|plane| shared.clip(*plane));
            !shared.is_empty()
        };
        let Some((_, other)) =
            near.into_iter().find(|(depth, other)| *depth > 1e-6 || meets(other))
        else {
            return false;
        };
        for plane in other.planes() {
            debug_assert!(cell.placement(plane) != Placement::Front);
            cells.extend(cell.split_off(plane));
        }
    }
    true
}
