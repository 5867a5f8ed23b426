//! What is a wall to a piece of floor, and what only the riser of a stair.

use glam::{DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Carver;
use super::brinks::{Stretches, beyond};
use super::clearance::Obstacles;
use super::gauge::FLAT;
use super::plates::Deck;
use super::shadow::Shadow;
use crate::patch::farthest_apart;

/// For each steep triangle that has been asked about, a level line along its top, and the stretches
/// of that which are wall. The rest is a riser: it has floor within a step on both sides.
#[derive(Default)]
pub(super) struct Risers(FxHashMap<usize, ([DVec3; 2], Stretches)>);

/// The triangles that the lowest hull would meet, from the floor of a deck.
pub(super) struct Walls<'a> {
    pub(super) carver: &'a Carver<'a>,
    pub(super) deck: &'a Deck,
    /// From the highest that is stepped over to the head.
    pub(super) heights: [f64; 2],
    pub(super) risers: &'a mut Risers,
}

impl Walls<'_> {
    #[inline]
    fn top(&self, [a, b, c]: [DVec3; 3]) -> f64 {
        self.deck.rise_to(a).max(self.deck.rise_to(b)).max(self.deck.rise_to(c))
    }
}

impl Obstacles for Walls<'_> {
    #[inline]
    fn shadow(&self, triangle: usize) -> Option<Shadow> {
        let (gauge, corners) = (&self.carver.gauge, self.carver.triangles.soup.corners(triangle));
        let ([shin, head], top) = (self.heights, self.top(corners));
        let low = if top > shin && gauge.is_floor(corners) { gauge.reach } else { shin };
        let mut shadow = (top > low).then(|| Shadow::new(corners))?;
        shadow.keep_between(self.deck, [low, head]).then_some(shadow)
    }

    fn add_parts(&mut self, triangle: usize, shadow: Shadow, walls: &mut Vec<Shadow>) {
        if self.top(self.carver.triangles.soup.corners(triangle)) > self.carver.gauge.reach {
            return walls.push(shadow);
        }
        let &mut ([from, to], ref stretches) =
            self.risers.0.entry(triangle).or_insert_with(|| survey(triangle, self.carver));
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
