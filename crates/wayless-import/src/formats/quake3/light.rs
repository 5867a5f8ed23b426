//! The grid by which the engine lights a player.

use glam::DVec3;
use wayless_world::Light;

use super::file::File;
use crate::entity::Entity;

const USUAL_SPACING: DVec3 = DVec3::new(64.0, 64.0, 128.0);
/// The engine brightens every level so many times, and a figure catches about half of a beam.
const OVERBRIGHT: u32 = 4;

/// Like the engine, it does without a grid whose size is not the world's.
pub(super) fn read(file: &File, world: Option<&Entity>) -> Option<Light> {
    let spacing = world.and_then(|world| world.vector("gridsize")).unwrap_or(USUAL_SPACING);
    let [min, max] = file.models.get(0).ok()?.bounds.get().ok()?;
    let (first, last) = (((min + 1.0) / spacing).ceil(), ((max - 1.0) / spacing).floor());
    let levels = file.light_grid.records.chunks_exact(8).map(|point| {
        let [ambient, beam] = [0, 3].map(|at| point[at..at + 3].iter().copied().fold(0, u8::max));
        let level = OVERBRIGHT * u32::from(ambient) + OVERBRIGHT / 2 * u32::from(beam);
        level.min(255) as u8
    });
    Light::new(first * spacing, spacing, (last - first + 1.0).as_uvec3().into(), levels.collect())
}
