//! The directions in which a straight walk is safe, and the best of them to strafe in.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3};
use smallvec::SmallVec;
use wayless_core::data::{CLEARANCE, Link};
use wayless_world::Frame;

use super::{Probe, Standpoint};
use crate::Vector;

/// The directions in which an agent can safely walk some distance.
#[derive(Clone, Debug, PartialEq)]
pub struct Fan {
    frame: Frame,
    arcs: Arcs,
}

type Arcs = SmallVec<[[f64; 2]; 16]>;

impl Fan {
    /// Each range of safe directions, in radians anticlockwise from the x axis, seen from above.
    ///
    /// A range starts within the first turn and may end in the second.
    pub fn arcs(&self) -> &[[f64; 2]] {
        &self.arcs
    }

    /// The unit vector of an angle of [`Fan::arcs`].
    pub fn direction(&self, angle: f64) -> DVec3 {
        self.frame.turn_to_map(unit(angle).extend(0.0))
    }

    /// Whether the direction of `way` is safe.
    pub fn holds<A>(&self, way: impl Vector<A>) -> bool {
        let angle = angle_of(self.frame.turn_to_local(way.to_dvec3()).truncate());
        self.arcs.iter().any(|&[from, to]| (angle - from).rem_euclid(TAU) <= to - from)
    }

    /// The safe angle that is nearest to `angle`, and how far it is from it.
    fn nearest(&self, angle: f64, margin: f64) -> Option<(f64, f64)> {
        let within = |&[from, to]: &[f64; 2]| {
            let (middle, half) = (from.midpoint(to), (to - from) / 2.0);
            let half = if to - from < TAU { (half - margin).max(0.0) } else { half };
            let off = (angle - middle + TAU / 2.0).rem_euclid(TAU) - TAU / 2.0;
            (middle + off.clamp(-half, half), (off.abs() - half).max(0.0))
        };
        self.arcs.iter().map(within).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

fn unit(angle: f64) -> DVec2 {
    DVec2::new(libm::cos(angle), libm::sin(angle))
}

fn angle_of(way: DVec2) -> f64 {
    libm::atan2(way.y, way.x).rem_euclid(TAU)
}

impl Standpoint<'_> {
    /// The directions in which a straight walk of `reach` meets no wall, ledge or hazard.
    pub fn fan(&self, reach: f64) -> Fan {
        let (data, eye) = (&self.nav.data, self.footing.spot);
        let reach = reach * data.header.frame.scale();
        let mut blocked = Arcs::new();
        data.floor.sweep(
            eye,
            |_| (),
            |link, edges| {
                let Some([from, to]) = within_reach(link, eye.point, edges, reach) else {
                    return false;
                };
                let is_open = data.floor.is_open(link, self.barred);
                if !is_open {
                    let from = from.rem_euclid(TAU)..from.rem_euclid(TAU) + to - from;
                    blocked.extend([[from.start, from.end], [from.start - TAU, from.end - TAU]]);
                }
                is_open
            },
        );
        Fan { frame: data.header.frame, arcs: between(blocked) }
    }

    /// The safe walk of `reach` that is most nearly square to the line from `threat`.
    ///
    /// Where no direction has that much room, it is the best of a shorter reach.
    pub fn strafe<A>(&self, threat: impl Vector<A>, reach: f64) -> Probe {
        let towards = angle_of(self.in_plan(threat.to_dvec3() - self.position()));
        let best = |reach: f64| {
            let (fan, local) = (self.fan(reach), reach * self.nav.data.header.frame.scale());
            let margin = 2.0 * f64::from(CLEARANCE) / local;
            let sides = [FRAC_PI_2, -FRAC_PI_2]
                .into_iter()
                .filter_map(|side| fan.nearest(towards + side, margin));
            Some(fan.direction(sides.min_by(|a, b| a.1.total_cmp(&b.1))?.0) * reach)
        };
        let way = [1.0, 0.5, 0.25, 0.125].into_iter().find_map(|share| best(reach * share));
        self.probe(way.unwrap_or_default())
    }
}

/// The angles between `edges` at which `link` is no farther from `eye` than `reach`.
fn within_reach(link: &Link, eye: DVec2, edges: [DVec2; 2], reach: f64) -> Option<[f64; 2]> {
    let outward = -link.span().perp().normalize_or_zero();
    let half = libm::acos(outward.dot(link.from.as_dvec2() - eye) / reach);
    let [right, left] = edges.map(|edge| libm::atan2(outward.perp_dot(edge), outward.dot(edge)));
    let (from, to) = (right.max(-half), left.min(half));
    (half > 0.0 && from < to).then(|| [from, to].map(|angle| angle + angle_of(outward)))
}

/// What `blocked`, which holds each arc twice, a turn apart, leaves of the circle.
fn between(mut blocked: Arcs) -> Arcs {
    // Two links that meet give the same angle in two ways, and must leave no slit.
    const SLIT: f64 = 1e-9;
    blocked.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut arcs, mut at) = (Arcs::new(), f64::MIN);
    if blocked.is_empty() {
        arcs.push([0.0, TAU]);
    }
    for [from, to] in blocked {
        if from >= 0.0 && from > at + SLIT {
            arcs.push([at.rem_euclid(TAU), at.rem_euclid(TAU) + from - at]);
        }
        at = at.max(to);
    }
    arcs
}
