//! What a chunk costs: to build, to put in a world, and to route through for the first time.

use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use fastrand::Rng;
use wayless_build::{BuildOptions, ChunkBuilder};
use wayless_nav::{Chunk, Nav, World};
use wayless_trials::maps::{self, Map};

use super::routes::CHUNK;
use crate::table::{Column, Table};

/// So many chunks of each level are timed.
const SAMPLE: usize = 24;

#[derive(Args)]
pub(crate) struct Options {
    /// Benchmark maps or shared meshes, by name. With none, all are run
    names: Vec<String>,
}

/// Times are medians over the chunks, in seconds.
struct Row {
    name: String,
    chunks: usize,
    /// Among its four neighbours alone, and among all the others.
    add: [f64; 2],
    remove: f64,
    first_route: f64,
    set_level: f64,
    /// Of one chunk, and of the whole level.
    build: [f64; 2],
}

const COLUMNS: [Column<Row>; 9] = [
    Column::plain("chunks", 0, |row| row.chunks as f64),
    Column::plain("add among 4, µs", 0, |row| 1e6 * row.add[0]),
    Column::plain("among all", 0, |row| 1e6 * row.add[1]),
    Column::plain("remove", 0, |row| 1e6 * row.remove),
    Column::plain("first route", 0, |row| 1e6 * row.first_route),
    Column::plain("set_level", 0, |row| 1e6 * row.set_level),
    Column::ratio("over add", |row| row.set_level / row.add[1]),
    Column::plain("build one, ms", 1, |row| 1e3 * row.build[0]),
    Column::plain("whole", 0, |row| 1e3 * row.build[1]),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut all = [maps::benchmark()?, maps::meshes()?, maps::artists()?].concat();
    all.retain(|map| options.names.is_empty() || options.names.contains(&map.name));
    let rows = all.iter().map(|map| measure(map).with_context(|| map.to_string()));
    let rows: Vec<Row> = rows.collect::<Result<_>>()?;
    let mut table = Table::new(&COLUMNS, &rows, |row| &row.name);
    table.mean("geometric mean", |_| true);
    println!("{table}");
    Ok(())
}

fn measure(map: &Map) -> Result<Row> {
    eprintln!("measuring {map}");
    let level = wayless_import::read(&map.path)?;
    let (profile, mut rng) = (map.profile(&level)?, Rng::with_seed(1));
    let (nav, whole) = timed(|| wayless_build::build(&level, &profile))?;
    let size = CHUNK * profile.standing.radius;
    let (chunks, builder) =
        (nav.chunks(size)?, ChunkBuilder::new(&level, &profile, size, &BuildOptions::default())?);
    let (mut world, mut times) = (World::of_chunks(&chunks)?, Vec::new());
    let mut query = world.query();
    for _ in 0..SAMPLE {
        // Those with more floor are likelier.
        let [from, to] = [(); 2].map(|()| nav.random_position(|| rng.f64()).unwrap_or_default());
        let chunk = chunks.iter().find(|it| it.index() == it.index_at(from)).context("no floor")?;
        let distance = |other: &Chunk| {
            (0..2).map(|axis| other.index()[axis].abs_diff(chunk.index()[axis])).sum::<u32>()
        };
        let mut few = World::of_chunks(chunks.iter().filter(|it| distance(it) <= 1))?;
        few.remove_chunk(chunk.index())?;
        _ = query.route(from, to, &Default::default());
        times.push([
            timed(|| few.add_chunk(chunk))?.1,
            timed(|| world.remove_chunk(chunk.index()))?.1,
            timed(|| world.add_chunk(chunk))?.1,
            timed(|| anyhow::Ok(query.route(from, to, &Default::default()).is_ok()))?.1,
            timed(|| builder.build(chunk.index()))?.1,
        ]);
    }
    let [among_few, remove, among_all, first_route, one] = std::array::from_fn(|column| {
        times.sort_by(|a, b| a[column].total_cmp(&b[column]));
        times[SAMPLE / 2][column]
    });
    let (mut world, joined) =
        (World::new(Nav::join(&chunks[..chunks.len().max(2) - 1])?), Nav::join(&chunks)?);
    let set_level = timed(|| world.set_level(&joined))?.1;
    let (name, add, build) = (map.name.clone(), [among_few, among_all], [one, whole]);
    Ok(Row { name, chunks: chunks.len(), add, remove, first_route, set_level, build })
}

fn timed<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<(T, f64), E> {
    let began = Instant::now();
    Ok((work()?, began.elapsed().as_secs_f64()))
}
