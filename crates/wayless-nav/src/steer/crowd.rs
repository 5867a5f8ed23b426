//! Steps round other players.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_world::{Physics, Player};

use crate::Area;
use crate::data::Data;

/// How many seconds ahead a meeting is foreseen.
const FORESIGHT: f32 = 0.45;
/// The room that is left between two hulls, and between the agent and the floor's edge.
const GAP: f32 = 8.0;

/// Another player, with a hull like the agent's.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub position: Vec3,
    pub velocity: Vec3,
}

/// What a walk must do about the others.
pub(super) enum Dodge {
    /// Make for this point, beside the one who is in the way.
    Towards(Vec2),
    /// There is no room on either side.
    Hop,
}

/// `None` if nobody is in the way from `player` to `target`.
pub(super) fn dodge(
    crowd: &[Neighbour],
    data: &Data,
    physics: &Physics,
    player: &Player,
    (target, barred): (Vec2, Area),
) -> Option<Dodge> {
    let hull = physics.hull_at(Vec3::ZERO, player.stance);
    let (size, here) = (hull.max - hull.min, player.position.xy());
    let (way, left) = (target - here).normalize_and_length();
    // Hulls never turn, so they are widest when met along a diagonal.
    let width = size.x * way.abs().element_sum();
    let in_the_way = crowd.iter().filter_map(|other| {
        let offset = other.position - player.position;
        let closing = physics.run_speed(player.stance) - other.velocity.xy().dot(way);
        let (ahead, aside) = (offset.xy().dot(way), offset.xy().dot(way.perp()));
        let reach = width + GAP + (closing * FORESIGHT).clamp(0.0, left);
        (offset.z.abs() < size.z && aside.abs() < width + 1.0 && (0.0..reach).contains(&ahead))
            .then_some((ahead, aside))
    });
    let (ahead, aside) = in_the_way.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let spot = data.footing_of_player(player)?.spot;
    let is_open = |step: &Vec2| {
        let beyond = *step + step.normalize_or_zero() * GAP;
        let open = |link: &_, _| data.floor.is_open(link, barred | Area::CROUCH);
        data.floor.walk(spot, spot.point + beyond.as_dvec2(), open).stopped_by.is_none()
    };
    // Two who meet head on both keep to the right.
    let side = if aside < -1.0 { 1.0 } else { -1.0 };
    let mut steps = [side, -side]
        .into_iter()
        .map(|side| way * (ahead - width).max(0.0) + way.perp() * (aside + side * (width + GAP)));
    let hop = || (ahead < 2.0 * width && is_open(&(way * 6.0 * width))).then_some(Dodge::Hop);
    steps.find(is_open).map(|step| Dodge::Towards(here + step)).or_else(hop)
}
