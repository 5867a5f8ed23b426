//! Finds the floor that is sealed inside a prop, such as the ground within a closed box.

use wayless_geom::Groups;
use wayless_nav::{BoundKind, Nav, Volume};

/// For each sector, `false` if it is in free space that is closed on all sides and has less than
/// half as much floor as the largest. `under` has a sector of each of the last volumes.
pub(crate) fn unsealed(nav: &Nav, under: &[Option<u32>]) -> Vec<bool> {
    let (floor, first) = (&nav.data().floor, nav.volumes().len() as u32);
    let volumes = nav.volumes().skip(first as usize - under.len());
    let mut groups = Groups::new(first as usize + floor.sectors.len());
    for (volume, sector) in volumes.clone().zip(under) {
        sector.iter().for_each(|sector| groups.join([volume.id().0, first + sector]));
    }
    for link in floor.links.iter().filter(|link| (link.right as usize) < floor.sectors.len()) {
        groups.join([first + link.left, first + link.right]);
    }
    for volume in volumes.clone() {
        let own = groups.of(volume.id().0);
        let is_new = |other: Volume| other.id() > volume.id() && groups.of(other.id().0) != own;
        for overlap in volume.overlaps_with(is_new) {
            groups.join(overlap.volumes().map(|volume| volume.id().0));
        }
    }
    let mut size = vec![0.0; first as usize + floor.sectors.len()];
    for link in &floor.links {
        size[groups.of(first + link.left) as usize] +=
            link.from.as_dvec2().perp_dot(link.to.as_dvec2());
    }
    let largest = size.iter().copied().fold(0.0, f64::max);
    for volume in volumes.filter(|it| it.bounds().any(|bound| bound.kind == BoundKind::Edge)) {
        size[groups.of(volume.id().0) as usize] = largest;
    }
    (first..size.len() as u32).map(|item| size[groups.of(item) as usize] >= largest / 2.0).collect()
}
