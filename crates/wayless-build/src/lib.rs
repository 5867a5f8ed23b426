//! Compiles a [`Level`] into a [`Nav`]. Each stage is a module, from plain data to plain data.

mod agent;
mod boundary;
mod carving;
mod chunks;
mod edit;
mod error;
mod floor;
mod free_space;

mod atlas;
mod hulls;
mod islands;
mod patch;
mod plan;
mod point_volumes;
mod scene;
mod sectors;
mod shells;
pub mod toolkit;
mod traversals;
mod volumes;
mod zones;

use std::sync::Arc;

use rayon::prelude::*;
use wayless_core::data::{Data, Floor, Header};
use wayless_nav::Nav;
use wayless_world::{Level, Profile, Scene};

pub use chunks::{ChunkBuilder, Rebuilder};
pub use edit::{rebuild, replace_solids};
pub use error::BuildError;
pub use hulls::add_hull;
pub use point_volumes::PointVolumes;

use agent::Agent;
use free_space::FreeSpace;
use plan::Plan;
use sectors::{Draft, Sectors};
use volumes::Brief;

/// How a build runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuildOptions {
    /// The number of threads, or `None` for those of the current `rayon` pool: one a core.
    ///
    /// The result is the same, byte for byte, with any number.
    pub threads: Option<std::num::NonZeroUsize>,

    /// Whether the level is an [`Object`](wayless_nav::Object) that turns under a hull that does not.
    /// Its walls are then grown by the cylinder round the hull, and its floors by the one within.
    pub turns: bool,
    /// Whether a mesh gets its jumps and drops. A game's map always does.
    pub jumps: bool,
    /// Whether a mesh gets volumes, which flight and the queries about volumes need. A game's map
    /// always does.
    pub volumes: bool,
    /// Whether to leave each table that routes are searched with to the first route that needs it.
    /// That suits a level that is only to be saved, since no file holds them.
    pub defers_tables: bool,
}

/// A part of a build. They run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// From the level to linked sectors.
    Surface,
    /// Convex pieces that cover free space.
    Volumes,
    /// Moves that are not walks.
    Traversals,
    /// What routing looks up.
    Tables,
}

/// Compiles `level` for the agent of `profile`, on all cores.
pub fn build(level: &Level, profile: &Profile) -> Result<Nav, BuildError> {
    build_with(level, profile, &BuildOptions::default(), |_| ())
}

/// Like [`build`], with options, and a call to `on_stage` as each stage begins.
pub fn build_with(
    level: &Level,
    profile: &Profile,
    options: &BuildOptions,
    on_stage: impl FnMut(Stage) + Send,
) -> Result<Nav, BuildError> {
    validate(level, profile)?;
    on_threads(options, || stages(level, profile, options, on_stage))
}

fn on_threads(
    options: &BuildOptions,
    work: impl FnOnce() -> Result<Nav, BuildError> + Send,
) -> Result<Nav, BuildError> {
    let Some(threads) = options.threads else { return work() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get());
    // Scoped, so that its threads have finished when the build has.
    let built = pool.build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(work));
    built.map_err(|error| BuildError::Threads(error.to_string()))?
}

fn validate(level: &Level, profile: &Profile) -> Result<(), BuildError> {
    profile.validate()?;
    level.annotations.validate().map_err(|error| BuildError::Annotation(error.to_string()))
}

fn stages(
    level: &Level,
    profile: &Profile,
    options: &BuildOptions,
    mut begin: impl FnMut(Stage) + Send,
) -> Result<Nav, BuildError> {
    begin(Stage::Surface);
    let agent = Agent::new(profile, free_space::frame(level, profile)?, options.turns);
    whole(level, profile, &agent, Plan::new(level, profile, options), begin)
}

fn whole(
    level: &Level,
    profile: &Profile,
    agent: &Agent,
    plan: Plan,
    mut begin: impl FnMut(Stage) + Send,
) -> Result<Nav, BuildError> {
    let geometry = if plan.carves { carved } else { grown };
    let (floor, scene, (spaces, volumes, under)) =
        geometry(level, profile, agent, plan, &mut begin)?;
    begin(Stage::Traversals);
    let data = Data::of_walks(header(level, profile, agent, plan), scene, floor, spaces, volumes);
    finish(Nav::from(data), level, (&under, None), plan, begin)
}

fn has_floor(floor: &Floor, profile: &Profile) -> Result<(), BuildError> {
    (!floor.sectors.is_empty()).then_some(()).ok_or(BuildError::NoFloor { up: profile.up })
}

fn header(level: &Level, profile: &Profile, agent: &Agent, plan: Plan) -> Header {
    let costs = level.annotations.area_costs().into_iter();
    Header {
        name: level.name.clone(),
        map_hash: level.hash,
        map_bytes: level.file_bytes,
        map_checksum: level.checksum,
        map_surfaces: surface_count(level),
        provenance: level.provenance.clone(),
        profile: profile.clone(),
        hull: String::new(),
        frame: agent.frame,
        places: level.places.clone(),
        areas: costs.map(|(name, cost)| (name.into(), cost as f32)).collect(),
        turns: agent.turns,
        lacks_jumps: !plan.jumps,
        leeway: (Brief::promise(agent) as f32, plan.is_mesh),
        squares: None,
        remarks: level.remarks.clone(),
        light: level.light.clone(),
    }
}

fn surface_count(level: &Level) -> u32 {
    level.solids.iter().map(|it| it.surface.saturating_add(1)).max().unwrap_or(0)
}

/// Adds the traversals and the tables to a `nav` of walks.
fn finish(
    mut nav: Nav,
    level: &Level,
    (under, earlier): (&[Option<u32>], Option<traversals::Earlier>),
    plan: Plan,
    mut begin: impl FnMut(Stage),
) -> Result<Nav, BuildError> {
    let under = (!plan.is_mesh).then_some(under);
    let touches = traversals::add_traversals(
        &mut nav,
        &level.annotations,
        (under, plan.within.is_some()),
        earlier,
    )?;
    begin(Stage::Tables);
    wayless_core::route::make_graph(nav.data_mut(), &touches);
    if plan.within.is_some() {
        return Ok(nav);
    }
    let data = nav.data();
    let prepare = || {
        if !plan.defers_tables {
            data.preparations(false).par_iter().for_each(|prepare| prepare())
        }
    };
    let (atlas, ()) = rayon::join(|| (!plan.carves).then(|| atlas::atlas(data)), prepare);
    nav.data_mut().atlas = atlas.unwrap_or_default();
    Ok(nav)
}

/// What the first two stages make.
type Geometry = (Floor, Scene, volumes::Found);

/// From a floor that is carved in plan.
fn carved(
    level: &Level,
    profile: &Profile,
    agent: &Agent,
    plan: Plan,
    begin: &mut (dyn FnMut(Stage) + Send),
) -> Result<Geometry, BuildError> {
    let (mut sectors, soup, shells) = carving::carve(level, agent);
    islands::sort_out(&mut sectors, (&soup, &shells), level, agent);
    has_floor(&sectors.floor, profile)?;
    let soup = Arc::new(soup);
    let scene = scene::of_soup(level, soup.clone(), agent, profile);
    begin(Stage::Volumes);
    let volumes = if plan.volumes {
        carving::measure_hover(&mut sectors, &soup, agent);
        let space = free_space::of_soup(&soup, level, agent);
        volumes::volumes(&space, &scene, &sectors, &Brief::new(level, agent, plan))
    } else {
        volumes::none(agent)
    };

    Ok((sectors.floor, scene, volumes))
}

/// From exact solids that each hull has grown, which take more memory than all else.
fn grown(
    level: &Level,
    profile: &Profile,
    agent: &Agent,
    plan: Plan,
    begin: &mut (dyn FnMut(Stage) + Send),
) -> Result<Geometry, BuildError> {
    let space = free_space::free_space(level, agent);
    let surface = || {
        let mut sectors = surface(level, &space, agent);
        if plan.is_mesh {
            let soup = carving::Triangles::new(level, &agent.frame).soup;
            islands::sort_out(&mut sectors, (&soup, &shells::Shells::new(&soup)), level, agent);
        }
        has_floor(&sectors.floor, profile)?;
        begin(Stage::Volumes);
        Ok::<_, BuildError>(sectors)
    };
    let (sectors, mut scene) = rayon::join(surface, || scene::scene(level, &space, agent, profile));
    let sectors = sectors?;
    let volumes = match plan.volumes {
        true => volumes::volumes(&space, &scene, &sectors, &Brief::new(level, agent, plan)),
        false => volumes::none(agent),
    };
    drop(space);
    scene.points = scene::opaque(level, agent);
    Ok((sectors.floor, scene, volumes))
}

fn surface(level: &Level, space: &FreeSpace, agent: &Agent) -> Sectors {
    surface_of(floor::regions(level, space.lowest()), level, space, agent)
}

fn surface_of(parts: Vec<floor::Part>, level: &Level, space: &FreeSpace, agent: &Agent) -> Sectors {
    let draft = |part| Draft::new(&floor::floor(level, space, part, agent), agent);
    let drafts = parts.into_par_iter().with_max_len(1).map(draft).collect();
    let mut sectors = sectors::sectors(drafts, agent);
    floor::name_surfaces(&mut sectors.floor, space.lowest());
    sectors
}

/// Runs only [`Stage::Surface`], and gives the number of sectors. It is hidden since only benchmarks
/// have a use for it.
#[doc(hidden)]
pub fn count_sectors(level: &Level, profile: &Profile) -> Result<usize, BuildError> {
    let agent = Agent::new(profile, free_space::frame(level, profile)?, false);
    Ok(surface(level, &free_space::free_space(level, &agent), &agent).floor.sectors.len())
}
