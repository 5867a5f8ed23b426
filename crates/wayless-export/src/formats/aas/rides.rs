//! Lifts and bobbing platforms: the two movers that the bots know how to ride.

use glam::Vec3;
use wayless_core::data::{Manoeuvre, Traversal};
use wayless_world::MoverKind;

use super::areas::Areas;
use super::reach::{Reach, Travel};

/// Added to a ride's time for the wait.
const WAITING: f32 = 2.0;

pub(super) fn rides(areas: &Areas) -> Vec<Reach> {
    areas.data.traversals.iter().filter_map(|it| ride(areas, it)).collect()
}

fn ride(areas: &Areas, traversal: &Traversal) -> Option<Reach> {
    let Manoeuvre::Ride { mover, offsets: [on, off], leaps_off, .. } = traversal.manoeuvre else {
        return None;
    };
    let mover = &areas.data.scene.movers[mover.index as usize];
    let model = i32::from(u16::try_from(mover.model?.number).ok()?);
    let (travel, packed) = match mover.kind {
        MoverKind::Lift(_) if off.z > on.z => (Travel::Lift, [model, (off.z - on.z) as i32]),
        // A bot neither jumps on to a platform nor off it.
        MoverKind::Bobbing { amplitude, .. } if !traversal.jumps() && !leaps_off => {
            let (axis, middle) =
                (amplitude.abs().max_position(), mover.body.points().bounds().centre());
            let stop = |offset: Vec3| {
                areas.data.header.frame.to_map((middle + offset).into())[axis] as i32 & 0xFFFF
            };
            (Travel::Bobbing, [[1, 2, 0][axis] << 16 | model, stop(on) << 16 | stop(off)])
        }
        _ => return None,
    };
    let pair = [areas.of_site(traversal.from)?, areas.of_site(traversal.to)?];
    let reach = Reach::new(travel, pair, [traversal.from.position, traversal.to.position]);
    Some(Reach { mover: packed, ..reach.taking(traversal.own_seconds() + WAITING) })
}
