//! A graph of waypoints with few links each, for the bots that run from one to the next.
//!
//! ```text
//! traversals ▶ passages ▶ lattice ▶ waypoints that cover it ▶ walks ▶ passages that help ▶ care ▶ pruning
//! ```
//!
//! It is all in local coordinates, and a position is the standing hull's origin.

mod builder;
mod care;
mod lattice;
mod one_way;
mod passages;
mod search;
mod zones;

use glam::Vec3;
use wayless_core::data::{Data, Site};
use wayless_nav::{Area, Nav, TraversalKind};
use wayless_world::PlaceKind;

use crate::ExportError;
use crate::models::doors::is_by_a_door;
use crate::models::perils::{Perils, STRAY};
use crate::models::runner::Jump;
use builder::Builder;
use lattice::Lattice;

/// The floor that no waypoint is on and no walk crosses.
const BARRED: Area = Area::UNSAFE;
/// No floor is farther than this from a waypoint, unless the limit on their number forces it.
const SPACING: f32 = 112.0;
/// YaPB loads no smaller graph.
const FEWEST: usize = 9;

/// What one bot can take.
pub(crate) struct Rules<'a> {
    pub most_waypoints: usize,
    pub most_links: usize,
    /// Two waypoints differ by more than this along some axis.
    pub apart: f32,
    /// Whether every waypoint must lead to every other.
    pub must_return: bool,
    /// Whether it strays from its links, and counts them when it plans, whatever they cost.
    pub is_careless: bool,
    /// Whether a jump link holds a velocity. If not, it starts from a waypoint of its own.
    pub throws: bool,
    /// Whether the game has one waypoint for a whole trigger. If not, each way in has its own.
    pub shares_triggers: bool,
    pub kinds: &'a [TraversalKind],
    /// Whether a waypoint can be there, given whether it is for crouching.
    pub admits: &'a (dyn Fn(Vec3, bool) -> bool + Sync),
}

#[derive(Clone, Debug)]
pub(crate) struct Waypoint {
    pub position: Vec3,
    pub footing: Footing,
    /// How far the floor is clear in every direction.
    pub room: f32,
    pub is_low: bool,
    /// Whether it takes a jump or a risk to get there, so that no bot should be sent for no good reason.
    pub is_remote: bool,
    pub links: Vec<Link>,
}

/// What a bot at a waypoint is on, or in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Footing {
    Floor,
    /// Floor from which the only way on is a running jump.
    Runway,
    /// A low one.
    Doorway,
    Water,
    Ladder,
    /// One that has to be called, or else one that moves when it is stepped on.
    Lift,
    Plat,
    /// The teleporter or the jump pad with this index.
    Trigger(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub to: usize,
    pub jump: Jump,
    pub manner: Manner,
    /// As a distance at a run.
    pub cost: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    Walk,
    /// A drop or a jump.
    Leap,
    /// The bot has rules of its own for it, as for a ladder.
    Known,
    /// The same, but they often fail: it takes a lift, or a button.
    Awkward,
}

pub(crate) struct Graph {
    pub waypoints: Vec<Waypoint>,
    pub perils: Perils,
    pub warnings: Vec<String>,
}

impl Graph {
    /// It has a waypoint at each of `anchors` whose floor it covers, and at each of `wishes` that is also safe, and
    /// away from doors.
    pub fn new(
        nav: &Nav,
        rules: &Rules,
        anchors: &[Site],
        wishes: &[Site],
    ) -> Result<Self, ExportError> {
        let data = nav.data();
        let places: Vec<Option<Site>> =
            (0..nav.places().len()).map(|it| site_of(data, it)).collect();
        let needed: Vec<Site> = places.iter().flatten().copied().collect();
        let sites_of = |kind: PlaceKind| -> Vec<Site> {
            let all = nav.places().iter().zip(&places);
            all.filter_map(|(place, site)| site.filter(|_| place.kind == kind)).collect()
        };
        let (spawns, perils) = (sites_of(PlaceKind::Spawn), Perils::new(data));
        let wishes: Vec<Site> = wishes
            .iter()
            .filter(|it| perils.clearance(it.position) == STRAY && !is_by_a_door(data, it.position))
            .copied()
            .collect();
        let mut passages = passages::passages(nav, rules);
        let (mut spacing, mut is_crowded, mut is_sparse) = (SPACING, false, false);
        while (4.0..4096.0).contains(&spacing) && !(is_crowded && is_sparse) {
            let zones = zones::Zones::choose(data, rules, &passages, (&spawns, &needed), spacing);
            passages.retain(|it| zones.has(it.from) && zones.has(it.to));
            let lattice = Lattice::new(data, &perils, |sector| zones.has_sector(sector), spacing);
            let mut builder = Builder::new(data, rules, lattice, spacing);
            builder.cover(anchors, &needed);
            builder.add_walks();
            builder.add_short_cuts();
            builder.add_passages(&passages);
            // Last, so that no way leads through them.
            wishes.iter().for_each(|&it| _ = builder.end_at(it));
            let mut waypoints = builder.waypoints;
            if rules.is_careless {
                care::take(
                    data,
                    &perils,
                    &mut waypoints,
                    [&sites_of(PlaceKind::Objective), &spawns],
                );
            }
            if rules.must_return {
                one_way::join_spawns(&mut waypoints, &spawns, rules.most_links);
            }
            let waypoints = search::pruned(waypoints, rules.must_return, &spawns);
            if waypoints.len() > rules.most_waypoints {
                let excess = waypoints.len() as f32 / rules.most_waypoints as f32;
                (spacing, is_crowded) = (spacing * excess.sqrt().max(1.15), true);
            } else if waypoints.len() < FEWEST {
                (spacing, is_sparse) = (spacing / 2.0, true);
            } else {
                let has_waypoint = |spawn: Site| {
                    zones.has(spawn)
                        && waypoints
                            .iter()
                            .any(|it| it.position.distance(spawn.position) < 3.0 * spacing)
                };
                let all = nav.places().iter().filter(|it| it.kind == PlaceKind::Spawn).count();
                let lost = all - spawns.iter().filter(|&&it| has_waypoint(it)).count();
                let warning = format!(
                    "{lost} of {all} spawns have no waypoint, since no way that the bot knows leads on from them"
                );
                return Ok(Self {
                    waypoints,
                    perils,
                    warnings: Vec::from_iter((lost > 0).then_some(warning)),
                });
            }
        }
        let too_large = ExportError::TooLarge { what: "waypoints", limit: rules.most_waypoints };
        Err(if is_crowded { too_large } else { ExportError::NoFloor })
    }

    pub fn counts(&self) -> [(&'static str, usize); 3] {
        let links = || self.waypoints.iter().flat_map(|it| &it.links);
        let jumps = links().filter(|it| matches!(it.jump, Jump::Thrown(_) | Jump::Running));
        [("waypoints", self.waypoints.len()), ("links", links().count()), ("jumps", jumps.count())]
    }
}

/// The safe floor on which a player spawns at a place, or is well within its reach.
pub(crate) fn site_of(data: &Data, place: usize) -> Option<Site> {
    let bounds = data.place_boxes.get(place)?;
    let origin = data.header.profile.standing.origin_height as f32;
    let reach =
        bounds.grown(Vec3::splat(data.header.profile.standing.radius as f32).with_z(origin + 1.0));
    let middle = [0.0, origin].into_iter().find_map(|lift| {
        data.footing_below(bounds.centre() + Vec3::Z * lift, BARRED).map(|it| it.site())
    });
    if data.header.places[place].kind == PlaceKind::Spawn {
        return middle.or_else(|| Some(data.footing_touching(bounds.centre(), BARRED)?.site()));
    }
    // A crate may stand in the middle of a bomb site.
    let touches = data.graph.touching(place as u32).map(|(_, node)| node.site);
    let all = middle.into_iter().chain(touches);
    let mut all = all.filter(|it| !it.is_afloat() && reach.touches(&it.position.into()));
    all.find(|it| data.floor.sectors[it.sector as usize].reachable != 0)
}
