//! Volumes beside the empty leaves of a leafy BSP tree of the same free space.

use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum, value_parser};
use wayless_build::Stage;
use wayless_build::toolkit::FreeSpace;
use wayless_geom::bsp::{Form, Heuristic, Leaf, Tree};
use wayless_nav::{Nav, VolumeKind};
use wayless_trials::maps::{self, Map};
use wayless_world::{Level, Profile, Stance};

use crate::table::{Column, Table};

#[derive(Args)]
pub(crate) struct Options {
    /// OpenArena maps, by name
    #[arg(default_values = maps::BENCHMARK)]
    maps: Vec<String>,
    /// Each time is the best of this many
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    repeats: u32,
    /// How the tree's planes are chosen
    #[arg(long, value_enum, default_value_t = Choice::FewestCuts)]
    heuristic: Choice,
}

#[derive(Clone, Copy, ValueEnum)]
enum Choice {
    FewestCuts,
    Balanced,
    LargestArea,
}

/// All that is measured on one map. Times are in seconds.
struct Row {
    map: String,
    /// Ground, air and water.
    kinds: [f64; 3],
    leaves: f64,
    ours: f64,
    theirs: f64,
    tree_alone: f64,
}

const COLUMNS: [Column<Row>; 10] = [
    Column::plain("ground", 0, |row| row.kinds[0]),
    Column::plain("air", 0, |row| row.kinds[1]),
    Column::plain("water", 0, |row| row.kinds[2]),
    Column::plain("volumes", 0, |row| row.kinds.iter().sum()),
    Column::plain("leaves", 0, |row| row.leaves),
    Column::ratio("volumes / leaves", |row| row.kinds.iter().sum::<f64>() / row.leaves),
    Column::plain("volumes ms", 0, |row| 1e3 * row.ours),
    Column::plain("leaves ms", 0, |row| 1e3 * row.theirs),
    Column::plain("tree alone ms", 0, |row| 1e3 * row.tree_alone),
    Column::ratio("speed-up", |row| row.theirs / row.ours),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let measure =
        |map: &Map| one_thread.install(|| measure(map, options)).with_context(|| map.to_string());
    let rows = maps::named(&options.maps)?.iter().map(measure).collect::<Result<Vec<_>>>()?;
    let mut table = Table::new(&COLUMNS, &rows, |row| &row.map);
    table.mean("geometric mean", |_| true);
    println!(
        "{table}\nStanding hull, one thread, best of {}. Leaves are the empty ones whose centre is \
         in a volume. Their time is for the boundary, the leafy tree and the leaf bounds, and the \
         speed-up is that over the volumes' time.",
        options.repeats
    );
    Ok(())
}

fn measure(map: &Map, options: &Options) -> Result<Row> {
    eprintln!("measuring {map}");
    let level = wayless_import::read(&map.path)?;
    let mut profile = map.profile(&level)?;
    profile.crouched = None;
    let (nav, ours) = build(&level, &profile, options.repeats)?;
    let space = FreeSpace::new(&level, &profile, Some(Stance::Standing))?;
    let (leaves, [theirs, tree_alone]) = empty_leaves(&space, options);
    let is_played =
        |leaf: &&Leaf| !nav.locate(space.to_map(leaf.cell.centre())).volumes().is_empty();
    let count = |kind| nav.volumes().filter(|volume| volume.kind() == kind).count() as f64;
    let kinds = [VolumeKind::Ground, VolumeKind::Air, VolumeKind::Water].map(count);
    let leaves = leaves.iter().filter(is_played).count() as f64;
    Ok(Row { map: map.name.clone(), kinds, leaves, ours, theirs, tree_alone })
}

/// Also gives the best time of the volume stage.
fn build(level: &Level, profile: &Profile, repeats: u32) -> Result<(Nav, f64)> {
    let mut best = f64::INFINITY;
    let mut once = || {
        let mut began = Instant::now();
        wayless_build::build_with(level, profile, &crate::maps::whole(), |stage| match stage {
            Stage::Volumes => began = Instant::now(),
            Stage::Traversals => best = best.min(began.elapsed().as_secs_f64()),
            _ => {}
        })
    };
    let nav = (1..repeats).try_fold(once()?, |_, _| once())?;
    Ok((nav, best))
}

/// Also gives the best times: of all the work, and of the tree alone.
fn empty_leaves(space: &FreeSpace, options: &Options) -> (Vec<Leaf>, [f64; 2]) {
    let heuristic = match options.heuristic {
        Choice::FewestCuts => Heuristic::FewestCuts,
        Choice::Balanced => Heuristic::Balanced,
        Choice::LargestArea => Heuristic::LargestArea,
    };
    let (mut leaves, mut all, mut alone) = (Vec::new(), f64::INFINITY, f64::INFINITY);
    for _ in 0..options.repeats {
        let began = Instant::now();
        let faces = space.faces();
        let tree_began = Instant::now();
        let mut tree = Tree::from_faces(faces, heuristic);
        tree.convert(Form::Leafy);
        alone = alone.min(tree_began.elapsed().as_secs_f64());
        leaves = tree.leaves().filter(|leaf| !leaf.solid).collect();
        all = all.min(began.elapsed().as_secs_f64());
    }
    (leaves, [all, alone])
}
