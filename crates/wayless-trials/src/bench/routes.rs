//! Walks beside Detour's, in each state that a running game puts a level in.

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use fastrand::Rng;
use glam::DVec3;
use wayless_nav::{Convex, Nav, Pose, World};
use wayless_trials::maps::{self, Map};
use wayless_trials::recast::change::{self, Alteration};
use wayless_trials::recast::{self, Cell};
use wayless_world::{Door, Level, Profile};

use super::queries::{each, walks};
use crate::reader;
use crate::table::{Column, DIRECTION, Table};

const ROUTES: usize = 1000;
const PATCHES: usize = 8;
const CRATES: usize = 100;
/// The sides of a patch of an area, of a crate and of a chunk, in the agent's radii.
const PATCH: f64 = 16.0;
const CRATE: f64 = 3.2;
pub(super) const CHUNK: f64 = 64.0;
/// Recast is not given a level with more cells than this, which would take it gigabytes.
const MOST_CELLS: f64 = 1e8;

#[derive(Args)]
pub(crate) struct Options {
    /// Benchmark maps or shared meshes, by name. With none, all are run
    names: Vec<String>,
    /// Each time is the best of this many
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    repeats: u32,
}

/// The seconds of one walk: ours, and Detour's.
type Times = [f64; 2];

struct Row {
    name: String,
    is_mesh: bool,
    still: Times,
    dear: Times,
    cheap: Times,
    door: Times,
    crates: Times,
    chunks: Times,
    /// In a world whose crates have all been taken away again.
    undone: Times,
}

const COLUMNS: [Column<Row>; 9] = [
    Column::plain("still µs", 2, |row| 1e6 * row.still[0]),
    Column::plain("Detour µs", 2, |row| 1e6 * row.still[1]),
    Column::ratio("speed-up", |row| row.still[1] / row.still[0]),
    Column::ratio("cost 3", |row| row.dear[1] / row.dear[0]),
    Column::ratio("cost 0.5", |row| row.cheap[1] / row.cheap[0]),
    Column::ratio("door", |row| row.door[1] / row.door[0]),
    Column::ratio("100 crates", |row| row.crates[1] / row.crates[0]),
    Column::ratio("chunks", |row| row.chunks[1] / row.chunks[0]),
    Column::ratio("undone", |row| row.undone[1] / row.undone[0]),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut all = [maps::benchmark()?, maps::meshes()?, maps::artists()?].concat();
    all.retain(|map| options.names.is_empty() || options.names.contains(&map.name));
    let mut rows = Vec::new();
    for map in &all {
        eprintln!("measuring {map}");
        let course = Course::new(map, options.repeats).with_context(|| map.to_string())?;
        rows.extend(course.map(|it| it.measure(map)).transpose().with_context(|| map.to_string())?);
    }
    let mut table = Table::new(&COLUMNS, &rows, |row| &row.name);
    table.mean("game maps", |row| !row.is_mesh);
    table.mean("meshes", |row| row.is_mesh);
    println!("{table}\nEach column after the third is a speed-up. {DIRECTION}");
    Ok(())
}

/// A level as both sides get it.
struct Course {
    level: Level,
    profile: Profile,
    triangles: Vec<[DVec3; 3]>,
    cell: Cell,
    nav: Nav,
    /// Random hull origins on the floor.
    standing: Vec<DVec3>,
    repeats: u32,
}

impl Course {
    /// `None` if the level is too wide for Recast.
    fn new(map: &Map, repeats: u32) -> Result<Option<Self>> {
        let level = wayless_import::read(&map.path)?;
        let profile = map.profile(&level)?;
        let (triangles, cell) = if map.has_referee() {
            (recast::triangles(&level)?, Cell::USUAL)
        } else {
            let (mesh, cell) = (reader::read(&map.path)?, Cell::per_radius(2.0, &profile));
            let size = mesh.local_aabb().extents();
            if size.x * size.z / cell.width.powi(2) > MOST_CELLS {
                return Ok(None);
            }
            (reader::triangles(&mesh), cell)
        };
        let (nav, mut rng) = (wayless_build::build(&level, &profile)?, Rng::with_seed(1));
        let standing = (0..4000).filter_map(|_| nav.random_position(|| rng.f64())).collect();
        Ok(Some(Self { level, profile, triangles, cell, nav, standing, repeats }))
    }

    fn measure(&self, map: &Map) -> Result<Row> {
        let as_built = Alteration::Painted { cost: 1.0, boxes: Vec::new() };
        let (crates, undone) = self.with_crates()?;
        let chunks = World::of_chunks(&self.nav.chunks(CHUNK * self.profile.standing.radius)?)?;
        Ok(Row {
            name: map.name.clone(),
            is_mesh: !map.has_referee(),
            still: self.race(&self.nav, &as_built, &self.standing)?,
            dear: self.with_cost(3.0)?,
            cheap: self.with_cost(0.5)?,
            door: self.race(self.with_open_door()?.nav(), &as_built, &self.standing)?,
            crates,
            chunks: self.race(&chunks, &as_built, &self.standing)?,
            undone: self.race(&undone, &as_built, &self.standing)?,
        })
    }

    /// Over the pairs of `ends` that both sides join.
    fn race(&self, nav: &Nav, alteration: &Alteration, ends: &[DVec3]) -> Result<Times> {
        let (mut rng, mut query, filter) = (Rng::with_seed(1), nav.query(), walks());
        let pairs = (0..100 * ROUTES).map(|_| [(); 2].map(|()| ends[rng.usize(..ends.len())]));
        let joined = pairs.filter(|&[from, to]| query.route(from, to, &filter).is_ok());
        let joined: Vec<_> = joined.take(ROUTES).collect();
        let level = (&self.triangles[..], &self.profile, self.cell);
        let detour = change::routes(level, alteration, &joined, self.repeats)?;
        let both = joined.iter().zip(&detour.answers).filter(|(_, answer)| answer.complete);
        let both: Vec<_> = both.map(|(&ends, _)| ends).collect();
        let ours = each(&both, self.repeats, |[a, b]| query.route(a, b, &filter).is_ok());
        Ok([ours, detour.complete_seconds / both.len() as f64])
    }

    fn up(&self) -> DVec3 {
        if self.profile.up == wayless_world::Up::Y { DVec3::Y } else { DVec3::Z }
    }

    /// The middle and the size of a box that stands at the feet of the hull at `origin`.
    fn box_at(&self, origin: DVec3, side: f64, height: f64) -> [DVec3; 2] {
        let (up, hull) = (self.up(), self.profile.standing);
        [origin + up * (height / 2.0 - hull.origin_height), (1.0 - up) * side + up * height]
    }

    fn with_cost(&self, cost: f64) -> Result<Times> {
        let (mut world, hull) = (World::new(&self.nav), self.profile.standing);
        let (area, mut boxes) = (world.set_cost("patch", cost)?, Vec::new());
        for &origin in &self.standing[..PATCHES] {
            let [middle, size] = self.box_at(origin, PATCH * hull.radius, hull.height);
            world.add_area(&Convex::cuboid(size)?, Pose::at(middle), area)?;
            // Ours is the floor on which the hull touches the box.
            let half = size / 2.0 + (1.0 - self.up()) * hull.radius;
            boxes.push([middle - half - self.up() * hull.height, middle + half]);
        }
        self.race(&world, &Alteration::Painted { cost, boxes }, &self.standing)
    }

    /// Not every level has a door, so each is given one.
    fn with_open_door(&self) -> Result<World> {
        let (mut level, hull) = (self.level.clone(), self.profile.standing);
        let [middle, size] = self.box_at(self.standing[0], CRATE * hull.radius, hull.height);
        let corners = [middle - size / 2.0, middle + size / 2.0].map(|it| it.to_array());
        level.annotate(&format!("[[door]]\nname = 'trial'\ncorners = {corners:?}"))?;
        let mut world = World::new(wayless_build::build(&level, &self.profile)?);
        world.set_door(world.door_named("trial").context("the door is missing")?, Door::Open)?;
        Ok(world)
    }

    /// Also gives the world, with the crates taken away again.
    fn with_crates(&self) -> Result<(Times, World)> {
        let (mut world, mut rng) = (World::new(&self.nav), Rng::with_seed(2));
        let side = CRATE * self.profile.standing.radius;
        let (spots, ends) = self.standing.split_at(CRATES);
        let cubes: Vec<_> = spots.iter().map(|&origin| (origin, 90.0 * rng.f64())).collect();
        let mut ids = Vec::new();
        for &(origin, degrees) in &cubes {
            let [middle, size] = self.box_at(origin, side, side);
            ids.push(world.add_obstacle(&Convex::cuboid(size)?, Pose::at(middle).turned(degrees))?);
        }
        let is_free = |end: &DVec3| world.standpoint(*end).is_some();
        let ends: Vec<_> = ends.iter().copied().filter(is_free).collect();
        let times = self.race(&world, &Alteration::Obstructed { side, cubes }, &ends)?;
        ids.into_iter().try_for_each(|id| world.remove_obstacle(id))?;
        Ok((times, world))
    }
}
