//! Moving about on the sectors, in plan.

use glam::{DVec2, Vec2};

use crate::data::index::{DOUBT, Simd};
use crate::data::{Data, Floor, Link, NONE};

/// A point strictly inside a sector, so that any line through it leaves by exactly one link.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// The sector.
    pub sector: u32,
    /// The point, in plan.
    pub point: DVec2,
}

/// Where a straight walk ended.
pub struct Walked<'a> {
    /// The last that it entered.
    pub sector: u32,
    /// The share of the way that was walked.
    pub fraction: f64,
    /// The link that it could not cross.
    pub stopped_by: Option<&'a Link>,
}

impl Floor {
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
        let exit_of = |sector| self.exit(sector, start.point, goal - start.point);
        self.walk_by(start, goal, exit_of, enter)
    }

    /// The link by which the line from `origin` along `way` leaves `sector`.
    #[inline]
    pub fn exit(&self, sector: u32, origin: DVec2, way: DVec2) -> Option<&Link> {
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
    pub fn stride<S: Simd>(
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
