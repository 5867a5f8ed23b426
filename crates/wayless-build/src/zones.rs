//! Zones: the sectors that safe walks join.

use wayless_core::data::{Floor, NONE};
use wayless_geom::Groups;
use wayless_nav::Area;

/// For each sector, the lowest that safe walks join it to; `NONE` if it is unsafe.
pub(crate) fn zones(floor: &Floor) -> Vec<u32> {
    let is_safe = |sector: u32| !floor.sectors[sector as usize].area.intersects(Area::UNSAFE);
    let joins =
        floor.links.iter().filter(|link| is_safe(link.left) && floor.is_open(link, Area::UNSAFE));
    let zones = Groups::joined(floor.sectors.len(), joins.map(|link| [link.left, link.right]))
        .into_lowest();
    let zones = zones.into_iter().zip(0..);
    zones.map(|(zone, sector)| if is_safe(sector) { zone } else { NONE }).collect()
}
