//! Triangles, and the plain shapes that levels are made of. Shapes are given with z up.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

#[derive(Default)]
pub(super) struct Soup {
    /// With y up, to the millimetre.
    pub(super) triangles: Vec<[DVec3; 3]>,
}

impl Soup {
    pub(super) fn triangle(&mut self, corners: [DVec3; 3]) {
        let place = |at: DVec3| (DVec3::new(at.x, at.z, -at.y) * 1e3).round() / 1e3 + 0.0;
        self.triangles.push(corners.map(place));
    }

    pub(super) fn quad(&mut self, [a, b, c, d]: [DVec3; 4]) {
        self.triangle([a, b, c]);
        self.triangle([a, c, d]);
    }

    /// The closed surface through rings of as many corners, each anticlockwise from above.
    pub(super) fn loft(&mut self, rings: &[Vec<DVec3>]) {
        let (bottom, top) = (&rings[0], &rings[rings.len() - 1]);
        for corner in 1..bottom.len() - 1 {
            self.triangle([bottom[0], bottom[corner + 1], bottom[corner]]);
            self.triangle([top[0], top[corner], top[corner + 1]]);
        }
        for pair in rings.windows(2) {
            for (here, next) in (0..top.len()).map(|here| (here, (here + 1) % top.len())) {
                self.quad([pair[0][here], pair[0][next], pair[1][next], pair[1][here]]);
            }
        }
    }

    /// A box between two opposite corners.
    pub(super) fn block(&mut self, a: DVec3, b: DVec3) {
        let (min, max) = (a.min(b), a.max(b));
        let plan = [(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)];
        self.loft(&[min.z, max.z].map(|z| plan.map(|(x, y)| DVec3::new(x, y, z)).into()));
    }

    /// A shape turned about the vertical through `foot`, with a radius at each of some heights.
    pub(super) fn turned(&mut self, foot: DVec3, sides: u32, phase: f64, profile: &[[f64; 2]]) {
        let way = |side: u32| DVec2::from_angle((f64::from(side) + phase) / f64::from(sides) * TAU);
        let ring = |&[height, radius]: &[f64; 2]| {
            (0..sides).map(|side| foot + (way(side) * radius).extend(height)).collect()
        };
        self.loft(&profile.iter().map(ring).collect::<Vec<_>>());
    }

    pub(super) fn tree(&mut self, foot: DVec3, rng: &mut fastrand::Rng) {
        let (size, phase) = (between(rng, 0.9, 1.5), rng.f64());
        let trunk = [[-0.5, 0.25], [3.0, 0.2]];
        let crown = [[2.8, 0.4], [3.6, 1.5], [4.8, 1.3], [6.0, 0.2]];
        for profile in [&trunk[..], &crown] {
            let sized: Vec<_> = profile.iter().map(|ring| ring.map(|it| it * size)).collect();
            self.turned(foot, 6, phase, &sized);
        }
    }

    /// A wall that runs along x or y, with openings that each have a start, an end, a sill and a
    /// lintel. They are measured from `from`, and in order.
    pub(super) fn wall(&mut self, from: DVec3, way: DVec2, size: DVec2, openings: &[[f64; 4]]) {
        const HALF_THICKNESS: f64 = 0.125;
        let side = way.perp() * HALF_THICKNESS;
        let mut piece = |[start, end, low, high]: [f64; 4]| {
            if start < end && low < high {
                let [a, b] = [way * start - side, way * end + side];
                self.block(from + a.extend(low), from + b.extend(high));
            }
        };
        let mut done = -HALF_THICKNESS;
        for &[start, end, sill, lintel] in openings {
            piece([done, start, 0.0, size.y]);
            piece([start, end, 0.0, sill]);
            piece([start, end, lintel, size.y]);
            done = end;
        }
        piece([done, size.x + HALF_THICKNESS, 0.0, size.y]);
    }
}

pub(super) fn between(rng: &mut fastrand::Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

/// An opening for [`Soup::wall`] that one walks through.
pub(super) fn door(start: f64) -> [f64; 4] {
    [start, start + 1.25, 0.0, 2.25]
}
