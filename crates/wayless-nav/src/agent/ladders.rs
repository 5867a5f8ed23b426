//! Gets a walk past a ladder, which turns any push against it into a climb.

use glam::{Vec2, Vec3Swizzles};
use wayless_core::data::Data;
use wayless_core::floor::Footing;
use wayless_world::{Physics, Player, Stance};

use super::tuning::ALIGNED;
use crate::Area;

/// Whether the player is on a ladder that a crouched hull on the floor would not touch.
pub(super) fn is_overhead(physics: &Physics, player: &Player, footing: Footing) -> bool {
    player.ladder.is_some_and(|ladder| {
        let (body, at) = (&physics.scene().triggers[ladder as usize].body, footing.position());
        body.holds(at, Stance::Standing) && !body.holds(at, Stance::Crouched)
    })
}

/// If the player is on a ladder that stands between it and `target`, the way along its face to
/// an edge that has floor beside it.
pub(super) fn way_round(
    data: &Data,
    physics: &Physics,
    player: &Player,
    footing: Footing,
    target: Vec2,
) -> Option<Vec2> {
    let ladder = &physics.scene().triggers[player.ladder? as usize];
    let (bounds, here) = (ladder.body.bounds(), player.position.xy());
    let (centre, normal) = (bounds.centre().xy(), ladder.ladder_normal(player.position).xy());
    if normal.length() < ALIGNED || normal.dot(target - centre) >= 0.0 {
        return None;
    }
    let along = normal.normalize().perp();
    let nearer = along * along.dot(here + target - 2.0 * centre).signum();
    [nearer, -nearer].into_iter().find(|&side| {
        let to_edge = side.abs().dot(bounds.max.xy() - centre) + side.dot(centre - here);
        data.walk_along(footing.spot, side * to_edge, Area::UNSAFE).stopped_by.is_none()
    })
}
