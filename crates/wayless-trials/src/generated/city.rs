//! A grid of streets, with a house on each lot.

use fastrand::Rng;
use glam::{DVec2, DVec3, dvec2, dvec3};

use super::soup::{Soup, between, door};

/// From the middle of one street to the next.
const LOT: f64 = 32.0;
const KERB: f64 = 0.125;
const STOREY: f64 = 3.0;
const SLAB: f64 = 0.25;
const STEPS: u32 = 12;
const TREAD: f64 = 0.375;
/// The stairs run along the south wall, within this of it.
const WELL: f64 = 1.75;

pub(super) fn city(count: usize, rng: &mut Rng) -> Soup {
    let mut soup = Soup::default();
    // Each ring of lots keeps the city square.
    let ring = |far: u32| (0..far).flat_map(move |at| [(far, at), (at, far)]).chain([(far, far)]);
    for (x, y) in (0..).flat_map(ring) {
        lot(&mut soup, dvec3(x.into(), y.into(), 0.0) * LOT, rng);
        if soup.triangles.len() >= count {
            break;
        }
    }
    soup
}

fn lot(soup: &mut Soup, corner: DVec3, rng: &mut Rng) {
    let at = |x: f64, y: f64, z: f64| corner + dvec3(x, y, z);
    soup.quad([at(0.0, 0.0, 0.0), at(LOT, 0.0, 0.0), at(LOT, LOT, 0.0), at(0.0, LOT, 0.0)]);
    soup.block(at(3.0, 3.0, -KERB), at(LOT - 3.0, LOT - 3.0, KERB));
    soup.tree(at(4.0, between(rng, 6.0, 26.0), KERB), rng);
    let lamp = [[0.0, 0.15], [0.8, 0.08], [4.0, 0.06]];
    soup.turned(at(between(rng, 6.0, 26.0), 3.5, KERB), 8, 0.5, &lamp);
    let car = at(between(rng, 4.0, 22.0), LOT - 2.75, 0.0);
    soup.block(car, car + dvec3(4.25, 1.75, 1.5));

    let size = dvec2(f64::from(rng.u32(14..=19)), f64::from(rng.u32(12..=19)));
    let mut floor = at(f64::from(rng.u32(7..=8)), f64::from(rng.u32(6..=8)), KERB);
    let storeys = rng.u32(1..=4);
    for number in 0..storeys {
        walls(soup, floor, size, number == 0, rng);
        rooms(soup, floor, size, rng);
        let flight = (number + 1 < storeys).then_some(if number % 2 == 0 { 1.5 } else { 8.0 });
        ceiling(soup, floor, size, flight);
        floor.z += STOREY;
    }
}

fn walls(soup: &mut Soup, floor: DVec3, size: DVec2, on_street: bool, rng: &mut Rng) {
    let sides = [
        (DVec2::ZERO, DVec2::X),
        (DVec2::Y, DVec2::X),
        (DVec2::ZERO, DVec2::Y),
        (DVec2::X, DVec2::Y),
    ];
    for (index, (from, way)) in sides.into_iter().enumerate() {
        let start = f64::from(rng.u32(2..=4));
        let openings: &[[f64; 4]] = match index {
            0 => &[],
            1 | 2 if on_street => &[door(start)],
            _ => &[[start, start + 2.0, 1.0, 2.25]],
        };
        let face = dvec2(size.dot(way), STOREY - SLAB);
        soup.wall(floor + (from * size).extend(0.0), way, face, openings);
    }
}

/// A hall with the stairs in the south, and two furnished rooms in the north.
fn rooms(soup: &mut Soup, floor: DVec3, size: DVec2, rng: &mut Rng) {
    let split = dvec2((size.x * between(rng, 0.45, 0.6)).round(), 6.5);
    let doors = [door(between(rng, 1.0, 4.0)), door(split.x + between(rng, 1.0, 3.0))];
    soup.wall(floor + DVec3::Y * split.y, DVec2::X, dvec2(size.x, STOREY - SLAB), &doors);
    let face = dvec2(size.y - split.y, STOREY - SLAB);
    soup.wall(floor + split.extend(0.0), DVec2::Y, face, &[door(between(rng, 1.0, 3.0))]);
    let column = [[0.0, 0.35], [0.25, 0.25], [STOREY - SLAB, 0.25]];
    soup.turned(floor + dvec3(size.x / 2.0, 4.0, 0.0), 12, 0.5, &column);
    for [west, east] in [[0.0, split.x], [split.x, size.x]] {
        let plan =
            dvec2(between(rng, west + 2.0, east - 2.0), between(rng, split.y + 2.0, size.y - 2.0));
        let (sides, height) = (if rng.bool() { 4 } else { 10 }, between(rng, 0.7, 1.9));
        soup.turned(floor + plan.extend(0.0), sides, rng.f64(), &[[0.0, 0.7], [height, 0.7]]);
    }
}

/// The slab over a storey, and any stairs that start at `flight` and rise through it.
fn ceiling(soup: &mut Soup, floor: DVec3, size: DVec2, flight: Option<f64>) {
    let mut slab = |min: DVec2, max: DVec2| {
        soup.block(floor + min.extend(STOREY - SLAB), floor + max.extend(STOREY));
    };
    let (min, max) = (DVec2::splat(-0.125), size + 0.125);
    let Some(start) = flight else { return slab(min, max) };
    let end = start + f64::from(STEPS) * TREAD;
    slab(min.with_y(WELL), max);
    slab(min, dvec2(start, WELL));
    slab(min.with_x(end), max.with_y(WELL));
    slab(min.with_x(start), dvec2(end, 0.125));
    for step in (0..STEPS).map(f64::from) {
        let top = (step + 1.0) * STOREY / f64::from(STEPS);
        let from = floor + dvec3(start + step * TREAD, 0.125, 0.0);
        soup.block(from, from + dvec3(TREAD, WELL - 0.125, top));
    }
}
