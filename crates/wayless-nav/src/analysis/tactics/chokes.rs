//! The narrow places that many routes pass.

use std::f32::consts::TAU;

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use wayless_core::data::Node;

use super::{Tactics, best_apart};
use crate::Stop;

/// The most room, beside the hull's own width, that a choke point has.
const WIDEST: f32 = 320.0;
const LEAST_TRAFFIC: f32 = 0.05;
const DIRECTIONS: u32 = 32;
const TILT: f32 = 0.02;
const APART: f32 = 192.0;
const MOST: usize = 16;

/// A narrow place that many routes pass.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choke {
    /// Its middle.
    pub position: DVec3,
    /// The last positions that the hull can take on either side.
    pub ends: [DVec3; 2],
    /// The share of the routes between places that pass between the ends.
    pub traffic: f64,
}

impl Tactics {
    /// Up to 16 choke points: the busiest for their width first.
    pub fn choke_points(&self) -> Vec<Choke> {
        let routes = &self.traffic().routes;
        let gaps = self.corner_nodes().filter_map(|node| self.gap_at(node));
        let judged = gaps.filter_map(|gap| {
            let passing = routes.iter().filter(|walks| walks.iter().any(|&it| crosses(it, gap)));
            let traffic = passing.count() as f32 / routes.len() as f32;
            let score = traffic / (gap[0].distance(gap[1]) + WIDEST / 2.0);
            (traffic >= LEAST_TRAFFIC).then(|| (score, gap[0].midpoint(gap[1]), (gap, traffic)))
        });
        let best = best_apart(judged.collect(), APART, MOST).into_iter();
        best.map(|(_, middle, (gap, traffic))| Choke {
            position: self.in_map(middle),
            ends: gap.map(|end| self.in_map(end)),
            traffic: traffic.into(),
        })
        .collect()
    }

    /// The shortest walk from a corner, away from both its sides, to whatever faces it.
    fn gap_at(&self, node: &Node) -> Option<[Vec3; 2]> {
        let (from, frame) = (node.site.position, &self.nav.data.header.frame);
        let here = self.nav.standpoint(self.in_map(from))?;
        let all =
            (0..DIRECTIONS).map(|turn| Vec2::from_angle(TAU * turn as f32 / DIRECTIONS as f32));
        let normals = node.sides.into_iter().flat_map(|side| [side.perp(), -side.perp()]);
        // Straight across a door, a walk would just miss the other jamb.
        let normals = normals
            .flat_map(|normal| [-TILT, TILT].map(|tilt| Vec2::from_angle(tilt).rotate(normal)));
        let outward = |way: &Vec2| node.sides.iter().all(|side| side.dot(*way) < 2.0 * TILT);
        let ends = all.chain(normals).filter(outward).filter_map(|way| {
            let probe =
                here.probe(frame.turn_to_map((way * WIDEST).extend(0.0).into()) / frame.scale());
            (probe.stop != Stop::None).then(|| self.local(probe.end))
        });
        let nearest = ends.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))?;
        (nearest.distance(from) > 1.0).then_some([from, nearest])
    }
}

/// A route turns at the very ends of a gap, so those count too.
fn crosses([from, to]: [Vec3; 2], [left, right]: [Vec3; 2]) -> bool {
    let (along, width) = (right - left).xy().normalize_and_length();
    let [before, after] = [from, to].map(|end| along.perp_dot((end - left).xy()) - 0.01);
    before * after < 0.0 && {
        let at = from.lerp(to, before / (before - after));
        (-2.0..width + 2.0).contains(&along.dot((at - left).xy()))
            && (at.z - left.z.midpoint(right.z)).abs() < 48.0
    }
}
