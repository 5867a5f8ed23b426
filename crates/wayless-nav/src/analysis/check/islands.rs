//! The parts of the floor that walks join.

use std::collections::BTreeMap;

use glam::DVec2;
use wayless_core::floor::Spot;
use wayless_world::Stance;

use super::Island;
use crate::Nav;

/// By the number that their sectors have.
pub(super) type Islands = BTreeMap<u32, Island>;

pub(super) fn survey(nav: &Nav) -> Islands {
    let (data, floor) = (&nav.data, &nav.data.floor);
    let mut members = BTreeMap::<u32, Vec<(f64, u32)>>::new();
    for sector in floor.live_sectors() {
        let island = floor.sectors[sector as usize].island;
        members.entry(island).or_default().push((floor.area_of(sector), sector));
    }
    let island = |sectors: &[(f64, u32)]| {
        let &(_, sector) = sectors.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let links = floor.links_of(sector);
        let point = links.iter().map(|it| it.from.as_dvec2()).sum::<DVec2>() / links.len() as f64;
        Some(Island {
            position: nav
                .to_map(data.footing_at(Spot { sector, point }).position(), Stance::Standing),
            area: sectors.iter().map(|it| it.0).sum::<f64>() / nav.frame().scale().powi(2),
            is_reachable: floor.sectors[sector as usize].reachable != 0,
        })
    };
    members.iter().filter_map(|(&number, sectors)| Some((number, island(sectors)?))).collect()
}

pub(super) fn by_area(islands: Islands) -> Vec<Island> {
    let mut all = Vec::from_iter(islands.into_values());
    all.sort_by(|a, b| b.area.total_cmp(&a.area));
    all
}
