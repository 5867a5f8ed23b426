//! The floor of a large level is made a region at a time, since its tiles would not fit in memory.

use glam::{IVec2, Vec3Swizzles};
use wayless_core::data::Region;
use wayless_geom::plan::Line;
use wayless_geom::{Aabb, Placement, Plane, grid};
use wayless_world::Level;

use super::{Part, Tile};
use crate::agent::Agent;
use crate::free_space::Solids;

/// The regions of a level, or all of it as one part. Which floor lies inside a
/// sealed map is a question about all of it.
pub(crate) fn regions(level: &Level, solids: &Solids) -> Vec<Part<'static>> {
    if !Region::is_needed(solids.len()) || level.interior.is_some() {
        return vec![Part::Whole];
    }
    let Aabb { min, max } = solids.bounds();
    Region::all_in(min.xy().into(), max.xy().into()).map(Part::Region).collect()
}

/// Rectangles that make up a region and enough around it to decide its bevels and seams. Those at a
/// border are the same for the regions on both sides, and so are the tiles in them.
pub(crate) fn cells(region: Region, agent: &Agent) -> impl Iterator<Item = [IVec2; 2]> + use<> {
    let ([min, max], rim) = (square(region), agent.step_ticks.clamp(1 << 10, 1 << 18));
    let lines = [min - rim, min, min + rim, max - rim, max, max + rim];
    let corner = move |x: usize, y: usize| lines[x].with_y(lines[y].y);
    (0..5).flat_map(move |x| (0..5).map(move |y| [corner(x, y), corner(x + 1, y + 1)]))
}

pub(super) fn holds(region: Region, tile: &Tile) -> bool {
    let [min, max] = square(region).map(|corner| corner.extend(0));
    let is_behind =
        |side| tile.polygon.placement(&Line::on_floor(&tile.plane, side)) == Placement::Back;
    Plane::of_box(min, max)[..4].iter().all(is_behind)
}

fn square(region: Region) -> [IVec2; 2] {
    region.square().map(|corner| (corner * grid::TICKS).as_ivec2())
}
