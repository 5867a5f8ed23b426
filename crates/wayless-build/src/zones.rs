//! Zones: the sectors that safe walks join.

use wayless_nav::Area;
use wayless_nav::data::{Floor, NONE};

use crate::groups::groups;

/// For each sector, the lowest that safe walks join it to; `NONE` if it is unsafe.
pub(crate) fn zones(floor: &Floor) -> Vec<u32> {
    let is_safe = |sector: u32| !floor.sectors[sector as usize].area.intersects(Area::UNSAFE);
    let joins =
        floor.links.iter().filter(|link| is_safe(link.left) && floor.is_open(link, Area::UNSAFE));
    let zones = groups(floor.sectors.len(), joins.map(|link| [link.left, link.right]));
    zones
        .into_iter()
        .zip(0..)
        .map(|(zone, sector)| if is_safe(sector) { zone } else { NONE })
        .collect()
}
