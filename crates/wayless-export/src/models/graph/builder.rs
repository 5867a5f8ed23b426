//! Chooses waypoints from the lattice, and links them.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use wayless_core::data::{Data, Site};
use wayless_nav::Area;
use wayless_world::Stance;

use super::lattice::Lattice;
use super::passages::Passage;
use super::search::is_within;
use super::{BARRED, Footing, Link, Manner, Rules, Waypoint};
use crate::models::runner::{Jump, Runner};

/// A walk keeps this far from walls and ledges, where its ends do.
const BERTH: f32 = 8.0;
/// A walk is added unless the links that there are cost no more than this many times as much.
const STRETCH: f32 = 1.2;
/// The links of each waypoint that are kept free for those that it cannot do without.
const RESERVE: usize = 2;
/// Floor with this much room around it is in a straight line with some waypoint.
const OPEN: f32 = 12.0;

/// Under water, waypoints are this many times as far apart.
const SWIMMING: f32 = 2.5;

pub(super) struct Builder<'a> {
    data: &'a Data,
    rules: &'a Rules<'a>,
    lattice: Lattice<'a>,
    spacing: f32,
    runner: Runner<'a>,
    pub waypoints: Vec<Waypoint>,
    /// For each waypoint, its point of the lattice.
    points: Vec<Option<usize>>,
    walks: BTreeMap<[usize; 2], bool>,
}

impl<'a> Builder<'a> {
    pub fn new(data: &'a Data, rules: &'a Rules, lattice: Lattice<'a>, spacing: f32) -> Self {
        let (runner, (waypoints, points, walks)) = (Runner::new(data), Default::default());
        Self { data, rules, lattice, spacing, runner, waypoints, points, walks }
    }

    /// Puts waypoints at `anchors`, then on the roomiest floor that is far from any, and then where
    /// none can be walked to straight: from `needed`, or from open floor.
    pub fn cover(&mut self, anchors: &[Site], needed: &[Site]) {
        let mut order: Vec<usize> = (0..self.lattice.points.len()).collect();
        order.sort_by(|&a, &b| self.lattice.points[b].room.total_cmp(&self.lattice.points[a].room));
        for &anchor in anchors {
            self.lattice.insert(anchor).into_iter().for_each(|point| self.seed(point));
        }
        for &point in &order {
            // Cramped floor at the edge of a room is left to the waypoint in the room.
            let reach = if self.lattice.points[point].room < OPEN { 2.0 } else { 1.0 };
            let reach = if self.is_under_water(point) { SWIMMING } else { reach };
            if self.lattice.points[point].cost > reach * self.spacing {
                self.seed(point);
            }
        }
        order.retain(|&point| {
            self.lattice.points[point].room >= OPEN * self.spacing / super::SPACING
                && !self.is_under_water(point)
        });
        let needed: Vec<usize> = needed.iter().filter_map(|&it| self.lattice.insert(it)).collect();
        for point in order.into_iter().chain(needed) {
            let site = self.lattice.points[point].site;
            let is_seen = |&other: &usize| {
                let other = self.lattice.points[other].site;
                other.position.distance(site.position) < 2.5 * self.spacing
                    && self.data.sees(self.data.footing_of(site), other, BARRED)
            };
            if !self.lattice.points[point]
                .owner
                .iter()
                .chain(self.points.iter().flatten())
                .any(is_seen)
            {
                self.seed_near(point);
            }
        }
    }

    fn is_under_water(&self, point: usize) -> bool {
        self.data.area_of(self.lattice.points[point].site).contains(Area::WATER)
    }

    /// At `point`, or if the game allows none there, at the nearest point of its plot that it does.
    fn seed_near(&mut self, point: usize) {
        let others = self.lattice.points[point].edges.iter().filter(|it| self.is_admitted(it.0));
        let nearest = || others.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(point, |it| it.0);
        self.seed(if self.is_admitted(point) { point } else { nearest() });
    }

    fn seed(&mut self, point: usize) {
        if self.is_admitted(point) && self.near(self.lattice.points[point].site.position).is_none()
        {
            self.at(point);
            self.lattice.claim(point);
        }
    }

    fn is_admitted(&self, point: usize) -> bool {
        let point = &self.lattice.points[point];
        let stance = if point.is_low { Stance::Crouched } else { Stance::Standing };
        self.data.has_room(self.data.footing_of(point.site), stance)
            && (self.rules.admits)(point.site.position, point.is_low)
    }

    /// The waypoint that leaves no room for another at `position`.
    fn near(&self, position: Vec3) -> Option<usize> {
        self.waypoints
            .iter()
            .position(|it| (it.position - position).abs().max_element() <= self.rules.apart)
    }

    /// The waypoint on the floor at `point`, which is made if need be.
    fn at(&mut self, point: usize) -> usize {
        self.points.iter().position(|it| *it == Some(point)).unwrap_or_else(|| {
            let own = &self.lattice.points[point];
            let (position, room, is_low) = (own.site.position, own.room, own.is_low);
            let waypoint = self.push(position, Footing::Floor);
            (self.waypoints[waypoint].room, self.waypoints[waypoint].is_low) = (room, is_low);
            self.points[waypoint] = Some(point);
            waypoint
        })
    }

    fn push(&mut self, position: Vec3, footing: Footing) -> usize {
        let is_low = self.data.is_in_solid(Stance::Standing, position, 0.25);
        self.waypoints.push(Waypoint {
            position,
            footing,
            room: 0.0,
            is_low,
            is_remote: false,
            links: Vec::new(),
        });
        self.points.push(None);
        self.waypoints.len() - 1
    }

    pub fn add_walks(&mut self) {
        for (cost, way) in self.lattice.borders() {
            let ends = [self.at(way[0]), self.at(way[way.len() - 1])];
            let is_direct = self.walks_straight(way[0], way[way.len() - 1], BERTH);
            let length =
                self.waypoints[ends[0]].position.distance(self.waypoints[ends[1]].position);
            // A way that needs waypoints of its own must save more.
            let limit = if is_direct { STRETCH * length } else { 1.5 * cost + self.spacing };
            if !is_within(&self.waypoints, ends, limit) {
                let is_optional = is_within(&self.waypoints, ends, 3.0 * limit);
                if !is_optional || ends.iter().all(|&end| self.spare(end) > RESERVE) {
                    self.follow(&way).or_else(|| self.follow(&self.widened(&way)));
                }
            }
        }
    }

    /// Links those that are near, in a clear line, and yet many links apart, as on the two ends of a stair.
    pub fn add_short_cuts(&mut self) {
        let placed: Vec<(usize, usize)> = self
            .points
            .iter()
            .enumerate()
            .filter_map(|(it, point)| Some((it, (*point)?)))
            .collect();
        for (nth, &(a, from)) in placed.iter().enumerate() {
            let mut near = self.within_two_links(a);
            for &(b, to) in &placed[nth + 1..] {
                let is_wanted = self.waypoints[a].position.distance(self.waypoints[b].position)
                    < 2.5 * self.spacing
                    && !near.contains(&b)
                    && [a, b]
                        .iter()
                        .all(|&it| self.spare(it) > RESERVE && self.waypoints[it].room >= OPEN);
                if is_wanted && self.walks_straight(from, to, 2.0 * BERTH) {
                    self.link([a, b], None, 0.0);
                    self.link([b, a], None, 0.0);
                    near = self.within_two_links(a);
                }
            }
        }
    }

    fn within_two_links(&self, waypoint: usize) -> Vec<usize> {
        let next = |it: usize| self.waypoints[it].links.iter().map(|link| link.to);
        next(waypoint).flat_map(next).chain(next(waypoint)).collect()
    }

    /// `way`, with the other points of its plots. It hugs corners, where no waypoint may fit.
    fn widened(&self, way: &[usize]) -> Vec<usize> {
        let mut wide = vec![way[0]];
        for &point in way.iter().take(way.len() - 1).skip(1) {
            let others = self.lattice.points[point].edges.iter().map(|it| it.0);
            wide.extend(others.filter(|it| !way.contains(it)).chain([point]));
        }
        wide.push(way[way.len() - 1]);
        wide
    }

    fn spare(&self, waypoint: usize) -> usize {
        self.rules.most_links.saturating_sub(self.waypoints[waypoint].links.len())
    }

    /// Links the waypoints at the two ends of `way`, with as few more between them as it takes.
    fn follow(&mut self, way: &[usize]) -> Option<()> {
        let (mut stops, mut done) = (vec![self.with_a_link_to_spare(way[0])?], 0);
        let mut way = way.to_vec();
        let goal = self.with_a_link_to_spare(*way.last()?)?;
        way.extend((way.last() != Some(&goal)).then_some(goal));
        while stops.last() != Some(&goal) {
            let from = *stops.last()?;
            let mut tries = [BERTH, 0.0]
                .into_iter()
                .flat_map(|berth| (done + 1..way.len()).rev().map(move |it| (it, berth)));
            let (next, stop) = tries.find_map(|(next, berth)| {
                let stop = self.stand_in(way[next], next + 1 == way.len())?;
                let position = |it: usize| self.lattice.points[it].site.position;
                let is_apart = |&it: &usize| {
                    (position(it) - position(stop)).abs().max_element() > self.rules.apart
                };
                (stops.iter().all(is_apart) && self.walks_straight(from, stop, berth))
                    .then_some((next, stop))
            })?;
            stops.push(stop);
            done = next;
        }
        for pair in stops.windows(2) {
            let [a, b] = [self.at(pair[0]), self.at(pair[1])];
            self.link([a, b], None, 0.0);
            self.link([b, a], None, 0.0);
        }
        Some(())
    }

    /// `point` if it can have a waypoint, or else the point of the waypoint that is in its way.
    fn stand_in(&self, point: usize, is_last: bool) -> Option<usize> {
        match self.near(self.lattice.points[point].site.position) {
            _ if is_last => Some(point),
            Some(other) => self.points[other].filter(|_| self.spare(other) >= 2),
            None => self.is_admitted(point).then_some(point),
        }
    }

    /// `point`, or that of a neighbour of its waypoint if that has all the links that it can.
    fn with_a_link_to_spare(&mut self, point: usize) -> Option<usize> {
        let own = self.at(point);
        let is_mutual = |it: &usize| self.waypoints[*it].links.iter().any(|link| link.to == own);
        let neighbours = self.waypoints[own].links.iter().map(|link| link.to).filter(is_mutual);
        std::iter::once(own)
            .chain(neighbours)
            .filter(|&it| self.spare(it) > 0)
            .find_map(|it| self.points[it])
    }

    /// Whether a bot gets from each of two points to the other, `berth` clear of all edges.
    fn walks_straight(&mut self, a: usize, b: usize, berth: f32) -> bool {
        let (data, [from, to]) = (self.data, [a, b].map(|it| &self.lattice.points[it]));
        let (start, way) =
            (data.footing_of(from.site), (to.site.position - from.site.position).xy());
        let aside = way.perp().normalize_or_zero().as_dvec2()
            * f64::from(berth.min(0.9 * from.room.min(to.room)));
        let walk = |from, to| data.floor.walk(from, to, |link, _| data.floor.is_open(link, BARRED));
        let is_clear = |aside| {
            let point = start.spot.point + aside;
            let beside = data.floor.nearest_spot(walk(start.spot, point).sector, point);
            walk(beside, point + way.as_dvec2()).stopped_by.is_none()
        };
        let clearance = self.lattice.perils.clearance_between(from.site.position, to.site.position);
        let is_rash = berth > 0.0 && clearance < 0.75 * from.clearance.min(to.clearance);
        if is_rash
            || !(data.sees(start, to.site, BARRED) && [aside, -aside].into_iter().all(is_clear))
        {
            return false;
        }
        *self.walks.entry([a.min(b), a.max(b)]).or_insert_with(|| {
            [[from, to], [to, from]].iter().all(|[from, to]| {
                self.runner
                    .run([from.site.position, to.site.position], to.is_low, Jump::Never)
                    .is_some()
            })
        })
    }

    fn link(&mut self, [from, to]: [usize; 2], passage: Option<&Passage>, least: f32) {
        let is_new = from != to && self.waypoints[from].links.iter().all(|link| link.to != to);
        if is_new && self.spare(from) > 0 {
            let cost =
                self.waypoints[from].position.distance(self.waypoints[to].position).max(least);
            let (jump, manner) =
                passage.map_or((Jump::Never, Manner::Walk), |it| (it.jump, it.manner));
            self.waypoints[from].links.push(Link { to, jump, manner, cost });
        }
    }

    /// Adds each that leads somewhere new, or saves a good deal.
    pub fn add_passages(&mut self, passages: &[Passage]) {
        for passage in passages {
            let cost = passage.seconds * self.data.header.profile.run_speed as f32;
            let known = [passage.from, passage.to].map(|site| self.nearest(site));
            if let [Some((from, there)), Some((to, on))] = known
                && is_within(
                    &self.waypoints,
                    [from, to],
                    1.5 * (there + cost + on) + 3.0 * self.spacing,
                )
            {
                continue;
            }
            self.add_passage(passage, cost);
        }
    }

    /// The waypoint that stands for a site, and how far off it is.
    fn nearest(&self, site: Site) -> Option<(usize, f32)> {
        if site.is_afloat() {
            return Some((self.near(site.position)?, 0.0));
        }
        let (owner, cost) = self.lattice.owner_of(site)?;
        Some((self.points.iter().position(|it| *it == Some(owner))?, cost))
    }

    fn add_passage(&mut self, passage: &Passage, cost: f32) -> Option<()> {
        let is_runway = passage.jump == Jump::Running;
        if is_runway && self.near(passage.from.position).is_some() {
            return None;
        }
        let (to, from) = (self.end_at(passage.to)?, self.end_at(passage.from)?);
        let [start, end] = [from, to].map(|it| self.waypoints[it].position);
        // It was proven between two sites, and a waypoint that was there already may be a little off.
        let is_off = start != passage.from.position || end != passage.to.position;
        if is_off && passage.manner == Manner::Leap {
            self.runner.run([start, end], self.waypoints[to].is_low, passage.jump)?;
        }
        if is_runway {
            // Nothing else can be given a way through it, since it leads nowhere but to the jump.
            let is_bypassed = self.waypoints[from].links.len() == 1;
            is_bypassed.then_some(())?;
            (self.waypoints[from].footing, self.points[from]) = (Footing::Runway, None);
            self.waypoints[from].links.clear();
        }
        let mut chain = vec![from];
        for &(position, footing) in &passage.via {
            let is_same = |it: &Waypoint| {
                it.footing == footing
                    && (self.rules.shares_triggers && matches!(footing, Footing::Trigger(_))
                        || it.position.distance(position) < 12.0)
            };
            let known = self.waypoints.iter().position(is_same);
            chain.push(known.unwrap_or_else(|| self.push(position, footing)));
        }
        chain.push(to);
        for pair in chain.windows(2) {
            // A trigger throws everyone the same way.
            let is_settled = matches!(self.waypoints[pair[0]].footing, Footing::Trigger(_))
                && !self.waypoints[pair[0]].links.is_empty();
            if !is_settled {
                self.link([pair[0], pair[1]], Some(passage), cost / (chain.len() - 1) as f32);
            }
        }
        Some(())
    }

    /// A waypoint at `site`, linked to those around it.
    pub fn end_at(&mut self, site: Site) -> Option<usize> {
        if let Some(known) = self.near(site.position) {
            return (self.waypoints[known].footing != Footing::Runway).then_some(known);
        }
        if site.is_afloat() {
            return Some(self.push(site.position, Footing::Water));
        }
        let point = self.lattice.insert(site)?;
        let waypoint = self.at(point);
        if self.lattice.points[point].owner.is_none() {
            self.lattice.claim(point);
        } else if self.follow(&self.lattice.way_home(point)).is_none() {
            self.join_any(point);
        }
        Some(waypoint)
    }

    /// Links a point's waypoint to the nearest that a straight walk leads to.
    fn join_any(&mut self, point: usize) {
        let position = |it: usize| self.lattice.points[it].site.position;
        let mut others: Vec<usize> =
            self.points.iter().flatten().copied().filter(|&it| it != point).collect();
        others.sort_by_key(|&it| position(it).distance(position(point)) as u32);
        others.into_iter().take(8).find_map(|other| self.follow(&[point, other]));
    }
}
