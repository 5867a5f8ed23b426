//! Many queries at once, on all the threads of the current `rayon` pool. Answers are in the order of the questions.
//!
//! ```
//! let nav = wayless::build(&wayless::demo_level(), &wayless::Profile::built_in("quake3")?)?;
//! let (hall, wall) = ([768.0, 300.0, 24.0], [-16.0, 300.0, 24.0]);
//! assert_eq!(wayless::batch::sectors(&nav, &[hall, wall]), [nav.locate(hall).sector(), None]);
//! let times = wayless::batch::travel_times(&nav, &[hall], &[hall, wall], &Default::default());
//! assert_eq!(times, [0.0, f64::INFINITY]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use rayon::prelude::*;

use crate::{Filter, Nav, RayHit, Route, RouteError, SectorId};

/// The sector under each position.
pub fn sectors(nav: &Nav, positions: &[[f64; 3]]) -> Vec<Option<SectorId>> {
    positions.par_iter().map(|&it| nav.locate(it).sector()).collect()
}

/// [`Nav::cast_ray`] from each start to its end.
///
/// # Panics
/// If there are not as many ends as starts.
pub fn cast_rays(nav: &Nav, starts: &[[f64; 3]], ends: &[[f64; 3]]) -> Vec<Option<RayHit>> {
    starts.par_iter().zip_eq(ends).map(|(&from, &to)| nav.cast_ray(from, to)).collect()
}

/// The route from each start to its goal.
///
/// # Panics
/// If there are not as many goals as starts.
pub fn routes(
    nav: &Nav,
    starts: &[[f64; 3]],
    goals: &[[f64; 3]],
    filter: &Filter,
) -> Vec<Result<Route, RouteError>> {
    let pairs = starts.par_iter().zip_eq(goals);
    pairs
        .map_init(|| nav.query(), |query, (&from, &to)| query.route(from, to, filter).cloned())
        .collect()
}

/// The seconds from each start to every goal, in a row for each start. They are infinite where there is no route.
pub fn travel_times(
    nav: &Nav,
    starts: &[[f64; 3]],
    goals: &[[f64; 3]],
    filter: &Filter,
) -> Vec<f64> {
    let mut table = vec![f64::INFINITY; starts.len() * goals.len()];
    let rows = table.par_chunks_mut(goals.len().max(1)).zip(starts);
    rows.for_each_init(
        || nav.query(),
        |query, (row, &from)| {
            let times = query.travel_times(from, goals.iter().copied(), filter).unwrap_or_default();
            row.iter_mut()
                .zip(times)
                .for_each(|(cell, time)| *cell = time.unwrap_or(f64::INFINITY));
        },
    );
    table
}
