//! The way out for an agent on whom an obstacle has come down.

use glam::{Vec3, Vec3Swizzles};
use wayless_geom::Aabb;
use wayless_world::Stance;

use crate::data::{Area, CLEARANCE, Data, Site};
use crate::floor::Footing;

/// How far the way out of an obstacle is looked for, in local units.
const REACHES: [f32; 3] = [64.0, 256.0, 2048.0];

impl Data {
    /// Whether an obstacle or a locked door has come down on a hull at `point`.
    pub fn is_engulfed(&self, stance: Stance, point: Vec3) -> bool {
        let mut near =
            self.overlay.iter().flat_map(|overlay| overlay.cutters.touching(point.into()));
        near.any(|(_, cutter)| {
            cutter.effect.blocks() && cutter.holds(stance, point, CLEARANCE / 4.0)
        })
    }

    /// For one whom an obstacle or a locked door has come down on, the nearest free floor that no
    /// wall of the level lies before.
    pub fn way_out(&self, position: Vec3) -> Option<Footing> {
        let overlay = self.overlay.as_ref()?;
        overlay.cutters.touching(position.into()).find(|(_, cutter)| cutter.effect.blocks())?;
        let (level, lift) = (self.level_at(position)?, Vec3::Z * self.index.step);
        let start = level.footing_under(position, Area::empty());
        let is_open = |to: &Footing| {
            let origin = overlay.origin_of(to.spot.sector).filter(|it| std::ptr::eq(it.0, level));
            if let Some((start, (_, sector))) = start.zip(origin) {
                return level.sees(start, Site { sector, ..to.site() }, Area::NARROW);
            }
            let is_clear = |level: &Self| {
                let solids = level.scene.solids(Stance::Crouched);
                solids.trace(position + lift, to.position() + lift, 0.0).fraction == 1.0
            };
            to.height <= position.z + lift.z + CLEARANCE
                && is_clear(level)
                && self.level_at(to.position()).is_none_or(is_clear)
        };
        REACHES.into_iter().find_map(|reach| {
            let mut exits = Vec::new();
            self.sectors_touching(&Aabb::from(position).grown(Vec3::splat(reach)), |sector| {
                let spot = self.floor.nearest_spot(sector, position.xy().as_dvec2());
                let exit = self.footing_at(self.clear_of_walls(spot, Area::empty()));
                // Any other side comes before one that is unsafe.
                let is_unsafe = self.area_of(exit.site()).intersects(Area::UNSAFE);
                let toll = if is_unsafe { REACHES[1] } else { 0.0 };
                exits.push((exit.position().distance(position) + toll, exit));
            });
            exits.retain(|&(distance, _)| distance <= reach);
            exits.sort_by(|a, b| a.0.total_cmp(&b.0));
            exits.into_iter().map(|(_, exit)| exit).find(is_open)
        })
    }
}
