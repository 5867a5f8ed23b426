//! Builds meshes beside Recast, and has Recast and parry judge the floor.

mod joins;
mod sweeps;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Args;
use wayless_build::BuildOptions;
use wayless_nav::Nav;
use wayless_trials::maps::{self, Map};
use wayless_trials::recast::{self, Cell, Queries, Report};
use wayless_world::{Level, Profile};

use crate::reader;
use crate::table::{Column, Table};
use joins::Joins;

/// Recast is not given a level with more cells than this, which would take it gigabytes.
const MOST_CELLS: f64 = 1e8;
/// Of the pairs of points that Recast joins, this share may be apart for no known reason.
const APART: f64 = 0.005;
/// A file may have so many bytes a triangle, and so many more.
const BYTES: [f64; 2] = [32.0, 500_000.0];

#[derive(Args)]
pub(crate) struct Options {
    /// These OBJ or glTF files, in metres with y up, in place of the shared meshes
    meshes: Vec<PathBuf>,
    /// The highest riser that is walked on those files
    #[arg(long, requires = "meshes")]
    step: Option<f64>,
    /// How many routes are swept on each mesh, and how many of Recast's pairs are tried
    #[arg(long, default_value_t = 10_000)]
    routes: usize,
    /// Each time is the best of so many
    #[arg(long, default_value_t = 3)]
    repeats: u32,
    /// Only times the builds, beside cells of half the radius
    #[arg(long)]
    times: bool,
}

struct Row {
    name: String,
    triangles: f64,
    seconds: f64,
    sectors: f64,
    bytes: f64,
    /// At cells of a half and a fifth of the radius.
    recast: [Option<Report>; 2],
    joins: Joins,
    collisions: usize,
}

impl Row {
    fn of_recast(&self, index: usize, figure: impl Fn(&Report) -> f64) -> f64 {
        self.recast[index].as_ref().map_or(f64::NAN, figure)
    }

    fn allowed_bytes(&self) -> f64 {
        BYTES[0] * self.triangles + BYTES[1]
    }
}

const COLUMNS: [Column<Row>; 13] = [
    Column::plain("triangles", 0, |row| row.triangles),
    Column::plain("build ms", 1, |row| 1e3 * row.seconds),
    Column::ratio("Recast r/2 / ours", |row| row.of_recast(0, |it| it.seconds / row.seconds)),
    Column::ratio("Recast r/5 / ours", |row| row.of_recast(1, |it| it.seconds / row.seconds)),
    Column::plain("sectors", 0, |row| row.sectors),
    Column::ratio("/ Recast r/5's", |row| row.of_recast(1, |it| row.sectors / it.polygons as f64)),
    Column::plain("kB", 0, |row| row.bytes / 1e3),
    Column::plain("% of allowed", 0, |row| 100.0 * row.bytes / row.allowed_bytes()),
    Column::plain("% joined", 2, |row| 100.0 * row.joins.shares()[0]),
    Column::plain("% unfit", 2, |row| 100.0 * row.joins.shares()[1]),
    Column::plain("% rounded", 2, |row| 100.0 * row.joins.shares()[2]),
    Column::plain("% apart", 2, |row| 100.0 * row.joins.shares()[3]),
    Column::plain("collisions", 0, |row| row.collisions as f64),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut maps: Vec<_> = options.meshes.iter().map(|path| Map::own(path)).collect();
    if maps.is_empty() {
        maps = [maps::meshes()?, maps::artists()?].concat();
    }
    let rows = maps.iter().map(|map| examine(map, options).with_context(|| map.to_string()));
    let rows = rows.collect::<Result<Vec<Row>>>()?;
    let mut table = Table::new(&COLUMNS, &rows, |row| &row.name);
    table.mean("geometric mean", |row| row.recast[usize::from(!options.times)].is_some());
    println!("{table}");
    ensure!(rows.iter().any(|row| row.recast[0].is_some()), "Recast has built none of the meshes");
    for row @ Row { name, .. } in rows.iter().filter(|_| !options.times) {
        ensure!(row.collisions == 0, "{name}: a capsule cannot follow {} legs", row.collisions);
        let apart = row.joins.shares()[3];
        ensure!(apart.is_nan() || apart <= APART, "{name}: too few of Recast's pairs are joined");
        ensure!(row.bytes <= row.allowed_bytes(), "{name}: the file is too large");
    }
    Ok(())
}

fn examine(map: &Map, options: &Options) -> Result<Row> {
    let (level, mesh) = (wayless_import::read(&map.path)?, reader::read(&map.path)?);
    let mut profile = map.profile(&level)?;
    profile.step_height = options.step.unwrap_or(profile.step_height);
    let (seconds, built) = timed(&level, &profile, options.repeats)?;
    let bytes = built.to_bytes();
    let nav = Nav::from_bytes(&bytes)?;

    let (triangles, size) = (reader::triangles(&mesh), mesh.local_aabb().extents());
    let recast = |per_radius: f64, samples: usize, repeats: u32| {
        let (cell, queries) =
            (Cell::per_radius(per_radius, &profile), Queries { samples, ..Queries::default() });
        let fits = size.x * size.z / cell.width.powi(2) <= MOST_CELLS;
        // It also fails on a level with more corners, or more cells of height, than it can number.
        let report =
            fits.then(|| recast::measure(&triangles, &profile, cell, &queries, repeats))?;
        report.inspect_err(|error| eprintln!("{map}: at r/{per_radius}, {error:#}")).ok()
    };
    let usual = recast(2.0, 0, options.repeats);
    let fine = if options.times { None } else { recast(5.0, options.routes, 1) };
    let judge = |fine: &Report| -> Result<Joins> {
        let (mut lenient, cell) = (profile.clone(), Cell::per_radius(5.0, &profile));
        lenient.set_radius(profile.standing.radius - cell.width);
        lenient.step_height += cell.height;
        Ok(joins::judge(
            [&nav, &wayless_build::build(&level, &lenient)?],
            &mesh,
            &fine.samples,
            &map.name,
        ))
    };
    let joins = fine.as_ref().map(judge).transpose()?;
    let routes = if options.times { 0 } else { options.routes };
    Ok(Row {
        name: map.name.clone(),
        triangles: triangles.len() as f64,
        seconds,
        sectors: nav.sectors().len() as f64,
        bytes: bytes.len() as f64,
        recast: [usual, fine],
        joins: joins.unwrap_or_default(),
        collisions: sweeps::collisions(&nav, &mesh, routes, &map.name),
    })
}

/// The whole default build on one thread, as the command line makes it.
fn timed(level: &Level, profile: &Profile, repeats: u32) -> Result<(f64, Nav)> {
    let mut options = BuildOptions::default();
    (options.threads, options.defers_tables) = (Some(NonZeroUsize::MIN), true);
    let once = |_| {
        let began = Instant::now();
        let nav = wayless_build::build_with(level, profile, &options, |_| ())?;
        Ok((began.elapsed().as_secs_f64(), nav))
    };
    let all = (0..repeats).map(once).collect::<Result<Vec<_>>>()?;
    all.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).context("no build was run")
}
