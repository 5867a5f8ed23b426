//! Straight walks in a ground volume, traced against the solids and not the sectors.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::{CLEARANCE, TOLERANCE};
use wayless_core::dice::Dice;
use wayless_world::{LiquidKind, TriggerKind};

use super::subject::{Piece, Subject};
use super::{Outcome, footprint};
use crate::Area;

const WALKS: usize = 4;
/// Far less than any grown solid is wide.
const STRIDE: f32 = 4.0;
/// How far a walker keeps over the floor.
const SKIN: f32 = CLEARANCE / 4.0;

pub(super) fn test(subject: &Subject, piece: &Piece) -> Vec<Outcome> {
    let Some(base) = footprint::base(piece, &piece.grown(-f64::from(CLEARANCE))) else {
        return Vec::new();
    };
    let (corners, mut dice) = (Vec::from_iter(base.corners()), Dice::new(piece.id.into()));
    let mut draw = || standing_point(subject, piece, dice.point_in(&corners));
    let ends = (0..WALKS).filter_map(|_| Some((draw()?, draw()?)));
    let breach = |(what, at): (_, Vec3)| subject.breach(what, &[piece], at.into());
    ends.map(|(from, to)| walk(subject, piece, from, to.xy()).err().map(breach)).collect()
}

/// Where the hull rests over a point of the floor's plane, if that is in the volume.
fn standing_point(subject: &Subject, piece: &Piece, on_plane: DVec3) -> Option<Vec3> {
    let (point, reach) = (on_plane.as_vec3(), subject.step as f32 + TOLERANCE);
    let top = subject.rest_between(
        point.xy(),
        point.z - reach,
        point.z + reach.max(piece.stored.bumps + TOLERANCE),
    );
    // With no floor here, the walk itself reports the drop.
    let rest = point.with_z(top.unwrap_or(point.z) + SKIN);
    piece.planes[1..].iter().all(|plane| plane.distance_to(rest.into()) < 0.0).then_some(rest)
}

fn walk(
    subject: &Subject,
    piece: &Piece,
    from: Vec3,
    to: Vec2,
) -> Result<(), (&'static str, Vec3)> {
    let (strides, mut here) = ((from.xy().distance(to) / STRIDE).ceil().max(1.0), from);
    for share in (1..=strides as u32).map(|count| count as f32 / strides) {
        let goal = from.xy().lerp(to, share);
        // A bump under a low ceiling is passed only by following it closely.
        let creep = || {
            (1..=32).try_fold(here, |at, part| {
                stride(subject, at, here.xy().lerp(goal, part as f32 / 32.0))
            })
        };
        here = stride(subject, here, goal).or_else(|_| creep()).map_err(|what| (what, here))?;
        if piece.medium() != Area::HAZARD && is_hurt(subject, here) {
            return Err(("a walk in it meets a hazard", here));
        }
    }
    Ok(())
}

fn stride(subject: &Subject, from: Vec3, to: Vec2) -> Result<Vec3, &'static str> {
    const WALL: &str = "a walk in it meets a wall";
    // On a mesh, a round hull's rim may meet the next stair while its centre is a stair lower.
    let (solids, step) = (subject.solids, subject.data.index.hover + TOLERANCE);
    let slope = libm::tan(subject.data.header.profile.max_slope.to_radians()) as f32;
    let reach = step + slope * from.xy().distance(to);
    let Some(top) = subject.rest_between(to, from.z - reach, from.z + reach) else {
        let is_wall = solids.is_solid(to.extend(from.z), 0.0);
        return Err(if is_wall { WALL } else { "a walk in it meets a drop" });
    };
    let to = to.extend(top + SKIN);
    let is_clear = |from, to| solids.trace(from, to, 0.0).fraction == 1.0;
    let passes_over = |share: f32| {
        let height = from.z.max(to.z) + share * step;
        let (up, over) = (from.with_z(height), to.with_z(height));
        is_clear(from, up) && is_clear(up, over) && is_clear(over, to)
    };
    let passes = is_clear(from, to) || [0.0, 0.02, 0.1, 0.3, 1.0].into_iter().any(passes_over);
    passes.then_some(to).ok_or(WALL)
}

fn is_hurt(subject: &Subject, position: Vec3) -> bool {
    let (header, scene) = (&subject.data.header, &subject.data.scene);
    // The games feel for liquid one unit over the feet.
    let height = 1.0 + TOLERANCE - header.local(header.profile.standing.origin_height);
    let liquid = scene.liquid_at(position + Vec3::Z * height);
    let mut hurts = scene
        .triggers
        .iter()
        .filter(|trigger| trigger.kind == TriggerKind::Hurt && trigger.starts_on());
    liquid.is_some_and(|kind| kind != LiquidKind::Water)
        || hurts.any(|trigger| trigger.body.holds(position, subject.stance))
}
