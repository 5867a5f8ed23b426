//! Jump and climb hints, from the traversals.

use glam::{DVec3, Vec3Swizzles};
use wayless_nav::{Nav, TraversalKind};

use super::floor::{Numbers, drop_of};
use super::mesh::{LIMIT, Mesh};
use super::{Block, Hint, Units};
use crate::ExportError;

/// The high byte of the flags has a bit for each class of jumper that may use a hint: down, step,
/// crouch, stand, storey, tower and infinite.
const ANY_JUMPER: i16 = 0x7F << 8;
const FROM_CROUCH_HEIGHT: i16 = 0x7C << 8;
/// A traversal is proven this far to each side of its line, in local units.
const HALF_WIDTH: f64 = 2.0;

/// Each with the sector that it starts in. Their vertices are added to `mesh`.
pub(super) fn hints(
    nav: &Nav,
    units: Units,
    numbers: &Numbers,
    mesh: &mut Mesh,
) -> Vec<(usize, Hint)> {
    let half_width = HALF_WIDTH / nav.data().header.frame.scale() / units.world_unit;
    let hint = |traversal: wayless_nav::Traversal| {
        let (kind, flags) = match traversal.kind() {
            TraversalKind::Drop => (Hint::JUMP, ANY_JUMPER),
            TraversalKind::Jump | TraversalKind::CrouchJump => (Hint::JUMP, FROM_CROUCH_HEIGHT),
            TraversalKind::Ladder => (Hint::CLIMB, 0),
            _ => return None,
        };
        let ([from, to], [start, end]) = (traversal.sectors(), traversal.ends());
        let takeoff = nav.locate(traversal.takeoff()).sector().map(|it| (it, traversal.takeoff()));
        let ends = [takeoff.unwrap_or((from?, start)), (to?, end)];
        let sectors = [*numbers.get(&ends[0].0)?, *numbers.get(&ends[1].0)?];
        let [start, end] =
            ends.map(|(id, it)| Some(units.of(it) - DVec3::Z * drop_of(nav.sector(id)?, units).0));
        let (start, end) = (start?, end?);
        let aside =
            ((end - start).xy().perp().normalize_or(glam::DVec2::X) * half_width).extend(0.0);
        let [a, b, c, d] = [start + aside, start - aside, end + aside, end - aside]
            .map(|it| mesh.vertex(it) as i16);
        Some((
            sectors[0],
            Hint { kind, next: -1, data: [a, b, c, d, flags, sectors[1] as i16, 0, 0] },
        ))
    };
    nav.traversals().filter_map(hint).collect()
}

/// Chains each sector's hints together.
pub(super) fn record(mut hints: Vec<(usize, Hint)>, block: &mut Block) -> Result<(), ExportError> {
    if hints.len() > LIMIT {
        return Err(ExportError::TooLarge { what: "hints", limit: LIMIT });
    }
    hints.sort_by_key(|(sector, _)| *sector);
    for (index, (sector, hint)) in hints.iter_mut().enumerate().rev() {
        hint.next = std::mem::replace(&mut block.sectors[*sector].hint, index as i16);
    }
    block.hints = hints.into_iter().map(|(_, hint)| hint).collect();
    Ok(())
}
