//! Which of the map's surfaces each sector came from.

use wayless_core::data::{Floor, Run};

use crate::free_space::Solids;

/// Replaces the solids that each sector lists with the map surfaces of those solids.
pub(crate) fn name_surfaces(floor: &mut Floor, solids: &Solids) {
    let listed = std::mem::take(&mut floor.surfaces);
    for sector in &mut floor.sectors {
        let own = listed[sector.surfaces.range()].iter();
        let mut surfaces: Vec<u32> =
            own.flat_map(|&solid| solids.surfaces(solid as usize)).collect();
        surfaces.sort_unstable();
        surfaces.dedup();
        sector.surfaces = Run::append(&mut floor.surfaces, surfaces);
    }
}
