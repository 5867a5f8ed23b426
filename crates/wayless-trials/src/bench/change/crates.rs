//! The same crates, added and moved in a `World` and in Detour's tile cache.

use std::collections::VecDeque;
use std::time::Instant;

use anyhow::Result;
use fastrand::Rng;
use glam::DVec3;
use wayless_nav::{Convex, Nav, Pose, World};
use wayless_trials::recast::change::{self, Crates};

use super::Ground;
use crate::table::Column;

const SIDE: f64 = 48.0;
const PRESENT: usize = 36;
const TIMED: usize = 500;
/// How far a crate that is pushed goes in a tick.
const NUDGE: DVec3 = DVec3::new(4.0, 3.0, 0.0);

/// The median seconds to add a crate, to move it to anywhere, and to nudge it.
pub(super) struct Row {
    pub(super) map: String,
    ours: [f64; 3],
    detour: [f64; 3],
}

pub(super) const COLUMNS: [Column<Row>; 9] = [
    Column::plain("add µs", 1, |row| 1e6 * row.ours[0]),
    Column::plain("tile cache µs", 0, |row| 1e6 * row.detour[0]),
    Column::ratio("speed-up", |row| row.detour[0] / row.ours[0]),
    Column::plain("move µs", 1, |row| 1e6 * row.ours[1]),
    Column::plain("tile cache µs", 0, |row| 1e6 * row.detour[1]),
    Column::ratio("speed-up", |row| row.detour[1] / row.ours[1]),
    Column::plain("nudge µs", 1, |row| 1e6 * row.ours[2]),
    Column::plain("tile cache µs", 0, |row| 1e6 * row.detour[2]),
    Column::ratio("speed-up", |row| row.detour[2] / row.ours[2]),
];

pub(super) fn legend() -> String {
    format!(
        "Medians over {TIMED} turned crates of {SIDE} units, among {PRESENT} others. A move is to \
         anywhere, and a nudge is by {} units.",
        NUDGE.length()
    )
}

pub(super) fn measure(Ground { nav, triangles, standing }: &Ground) -> Result<Row> {
    let mut rng = Rng::with_seed(1);
    let stops = (0..PRESENT + TIMED).map(|_| {
        let [first, second] = [(); 2].map(|()| standing[rng.usize(..standing.len())]);
        (90.0 * rng.f64(), [first, second, second + NUDGE])
    });
    let crates = Crates { side: SIDE, present: PRESENT, stops: stops.collect() };
    let ours = medians(&ours(nav, &crates)?[PRESENT..]);
    let detour = medians(&change::crates(triangles, nav.profile(), &crates)?[PRESENT..]);
    Ok(Row { map: nav.name().into(), ours, detour })
}

fn ours(nav: &Nav, crates: &Crates) -> Result<Vec<[f64; 3]>> {
    let (mut world, cube) = (World::new(nav.clone()), Convex::cuboid([crates.side; 3])?);
    let (mut standing, mut times) = (VecDeque::new(), Vec::new());
    let lift = DVec3::Z * (crates.side / 2.0 - nav.profile().standing.origin_height);
    for &(degrees, stops) in &crates.stops {
        let [first, second, third] = stops.map(|origin| Pose::at(origin + lift).turned(degrees));
        let (id, add) = timed(|| world.add_obstacle(&cube, first))?;
        let ((), far) = timed(|| world.move_obstacle(id, second))?;
        let ((), near) = timed(|| world.move_obstacle(id, third))?;
        times.push([add, far, near]);
        standing.push_back(id);
        if standing.len() > crates.present
            && let Some(oldest) = standing.pop_front()
        {
            world.remove_obstacle(oldest)?;
        }
    }
    Ok(times)
}

fn timed<T, E>(change: impl FnOnce() -> Result<T, E>) -> Result<(T, f64), E> {
    let began = Instant::now();
    Ok((change()?, began.elapsed().as_secs_f64()))
}

fn medians(times: &[[f64; 3]]) -> [f64; 3] {
    std::array::from_fn(|column| {
        let mut column: Vec<_> = times.iter().map(|row| row[column]).collect();
        column.sort_by(f64::total_cmp);
        column[column.len() / 2]
    })
}
