//! The waypoints of YaPB and POD-Bot. One grew out of the other, so only their bytes differ.

pub(crate) mod pwf;
mod roles;
mod turns;
mod ulz;
pub(crate) mod yapb;

use glam::{Vec2, Vec3};
use wayless_core::data::Site;
use wayless_nav::{Area, Nav, TraversalKind};
use wayless_world::PlaceKind;

use crate::models::graph::{Footing, Graph, Rules, Waypoint};
use crate::models::perils::STRAY;
use crate::models::runner::Jump;
use crate::models::spots::Spots;
use crate::{Export, ExportError};

const LINKS: usize = 8;
const AUTHOR: &str = "Wayless";
/// The height of the origin over the feet, standing and crouched.
const ORIGINS: [f32; 2] = [36.0, 18.0];

/// A waypoint's flags.
mod flag {
    pub const LIFT: u32 = 1 << 1;
    pub const CROUCH: u32 = 1 << 2;
    pub const GOAL: u32 = 1 << 4;
    pub const LADDER: u32 = 1 << 5;
    pub const RESCUE: u32 = 1 << 6;
    pub const CAMP: u32 = 1 << 7;
    pub const NO_HOSTAGE: u32 = 1 << 8;
    pub const SNIPER: u32 = 1 << 28;
    pub const TERRORIST: u32 = 1 << 29;
    pub const COUNTER_TERRORIST: u32 = 1 << 30;
}

/// A waypoint as both files hold it, in the map's coordinates.
struct Record {
    flags: u32,
    origin: Vec3,
    radius: f32,
    /// The pitch and the yaw of the two ways that a bot who camps here looks.
    views: [Vec2; 2],
    links: [Connection; LINKS],
    /// Whether a bot that turns for the next too soon comes to grief.
    is_tight: bool,
}

#[derive(Clone, Copy)]
struct Connection {
    /// -1 if there is none.
    index: i16,
    /// 1 for a jump.
    flags: u16,
    velocity: Vec3,
    distance: i32,
}

const KINDS: &[TraversalKind] = {
    use TraversalKind::*;
    &[Drop, Jump, CrouchJump, Ladder, Swim, WaterExit, Teleport, Pad, Lift, Door, Breakable]
};

fn export(
    nav: &Nav,
    most: usize,
    write: impl FnOnce(&[Record]) -> Vec<u8>,
) -> Result<Export, ExportError> {
    let (data, spots) = (nav.data(), Spots::new(nav));
    let rules = Rules {
        most_waypoints: most,
        most_links: LINKS,
        apart: 4.0,
        must_return: true,
        is_careless: true,
        throws: true,
        shares_triggers: false,
        kinds: KINDS,
        admits: &|_, _| true,
    };
    let objectives =
        nav.places().iter().enumerate().filter(|(_, it)| it.kind == PlaceKind::Objective);
    let camps = spots
        .camps
        .iter()
        .filter_map(|it| Some(data.footing_under(it.position, Area::UNSAFE)?.site()));
    let anchors: Vec<Site> = objectives.flat_map(|(it, _)| roles::sites_in(nav, it)).collect();
    let graph = Graph::new(nav, &rules, &anchors, &Vec::from_iter(camps))?;
    let mut records: Vec<Record> =
        graph.waypoints.iter().map(|it| record(nav, &graph, it)).collect();
    turns::tight(data, &graph).into_iter().for_each(|it| records[it].is_tight = true);
    let unreached = roles::assign(nav, &spots, &graph, &mut records);
    let flagged = |flag: u32| records.iter().filter(|it| it.flags & flag != 0).count();
    let mut export = Export::new(write(&records), &graph.counts());
    let flags = [("goals", flag::GOAL), ("camps", flag::CAMP), ("on ladders", flag::LADDER)];
    export.counts.extend(flags.map(|(name, flag)| (name, flagged(flag))));
    export.warnings = graph.warnings;
    export.warnings.extend(unreached);
    Ok(export)
}

fn record(nav: &Nav, graph: &Graph, waypoint: &Waypoint) -> Record {
    let origin = |it: &Waypoint| {
        let lift = ORIGINS[usize::from(it.is_low)] - nav.profile().standing.origin_height as f32;
        nav.data().header.frame.to_map(it.position.into()).as_vec3() + Vec3::Z * lift
    };
    let mut links = [Connection { index: -1, flags: 0, velocity: Vec3::ZERO, distance: 0 }; LINKS];
    for (slot, link) in links.iter_mut().zip(&waypoint.links) {
        let distance =
            origin(waypoint).distance(origin(&graph.waypoints[link.to])).max(link.cost).max(1.0)
                as i32;
        *slot = Connection { index: link.to as i16, distance, ..*slot };
        if let Jump::Thrown(velocity) = link.jump {
            (slot.flags, slot.velocity) = (1, velocity.extend(0.0));
        }
    }
    let mut flags = if waypoint.is_low { flag::CROUCH } else { 0 };
    flags |= match waypoint.footing {
        Footing::Ladder => flag::LADDER | flag::NO_HOSTAGE,
        Footing::Lift => flag::LIFT,
        Footing::Floor if links.iter().all(|it| it.flags == 0) => 0,
        _ => flag::NO_HOSTAGE,
    };
    // A bot turns for its next waypoint anywhere within the radius, so one that starts anything but
    // a walk has none.
    let only_walks = waypoint.links.iter().all(|link| {
        let other = &graph.waypoints[link.to];
        let leads_back =
            other.links.iter().any(|it| graph.waypoints[it.to].position == waypoint.position);
        other.footing == Footing::Floor && !other.is_low && leads_back
    });
    let room = if flags == 0 && only_walks && graph.perils.clearance(waypoint.position) == STRAY {
        waypoint.room
    } else {
        0.0
    };
    // YaPB aims for any point of the square round it.
    let radius = (room * 0.7 / 16.0).floor() * 16.0;
    Record {
        flags,
        origin: origin(waypoint),
        radius,
        views: [Vec2::ZERO; 2],
        links,
        is_tight: waypoint.footing == Footing::Plat,
    }
}
