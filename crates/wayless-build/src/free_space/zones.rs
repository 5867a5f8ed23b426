//! The regions that change what floor is, without being solid or a medium.

use glam::{DVec3, IVec3};
use wayless_core::data::named_area;
use wayless_geom::{Plane, grid};
use wayless_nav::Area;
use wayless_world::{Activator, Level, Mover, MoverKind, NamedArea, Shape, TriggerKind};

use super::solids::Pieces;
use super::{Solids, grown};
use crate::agent::Agent;

/// A mover's path is stamped this often, in local units: closer than any grown shape is wide.
const STRIDE: f64 = 24.0;
const MAX_STAMPS: usize = 256;
/// A shape labels the floor up to this many ticks over it, which is more than rounding moves it.
const LABEL_DEPTH: i32 = 64;

/// `pieces` and the zones, each labelled with the [`Area`] that it gives the floor in it. The
/// shapes of areas that are done in another way are left out.
pub(super) fn zones(
    level: &Level,
    mut pieces: Pieces,
    is_done: impl Fn(&Shape) -> bool,
    agent: &Agent,
) -> Solids {
    let mut stamp = |shapes: &[Shape], offsets: &[DVec3], sunk: i32, area: Area| {
        let body = grown(shapes.iter(), Some(agent.hulls[0]), agent);
        for offset in offsets
            .iter()
            .map(|&offset| grid::snap(agent.frame.turn_to_local(offset) * agent.frame.scale()))
        {
            let moved = |plane: &Plane| {
                plane.translated(offset - IVec3::Z * sunk * i32::from(plane.normal().z > 0))
            };
            (0..body.len())
                .for_each(|piece| pieces.add(body.planes(piece).iter().map(moved), area.bits()));
        }
    };
    for trigger in level
        .triggers
        .iter()
        .filter(|trigger| matches!(trigger.kind, TriggerKind::Teleport(_) | TriggerKind::Push(_)))
    {
        stamp(&trigger.shapes, &[DVec3::ZERO], 0, Area::TRIGGER);
    }
    for mover in &level.movers {
        let (offsets, area) = obstruction(mover, agent);
        // What is no higher than a step is walked over, unless it would then carry one off.
        stamp(&mover.shapes, &offsets, if offsets.len() == 1 { agent.step_ticks } else { 0 }, area);
    }
    let flag = |area: &NamedArea| area_flag(level, area);
    for area in level.annotations.areas.iter().filter(|area| !area.shapes.is_empty()) {
        stamp(
            &Vec::from_iter(area.shapes.iter().filter(|it| !is_done(it)).cloned()),
            &[DVec3::ZERO],
            -LABEL_DEPTH,
            flag(area),
        );
    }
    for area in level.annotations.areas.iter().filter(|area| area.shapes.is_empty()) {
        let flag = flag(area).bits();
        // The box is met by the legs, up to the height of a step.
        let [a, b] =
            area.corners.map(|corner| super::snap(corner, &agent.frame) + agent.origin_from(0.0));
        pieces
            .add(Plane::of_box(a.min(b) - IVec3::Z * agent.step_ticks, a.max(b) + IVec3::Z), flag);
    }
    Solids::new(pieces)
}

pub(crate) fn area_flag(level: &Level, area: &NamedArea) -> Area {
    let costs = level.annotations.area_costs();
    costs.iter().position(|(name, _)| *name == area.name).map_or(Area::FORBIDDEN, named_area)
}

/// The offsets at which a mover is in the way of a walk, and what it makes of the floor there.
fn obstruction(mover: &Mover, agent: &Agent) -> (Vec<DVec3>, Area) {
    let by = |test: fn(&Activator) -> bool| {
        mover.activations.iter().any(|way| test(&way.by) && !way.partial)
    };
    let opens_by_itself = !mover.parked
        && by(|by| matches!(by, Activator::Touch | Activator::Approach(_) | Activator::Use));
    let along = |path: &[DVec3]| {
        let stamps = |pair: &[DVec3]| {
            let (from, to) = (pair[0], pair[1]);
            let count = (from.distance(to) * agent.frame.scale() / STRIDE)
                .ceil()
                .clamp(1.0, MAX_STAMPS as f64);
            (0..=count as usize).map(move |stamp| from.lerp(to, stamp as f64 / count))
        };
        (path.windows(2).flat_map(stamps).collect(), Area::MOVER)
    };
    match &mover.kind {
        MoverKind::Lift(slide) => along(&[slide.rest, slide.active]),
        MoverKind::Door(slide) if by(|by| *by == Activator::Automatic) => {
            along(&[slide.rest, slide.active])
        }
        MoverKind::Door(_) | MoverKind::RotatingDoor { .. } if opens_by_itself => {
            (vec![mover.start_offset()], Area::DOOR)
        }
        MoverKind::Train { stops, loops_to } => {
            let closing = loops_to.and_then(|stop| stops.get(stop)).or(stops.last());
            along(&stops.iter().chain(closing).map(|stop| stop.offset).collect::<Vec<_>>())
        }
        MoverKind::Bobbing { amplitude, .. } => along(&[-*amplitude, *amplitude]),
        MoverKind::Rotating { .. }
        | MoverKind::Pendulum { .. }
        | MoverKind::Toggled { present: false } => (Vec::new(), Area::empty()),
        _ => (vec![mover.start_offset()], Area::MOVER),
    }
}
