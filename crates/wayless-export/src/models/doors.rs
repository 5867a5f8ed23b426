//! The floor that a bot may cross although a mover stands on it.

use glam::{DVec2, Vec3};
use wayless_core::data::Data;
use wayless_nav::TraversalKind;
use wayless_world::{SceneMover, Stance};

/// The door or the breakable over the middle of `sector`, if a player can get past it.
pub(crate) fn door_over(data: &Data, sector: u32) -> Option<&SceneMover> {
    let links = data.floor.links_of(sector);
    let middle = links.iter().map(|it| it.from.as_dvec2()).sum::<DVec2>() / links.len() as f64;
    let position: Vec3 = data.footing_at(data.floor.nearest_spot(sector, middle)).position();
    let passes = data.traversals.iter().filter(|traversal| {
        matches!(traversal.kind, TraversalKind::Door | TraversalKind::Breakable)
    });
    let mut doors = passes.filter_map(|pass| data.scene.movers.get(pass.mover()? as usize));
    doors.find(|door| door.body.holds(position - door.start_offset(), Stance::Standing))
}
