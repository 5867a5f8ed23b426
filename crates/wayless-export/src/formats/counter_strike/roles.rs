//! What each waypoint is for: a goal, a rescue, a camp, or a place that one team makes for.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_nav::Nav;
use wayless_world::{PlaceKind, Team};

use super::{Record, flag};
use crate::models::graph::{self, Footing, Waypoint};
use crate::models::spots::Spots;

/// A camper looks this many degrees to each side of what it watches.
const SWEEP: f32 = 15.0;
/// The bots count a waypoint for only one of these.
const ROLES: u32 =
    flag::GOAL | flag::RESCUE | flag::CAMP | flag::TERRORIST | flag::COUNTER_TERRORIST;

struct Caster<'a> {
    waypoints: &'a [Waypoint],
    records: &'a mut [Record],
}

/// Gives a warning if an objective is out of the bots' reach.
pub(super) fn assign(
    nav: &Nav,
    spots: &Spots,
    waypoints: &[Waypoint],
    records: &mut [Record],
) -> Option<String> {
    let (data, mut caster, mut unreached) = (nav.data(), Caster { waypoints, records }, 0);
    let site = |place: usize| Some(graph::site_of(data, place)?.position);
    let places = || nav.places().iter().enumerate();
    for (index, place) in places().filter(|(_, it)| it.kind == PlaceKind::Objective) {
        let role = if place.class.ends_with("hostage_rescue") { flag::RESCUE } else { flag::GOAL };
        let reach = data.place_boxes.get(index).map(|it| it.grown(Vec3::new(16.0, 16.0, 37.0)));
        let is_near = |it: Vec3| reach.is_some_and(|reach| reach.touches(&it.into()));
        let centre = site(index).or(reach.map(|it| it.centre())).unwrap_or_default();
        unreached += usize::from(caster.cast(role, centre, is_near).is_none());
    }
    let base = |team: Team| {
        let spawns =
            places().filter(|(_, it)| it.kind == PlaceKind::Spawn && it.team == Some(team));
        spawns.filter_map(|(index, _)| site(index)).next()
    };
    // With no teams, the two ends of the map stand in for their bases.
    let farthest = |from: Vec3| {
        let all = waypoints.iter().map(|it| it.position);
        all.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
    };
    let red = base(Team::Red).unwrap_or(farthest(Vec3::ZERO));
    let blue = base(Team::Blue).unwrap_or(farthest(red));
    // With no zone for it, hostages are rescued at the spawns. POD-Bot goes by the map's name.
    let has_hostages =
        nav.name().starts_with("cs_") || places().any(|(_, it)| it.class == "hostage_entity");
    if has_hostages && !caster.has(flag::RESCUE) {
        caster.cast(flag::RESCUE, blue, |_| true);
    }
    if !caster.has(flag::GOAL) {
        let middle = [red.midpoint(blue)];
        let fronts = if spots.meetings.is_empty() { &middle } else { &spots.meetings[..] };
        fronts.iter().take(3).for_each(|&front| _ = caster.cast(flag::GOAL, front, |_| true));
    }
    let teams = [(flag::TERRORIST, red), (flag::COUNTER_TERRORIST, blue)];
    teams.iter().for_each(|&(team, base)| _ = caster.cast(team, base, |_| true));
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
    (unreached > 0).then(|| format!("{unreached} objectives have no waypoint of their own"))
}

impl Caster<'_> {
    fn has(&self, role: u32) -> bool {
        self.records.iter().any(|it| it.flags & role != 0)
    }

    /// Gives `role` to the waypoint nearest to `position` that will do, and has no other.
    fn cast(
        &mut self,
        role: u32,
        position: Vec3,
        will_do: impl Fn(Vec3) -> bool,
    ) -> Option<&mut Record> {
        let all = self.waypoints.iter().zip(self.records.iter_mut());
        let free = all.filter(|(it, record)| {
            it.footing == Footing::Floor
                && record.flags & ROLES & !role == 0
                && will_do(it.position)
        });
        let (_, record) = free.min_by_key(|(it, _)| it.position.distance(position) as u32)?;
        record.flags |= role;
        if role & (flag::TERRORIST | flag::COUNTER_TERRORIST) == 0 {
            record.radius = 0.0;
        }
        Some(record)
    }
}
