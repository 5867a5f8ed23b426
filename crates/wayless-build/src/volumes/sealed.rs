//! Finds the floor that is sealed inside a prop, such as the ground within a closed box.

use wayless_nav::BoundKind;
use wayless_nav::data::{Floor, Overlap};

use super::Volume;
use crate::groups::groups;

/// For each sector, whether it lies in free space that is closed on all sides and has less than
/// half as much floor as the largest.
pub(super) fn sectors(volumes: &[Volume], overlaps: &[Overlap], floor: &Floor) -> Vec<bool> {
    let first = volumes.len() as u32;
    let under = volumes
        .iter()
        .zip(0..)
        .flat_map(|(volume, id)| volume.sectors.iter().map(move |sector| [id, first + sector]));
    let linked = floor.links.iter().filter(|link| (link.right as usize) < floor.sectors.len());
    let pairs = overlaps
        .iter()
        .map(|overlap| overlap.volumes)
        .chain(under)
        .chain(linked.map(|link| [first + link.left, first + link.right]));
    let group = groups(volumes.len() + floor.sectors.len(), pairs);
    let mut size = vec![0.0; group.len()];
    for link in &floor.links {
        size[group[(first + link.left) as usize] as usize] +=
            link.from.as_dvec2().perp_dot(link.to.as_dvec2());
    }
    let largest = size.iter().copied().fold(0.0, f64::max);
    for (volume, &group) in volumes.iter().zip(&group) {
        if volume.bounds.iter().any(|&(_, kind)| kind == BoundKind::Edge) {
            size[group as usize] = largest;
        }
    }
    group[volumes.len()..].iter().map(|&group| size[group as usize] < largest / 2.0).collect()
}
