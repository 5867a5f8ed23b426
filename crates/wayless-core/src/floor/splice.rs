//! Cuts floors along upright planes, and joins the parts of several into one.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};
use smallvec::SmallVec;
use wayless_geom::{Aabb, Bvh};

use crate::data::{Data, Floor, Link, LinkFlags, NONE, Run, Sector, Site, Traversal, on_grid};

/// In plan, as its low and high corner.
pub type Rectangle = [Vec2; 2];

/// A sector, or a part of one, on its way from one floor to another.
#[derive(Clone)]
pub struct Scrap<'a> {
    sector: Sector,
    surfaces: &'a [u32],
    edges: SmallVec<[Edge; 8]>,
}

#[derive(Clone, Copy)]
struct Edge {
    from: Vec2,
    flags: LinkFlags,
    /// The whole line that it is part of. Both sides of a link have the same, so they are cut alike.
    line: [Vec2; 2],
    /// It can meet only edges that have the same.
    seam: Option<Seam>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seam {
    /// Of a floor, the lower of two twin links.
    Link(u32, u32),
    /// An axis, and the bits of a coordinate on it. Floors of any height may end there.
    Border(usize, u32),
}

impl<'a> Scrap<'a> {
    /// A whole sector. `number` tells its floor from the others that will be joined.
    pub fn of(floor: &'a Floor, number: u32, sector: u32) -> Self {
        let own = floor.sectors[sector as usize];
        let edge = |index: usize| {
            let link @ Link { from, to, flags, twin, .. } = floor.links[index];
            let axis = usize::from(from.x != to.x);
            let seam = match link.right {
                NONE if flags.contains(LinkFlags::BORDER) => {
                    Some(Seam::Border(axis, from[axis].to_bits()))
                }
                NONE => None,
                _ => Some(Seam::Link(number, twin.min(index as u32))),
            };
            let line = if from.to_array() < to.to_array() { [from, to] } else { [to, from] };
            Edge { from, flags, line, seam }
        };
        let surfaces = &floor.surfaces[own.surfaces.range()];
        Self { sector: own, surfaces, edges: own.links.range().map(edge).collect() }
    }

    /// Lets its links that lie in line with a side of `square` meet other floors, as cuts do.
    #[must_use]
    pub fn bordering(mut self, square: Rectangle) -> Self {
        for edge in &mut self.edges {
            let [from, to] = edge.line;
            let is_on = |&axis: &usize| {
                from[axis] == to[axis] && square.iter().any(|it| it[axis] == to[axis])
            };
            if let Some(axis) = (0..2).find(is_on) {
                edge.seam = edge.seam.and(Some(Seam::Border(axis, from[axis].to_bits())));
            }
        }
        self
    }

    /// Gives what lies in `square`, and adds the rest to `outside`.
    pub fn clipped(self, [min, max]: Rectangle, outside: &mut Vec<Self>) -> Option<Self> {
        let sides = [(0, min.x, -1.0), (0, max.x, 1.0), (1, min.y, -1.0), (1, max.y, 1.0)];
        sides.into_iter().try_fold(self, |scrap, (axis, at, out)| {
            outside.extend(scrap.behind(axis, at, -out));
            scrap.behind(axis, at, out)
        })
    }

    /// The part whose coordinate on `axis` is not beyond `at` in the direction `out`.
    fn behind(&self, axis: usize, at: f32, out: f32) -> Option<Self> {
        let beyond = |point: Vec2| (point[axis] - at) * out;
        self.edges.iter().any(|edge| beyond(edge.from) < 0.0).then_some(())?;
        let (seam, mut edges) = (Some(Seam::Border(axis, at.to_bits())), SmallVec::new());
        let line = [0.0, 1.0]
            .map(|along| if axis == 0 { Vec2::new(at, along) } else { Vec2::new(along, at) });
        let cut = |from| Edge { from, flags: LinkFlags::OPEN, line, seam };
        for (edge, to) in self.edges.iter().zip(self.ends()) {
            let (here, there) = (beyond(edge.from), beyond(to));
            if here == 0.0 && there == 0.0 {
                edges.push(Edge { seam: edge.seam.and(seam), ..*edge });
            } else if here == 0.0 && there > 0.0 {
                edges.push(cut(edge.from));
            } else if here <= 0.0 {
                edges.push(*edge);
                edges.extend((there > 0.0).then(|| cut(edge.crossing(axis, at))));
            } else if there < 0.0 {
                edges.push(Edge { from: edge.crossing(axis, at), ..*edge });
            }
        }
        // Rounding may leave nothing of the tip of a sharp corner.
        let part = Self { edges, ..*self };
        let sides =
            part.edges.iter().zip(part.ends()).filter(|(edge, to)| edge.from != *to).count();
        (sides >= 3).then_some(part)
    }

    fn ends(&self) -> impl Iterator<Item = Vec2> {
        self.edges.iter().cycle().skip(1).take(self.edges.len()).map(|edge| edge.from)
    }
}

impl Edge {
    fn crossing(&self, axis: usize, at: f32) -> Vec2 {
        let [from, to] = self.line.map(|end| end.as_dvec2());
        let point: DVec2 = from + (to - from) * ((f64::from(at) - from[axis]) / (to - from)[axis]);
        let mut point = on_grid(point);
        point[axis] = at;
        point
    }
}

/// One floor of them all. Where two end at one border within `step` of each other, they are linked.
/// What meets nothing there is closed, with the flags `unmet`.
pub fn joined(scraps: &[Scrap], step: f32, unmet: LinkFlags) -> Floor {
    let mut seams = BTreeMap::<Seam, SmallVec<[(u32, [Vec2; 2]); 2]>>::new();
    for (scrap, index) in scraps.iter().zip(0..) {
        for (edge, to) in scrap.edges.iter().zip(scrap.ends()) {
            edge.seam
                .inspect(|&seam| seams.entry(seam).or_default().push((index, [edge.from, to])));
        }
    }
    let mut floor = Floor::default();
    for (scrap, left) in scraps.iter().zip(0..) {
        let start = floor.links.len() as u32;
        for (edge, to) in scrap.edges.iter().zip(scrap.ends()).filter(|(edge, to)| edge.from != *to)
        {
            let mut add = |[from, to]: [Vec2; 2], right, flags| {
                let link = Link { from, to, left, right, twin: NONE, flags };
                floor.links.extend((from != to).then_some(link));
            };
            let Some(seam) = edge.seam else {
                add([edge.from, to], NONE, edge.flags);
                continue;
            };
            let is_level = |&(other, [from, to]): &(u32, [Vec2; 2])| {
                matches!(seam, Seam::Link(..))
                    || scrap.sector.is_level_with(&scraps[other as usize].sector, [from, to], step)
            };
            let kept = edge.flags - LinkFlags::OPEN - LinkFlags::BORDER - LinkFlags::WALL_BASE;
            let mut at = edge.from;
            for (right, ends) in
                stretches([edge.from, to], &seams[&seam]).into_iter().filter(is_level)
            {
                add([at, ends[0]], NONE, kept | unmet);
                add(ends, right, kept | LinkFlags::OPEN);
                at = ends[1];
            }
            add([at, to], NONE, kept | unmet);
        }
        let links = Run { start, end: floor.links.len() as u32 };
        let surfaces = Run::append(&mut floor.surfaces, scrap.surfaces.iter().copied());
        floor.sectors.push(Sector { links, surfaces, ..scrap.sector });
    }
    let sectors = 0..floor.sectors.len() as u32;
    sectors.clone().for_each(|sector| floor.pair_links(sector));
    floor.bvh = Bvh::new(sectors.map(|sector| floor.bounds_of(sector).grown(glam::Vec3::Z / 16.0)));
    floor.number_islands();
    floor
}

/// The stretches of an edge along which each of `others` runs the other way, in order.
fn stretches(
    [from, to]: [Vec2; 2],
    others: &[(u32, [Vec2; 2])],
) -> SmallVec<[(u32, [Vec2; 2]); 2]> {
    let way = (to - from).as_dvec2();
    let along = |point: Vec2| way.dot(point.as_dvec2() - from.as_dvec2());
    let shared = |&(other, [start, end]): &(u32, [Vec2; 2])| {
        let first = if along(end) > 0.0 { end } else { from };
        let last = if along(start) < along(to) { start } else { to };
        (along(first) < along(last)).then_some((other, [first, last]))
    };
    let mut all: SmallVec<[_; 2]> = others.iter().filter_map(shared).collect();
    all.sort_by(|a, b| along(a.1[0]).total_cmp(&along(b.1[0])));
    all
}

/// All that lies over and under a square.
pub fn column([min, max]: Rectangle) -> Aabb {
    Aabb { min: min.extend(f32::MIN), max: max.extend(f32::MAX) }
}

impl Data {
    /// A traversal of another floor, with its ends on this one.
    pub fn traversal_again(&self, orders: &Traversal) -> Option<Traversal> {
        let from = self.site_again(orders.from)?;
        Some(Traversal { from, to: self.site_again(orders.to)?, ..*orders })
    }

    /// A site of another floor, on this one.
    pub fn site_again(&self, site: Site) -> Option<Site> {
        if site.is_afloat() {
            return Some(site);
        }
        let footing = self.footing_under(site.position, crate::data::Area::empty())?;
        let is_there = footing.position().distance(site.position) < 1.0;
        is_there.then_some(Site { sector: footing.spot.sector, ..site })
    }
}
