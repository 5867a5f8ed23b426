//! A room with a statue that has nearly all of the triangles.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use super::soup::{Soup, between};

const ROOM: f64 = 20.0;
const HEIGHT: f64 = 3.0;
const RADIUS: f64 = 1.2;

pub(super) fn statue(count: usize, rng: &mut fastrand::Rng) -> Soup {
    let (mut soup, half) = (Soup::default(), ROOM / 2.0);
    soup.block(DVec3::new(-half, -half, -0.25), DVec3::new(half, half, 0.0));
    for way in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
        soup.wall((-half * (way + way.perp())).extend(0.0), way, DVec2::new(ROOM, 4.0), &[]);
    }
    let sides = (count as f64 / 2.0).sqrt() as usize;
    let phases = [(); 4].map(|()| between(rng, 0.0, TAU));
    let mut corner = |ring: usize, side: usize| {
        let [up, round] = [PI * (ring as f64 + 0.5), TAU * side as f64].map(|it| it / sides as f64);
        let folds = (5.0 * round + phases[0]).sin() * (7.0 * up + phases[1]).sin();
        let bumps = (23.0 * round + phases[2]).sin() * (19.0 * up + phases[3]).sin();
        let grain = between(rng, -1.0, 1.0) / sides as f64;
        let size = 1.0 + up.sin() * (0.12 * folds + 0.03 * bumps + grain);
        let flat = DVec2::from_angle(round) * RADIUS * up.sin();
        (flat.extend(-up.cos() * HEIGHT / 2.0) * size) + DVec3::Z * (HEIGHT / 2.0 - 0.1)
    };
    let rings = (0..sides).map(|ring| (0..sides).map(|side| corner(ring, side)).collect());
    soup.loft(&rings.collect::<Vec<_>>());
    soup
}
