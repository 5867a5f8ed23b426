//! The search with no stored sightlines, after Polyanya (Cui, Harabor and Grastien, 2017).
//!
//! A beam is all the straight walks from one node that enter a sector through one link. Beams wait
//! in the queue beside the nodes, so only those that head for the goal are ever followed.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::Goal;
use super::pace::Pace;
use super::search::{BEAM, Search};
use crate::data::{Data, NONE, Node, Role, Site};
use crate::floor::Cone;

#[derive(Clone, Copy)]
pub(super) struct Beam {
    cone: Cone,
    eye: DVec2,
    /// The label at the eye, or `NONE` for the start.
    root: u32,
    /// Of getting to the eye.
    cost: f32,
    /// A shortest walk that turns at the eye goes on to the left of this. It may be zero.
    taut: Vec2,
}

impl Search {
    /// Sends beams in all directions from a label, or from the start.
    pub(super) fn look_round(&mut self, pace: &Pace, root: u32) {
        let data = pace.data;
        let (mut cost, mut taut, site) = (0.0, Vec2::ZERO, self.site_of(data, root));
        if let Some(label) = self.labels.get(root as usize) {
            let came = site.position.xy() - self.site_of(data, label.before).position.xy();
            (cost, taut) = (label.cost, turn_at(&data.graph.nodes[label.node as usize], came));
        }
        let (cone, eye) =
            (Cone::all_round(&data.floor, site.sector), data.footing_of(site).spot.point);
        self.follow_beam(pace, Beam { cone, eye, root, cost, taut });
    }

    fn site_of(&self, data: &Data, label: u32) -> Site {
        let label = self.labels.get(label as usize);
        label.map_or(self.start, |label| data.graph.nodes[label.node as usize].site)
    }

    pub(super) fn follow_beam(&mut self, pace: &Pace, beam: Beam) {
        let (floor, Beam { cone, eye, root, .. }) = (&pace.data.floor, beam);
        // A cheaper way to the root has beams of its own.
        let label = self.labels.get(root as usize);
        if label.is_some_and(|label| label.is_beaten) {
            return;
        }
        let to_shortcut =
            label.map_or(0.0, |label| pace.data.graph.nodes[label.node as usize].to_shortcut);
        self.light_sector(pace, &beam);
        for link in floor.links_of(cone.sector) {
            let is_open = if root == NONE {
                floor.leads_on(link, pace.barred)
            } else {
                floor.is_open(link, pace.barred)
            };
            let Some(edges) = is_open.then(|| cone.meets(eye, link)).flatten() else { continue };
            let taut = beam.taut.as_dvec2();
            if taut.perp_dot(edges[0]) < 0.0 && taut.perp_dot(edges[1]) < 0.0 {
                continue;
            }
            let depth = (link.from.as_dvec2() - eye).perp_dot(link.span());
            let ends = [0, 1].map(|end| edges[end] * (depth / edges[end].perp_dot(link.span())));
            let bound = beam.cost + self.estimate.through(eye, ends, to_shortcut);
            // Sound sectors never come near this; it ends the search in ones that a file has garbled.
            if bound < self.least
                && self.beams.len() < floor.links.len().saturating_mul(4096).min(1 << 24)
            {
                self.enqueue(bound, BEAM | self.beams.len() as u32);
                self.beams.push(Beam { cone: cone.beyond(floor, link, edges), ..beam });
            }
        }
    }

    /// Reaches the nodes, and the goal, that a beam falls on in its sector.
    fn light_sector(&mut self, pace: &Pace, &Beam { cone, eye, root, cost, .. }: &Beam) {
        let data = pace.data;
        let from = self.site_of(data, root);
        let cost_to = |to: Site| {
            let each = pace.cost_along(cone.areas, || [from, to]);
            cost + each * from.position.xy().distance(to.position.xy())
        };
        if let Some(Goal::Site(goal)) = self.goal
            && goal.sector == cone.sector
            && cone.holds(data.footing_of(goal).spot.point - eye)
        {
            self.finish(pace, root, cost_to(goal));
        }
        cone.light(data, eye, pace.filter.walk_only, |index, node| {
            if node.role != Role::ARRIVAL {
                self.reach(pace, [root, index], cost_to(node.site), None);
            }
        });
    }
}

/// The direction to the left of which a walk that `came` to a corner goes round the obstacle.
fn turn_at(corner: &Node, came: Vec2) -> Vec2 {
    // The sine within which a side counts as straight ahead, or straight behind.
    const ALONG: f32 = 1.0 / 64.0;
    let came = came.normalize_or_zero();
    let [a, b] = corner.sides.map(|side| came.perp_dot(side));
    if a.min(b) > -ALONG && a.max(b) > 4.0 * ALONG {
        came
    } else if a.max(b) < ALONG && a.min(b) < -4.0 * ALONG {
        -came
    } else {
        Vec2::ZERO
    }
}
