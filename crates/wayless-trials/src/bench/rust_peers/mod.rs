//! Wayless beside the pure-Rust peers: `rerecast` builds the mesh that the other two search.

mod meshing;
mod searching;

use anyhow::{Context, Result};
use glam::DVec3;
use wayless_trials::maps::{self, Map};
use wayless_trials::recast::Cell;

use super::Options;
use super::queries::{self, each};
use super::subject::Subject;
use crate::table::{Column, DIRECTION, Table};
use searching::{Landmass, Polyanya};

/// The peers are slow enough for fewer routes to do.
const ROUTES: usize = 200;

/// Each pair is our seconds and the peer's.
struct Row {
    map: String,
    surface: [f64; 2],
    locate: [f64; 2],
    landmass: [f64; 2],
    polyanya: [f64; 2],
    polyanya_exact: [f64; 2],
}

const COLUMNS: [Column<Row>; 9] = [
    Column::plain("rerecast ms", 0, |row| 1e3 * row.surface[1]),
    Column::ratio("it / surface", |row| row.surface[1] / row.surface[0]),
    Column::plain("landmass locate µs", 1, |row| 1e6 * row.locate[1]),
    Column::ratio("it / locate", |row| row.locate[1] / row.locate[0]),
    Column::plain("landmass route µs", 1, |row| 1e6 * row.landmass[1]),
    Column::ratio("it / walk", |row| row.landmass[1] / row.landmass[0]),
    Column::plain("polyanya µs", 1, |row| 1e6 * row.polyanya[1]),
    Column::ratio("it / walk", |row| row.polyanya[1] / row.polyanya[0]),
    Column::ratio("it / exact walk", |row| row.polyanya_exact[1] / row.polyanya_exact[0]),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let measure = |map: &Map| measure(map, options.repeats).with_context(|| map.to_string());
    let rows = maps::named(&options.maps)?.iter().map(measure).collect::<Result<Vec<_>>>()?;
    let rows: Vec<Row> = rows.into_iter().flatten().collect();
    let mut table = Table::new(&COLUMNS, &rows, |row| &row.map);
    table.mean("geometric mean", |_| true);
    println!(
        "{table}\n{DIRECTION}\n\
         One thread each, and the best of {}. Routes are those that the peer finds.",
        options.repeats
    );
    Ok(())
}

/// `None` if a peer refuses the map.
fn measure(map: &Map, repeats: u32) -> Result<Option<Row>> {
    let Subject { profile, triangles, nav, surface, queries: asked, .. } =
        Subject::new(map, repeats)?;

    let mesh = || meshing::build(&triangles, &profile, Cell::USUAL);
    let peers = mesh().and_then(|(polygons, detail)| {
        Ok((Landmass::new(&polygons, &profile)?, Polyanya::new(&detail, &profile)))
    });
    let Ok((landmass, polyanya)) =
        peers.inspect_err(|error| println!("{map} is left out: {error}\n"))
    else {
        return Ok(None);
    };
    let (walks, mut exact) = (queries::walks(), queries::walks());
    exact.exact = true;
    let mut query = nav.query();
    let mut beside = |filter, peer: &dyn Fn([DVec3; 2]) -> bool| {
        let found: Vec<_> =
            asked.routes.iter().copied().take(ROUTES).filter(|&ends| peer(ends)).collect();
        let ours = each(&found, repeats, |[from, to]| query.route(from, to, filter).is_ok());
        [ours, each(&found, repeats, peer)]
    };
    Ok(Some(Row {
        map: map.name.clone(),
        surface: [surface, each(&[()], repeats, |()| mesh())],
        locate: [
            each(&asked.locates, repeats, |at| nav.locate(at)),
            each(&asked.locates, repeats, |at| landmass.locate(at)),
        ],
        landmass: beside(&walks, &|ends| landmass.route(ends)),
        polyanya: beside(&walks, &|ends| polyanya.route(ends)),
        polyanya_exact: beside(&exact, &|ends| polyanya.route(ends)),
    }))
}
