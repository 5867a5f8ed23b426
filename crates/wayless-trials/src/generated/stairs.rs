//! Tall levels: a spiral stair, and a tower of storeys.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, dvec2, dvec3};

use super::soup::Soup;

const RISER: f64 = 0.2;

/// Open steps round a post, twenty to a turn.
pub(super) fn spiral(steps: usize) -> Soup {
    const TURN: f64 = TAU / 20.0;
    let mut soup = ground(8.0);
    let height = steps as f64 * RISER;
    soup.turned(DVec3::ZERO, 12, 0.0, &[[0.0, 0.5], [height + 2.0, 0.5]]);
    for step in (0..steps).map(|step| step as f64) {
        let [from, to] = [step, step + 1.1].map(|it| DVec2::from_angle(it * TURN));
        let plan = [from * 0.4, from * 3.0, to * 3.0, to * 0.4];
        let ring = |rise: f64| plan.map(|corner| corner.extend((step + rise) * RISER)).into();
        soup.loft(&[ring(0.0), ring(1.0)]);
    }
    soup
}

/// Floors on four posts, with no walls. A flight of stairs leads up through each.
pub(super) fn tower(storeys: usize) -> Soup {
    const STEPS: usize = 15;
    const STOREY: f64 = STEPS as f64 * RISER;
    let mut soup = ground(12.0);
    for base in (0..storeys).map(|storey| DVec3::Z * storey as f64 * STOREY) {
        let mut block = |a: DVec3, b: DVec3| soup.block(base + a, base + b);
        for step in (0..STEPS).map(|step| step as f64) {
            let foot = dvec3(-2.25 + 0.3 * step, 3.0, step * RISER);
            block(foot, foot + dvec3(0.3, 2.0, RISER));
        }
        for [x, y] in
            [[[-5.0, 5.0], [-5.0, 3.0]], [[-5.0, -2.25], [3.0, 5.0]], [[2.25, 5.0], [3.0, 5.0]]]
        {
            block(dvec3(x[0], y[0], STOREY - RISER), dvec3(x[1], y[1], STOREY));
        }
        for post in [dvec2(1.0, 1.0), dvec2(1.0, -1.0), dvec2(-1.0, 1.0), dvec2(-1.0, -1.0)] {
            block((post * 4.6).extend(0.0), (post * 5.0).extend(STOREY - RISER));
        }
    }
    soup
}

/// A square slab whose top is at 0.
pub(super) fn ground(half: f64) -> Soup {
    let mut soup = Soup::default();
    soup.block(dvec3(-half, -half, -0.25), dvec3(half, half, 0.0));
    soup
}
