//! The floor at doors.

use glam::{DVec2, Vec3};
use wayless_core::data::Data;
use wayless_geom::Aabb;
use wayless_nav::TraversalKind;
use wayless_world::{Activator, MoverKind, SceneMover, Stance};

/// About the width of a door.
const SWING: f32 = 80.0;
/// The damage of a pistol's magazine.
const FEW_SHOTS: f64 = 300.0;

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

/// Whether a bot that seeks no button, and spends only a few shots, gets past it.
pub(crate) fn gives_way(data: &Data, door: &SceneMover) -> bool {
    let bounds = door.body.bounds().translated(door.start_offset());
    door.activations.iter().any(|it| match (&it.by, &door.kind) {
        (Activator::Shot, MoverKind::Breakable { health }) => *health <= FEW_SHOTS,
        (Activator::Trigger(it), _) => data.scene.triggers[*it].body.bounds().touches(&bounds),
        (Activator::Approach(corners), _) => {
            bounds.touches(&Aabb { min: corners[0].as_vec3(), max: corners[1].as_vec3() })
        }
        (by, _) => matches!(
            by,
            Activator::Automatic | Activator::Touch | Activator::Use | Activator::Start
        ),
    })
}

/// Whether one who stands at `position` may be in the way of a door, or of those who go through it.
pub(crate) fn is_by_a_door(data: &Data, position: Vec3) -> bool {
    let mut doors = data
        .scene
        .movers
        .iter()
        .filter(|it| matches!(it.kind, MoverKind::Door(_) | MoverKind::RotatingDoor { .. }));
    doors.any(|door| {
        let bounds = door.body.bounds().translated(door.start_offset());
        bounds.grown(Vec3::new(SWING, SWING, 0.0)).touches(&position.into())
    })
}
