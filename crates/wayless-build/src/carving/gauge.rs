//! The agent's measures, as carving uses them.

use glam::DVec3;
use wayless_core::data::CLEARANCE;

use crate::agent::Agent;

/// Triangles that share edges and lie within this many units of one plane are given that plane.
pub(super) const FLAT: f64 = 1.0 / 32.0;

/// In local units. Heights are over the floor under the agent's centre.
pub(super) struct Gauge {
    pub(super) radius: f64,
    /// The highest riser, with room for what making floors flat may have added to it.
    pub(super) step: f64,
    /// How high stairs or a slope can be within the radius. Floor above this is an obstacle.
    pub(super) reach: f64,
    /// The widest crack that is walked over.
    pub(super) crack: f64,
    /// How far fine detail may stray from the plane that stands for it.
    pub(super) rough: f64,
    /// The room that the lowest hull needs.
    pub(super) headroom: f64,
    /// The same for the standing hull, if that is another.
    pub(super) standing_room: Option<f64>,
    min_floor_normal: f64,
}

impl Gauge {
    pub(super) fn new(agent: &Agent) -> Self {
        let (scale, lowest) = (agent.frame.scale(), agent.hulls[agent.hulls.len() - 1]);
        let room = |height: f64| height * scale + f64::from(CLEARANCE);
        let (radius, step) = (lowest.radius * scale, agent.step + FLAT);
        let gradient = agent.max_gradient();
        Self {
            radius,
            step,
            reach: (step + step.max(radius * gradient)).min(0.9 * room(lowest.height)).max(step),
            crack: radius / 2.0,
            rough: (agent.step / 8.0).min(radius / 4.0).max(FLAT / 2.0),
            headroom: room(lowest.height),
            standing_room: (agent.hulls.len() > 1).then(|| room(agent.hulls[0].height)),
            min_floor_normal: (1.0 + gradient * gradient).sqrt().recip(),
        }
    }

    /// Whether a triangle is so small, and so little too steep, that it may be the grain of a floor.
    #[inline]
    pub(super) fn is_grain(&self, [a, b, c]: [DVec3; 3]) -> bool {
        let (normal, size) = ((b - a).cross(c - a), a.max(b).max(c) - a.min(b).min(c));
        size.z <= self.rough
            && size.max_element() < self.crack
            && 4.0 * normal.z * normal.z >= self.min_floor_normal.powi(2) * normal.length_squared()
    }

    /// Whether a triangle is flat enough to stand on, from one side or the other.
    #[inline]
    pub(super) fn is_floor(&self, [a, b, c]: [DVec3; 3]) -> bool {
        let normal = (b - a).cross(c - a);
        normal.z * normal.z >= self.min_floor_normal.powi(2) * normal.length_squared()
    }
}
