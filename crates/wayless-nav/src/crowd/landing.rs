//! Makes room for flights: at the landing before they set off, and along the way.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::body::{Body, Turn};
use super::giving_way::Lane;
use super::jostle::Jostle;

/// Nobody sets off to land within so many hull widths of one who has been held up for so long.
const JAM: (f64, f64) = (2.5, 0.2);
/// The seconds before a landing at which its place is cleared.
const WARNING: f64 = 0.3;
/// A flight waits this long for others to get out of its way, and then goes through them.
const PATIENCE: f64 = 1.5;

impl Jostle<'_> {
    pub fn prepare_leap(&mut self, index: u32, landing: DVec3) {
        let has_room = !self.is_jammed(landing) && !self.clear(index, landing);
        let body = &mut self.bodies[index as usize];
        (body.leap, body.is_outranked) = (Some((landing, has_room)), false);
    }

    pub fn fly(&mut self, index: u32) {
        let body = &self.bodies[index as usize];
        let (next, is_crouched) = body.flight.pose_in(self.seconds);
        let is_heeded = !body.is_afloat() && body.flight.held < PATIENCE;
        let soon = body.flight.pose_in(WARNING.min(body.flight.left())).0;
        let is_blocked = is_heeded && self.clear(index, next.into());
        if is_heeded && self.bodies[index as usize].flight.left() < WARNING {
            self.clear(index, soon.into());
        }
        let body = &mut self.bodies[index as usize];
        if is_blocked {
            body.flight.held += self.seconds;
            return;
        }
        body.flight.elapsed += self.seconds;
        body.travelled += next.as_dvec3() - body.at;
        (body.at, body.is_crouched) = (next.into(), is_crouched);
    }

    /// Whether someone near `point` is getting nowhere. One more there could only make it worse.
    fn is_jammed(&self, point: DVec3) -> bool {
        let reach = DVec2::splat(JAM.0 * self.hull.width).extend(self.hull.height(false) / 2.0);
        let mut is_jammed = false;
        self.lookout.grid.near(point.as_vec3(), reach.as_vec3(), |near| {
            let other = &self.bodies[near as usize];
            let is_held = other.is_giving_way() || other.way.stalled > JAM.1;
            is_jammed |= is_held && other.way.is_set && other.is_on_foot() && other.leap.is_none();
        });
        is_jammed
    }

    /// Has others make way for a flight at `point`. `true` if one is still there.
    fn clear(&mut self, index: u32, point: DVec3) -> bool {
        let (lookout, hull, mut is_blocked) = (self.lookout, self.hull, false);
        let reach = DVec2::splat(2.0 * hull.width).extend(2.0 * hull.height(false));
        lookout.grid.near(point.as_vec3(), reach.as_vec3(), |near| {
            let meets = |bodies: &[Body]| {
                let [body, other] = [index, near].map(|index| &bodies[index as usize]);
                // Of two flights that cross, the one that has moved goes on.
                let counts =
                    other.is_on_foot() || other.turn == Turn::Over || other.flight.held == 0.0;
                near != index
                    && counts
                    && hull.meets(body, point, other)
                    && !hull.meets(body, body.at, other)
            };
            if meets(self.bodies) {
                let offset = (self.bodies[near as usize].at - point).xy();
                // Sideways to this heading is the shortest way out of the hull.
                let heading = DVec2::AXES[offset.abs().min_position()];
                let heading = heading * 1f64.copysign(offset.dot(heading));
                self.make_way(near, Lane { of: index, origin: point.xy(), heading, depth: 0 });
                is_blocked |= meets(self.bodies);
            }
        });
        is_blocked
    }
}
