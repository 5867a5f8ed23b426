//! Xonotic's `.waypoints`, with the two files that hold their links.
//!
//! The game makes waypoints of its own for items, teleporters and jump pads, and a link names its
//! ends by position. So ours keep clear of the game's, and links lead to where those will be.

use std::fmt::Write;

use glam::Vec3;
use wayless_core::data::{Data, Site};
use wayless_geom::Aabb;
use wayless_nav::{Area, Nav, TraversalKind};
use wayless_world::{PlaceKind, SceneTrigger, Stance, TriggerKind};

use crate::format::XONOTIC_SUFFIXES;
use crate::models::graph::{Footing, Graph, Rules, Waypoint};
use crate::{Export, ExportError};

/// The game makes the links again if the version is older than its own, or the times differ.
const VERSION: &str = "//WAYPOINT_VERSION 1.04\n";
const TIME: &str = "//WAYPOINT_TIME 2000-01-01 00:00:00\n";
const CROUCH: u32 = 1 << 12;
const JUMP: u32 = 1 << 14;
const HULL: Aabb = Aabb { min: Vec3::new(-16.0, -16.0, -24.0), max: Vec3::new(16.0, 16.0, 45.0) };
/// The game takes a waypoint within 8 units of another along each axis to be that one.
const APART: f32 = 10.0;
/// It moves a waypoint at which a hull 1 unit wider does not fit, and the links then miss it.
const CLEAR: f32 = 17.25;
/// That is enough for the wider hull on any slope.
const LIFT: f32 = 1.5;
/// Each is an entity, and a bot looks at them all.
const MOST: usize = 1024;

const KINDS: &[TraversalKind] = {
    use TraversalKind::*;
    &[Drop, Jump, Swim, WaterExit, Teleport, Pad, Door]
};

pub(crate) fn export(nav: &Nav) -> Result<Export, ExportError> {
    let (data, taken) = (nav.data(), taken(nav.data()));
    let margin = (CLEAR - nav.profile().standing.radius as f32).max(0.0);
    let admits = |position: Vec3, is_low: bool| {
        let stance = if is_low { Stance::Crouched } else { Stance::Standing };
        let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
        let corners = corners.map(|[x, y]| position + Vec3::new(x * margin, y * margin, LIFT));
        !corners.iter().any(|&it| data.is_in_solid(stance, it, 0.0))
            && !taken.iter().any(|it| it.touches(&position.into()))
    };
    let rules = Rules {
        most_waypoints: MOST,
        // The game holds 32, and adds its own to the items.
        most_links: 12,
        apart: APART,
        must_return: false,
        is_careless: false,
        throws: false,
        shares_triggers: true,
        kinds: KINDS,
        admits: &admits,
    };
    let graph = Graph::new(nav, &rules, &[], &[])?;
    let [waypoints, cache, hardwired] = write(nav, &graph.waypoints);
    let export = Export::new(waypoints.into(), &graph.counts());
    Ok(Export {
        warnings: graph.warnings,
        ..export.with(XONOTIC_SUFFIXES[0], cache).with(XONOTIC_SUFFIXES[1], hardwired)
    })
}

/// The boxes in which the game would take a waypoint for one of its own.
fn taken(data: &Data) -> Vec<Aabb> {
    let places = data.header.places.iter().zip(&data.place_boxes);
    let items =
        places.filter(|(place, _)| place.kind != PlaceKind::Spawn).map(|(_, it)| it.centre());
    let triggers = || data.scene.triggers.iter();
    let points = items
        .chain(triggers().filter_map(arrival))
        .map(|point| Aabb::from(dropped(data, point).map_or(point, |it| it.position)));
    let is_thrower =
        |it: &&SceneTrigger| matches!(it.kind, TriggerKind::Teleport(_) | TriggerKind::Push(_));
    let all = points.chain(triggers().filter(is_thrower).map(waybox));
    all.map(|it| it.grown(Vec3::splat(APART))).collect()
}

fn dropped(data: &Data, point: Vec3) -> Option<Site> {
    let footing = [1.0, 13.0, 25.0]
        .into_iter()
        .find_map(|lift| data.footing_below(point + Vec3::Z * lift, Area::empty()));
    footing.map(|it| it.site())
}

fn arrival(trigger: &SceneTrigger) -> Option<Vec3> {
    let TriggerKind::Teleport(arrivals) = &trigger.kind else { return None };
    Some(arrivals.first()?.position.as_vec3())
}

/// The game's waypoint for a trigger: all the origins at which a player touches its box.
fn waybox(trigger: &SceneTrigger) -> Aabb {
    let Aabb { min, max } = trigger.body.points().bounds();
    Aabb { min: min - HULL.max, max: max - HULL.min }
}

/// The waypoints, the links that the game may make again, and those that it must keep.
fn write(nav: &Nav, all: &[Waypoint]) -> [String; 3] {
    let data = nav.data();
    let lift = -HULL.min.z - nav.profile().standing.origin_height as f32;
    let spelt = |point: Vec3| {
        let [x, y, z] = data.header.frame.to_map(point.into()).to_array();
        format!("'{x:.2} {y:.2} {z:.2}'")
    };
    let trigger = |it: &Waypoint| match it.footing {
        Footing::Trigger(index) => data.scene.triggers.get(index as usize),
        _ => None,
    };
    let name = |it: &Waypoint| {
        spelt(trigger(it).map_or(it.position + Vec3::Z * (lift + LIFT), |it| waybox(it).centre()))
    };
    let mut waypoints = format!("{VERSION}//WAYPOINT_SYMMETRY 0\n{TIME}");
    let (mut cache, mut hardwired) = (format!("{VERSION}{TIME}"), "// SPECIAL LINKS\n".to_owned());
    for waypoint in all {
        let is_runway = waypoint.footing == Footing::Runway;
        if trigger(waypoint).is_none() {
            let flags = if is_runway {
                JUMP
            } else if waypoint.is_low {
                CROUCH
            } else {
                0
            };
            _ = writeln!(waypoints, "{0}\n{0}\n{flags}", name(waypoint));
        }
        // The game links a teleporter to a waypoint of its own, on the floor under the arrival.
        let exit = trigger(waypoint).and_then(arrival).and_then(|it| dropped(data, it));
        for to in waypoint.links.iter().map(|link| name(&all[link.to])) {
            _ = match exit {
                Some(exit) => writeln!(cache, "{}*{to}", spelt(exit.position + Vec3::Z * lift)),
                None if is_runway || trigger(waypoint).is_some() => {
                    writeln!(hardwired, "*{}*{to}", name(waypoint))
                }
                None => writeln!(cache, "{}*{to}", name(waypoint)),
            };
        }
    }
    [waypoints, cache, hardwired]
}
