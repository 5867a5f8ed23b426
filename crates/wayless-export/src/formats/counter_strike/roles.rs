//! What each waypoint is for: a goal, a rescue, a camp, or a place that one team makes for.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::{Data, Site};
use wayless_nav::{Area, Nav};
use wayless_world::{PlaceKind, Team};

use super::{Record, flag};
use crate::models::doors::is_by_a_door;
use crate::models::graph::{self, Footing, Graph, Waypoint};
use crate::models::spots::Spots;

/// A camper looks this many degrees to each side of what it watches.
const SWEEP: f32 = 15.0;
/// The bots count a waypoint for only one of these.
const ROLES: u32 =
    flag::GOAL | flag::RESCUE | flag::CAMP | flag::TERRORIST | flag::COUNTER_TERRORIST;

/// With fewer waypoints of a kind than this, YaPB picks among those of all kinds. And one that is taken is avoided.
const CHOICE: usize = 4;

struct Caster<'a> {
    data: &'a Data,
    graph: &'a Graph,
    records: &'a mut [Record],
}

/// Where an objective wants waypoints: in its middle, and in each quarter if it has room.
pub(super) fn sites_in(nav: &Nav, place: usize) -> Vec<Site> {
    let (data, Some(middle)) = (nav.data(), graph::site_of(nav.data(), place)) else {
        return Vec::new();
    };
    let (bounds, spot) = (data.place_boxes[place], data.footing_of(middle).spot);
    let quarter = ((bounds.max - bounds.min).xy() / 4.0).min(Vec2::splat(96.0));
    let ways =
        [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|it| quarter * Vec2::from(it));
    let is_open = |way: &Vec2| {
        way.length() > 40.0 && data.walk_along(spot, *way * 1.3, Area::UNSAFE).stopped_by.is_none()
    };
    let others = ways
        .into_iter()
        .filter(is_open)
        .map(|way| data.footing_along(spot, way, Area::UNSAFE).site());
    std::iter::once(middle).chain(others).collect()
}

/// Gives a warning if an objective is out of the bots' reach.
pub(super) fn assign(
    nav: &Nav,
    spots: &Spots,
    graph: &Graph,
    records: &mut [Record],
) -> Option<String> {
    let (data, mut caster, mut unreached) =
        (nav.data(), Caster { data: nav.data(), graph, records }, 0);
    let mut prizes = Vec::new();
    let site = |place: usize| Some(graph::site_of(data, place)?.position);
    let places = || nav.places().iter().enumerate();
    for (index, place) in places().filter(|(_, it)| it.kind == PlaceKind::Objective) {
        let role = if place.class.ends_with("hostage_rescue") { flag::RESCUE } else { flag::GOAL };
        let reach = data.place_boxes.get(index).map(|it| it.grown(Vec3::new(16.0, 16.0, 37.0)));
        let is_near = |it: Vec3| reach.is_some_and(|reach| reach.touches(&it.into()));
        let centre = site(index).or(reach.map(|it| it.centre())).unwrap_or_default();
        let is_inside = |it: Vec3| {
            reach.is_some_and(|reach| reach.grown(Vec3::new(-24.0, -24.0, 0.0)).touches(&it.into()))
        };
        unreached += usize::from(caster.cast_anywhere(role, centre, is_near).is_none());
        (0..CHOICE).for_each(|_| _ = caster.cast(role, centre, is_inside));
        prizes.extend((role == flag::GOAL).then_some(centre));
    }
    let base = |team: Team| {
        let spawns =
            places().filter(|(_, it)| it.kind == PlaceKind::Spawn && it.team == Some(team));
        spawns.filter_map(|(index, _)| site(index)).next()
    };
    // With no teams, the two ends of the map stand in for their bases.
    let farthest = |from: Vec3| {
        let all = graph.waypoints.iter().map(|it| it.position);
        all.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
    };
    let red = base(Team::Red).unwrap_or(farthest(Vec3::ZERO));
    let blue = base(Team::Blue).unwrap_or(farthest(red));
    // With no zone for it, hostages are rescued at the spawns. POD-Bot goes by the map's name.
    let has_hostages =
        nav.name().starts_with("cs_") || places().any(|(_, it)| it.class == "hostage_entity");
    if has_hostages && caster.count(flag::RESCUE) == 0 {
        caster.cast_anywhere(flag::RESCUE, blue, |_| true);
        (1..CHOICE)
            .for_each(|_| _ = caster.cast(flag::RESCUE, blue, |it| it.distance(blue) < 224.0));
    }
    if caster.count(flag::GOAL) == 0 {
        let middle = [red.midpoint(blue)];
        let fronts = if spots.meetings.is_empty() { &middle } else { &spots.meetings[..] };
        fronts
            .iter()
            .take(3)
            .for_each(|&front| _ = caster.cast_anywhere(flag::GOAL, front, |_| true));
    }
    let teams = [(flag::TERRORIST, red), (flag::COUNTER_TERRORIST, blue)];

    for camp in &spots.camps {
        let Some(record) =
            caster.cast(flag::CAMP, camp.position, |it| it.distance(camp.position) < 16.0)
        else {
            continue;
        };
        let way = camp.watches - camp.position;
        let (pitch, yaw) = (-libm::atan2f(way.z, way.xy().length()), libm::atan2f(way.y, way.x));
        record.flags |= if camp.is_for_sniping { flag::SNIPER } else { 0 };
        record.views = [-SWEEP, SWEEP].map(|side| {
            let yaw = (yaw.to_degrees() + side + 540.0) % 360.0 - 180.0;
            // The bots take a view of 0, 0 for one that was never set.
            Vec2::new(pitch.to_degrees(), if yaw.abs() < 0.5 { 0.5 } else { yaw })
        });
    }
    // Each team makes for its own side of every front.
    for (&front, (team, base)) in spots.meetings.iter().flat_map(|it| teams.map(|team| (it, team)))
    {
        let side = front + (base - front).clamp_length_max(128.0);
        caster.cast(team, side, |it| it.distance(front) < 384.0);
    }
    for (team, base) in teams {
        for &prize in prizes.iter().flat_map(|it| [it; 2]) {
            caster.cast(team, prize + (base - prize).clamp_length_max(192.0), |it| {
                it.distance(prize) < 512.0
            });
        }
        (caster.count(team)..CHOICE).for_each(|_| _ = caster.cast(team, base, |_| true));
        if caster.count(team) == 0 {
            caster.cast_anywhere(team, base, |_| true);
        }
    }
    (unreached > 0).then(|| format!("{unreached} objectives have no waypoint of their own"))
}

impl Caster<'_> {
    fn count(&self, role: u32) -> usize {
        self.records.iter().filter(|it| it.flags & role != 0).count()
    }

    /// Gives `role` to the nearest waypoint to `position` that will do, has none, and is safe to go to.
    fn cast(
        &mut self,
        role: u32,
        position: Vec3,
        will_do: impl Fn(Vec3) -> bool,
    ) -> Option<&mut Record> {
        let (data, perils) = (self.data, &self.graph.perils);
        self.choose(role, position, |it, flags| {
            flags & ROLES == 0
                && !it.is_remote
                && perils.clearance(it.position) > 32.0
                && will_do(it.position)
                && !is_by_a_door(data, it.position)
        })
    }

    /// The same, for a waypoint that the game cannot do without.
    fn cast_anywhere(
        &mut self,
        role: u32,
        position: Vec3,
        will_do: impl Fn(Vec3) -> bool,
    ) -> Option<&mut Record> {
        self.choose(role, position, |it, flags| flags & ROLES & !role == 0 && will_do(it.position))
    }

    fn choose(
        &mut self,
        role: u32,
        position: Vec3,
        will_do: impl Fn(&Waypoint, u32) -> bool,
    ) -> Option<&mut Record> {
        let all = self.graph.waypoints.iter().zip(self.records.iter_mut());
        let free =
            all.filter(|(it, record)| it.footing == Footing::Floor && will_do(it, record.flags));
        let (_, record) = free.min_by_key(|(it, _)| it.position.distance(position) as u32)?;
        record.flags |= role;
        if role & (flag::TERRORIST | flag::COUNTER_TERRORIST) == 0 {
            record.radius = 0.0;
        }
        Some(record)
    }
}
