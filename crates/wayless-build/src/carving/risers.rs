//! Tells the risers of stairs from low walls.

use glam::{DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Carver;
use super::brinks::{Stretches, beyond};
use super::gauge::FLAT;
use super::shadow::Shadow;
use crate::patch::farthest_apart;

/// For each steep triangle that has been asked about, a level line along its top, and the stretches
/// of that which are wall. The rest is a riser: it has floor within a step on both sides.
#[derive(Default)]
pub(super) struct Risers(FxHashMap<usize, ([DVec3; 2], Stretches)>);

impl Risers {
    /// Adds the parts of the shadow of a steep triangle that are no riser.
    pub(super) fn add_walls(
        &mut self,
        triangle: usize,
        shadow: Shadow,
        carver: &Carver,
        walls: &mut Vec<Shadow>,
    ) {
        let &mut ([from, to], ref stretches) =
            self.0.entry(triangle).or_insert_with(|| survey(triangle, carver));
        if stretches[..] == [[0.0, 1.0]] {
            return walls.push(shadow);
        }
        let along = (to - from).xy() / (to - from).xy().length_squared();
        let share = |at: DVec3| along.dot((at - from).xy());
        walls.extend(stretches.iter().filter_map(|&[start, end]| {
            let mut part = shadow.clone();
            (part.clip(|at| start - share(at)) && part.clip(|at| share(at) - end)).then_some(part)
        }));
    }
}

fn survey(triangle: usize, carver: &Carver) -> ([DVec3; 2], Stretches) {
    let corners @ [a, b, c] = carver.triangles.soup.corners(triangle);
    let top = a.z.max(b.z).max(c.z);
    let [from, to] = farthest_apart(corners.into_iter().map(|corner| corner.with_z(top)));
    // Its front comes first, since that side most often drops away.
    let [from, to] = if (b - a).cross(c - a).xy().perp_dot((to - from).xy()) > 0.0 {
        [from, to]
    } else {
        [to, from]
    };
    if from.distance(to) <= FLAT {
        return ([from, to], Stretches::new());
    }
    let mut walls = beyond([from, to], &carver.plates, &carver.gauge).brinks;
    if walls[..] != [[0.0, 1.0]] {
        let back = beyond([to, from], &carver.plates, &carver.gauge).brinks;
        walls.extend(back.into_iter().map(|[start, end]| [1.0 - end, 1.0 - start]));
    }
    ([from, to], walls)
}
