//! The yardstick for walks: the true shortest length in plan, with no clearance from corners.
//!
//! It reads the sectors as a user would, and shares no code with the product's searches. A shortest
//! walk bends only where it crosses an open link at a vertex of the floor's outline, so it is a
//! path over those points and the straight walks between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use wayless_nav::{Leg, Route};

use glam::{DVec2, DVec3, Vec3Swizzles};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use wayless_nav::{Area, Link, LinkFlags, Nav, Sector};
use wayless_world::{Stance, Up};

/// The share of the way to its sector's middle by which a point is kept inside.
const INSIDE: f64 = 1e-7;

#[derive(Clone, Copy)]
struct Point {
    at: DVec2,
    sector: usize,
}

/// The floor on which a walk goes at full speed.
pub struct Yardstick<'a> {
    nav: &'a Nav,
    /// For each sector, its links' ends, and the sector beyond each.
    rings: Vec<Vec<([DVec2; 2], Option<usize>)>>,
    bends: Vec<Point>,
    bends_in: Vec<Vec<usize>>,
    /// For each bend, the others that it sees.
    seen: Vec<Vec<usize>>,
}

fn is_plain(sector: Sector) -> bool {
    (sector.area() - Area::DOOR).is_empty()
}

impl<'a> Yardstick<'a> {
    /// Prepares the plain floor of `nav`.
    pub fn new(nav: &'a Nav) -> Self {
        let edge = |link: Link| {
            let is_open = is_plain(link.left()) && !link.flags().contains(LinkFlags::NARROW);
            let beyond = link.right().filter(|&right| is_open && is_plain(right));
            (link.ends().map(|end| plan(nav, end)), beyond.map(|sector| sector.id().0 as usize))
        };
        let rings: Vec<Vec<_>> =
            nav.sectors().map(|sector| sector.links().map(edge).collect()).collect();
        let key = |vertex: DVec2| vertex.to_array().map(f64::to_bits);
        let closed = rings.iter().flatten().filter(|(_, beyond)| beyond.is_none());
        let outline: FxHashSet<_> = closed.flat_map(|(ends, _)| ends.map(key)).collect();
        let (bends, bends_in) = (Vec::new(), vec![Vec::new(); rings.len()]);
        let mut floor = Self { nav, rings, bends, bends_in, seen: Vec::new() };
        for sector in 0..floor.rings.len() {
            for ([from, to], beyond) in floor.rings[sector].clone() {
                for [vertex, other] in [[from, to], [to, from]] {
                    if beyond.is_some() && outline.contains(&key(vertex)) {
                        let bend = vertex.move_towards(other, nav.tolerance() / 32.0);
                        floor.bends_in[sector].push(floor.bends.len());
                        floor.bends.push(floor.inside(sector, bend));
                    }
                }
            }
        }
        floor.seen = floor.bends.par_iter().map(|&bend| floor.look(bend, None).0).collect();
        floor
    }

    /// The length of the shortest walk on plain floor between two positions, if there is one.
    pub fn length(&self, ends: [DVec3; 2]) -> Option<f64> {
        let point = |end: DVec3| {
            let sector = self.nav.sector(self.nav.locate_as(Stance::Standing, end).sector()?)?;
            is_plain(sector).then(|| self.inside(sector.id().0 as usize, plan(self.nav, end)))
        };
        let (start, goal) = (point(ends[0])?, point(ends[1])?);
        let (firsts, sees_goal) = self.look(start, Some(goal));
        if sees_goal {
            return Some(start.at.distance(goal.at));
        }
        let lasts: FxHashSet<usize> = self.look(goal, None).0.into_iter().collect();
        let (mut lengths, mut open) = (vec![f64::INFINITY; self.bends.len()], BinaryHeap::new());
        let (mut from, mut length, mut nexts) = (start.at, 0.0, &firsts);
        loop {
            for &next in nexts {
                let (at, known) = (self.bends[next].at, &mut lengths[next]);
                if length + from.distance(at) < *known {
                    *known = length + from.distance(at);
                    open.push(Reverse(((*known + at.distance(goal.at)).to_bits(), next)));
                }
            }
            let Reverse((bound, bend)) = open.pop()?;
            if lasts.contains(&bend) {
                return Some(f64::from_bits(bound));
            }
            (from, length, nexts) = (self.bends[bend].at, lengths[bend], &self.seen[bend]);
        }
    }

    fn inside(&self, sector: usize, at: DVec2) -> Point {
        let ring = &self.rings[sector];
        let middle = ring.iter().map(|(ends, _)| ends[0]).sum::<DVec2>() / ring.len() as f64;
        let holds =
            |at: &DVec2| ring.iter().all(|([from, to], _)| (to - from).perp_dot(at - from) > 0.0);
        let shares =
            std::iter::successors(Some(INSIDE), |share| (*share < 1.0).then_some(share * 4.0));
        Point {
            at: shares.map(|share| at.lerp(middle, share)).find(holds).unwrap_or(middle),
            sector,
        }
    }

    /// The bends that `eye` sees, and whether it sees `goal`.
    fn look(&self, eye: Point, goal: Option<Point>) -> (Vec<usize>, bool) {
        let (mut bends, mut sees_goal) = (Vec::new(), false);
        let mut wedges = vec![(eye.sector, DVec2::ZERO, DVec2::ZERO)];
        while let Some((sector, right, left)) = wedges.pop() {
            let holds = |point: Point| {
                right.perp_dot(point.at - eye.at) >= 0.0 && left.perp_dot(point.at - eye.at) <= 0.0
            };
            bends.extend(self.bends_in[sector].iter().filter(|&&bend| holds(self.bends[bend])));
            sees_goal |= goal.is_some_and(|goal| goal.sector == sector && holds(goal));
            for &(ends, beyond) in &self.rings[sector] {
                let [from, to] = ends.map(|end| end - eye.at);
                let right = if right.perp_dot(from) >= 0.0 { from } else { right };
                let left = if left.perp_dot(to) <= 0.0 { to } else { left };
                let passes = from.perp_dot(to) > 0.0 && right.perp_dot(left) > 0.0;
                wedges.extend(beyond.filter(|_| passes).map(|beyond| (beyond, right, left)));
            }
        }
        (bends, sees_goal)
    }
}

/// A position as it is seen from above.
pub fn plan(nav: &Nav, position: DVec3) -> DVec2 {
    match nav.profile().up {
        Up::Y => DVec2::new(position.x, -position.z),
        Up::Z => position.xy(),
    }
}

/// What the searches make least: the time as if walks were level, and a little for damage.
pub fn cost(nav: &Nav, route: &Route) -> f64 {
    let level =
        |leg: &Leg| plan(nav, leg.from).distance(plan(nav, leg.to)) / leg.from.distance(leg.to);
    let seconds =
        |leg: &Leg| leg.seconds * if leg.kind.name() == "walk" { level(leg) } else { 1.0 };
    route.legs.iter().map(seconds).sum::<f64>() + route.damage / 100.0
}
