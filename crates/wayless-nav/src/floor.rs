//! Moving about on the sectors, in plan.

use glam::{DVec2, Vec2};
use wayless_geom::plan::nearest_share;

use crate::data::{Data, Floor, Link, NONE, Sector, TOLERANCE};
use crate::index::{DOUBT, Simd};
use crate::{Area, LinkFlags};

/// A point strictly inside a sector, so that any line through it leaves by exactly one link.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub sector: u32,
    pub point: DVec2,
}

/// Where a straight walk ended.
pub struct Walked<'a> {
    pub sector: u32,
    /// The share of the way that was walked.
    pub fraction: f64,
    pub stopped_by: Option<&'a Link>,
}

impl Sector {
    /// The height of its plane over `point`.
    #[inline]
    pub fn plane_at(&self, point: Vec2) -> f32 {
        self.slope.dot(point) + self.height
    }

    /// How far under its plane a position may be, and still be within the tolerance of it.
    #[inline]
    pub(crate) fn slack(&self) -> f32 {
        TOLERANCE * (1.0 + self.slope.abs().element_sum())
    }
}

impl Link {
    /// How far `point` lies on the left, times the link's length.
    #[inline]
    pub fn leftness(&self, point: DVec2) -> f64 {
        self.span().perp_dot(point - self.from.as_dvec2())
    }

    #[inline]
    pub fn span(&self) -> DVec2 {
        self.to.as_dvec2() - self.from.as_dvec2()
    }

    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let (from, span) = (self.from.as_dvec2(), self.span());
        from + span * nearest_share(span, point - from)
    }
}

impl Floor {
    /// A sector's links.
    #[inline]
    pub fn links_of(&self, sector: u32) -> &[Link] {
        &self.links[self.sectors[sector as usize].links.range()]
    }

    /// The link after `link` in its sector.
    #[inline]
    pub fn next(&self, link: u32) -> u32 {
        let run = self.sectors[self.links[link as usize].left as usize].links;
        if link + 1 == run.end { run.start } else { link + 1 }
    }

    /// The link before `link` in its sector.
    #[inline]
    pub fn previous(&self, link: u32) -> u32 {
        let run = self.sectors[self.links[link as usize].left as usize].links;
        if link == run.start { run.end - 1 } else { link - 1 }
    }

    /// Whether `link` leads to a sector that is none of `barred`.
    #[inline]
    pub fn is_open(&self, link: &Link, barred: Area) -> bool {
        link.right != NONE && !self.area_beyond(link).intersects(barred)
    }

    /// Like [`Floor::is_open`], but one who starts in a forbidden area may find the way out of it.
    #[inline]
    pub fn leads_on(&self, link: &Link, barred: Area) -> bool {
        self.is_open(link, barred - (self.sectors[link.left as usize].area & Area::FORBIDDEN))
    }

    /// The flags that a walk meets on crossing an open link.
    #[inline]
    pub fn area_beyond(&self, link: &Link) -> Area {
        let narrow =
            if link.flags.contains(LinkFlags::NARROW) { Area::NARROW } else { Area::empty() };
        self.sectors[link.right as usize].area | narrow
    }

    /// Whether `point` is strictly inside `sector`.
    #[inline]
    pub fn holds(&self, sector: u32, point: DVec2) -> bool {
        // Rounding may turn a very short link, so only those that are abreast of the point count.
        let mut abreast = self.links_of(sector).iter().filter(|link| {
            (f64::from(link.from.y) - point.y) * (f64::from(link.to.y) - point.y) <= 0.0
        });
        abreast.clone().next().is_some() && abreast.all(|link| link.leftness(point) > 0.0)
    }

    /// The spot of `sector` nearest to `point`: the point itself, if it is inside.
    #[inline]
    pub fn nearest_spot(&self, sector: u32, point: DVec2) -> Spot {
        let links = self.links_of(sector);
        if self.holds(sector, point) {
            return Spot { sector, point };
        }
        let on_edge = links.iter().map(|link| link.nearest(point));
        let distance = |near: &DVec2| near.distance_squared(point);
        let nearest = on_edge.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(point);
        let centre =
            links.iter().map(|link| link.from.as_dvec2()).sum::<DVec2>() / links.len() as f64;
        Spot { sector, point: nearest.lerp(centre, 1e-7) }
    }

    /// Walks from `start` straight towards `goal`, through each open link that `enter` allows.
    ///
    /// `enter` is also given the share of the way at which the link is met.
    #[inline]
    pub fn walk(
        &self,
        start: Spot,
        goal: DVec2,
        enter: impl FnMut(&Link, f64) -> bool,
    ) -> Walked<'_> {
        self.walk_by(
            start,
            goal,
            |sector| self.exit(sector, start.point, goal - start.point),
            enter,
        )
    }

    /// The link by which the line from `origin` along `way` leaves `sector`.
    #[inline]
    pub(crate) fn exit(&self, sector: u32, origin: DVec2, way: DVec2) -> Option<&Link> {
        // Neighbours agree about the vertices that they share, so the line cannot slip between them.
        let on_left = |vertex: Vec2| way.perp_dot(vertex.as_dvec2() - origin) > 0.0;
        self.links_of(sector).iter().find(|link| on_left(link.to) && !on_left(link.from))
    }

    /// [`Floor::walk`], with another way to find each [`Floor::exit`].
    #[inline(always)]
    pub(crate) fn walk_by<'a>(
        &'a self,
        start: Spot,
        goal: DVec2,
        mut exit_of: impl FnMut(u32) -> Option<&'a Link>,
        mut enter: impl FnMut(&Link, f64) -> bool,
    ) -> Walked<'a> {
        let (mut sector, way) = (start.sector, goal - start.point);
        // Only rounding, or a garbled file, could lead a walk through more sectors than there are.
        for left in (0..self.sectors.len()).rev() {
            let Some(exit) = exit_of(sector) else { break };
            let (ahead, closing) = (exit.leftness(start.point), way.perp_dot(exit.span()));
            if ahead >= closing {
                break;
            }
            let fraction = (ahead / closing).max(0.0);
            if exit.right == NONE || left == 0 || !enter(exit, fraction) {
                return Walked { sector, fraction, stopped_by: Some(exit) };
            }
            sector = exit.right;
        }
        Walked { sector, fraction: 1.0, stopped_by: None }
    }
}

impl Data {
    /// [`Floor::walk`] in SIMD. It calls `close` with each sector that may have a corner within `berth` of the line.
    #[inline(always)]
    pub(crate) fn stride<S: Simd>(
        &self,
        simd: S,
        (start, goal): (Spot, DVec2),
        (berth, mut close): (f32, impl FnMut(u32)),
        enter: impl FnMut(&Link, f64) -> bool,
    ) -> Walked<'_> {
        let (floor, way) = (&self.floor, goal - start.point);
        let line = (start.point.as_vec2(), way.as_vec2());
        let near = (berth + DOUBT) * line.1.abs().element_sum();
        floor.walk_by(
            start,
            goal,
            #[inline(always)]
            |sector| {
                let links = floor.sectors[sector as usize].links;
                simd.prefetch(&floor.links[links.start as usize..]);
                if let Some(exit) = self.index.rings.exit(simd, (sector, links), line, near) {
                    return floor.links.get(exit as usize);
                }
                close(sector);
                floor.exit(sector, start.point, way)
            },
            enter,
        )
    }
}
