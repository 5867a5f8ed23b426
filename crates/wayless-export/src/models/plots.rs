//! The sectors, cut so that none is very large.

use glam::{DVec2, Vec2, Vec3};
use wayless_core::data::{Data, NONE, Run};
use wayless_core::floor::{Footing, Spot};
use wayless_geom::{Aabb, Bvh, grid};
use wayless_nav::LinkFlags;

/// No cut is made this near to a corner.
const THIN: f64 = 1.0 / 64.0;

/// A convex part of a sector.
pub(crate) struct Plot {
    pub sector: u32,
    /// Anticlockwise.
    pub sides: Vec<Side>,
}

/// An edge of a [`Plot`], which lies on its left.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub from: DVec2,
    pub to: DVec2,
    /// The sector beyond it, which may be the plot's own, or `NONE`.
    pub beyond: u32,
    pub flags: LinkFlags,
}

/// The part of a [`Side`] that leads to one other plot.
pub(crate) struct Gate {
    pub side: Side,
    pub plot: usize,
}

/// Where sectors are cut.
#[derive(Clone, Copy)]
pub(crate) enum Cuts {
    /// Into equal parts, none longer than this along either axis.
    Even(f64),
    /// Along a grid of squares of this size, whose middles are at its multiples.
    Grid(f64),
}

pub(crate) struct Plots {
    pub all: Vec<Plot>,
    /// For each sector.
    runs: Vec<Run>,
    bvh: Bvh,
}

impl Plots {
    /// Of the sectors that are wanted.
    pub fn new(data: &Data, cuts: Cuts, is_wanted: impl Fn(u32) -> bool) -> Self {
        let (mut all, mut runs) = (Vec::new(), Vec::new());
        for sector in 0..data.floor.sectors.len() as u32 {
            let sides = data.floor.links_of(sector).iter().map(|link| Side {
                from: link.from.into(),
                to: link.to.into(),
                beyond: if link.flags.contains(LinkFlags::NARROW) { NONE } else { link.right },
                flags: link.flags,
            });
            let mut plots = Vec::new();
            if is_wanted(sector) {
                Plot { sector, sides: sides.collect() }.divide(cuts, &mut plots);
            }
            runs.push(Run::append(&mut all, plots));
        }
        let bounds = |plot: &Plot| Aabb::around(plot.sides.iter().map(|it| it.from.extend(0.0)));
        Self { bvh: Bvh::new(all.iter().map(bounds)), all, runs }
    }

    /// The size for plots, no less than `least`, at which the wanted floor has about `most` of them.
    pub fn size_for(data: &Data, least: f64, most: f64, is_wanted: impl Fn(u32) -> bool) -> f64 {
        let sectors = (0..data.floor.sectors.len() as u32).filter(|&it| is_wanted(it));
        let area: f64 = sectors.map(|it| area_of(data, it)).sum();
        (area / most).sqrt().ceil().max(least)
    }

    pub fn of_sector(&self, sector: u32) -> std::ops::Range<usize> {
        self.runs.get(sector as usize).map_or(0..0, |run| run.range())
    }

    /// The plot of `sector` that holds `point`, or comes nearest to it.
    pub fn at(&self, sector: u32, point: Vec2) -> Option<usize> {
        let depth = |plot: &usize| self.all[*plot].depth(point.into());
        self.of_sector(sector).max_by(|a, b| depth(a).total_cmp(&depth(b)))
    }

    pub fn gates(&self, plot: usize) -> Vec<Gate> {
        let mut gates = Vec::new();
        for side in &self.all[plot].sides {
            let (mut near, beyond) = (Vec::new(), self.of_sector(side.beyond));
            let bounds = Aabb::around([side.from, side.to].map(|end| end.extend(0.0)));
            self.bvh.touching(&bounds.grown(Vec3::splat(0.125)), |other| near.push(other));
            near.sort_unstable();
            for other in near.into_iter().filter(|other| *other != plot && beyond.contains(other)) {
                let facing =
                    self.all[other].sides.iter().filter(|it| it.beyond == self.all[plot].sector);
                let shared = facing.filter_map(|it| side.shared_with(it));
                gates.extend(shared.map(|side| Gate { side, plot: other }));
            }
        }
        gates
    }
}

impl Plot {
    fn divide(self, cuts: Cuts, plots: &mut Vec<Self>) {
        let corners = || self.sides.iter().map(|side| side.from);
        // A garbled file may have any number here.
        let is_sane = |corner: DVec2| corner.abs().cmple(DVec2::splat(grid::RANGE)).all();
        if self.sides.len() < 3 || !corners().all(is_sane) {
            return;
        }
        let (min, max) =
            (corners().fold(DVec2::MAX, DVec2::min), corners().fold(DVec2::MIN, DVec2::max));
        let cut = |axis: usize| {
            let (low, high) = (min[axis], max[axis]);
            let cut = match cuts {
                Cuts::Even(size) => {
                    let parts = ((high - low - 1.0) / size).ceil().max(1.0);
                    (parts > 1.0)
                        .then(|| (low + (high - low) * (parts / 2.0).floor() / parts).round())?
                }
                Cuts::Grid(size) => (((low + high) / 2.0 / size).floor() + 0.5) * size,
            };
            (low + THIN < cut && cut < high - THIN).then_some((DVec2::AXES[axis], cut))
        };
        let longer = (max - min).max_position();
        let Some((normal, cut)) = cut(longer).or(cut(1 - longer)) else { return plots.push(self) };
        self.behind(normal, cut).divide(cuts, plots);
        self.behind(-normal, -cut).divide(cuts, plots);
    }

    fn behind(&self, normal: DVec2, distance: f64) -> Self {
        let mut kept: Vec<Side> = Vec::new();
        for side in &self.sides {
            let [a, b] = [side.from, side.to].map(|end| normal.dot(end) - distance);
            let crossing = || side.from.lerp(side.to, a / (a - b));
            if a.min(b) < 0.0 {
                let from = if a > 0.0 { crossing() } else { side.from };
                kept.push(Side { from, to: if b > 0.0 { crossing() } else { side.to }, ..*side });
            }
        }
        let mut sides = Vec::new();
        for (side, next) in kept.iter().zip(kept.iter().cycle().skip(1)) {
            let (from, to, beyond) = (side.to, next.from, self.sector);
            sides.push(*side);
            sides.extend((from != to).then_some(Side { from, to, beyond, flags: LinkFlags::OPEN }));
        }
        Self { sector: self.sector, sides }
    }

    /// How far inside `point` is.
    pub fn depth(&self, point: DVec2) -> f64 {
        let inside = |side: &Side| side.outward().dot(side.from - point);
        self.sides.iter().map(inside).fold(f64::MAX, f64::min)
    }

    pub fn centre(&self) -> DVec2 {
        let length: f64 = self.sides.iter().map(Side::length).sum();
        self.sides.iter().map(|side| side.at(0.5) * side.length()).sum::<DVec2>() / length
    }

    /// The floor at the point of its sector that is nearest to `point`.
    pub fn footing(&self, data: &Data, point: DVec2) -> Footing {
        let spot: Spot = data.floor.nearest_spot(self.sector, point);
        data.footing_at(data.clear_of_walls(spot, wayless_nav::Area::empty()))
    }

    pub fn position(&self, data: &Data, point: DVec2) -> Vec3 {
        self.footing(data, point).position()
    }
}

impl Side {
    pub fn length(&self) -> f64 {
        self.from.distance(self.to)
    }

    pub fn at(&self, share: f64) -> DVec2 {
        self.from.lerp(self.to, share)
    }

    pub fn outward(&self) -> DVec2 {
        (self.from - self.to).perp().normalize_or_zero()
    }

    /// The middles of its equal parts, which are no longer than `spacing`.
    pub fn samples(self, spacing: f64) -> impl Iterator<Item = DVec2> {
        let count = (self.length() / spacing).ceil().clamp(1.0, 1024.0);
        (0..count as u32).map(move |index| self.at((f64::from(index) + 0.5) / count))
    }

    fn shared_with(&self, other: &Self) -> Option<Self> {
        let (length, way) = (self.length(), (self.to - self.from).normalize_or_zero());
        let [low, high] = [other.to, other.from].map(|end| way.dot(end - self.from));
        let (low, high) = (low.max(0.0), high.min(length));
        let shared = Self { from: self.from + way * low, to: self.from + way * high, ..*self };
        let is_on_line = other.outward().dot(shared.at(0.5) - other.from).abs() < 1.0 / 64.0;
        (high - low > 1.0 / 256.0 && is_on_line).then_some(shared)
    }
}

/// In plan.
pub(crate) fn area_of(data: &Data, sector: u32) -> f64 {
    let links = data.floor.links_of(sector);
    links.iter().map(|link| link.leftness(links[0].from.into()) / 2.0).sum()
}
