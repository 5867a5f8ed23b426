//! The volumes and the jumps of the shared meshes: how many, how dear, and how much floor they cover.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::Result;
use wayless_trials::maps::{self, Map};
use wayless_world::Profile;

use crate::table::{Column, Table};

const POSITIONS: usize = 10_000;

struct Row {
    map: String,
    seconds: f64,
    counts: [usize; 3],
    covered: usize,
}

const COLUMNS: [Column<Row>; 5] = [
    Column::plain("build s", 2, |row| row.seconds),
    Column::plain("volumes", 0, |row| row.counts[0] as f64),
    Column::plain("overlaps", 0, |row| row.counts[1] as f64),
    Column::plain("traversals", 0, |row| row.counts[2] as f64),
    Column::plain("floor covered %", 1, |row| 100.0 * row.covered as f64 / POSITIONS as f64),
];

pub(crate) fn run() -> Result<()> {
    let maps = [maps::meshes()?, maps::artists()?].concat();
    for (shape, round) in [("Round", true), ("Box", false)] {
        let rows = maps.iter().map(|map| measure(map, round)).collect::<Result<Vec<_>>>()?;
        println!(
            "{}\n{shape}, of a person's size, on one thread.\n",
            Table::new(&COLUMNS, &rows, |it| &it.map)
        );
    }
    Ok(())
}

fn measure(map: &Map, round: bool) -> Result<Row> {
    eprintln!("building {map}");
    let (level, mut profile) = (wayless_import::read(&map.path)?, Profile::built_in("person")?);
    let mut options = maps::whole();
    (profile.round, options.threads, options.defers_tables) =
        (round, Some(NonZeroUsize::MIN), true);
    let began = Instant::now();
    let nav = wayless_build::build_with(&level, &profile, &options, |_| ())?;
    let (seconds, mut rng) = (began.elapsed().as_secs_f64(), fastrand::Rng::with_seed(1));
    let positions = (0..POSITIONS).filter_map(|_| nav.random_position(|| rng.f64()));
    let covered = positions.filter(|&it| !nav.locate(it).volumes().is_empty()).count();
    let counts = [nav.volumes().len(), nav.overlaps().count(), nav.traversals().count()];
    Ok(Row { map: map.name.clone(), seconds, counts, covered })
}
