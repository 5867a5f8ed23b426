//! Keeps a position off the floor's edge, where an engine's floats may put it on either side.

use glam::DVec2;

use crate::data::{Area, CLEARANCE, Data, Link, LinkFlags, NONE};
use crate::floor::Spot;

const GAP: f64 = CLEARANCE as f64;

impl Data {
    /// Moves a spot off the closed links and the steps of its sector, if the sector has room.
    pub fn clear_of_walls(&self, spot: Spot, barred: Area) -> Spot {
        let edges = self.floor.links_of(spot.sector).iter().filter(|it| self.is_edge(it, barred));
        self.floor.nearest_spot(spot.sector, edges.fold(spot.point, pushed_off))
    }

    /// Like [`Data::clear_of_walls`], and also where a hairline sector lies along the edge. The spot
    /// may move to the next sector, if that is of the same area.
    pub fn clear_of_edges(&self, spot: Spot, barred: Area) -> Spot {
        let (floor, mut point) = (&self.floor, spot.point);
        for link in floor.links_of(spot.sector) {
            if self.is_edge(link, barred) {
                point = pushed_off(point, link);
            } else if link.leftness(spot.point).powi(2) < GAP * GAP * link.span().length_squared() {
                let is_near = |far: &&Link| {
                    far.right == NONE && far.nearest(spot.point).distance(spot.point) < GAP / 2.0
                };
                point = floor.links_of(link.right).iter().filter(is_near).fold(point, pushed_off);
            }
        }
        let within = floor.nearest_spot(spot.sector, point);
        if within.point == point {
            return within;
        }
        let area = floor.sectors[spot.sector as usize].area;
        let is_alike = |link: &Link, _| {
            !self.is_edge(link, barred) && floor.sectors[link.right as usize].area == area
        };
        let walked = floor.walk(floor.nearest_spot(spot.sector, spot.point), point, is_alike);
        if walked.stopped_by.is_none() { floor.nearest_spot(walked.sector, point) } else { within }
    }

    fn is_edge(&self, link: &Link, barred: Area) -> bool {
        !self.floor.is_open(link, barred) || link.flags.contains(LinkFlags::STEP)
    }
}

fn pushed_off(point: DVec2, link: &Link) -> DVec2 {
    let inward = link.span().perp().normalize_or_zero();
    point + inward * (GAP - inward.dot(point - link.from.as_dvec2())).clamp(0.0, 2.0 * GAP)
}
