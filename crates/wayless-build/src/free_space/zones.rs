//! The regions that change what floor is, without being solid or a medium.

use glam::{DVec3, IVec3};
use wayless_core::data::named_area;
use wayless_geom::{Plane, Side, grid};
use wayless_nav::Area;
use wayless_world::{
    Hinge, Level, Mover, MoverKind, NamedArea, PlaceKind, Shape, TriggerKind, Turn,
};

use super::solids::Pieces;
use super::{Solids, grown};
use crate::agent::Agent;

/// A mover's path is stamped this often, in local units: closer than any grown shape is wide.
const STRIDE: f64 = 24.0;
const MAX_STAMPS: usize = 256;
/// A shape labels the floor up to this many ticks over it, which is more than rounding moves it.
const LABEL_DEPTH: i32 = 64;
/// What keeps turning is stamped every so many degrees.
const TURN: f64 = 10.0;
/// No walk holds its line on a belt that is quicker than this, in local units a second.
pub(crate) const QUICK_BELT: f64 = 160.0;

/// The damage of a door that nobody has given any.
const NUDGE: f64 = 2.0;

/// The upward part of the normal of a face that can be stepped on.
const TOP: f64 = 0.7;

/// An offset in the map's coordinates, and a turn in local ones.
type Placement = (DVec3, Option<Turn>);
const IN_PLACE: Placement = (DVec3::ZERO, None);

/// `pieces` and the zones, each labelled with the [`Area`] that it gives the floor in it. The
/// shapes of areas that are done in another way are left out.
pub(super) fn zones(
    level: &Level,
    mut pieces: Pieces,
    is_done: impl Fn(&Shape) -> bool,
    agent: &Agent,
) -> Solids {
    let mut stamp = |shapes: &[Shape], places: &[Placement], sunk: i32, area: Area| {
        let body = grown(shapes.iter(), Some(agent.hulls[0]), agent);
        for (offset, turn) in places {
            let offset = grid::snap(agent.frame.turn_to_local(*offset) * agent.frame.scale());
            let moved =
                |plane: &Plane| {
                    let plane = turn.map_or(Some(*plane), |turn| turned(plane, &turn))?;
                    Some(plane.translated(
                        offset - IVec3::Z * sunk * i32::from(plane.equation().0.z >= TOP),
                    ))
                };
            (0..body.len()).for_each(|piece| {
                pieces.add(body.planes(piece).iter().filter_map(moved), area.bits())
            });
        }
    };
    for trigger in &level.triggers {
        let area = match trigger.kind {
            TriggerKind::Teleport(_) | TriggerKind::Push(_) => Area::TRIGGER,
            TriggerKind::Conveyor(belt) if belt.length() * agent.frame.scale() > QUICK_BELT => {
                Area::TRIGGER
            }
            TriggerKind::BotClip => Area::BOT_CLIP,
            _ => continue,
        };
        stamp(&trigger.shapes, &[IN_PLACE], 0, area);
    }
    for mover in &level.movers {
        // What is no higher than a step is walked over, unless it would then carry one off.
        let carries = matches!(
            mover.kind,
            MoverKind::Lift(_) | MoverKind::Train { .. } | MoverKind::Bobbing { .. }
        );
        let mut course = course(mover, agent);
        if sweeps_a_spawn(level, mover, &course, agent) {
            course.truncate(1);
        }
        stamp(&mover.shapes, &course, if carries { 0 } else { agent.step_ticks }, Area::MOVER);
        if mover.opens_by_itself() {
            stamp(&mover.shapes, &[(mover.start_offset(), None)], agent.step_ticks, Area::DOOR);
        }
    }
    let flag = |area: &NamedArea| area_flag(level, area);
    for area in level.annotations.areas.iter().filter(|area| !area.shapes.is_empty()) {
        stamp(
            &Vec::from_iter(area.shapes.iter().filter(|it| !is_done(it)).cloned()),
            &[IN_PLACE],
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

/// Whether it is a train whose path, but not its start, passes over a spawn. Such a one is there to
/// clear out those who linger, and the floor is to be walked before it comes.
fn sweeps_a_spawn(level: &Level, mover: &Mover, course: &[Placement], agent: &Agent) -> bool {
    if !matches!(mover.kind, MoverKind::Train { .. }) {
        return false;
    }
    let (body, frame) = (grown(mover.shapes.iter(), Some(agent.hulls[0]), agent), &agent.frame);
    let holds = |origin: DVec3, (offset, _): &Placement| {
        let point = super::snap(origin - *offset, frame);
        (0..body.len())
            .any(|piece| body.planes(piece).iter().all(|it| it.side_of(point) == Side::Back))
    };
    let mut spawns = level.places.iter().filter(|place| place.kind == PlaceKind::Spawn);
    spawns.any(|spawn| {
        course.iter().position(|at| holds(spawn.origin, at)).is_some_and(|nth| nth > 0)
    })
}

/// Where a mover is in the way of a walk. A door that opens by itself is so only once it is open.
fn course(mover: &Mover, agent: &Agent) -> Vec<Placement> {
    let (frame, mut path) = (&agent.frame, mover.kind.stops());
    if let Some(hinge) = mover.kind.hinge() {
        let (hinge, [least, most]) = (
            Hinge::new(frame.to_local(hinge.pivot), frame.turn_to_local(hinge.axis)),
            mover.kind.swing(),
        );
        let count = ((most - least) / TURN).ceil().clamp(1.0, 72.0);
        let mut angles = match mover.kind {
            MoverKind::RotatingDoor { .. } => vec![least, 0.0, most],
            _ => (0..=count as u32)
                .map(|it| least + (most - least) * f64::from(it) / count)
                .chain([0.0])
                .collect(),
        };
        angles.retain(|&angle| angle != 0.0 || !mover.opens_by_itself());
        return angles
            .into_iter()
            .map(|angle| (DVec3::ZERO, (angle != 0.0).then(|| Turn::new(&hinge, angle))))
            .collect();
    }
    match mover.kind {
        MoverKind::Target => path.clear(),
        MoverKind::Button(_) => path.truncate(1),
        MoverKind::Train { loops_to: Some(stop), .. } => path.extend(path.get(stop).copied()),
        _ if mover.opens_by_itself() && !comes_down_on_one(mover) => _ = path.remove(0),
        _ => {}
    }
    let stamps = |pair: &[DVec3]| {
        let (from, to) = (pair[0], pair[1]);
        let count =
            (from.distance(to) * frame.scale() / STRIDE).ceil().clamp(1.0, MAX_STAMPS as f64);
        (0..count as usize).map(move |stamp| from.lerp(to, stamp as f64 / count))
    };
    path.windows(2)
        .flat_map(stamps)
        .chain(path.last().copied())
        .map(|offset| (offset, None))
        .collect()
}

/// Whether a door may be a trap that drops on whoever comes near. Doors that only sink do little harm.
fn comes_down_on_one(mover: &Mover) -> bool {
    mover.crush_damage > NUDGE && mover.kind.slide().is_some_and(|it| it.active.z < it.rest.z)
}

fn turned(plane: &Plane, turn: &Turn) -> Option<Plane> {
    let (normal, distance) = plane.equation();
    let (point, normal) =
        (turn.apply((normal * distance).as_vec3()), turn.direction(normal.as_vec3()).as_dvec3());
    Plane::new(normal, normal.dot(point.into()))
}
