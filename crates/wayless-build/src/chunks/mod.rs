//! Builds a level a square at a time.

mod excerpt;
mod rebuilder;
mod region;

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use wayless_core::data::SquareGrid;
use wayless_core::floor::column;
use wayless_geom::{Aabb, Bvh, grid};
use wayless_nav::Chunk;
use wayless_world::{Frame, Level, Profile};
use xxhash_rust::xxh3::xxh3_64;

pub use rebuilder::Rebuilder;

use crate::agent::Agent;
use crate::free_space::{self, local_extent};
use crate::plan::Plan;
use crate::{BuildError, BuildOptions};

/// Builds the [`Chunk`]s of a level one at a time, each from the solids in and round its square.
///
/// For a world that is generated as it is played, make a builder for each chunk. Its level needs
/// only the solids within [`ChunkBuilder::margin`] of the square, but the same name and entities as all the others.
///
/// ```
/// use wayless_build::{BuildOptions, ChunkBuilder};
/// use wayless_nav::World;
/// use wayless_world::{Level, Profile, Shape, Solid};
///
/// let ground = Shape::cuboid([0.0, -1.0, -32.0].into(), [96.0, 0.0, 0.0].into());
/// let mut level = Level::default();
/// level.solids.push(Solid::new(ground, 0));
/// let profile = Profile::built_in("person")?;
/// let builder = ChunkBuilder::new(&level, &profile, 32.0, &BuildOptions::default())?;
///
/// let (here, far) = ([5.0, 0.0, -5.0], [60.0, 0.0, -5.0]);
/// let mut world = World::of_chunks(&builder.build([0, 0])?)?;
/// assert!(world.route(here, far)?.is_partial);
/// world.add_chunk(&builder.build([1, 0])?.unwrap())?;
/// assert!(!world.route(here, far)?.is_partial);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ChunkBuilder<'a> {
    level: &'a Level,
    profile: &'a Profile,
    agent: Agent,
    plan: Plan,
    grid: SquareGrid,
    batch: u64,
    /// Over the level's solids.
    solids: Bvh,
    surfaces: u32,
}

impl<'a> ChunkBuilder<'a> {
    /// For squares `size` across. A build runs on the current `rayon` pool, whatever `options` say.
    pub fn new(
        level: &'a Level,
        profile: &'a Profile,
        size: f64,
        options: &BuildOptions,
    ) -> Result<Self, BuildError> {
        crate::validate(level, profile)?;
        Self::in_frame(level, profile, (shared_frame(level, profile)?, size), options)
    }

    fn in_frame(
        level: &'a Level,
        profile: &'a Profile,
        (frame, size): (Frame, f64),
        options: &BuildOptions,
    ) -> Result<Self, BuildError> {
        let (grid, plan) = (Chunk::grid(&frame, size)?, Plan::new(level, profile, options));
        let boxes = Vec::from_iter(level.solids.iter().map(|it| local_extent(&it.shape, &frame)));
        let places = level.places.iter().map(|it| it.origin.to_string());
        let alike = [plan.carves, plan.jumps, options.turns].map(|it| it.to_string());
        let batch =
            xxh3_64(String::from_iter(places.chain(alike).chain([level.name.clone()])).as_bytes());
        let agent = Agent::new(profile, frame, options.turns);
        let surfaces = crate::surface_count(level);
        Ok(Self { level, profile, agent, plan, grid, batch, solids: Bvh::new(boxes), surfaces })
    }

    /// Whether the level is a mesh, and not a game's map.
    pub fn is_for_mesh(&self) -> bool {
        self.plan.is_mesh
    }

    /// How far beyond its square the solids matter to a chunk, unless a teleporter, a pad, a mover or
    /// one of the user's traversals leads farther.
    pub fn margin(&self) -> f64 {
        f64::from(self.local_margin()) / self.agent.frame.scale()
    }

    /// The indices of the squares that any solid touches.
    pub fn indices(&self) -> Result<Vec<[i32; 2]>, BuildError> {
        let radius = self.local(self.profile.standing.radius);
        let near = |index| column(self.grid.square(index)).grown(Vec3::splat(radius));
        let all = Chunk::indices_in(&self.grid, &self.solids.bounds().grown(Vec3::splat(radius)))?;
        Ok(all.filter(|&index| self.solids.any_touching(&near(index), |_| true)).collect())
    }

    /// Those of the chunks that must be built again after an edit in the box between two corners.
    pub fn indices_near(&self, corners: [DVec3; 2]) -> Result<Vec<[i32; 2]>, BuildError> {
        let edit = Aabb::around(crate::edit::local_box(corners, &self.agent.frame)?);
        let margin = Vec3::splat(self.local_margin());
        let mut indices = Vec::new();
        for from in self
            .leads()
            .iter()
            .filter(|it| it.to.grown(margin).touches(&edit))
            .map(|it| it.from)
            .chain([edit])
        {
            indices.extend(Chunk::indices_in(&self.grid, &from.grown(margin))?);
        }
        indices.sort_unstable();
        indices.dedup();
        indices.retain(|&index| self.region(index).touches(&edit));
        Ok(indices)
    }

    /// The chunk with this [index](Chunk::index), unless its square has no floor.
    pub fn build(&self, index: [i32; 2]) -> Result<Option<Chunk>, BuildError> {
        let region = self.region(index);
        let excerpt = self.excerpt(index, &region);
        if excerpt.solids.is_empty() {
            return Ok(None);
        }
        // Beyond the region, space only seems free.
        let known = region.grown(Vec3::splat(-2.0 * self.local(self.profile.standing.radius)));
        let within =
            [known.min, known.max].map(|it| grid::snap(it.with_z(0.0).as_dvec3()).truncate());
        let plan = Plan { within: Some(within), ..self.plan };
        let mut nav = match crate::whole(&excerpt, self.profile, &self.agent, plan, |_| ()) {
            Err(BuildError::NoFloor { .. }) => return Ok(None),
            built => built?,
        };
        let data = nav.data_mut();
        data.header.map_surfaces = self.surfaces;
        Ok(Chunk::of_excerpt(data, (self.batch, self.grid), index, &known))
    }

    /// Every chunk of the level, a few at a time.
    pub fn build_all(&self) -> Result<Vec<Chunk>, BuildError> {
        let built =
            self.indices()?.into_par_iter().filter_map(|index| self.build(index).transpose());
        let chunks: Vec<Chunk> = built.collect::<Result<_, _>>()?;
        if chunks.is_empty() {
            Err(BuildError::NoFloor { up: self.profile.up })
        } else {
            Ok(chunks)
        }
    }

    fn local(&self, length: f64) -> f32 {
        (length * self.agent.frame.scale()) as f32
    }
}

/// One about the map's origin, on which the parts of a world agree, unless the level is far from that.
fn shared_frame(level: &Level, profile: &Profile) -> Result<Frame, BuildError> {
    let frame = Frame::new(profile, DVec3::ZERO);
    let fits = |it: Aabb| {
        it == Aabb::EMPTY
            || f64::from(it.min.abs().max(it.max.abs()).max_element()) < free_space::USABLE
    };
    if level.solids.iter().all(|it| fits(local_extent(&it.shape, &frame))) {
        Ok(frame)
    } else {
        free_space::frame(level, profile)
    }
}
