//! What any bot's file comes down to, and whether it joins what the `Nav` does.

use glam::{DVec3, Vec3Swizzles};
use wayless_nav::{Filter, Nav, Stop, Target};
use wayless_world::{Place, PlaceKind, Stance};

use super::Findings;

const SPAWNS: usize = 4;
const POSITIONS: usize = 100;

type Locator = dyn Fn(&Nav, DVec3) -> Option<usize>;

/// Positions are those of the standing hull's origin.
pub(super) struct Net {
    pub size: usize,
    pub links: Vec<Link>,
    /// The node that a bot at a position starts from.
    pub locate: Box<Locator>,
    /// Whether the bot's file can hold only floor that it can also come back from.
    pub must_return: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub nodes: [usize; 2],
    pub ends: [DVec3; 2],
    pub gait: Gait,
    pub crouches: bool,
}

/// How a bot sets about a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gait {
    Run,
    /// It is given this velocity, jumps, and tucks its legs in.
    Thrown(DVec3),
    /// It jumps 50 units on.
    RunningJump,
    /// It jumps at what is in its way.
    Hopping,
    /// The same, and at gaps, with its legs tucked in. And it feels its way round corners.
    Feeling,
    /// It runs until a trigger takes it.
    Entering,
    /// A trigger throws it, and it steers for the end.
    Carried,
    /// The game makes this link by itself, from a teleporter or a ladder of the map's.
    Given,
}

/// The nearest of `points` that a straight walk leads to.
pub(super) fn nearest_in_line(nav: &Nav, points: &[DVec3], position: DVec3) -> Option<usize> {
    let stance = if nav.profile().crouched.is_some() { Stance::Crouched } else { Stance::Standing };
    let sink = DVec3::Z * nav.data().header.sink(stance);
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by_key(|&it| points[it].distance(position) as u32);
    order.into_iter().take(48).find(|&it| {
        let probe = nav.probe_as(stance, position - sink, points[it] - position);
        let miss = probe.end + sink - points[it];
        (probe.stop == Stop::None || miss.xy().length() < 1.0) && miss.z.abs() < 20.0
    })
}

impl Net {
    pub fn reached_from(&self, start: usize) -> Vec<bool> {
        let count =
            self.links.iter().flat_map(|it| it.nodes).max().map_or(0, |it| it + 1).max(self.size);
        let (mut next, mut reached) = (vec![Vec::new(); count], vec![false; count]);
        self.links.iter().for_each(|it| next[it.nodes[0]].push(it.nodes[1]));
        let mut stack = vec![start];
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut reached[node], true) {
                stack.extend(&next[node]);
            }
        }
        reached
    }

    pub fn compare(&self, nav: &Nav, filter: &Filter, findings: &mut Findings) {
        let (mut query, mut dice, mut on_foot) =
            (nav.query(), fastrand::Rng::with_seed(1), Filter::default());
        on_foot.walk_only = true;
        let mut spawns: Vec<_> =
            nav.places().iter().filter(|it| it.kind == PlaceKind::Spawn).collect();
        if self.must_return {
            spawns = largest_part(nav, filter, &spawns);
        }
        let positions: Vec<DVec3> =
            (0..POSITIONS).filter_map(|_| nav.random_position(|| dice.f64())).collect();
        let mut ends = |from: Target, to: Target, filter: &Filter| {
            let legs = &query.route(from, to, filter).ok()?.legs;
            Some([legs.first()?.from, legs.last()?.to])
        };
        for spawn in spawns.iter().step_by(spawns.len().div_ceil(SPAWNS).max(1)) {
            let places = nav.places().iter().map(|it| (Target::from(it), true));
            let mut reached = None;
            for (goal, is_place) in places.chain(positions.iter().map(|&it| (it.into(), false))) {
                let Some([start, end]) = ends((*spawn).into(), goal, filter) else { continue };
                let is_on_floor =
                    nav.data().is_safe(nav.data().header.frame.to_local(end).as_vec3());
                if !is_on_floor
                    || self.must_return && ends(end.into(), start.into(), filter).is_none()
                {
                    continue;
                }
                let reached = reached.get_or_insert_with(|| {
                    (self.locate)(nav, start).map(|it| self.reached_from(it))
                });
                // A place is reached anywhere in its box, so the file may go to another part of it.
                let middle = goal_middle(nav, is_place, end);
                let mut nodes =
                    [end].into_iter().chain(middle).filter_map(|it| (self.locate)(nav, it));
                let is_joined =
                    reached.as_ref().is_some_and(|reached| nodes.any(|node| reached[node]));
                let is_walked = is_place && ends(start.into(), end.into(), &on_foot).is_some();
                _ = is_walked && findings.on_foot.count(is_joined);
                if !(if is_place { &mut findings.places } else { &mut findings.floor })
                    .count(is_joined)
                {
                    let what = if is_walked {
                        "walk to a place"
                    } else if is_place {
                        "place"
                    } else {
                        "floor"
                    };
                    findings.misses.push(format!("{what}: no way from {start:.0} to {end:.0}"));
                }
            }
        }
    }
}

/// The most spawns that all lead to each other. A file that must be one such part has no others.
fn largest_part<'a>(nav: &Nav, filter: &Filter, spawns: &[&'a Place]) -> Vec<&'a Place> {
    let (mut query, mut parts) = (nav.query(), Vec::<Vec<&Place>>::new());
    for &spawn in spawns {
        let mut leads = |from: &Place, to: &Place| query.route(from, to, filter).is_ok();
        match parts.iter_mut().find(|it| leads(spawn, it[0]) && leads(it[0], spawn)) {
            Some(part) => part.push(spawn),
            None => parts.push(vec![spawn]),
        }
    }
    parts.into_iter().max_by_key(Vec::len).unwrap_or_default()
}

/// The floor under the middle of the place that is touched at `end`.
fn goal_middle(nav: &Nav, is_place: bool, end: DVec3) -> Option<DVec3> {
    let (data, frame) = (nav.data(), &nav.data().header.frame);
    let point = frame.to_local(end).as_vec3();
    let nearest = data.place_boxes.iter().min_by_key(|it| it.distance_squared(point) as u32);
    let middle = nearest.filter(|_| is_place)?.centre();
    let footing = data.footing_below(middle.with_z(middle.z.max(point.z)), Default::default())?;
    ((footing.height - point.z).abs() < 20.0).then(|| frame.to_map(footing.position().into()))
}
