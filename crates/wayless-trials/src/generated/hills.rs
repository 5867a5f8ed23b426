//! A height field, with a prop on some of its plots.

use fastrand::Rng;
use glam::{DVec2, DVec3, IVec2, dvec2, dvec3, ivec2};

use super::soup::{Soup, between, door};

/// The side of a quad of ground.
const CELL: f64 = 2.0;
/// Quads along a plot's side.
const PLOT: i32 = 8;
/// The length and the height of each scale of hill.
const OCTAVES: [(f64, f64); 3] = [(128.0, 24.0), (40.0, 5.0), (10.0, 0.5)];

pub(super) fn hills(count: usize, has_props: bool, rng: &mut Rng) -> Soup {
    let (mut soup, ground) = (Soup::default(), Ground { seed: rng.u64(..) });
    // Each ring of plots keeps the level square.
    let ring = |far: i32| (0..far).flat_map(move |at| [(far, at), (at, far)]).chain([(far, far)]);
    for (x, y) in (0..).flat_map(ring) {
        let first = ivec2(x, y) * PLOT;
        for cell in (0..PLOT * PLOT).map(|index| first + ivec2(index % PLOT, index / PLOT)) {
            let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
            soup.quad(corners.map(|corner| ground.at((cell + corner).as_dvec2() * CELL)));
        }
        let offset = dvec2(between(rng, 4.0, 12.0), between(rng, 4.0, 12.0));
        if has_props {
            prop(&mut soup, ground.at(first.as_dvec2() * CELL + offset), rng);
        }
        if soup.triangles.len() >= count {
            break;
        }
    }
    soup
}

fn prop(soup: &mut Soup, foot: DVec3, rng: &mut Rng) {
    match rng.u32(0..20) {
        0..6 => soup.tree(foot, rng),
        6..11 => {
            let size = between(rng, 0.8, 2.0);
            let profile = [[-1.0, size], [0.6 * size, 0.9 * size], [size, 0.5 * size]];
            soup.turned(foot, 5, rng.f64(), &profile);
        }
        11 => hut(soup, foot),
        _ => {}
    }
}

/// Four walls and a roof, on a plinth that is level with the ground at the door.
fn hut(soup: &mut Soup, at_door: DVec3) {
    let corner = at_door + dvec3(-2.0, 0.0, 0.125);
    soup.block(corner - dvec3(0.125, 0.125, 3.0), corner + dvec3(4.125, 3.625, 0.0));
    soup.wall(corner, DVec2::X, dvec2(4.0, 2.75), &[door(1.375)]);
    soup.wall(corner + DVec3::Y * 3.5, DVec2::X, dvec2(4.0, 2.75), &[]);
    for x in [0.0, 4.0] {
        soup.wall(corner + DVec3::X * x, DVec2::Y, dvec2(3.5, 2.75), &[]);
    }
    soup.turned(corner + dvec3(2.0, 1.75, 2.75), 4, 0.5, &[[0.0, 3.25], [1.5, 0.25]]);
}

struct Ground {
    seed: u64,
}

impl Ground {
    fn at(&self, point: DVec2) -> DVec3 {
        let octave = |(&(length, height), index)| height * self.noise(point / length, index);
        point.extend(OCTAVES.iter().zip(0..).map(octave).sum())
    }

    /// Between 0 and 1, and smooth between whole coordinates.
    fn noise(&self, point: DVec2, octave: i32) -> f64 {
        let value = |x: i32, y: i32| {
            let lattice = point.floor().as_ivec2() + ivec2(x, y);
            let bytes = [lattice.x, lattice.y, octave].map(i32::to_le_bytes);
            xxhash_rust::xxh3::xxh3_64_with_seed(bytes.as_flattened(), self.seed) as f64
                / u64::MAX as f64
        };
        let share = point.fract_gl().map(|share| share * share * (3.0 - 2.0 * share));
        let row = |y| value(0, y) + (value(1, y) - value(0, y)) * share.x;
        row(0) + (row(1) - row(0)) * share.y
    }
}
