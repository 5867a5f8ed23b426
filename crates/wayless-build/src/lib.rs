//! Compiles a [`Level`] into a [`Nav`]. Each stage is a module, from plain data to plain data.

mod agent;
mod boundary;
mod error;
mod floor;
mod free_space;
mod graph;
mod groups;
mod patch;
mod point_volumes;
mod scene;
mod sectors;
mod tables;
pub mod toolkit;
mod traversals;
mod volumes;

use wayless_nav::Nav;
use wayless_nav::data::{Data, Graph, Header, Index, Tables};
use wayless_world::{Level, Profile};

pub use error::BuildError;
pub use point_volumes::PointVolumes;

use agent::Agent;

/// How a build runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuildOptions {
    /// The number of threads, or `None` for those of the current `rayon` pool: one a core.
    ///
    /// The result is the same, byte for byte, with any number.
    pub threads: Option<std::num::NonZeroUsize>,
    /// Whether to give even a small level the hierarchy of a large one, in place of its all-pairs
    /// tables. Long routes are then nearly the quickest, and not exactly.
    pub hierarchy: bool,
}

/// A part of a build. They run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// From the level to linked sectors.
    Surface,
    /// Volumes and their overlaps.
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
    profile.validate()?;
    level.annotations.validate().map_err(|error| BuildError::Annotation(error.to_string()))?;
    let Some(threads) = options.threads else { return stages(level, profile, options, on_stage) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
    let pool = pool.map_err(|error| BuildError::Threads(error.to_string()))?;
    pool.install(|| stages(level, profile, options, on_stage))
}

fn stages(
    level: &Level,
    profile: &Profile,
    options: &BuildOptions,
    mut begin: impl FnMut(Stage),
) -> Result<Nav, BuildError> {
    begin(Stage::Surface);
    let agent = Agent::new(profile, free_space::frame(level, profile)?);
    let space = free_space::free_space(level, &agent);
    let tiles = floor::floor(level, &space, &agent);
    let sectors = sectors::sectors(&tiles, &agent);
    if sectors.floor.sectors.is_empty() {
        return Err(BuildError::NoFloor { up: profile.up });
    }

    begin(Stage::Volumes);
    let scene = scene::scene(level, &space, &agent, profile);
    let (spaces, volumes, sealed) = volumes::volumes(&space, &scene, &sectors, &agent);

    begin(Stage::Traversals);

    let header = Header {
        name: level.name.clone(),
        map_hash: level.hash,
        profile: profile.clone(),
        frame: agent.frame,
        places: level.places.clone(),
        areas: level
            .annotations
            .area_costs()
            .into_iter()
            .map(|(name, cost)| (name.into(), cost as f32))
            .collect(),
    };
    let mut data = Data {
        header,
        scene,
        floor: sectors.floor,
        spaces,
        volumes,
        traversals: Vec::new(),
        place_boxes: Vec::new(),
        graph: Graph::default(),
        tables: Tables::default(),
        index: Index::default(),
    };
    for (sector, sealed) in data.floor.sectors.iter_mut().zip(sealed) {
        sector.reachable = u32::from(!sealed);
    }
    let mut nav = Nav::from_data(data);
    let touches = traversals::add_traversals(&mut nav, &level.annotations)?;

    begin(Stage::Tables);
    graph::make_graph(nav.data_mut(), &touches);
    tables::add_tables(nav.data_mut(), options.hierarchy);
    Ok(nav)
}
