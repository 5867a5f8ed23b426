//! A fine net of points over the floor, from which waypoints are chosen.
//!
//! Each plot has a point in its middle and one in each gate. A plot is convex, so any two of its
//! points have a straight walk between them, and the net joins all that the floor does.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2, Vec3Swizzles};
use wayless_core::data::{Data, LinkFlags, Site};
use wayless_core::search::Paths;
use wayless_nav::Area;

use super::BARRED;
use crate::models::perils::{Perils, STRAY};
use crate::models::plots::{Cuts, Plots};

/// Room is measured no farther than this.
const MOST_ROOM: f64 = 96.0;
/// A way with less room than this on either side counts as longer.
const COMFORT: f32 = 24.0;
/// The floor on a ridge is narrower than this, and counts as having no room.
const RIDGE: f32 = 44.0;
const MOST_PLOTS: f64 = 32768.0;

pub(super) struct Point {
    pub site: Site,
    pub room: f32,
    /// From the nearest peril.
    pub clearance: f32,
    pub is_low: bool,
    pub edges: Vec<(usize, f32)>,
    /// The nearest point that has been claimed.
    pub owner: Option<usize>,
    /// The cost of the way there, and the next point on it.
    pub cost: f32,
    next: usize,
}

pub(super) struct Lattice<'a> {
    data: &'a Data,
    pub perils: &'a Perils,
    plots: Plots,
    /// For each plot.
    members: Vec<Vec<usize>>,
    pub points: Vec<Point>,
}

impl<'a> Lattice<'a> {
    pub fn new(
        data: &'a Data,
        perils: &'a Perils,
        is_wanted: impl Fn(u32) -> bool,
        spacing: f32,
    ) -> Self {
        let size =
            Plots::size_for(data, f64::from(spacing / 2.0).min(56.0), MOST_PLOTS, &is_wanted);
        let plots = Plots::new(data, Cuts::Even(size), is_wanted);
        let members = vec![Vec::new(); plots.all.len()];
        let mut lattice = Self { data, perils, plots, members, points: Vec::new() };
        for plot in 0..lattice.plots.all.len() {
            lattice.add(&[plot], lattice.plots.all[plot].centre());
            for gate in lattice.plots.gates(plot).into_iter().filter(|it| it.plot > plot) {
                lattice.add(&[plot, gate.plot], gate.side.at(0.5));
            }
        }
        lattice
    }

    /// Adds a point just at `site`, unless its floor is not in the lattice.
    pub fn insert(&mut self, site: Site) -> Option<usize> {
        let plot = self.plots.at(site.sector, site.position.xy())?;
        let point = self.add(&[plot], site.position.xy().into());
        self.points[point].site = site;
        let nearest =
            self.points[point].edges.iter().map(|&(it, cost)| (self.points[it].cost + cost, it));
        if let Some((cost, next)) = nearest.min_by(|a, b| a.0.total_cmp(&b.0)) {
            let owner = self.points[next].owner;
            let point = &mut self.points[point];
            (point.owner, point.cost, point.next) = (owner, cost, next);
        }
        Some(point)
    }

    /// The owner that a point at `site` would have, and the cost of the way there.
    pub fn owner_of(&self, site: Site) -> Option<(usize, f32)> {
        let members = self.members[self.plots.at(site.sector, site.position.xy())?].iter();
        let way =
            |it: &Point| Some((it.owner?, it.cost + it.site.position.distance(site.position)));
        members.filter_map(|&it| way(&self.points[it])).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn add(&mut self, plots: &[usize], position: DVec2) -> usize {
        let footings = plots.iter().map(|&it| self.plots.all[it].footing(self.data, position));
        let is_low = |site: &Site| self.data.area_of(*site).contains(Area::CROUCH);
        // A gate into a low place is low itself, and one at a step is on top of it.
        let sites = footings.map(|it| it.site());
        let site = sites
            .max_by(|a, b| is_low(a).cmp(&is_low(b)).then(a.position.z.total_cmp(&b.position.z)));
        let (index, site) = (self.points.len(), site.expect("a point is in a plot"));
        let (room, mut edges) = (room_at(self.data, site), Vec::new());
        let clearance = self.perils.clearance(site.position);
        for &plot in plots {
            for &other in &self.members[plot] {
                let point = &mut self.points[other];
                let tightness = (1.0 - (room + point.room) / 2.0 / COMFORT).max(0.0);
                let peril = 1.0 - (clearance + point.clearance) / 2.0 / STRAY;
                let cost = point.site.position.distance(site.position)
                    * (1.0 + tightness / 2.0 + peril)
                    + 0.01;
                point.edges.push((index, cost));
                edges.push((other, cost));
            }
            self.members[plot].push(index);
        }
        let (is_low, cost) = (is_low(&site), f32::INFINITY);
        self.points.push(Point {
            site,
            room,
            clearance,
            is_low,
            edges,
            owner: None,
            cost,
            next: index,
        });
        index
    }

    /// Makes `owner` the owner of all that is nearer to it than to any other.
    pub fn claim(&mut self, owner: usize) {
        let mut paths = Paths::new(self.points.len());
        paths.offer([owner; 2], 0.0, 0.0);
        while let Some(index) = paths.settle() {
            let (cost, point) = (paths.costs[index], &mut self.points[index]);
            if cost < point.cost {
                let next = paths.way_back(index).nth(1).unwrap_or(index);
                (point.owner, point.cost, point.next) = (Some(owner), cost, next);
                point
                    .edges
                    .iter()
                    .for_each(|&(it, more)| _ = paths.offer([index, it], cost + more, 0.0));
            }
        }
    }

    /// From `point` to its owner.
    pub fn way_home(&self, point: usize) -> Vec<usize> {
        let next = |&it: &usize| Some(self.points[it].next).filter(|&next| next != it);
        std::iter::successors(Some(point), next).take(self.points.len()).collect()
    }

    /// The best way between each two owners whose points meet, with its cost. The cheapest is first.
    pub fn borders(&self) -> Vec<(f32, Vec<usize>)> {
        let mut best = BTreeMap::new();
        for (index, point) in self.points.iter().enumerate() {
            for &(other, cost) in
                point.edges.iter().filter(|it| point.owner < self.points[it.0].owner)
            {
                let offer = (point.cost + cost + self.points[other].cost, index, other);
                let known = best.entry((point.owner, self.points[other].owner)).or_insert(offer);
                *known = if offer.0 < known.0 { offer } else { *known };
            }
        }
        let way = |(cost, a, b): (f32, usize, usize)| {
            (cost, self.way_home(a).into_iter().rev().chain(self.way_home(b)).collect())
        };
        let mut ways: Vec<(f32, Vec<usize>)> = best.into_values().map(way).collect();
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        ways
    }
}

/// The distance to the nearest edge of the safe floor, or for one who stands, of floor to stand on.
fn room_at(data: &Data, site: Site) -> f32 {
    let (point, mut room) = (site.position.xy().as_dvec2(), MOST_ROOM);
    let barred = BARRED | (Area::CROUCH - data.area_of(site));
    let (mut sectors, mut done, mut has_step) = (vec![site.sector], 0, false);
    while let Some(&sector) = sectors.get(done) {
        for link in data.floor.links_of(sector) {
            let distance = link.nearest(point).distance(point);
            has_step |= link.flags.contains(LinkFlags::STEP) && distance < RIDGE.into();
            if !data.floor.is_open(link, barred) {
                room = room.min(distance);
            } else if distance < room && !sectors.contains(&link.right) {
                sectors.push(link.right);
            }
        }
        done += 1;
    }
    if has_step && is_on_a_ridge(data, site) { 0.0 } else { room as f32 }
}

/// Whether the floor is a good step lower on two opposite sides, as on top of a rail.
fn is_on_a_ridge(data: &Data, site: Site) -> bool {
    let (spot, step) = (data.footing_of(site).spot, data.header.profile.step_height as f32);
    let is_lower = |way: Vec2| {
        data.footing_along(spot, way.normalize() * RIDGE, BARRED).height
            < site.position.z - step / 2.0
    };
    [Vec2::X, Vec2::Y, Vec2::ONE, Vec2::ONE.perp()]
        .into_iter()
        .any(|way| is_lower(way) && is_lower(-way))
}
