//! What a build makes, and by which method.

use wayless_core::data::Data;
use wayless_world::{Level, Profile, Shape};

use crate::BuildOptions;

#[derive(Clone, Copy)]
pub(crate) struct Plan {
    /// Whether the level is a mesh, and not a game's map.
    pub(crate) is_mesh: bool,
    /// Whether the floor is carved in plan, and not cut from solids that the hull has grown.
    pub(crate) carves: bool,
    pub(crate) jumps: bool,
    pub(crate) volumes: bool,
    pub(crate) defers_tables: bool,
    /// For an excerpt that a chunk is cut from, the rectangle in which it is true to the level, in ticks.
    pub(crate) within: Option<[glam::IVec2; 2]>,
}

impl Plan {
    pub(crate) fn new(level: &Level, profile: &Profile, options: &BuildOptions) -> Self {
        let is_compiled = level.interior.is_some()
            || level.solids.iter().any(|solid| matches!(solid.shape, Shape::ClipHulls(_)));
        let is_mesh =
            !is_compiled && level.game.as_deref().map_or(profile.round, |it| it == "person");
        Self {
            is_mesh,
            carves: is_mesh && profile.round,
            jumps: options.jumps || !is_mesh,
            // A swim goes from volume to volume.
            volumes: options.volumes || !is_mesh || !level.liquids.is_empty(),
            within: None,
            defers_tables: options.defers_tables,
        }
    }

    /// For `level`, with all that `old` was built with.
    pub(crate) fn like(old: &Data, level: &Level) -> Self {
        let options = BuildOptions {
            jumps: !old.header.lacks_jumps,
            volumes: old.has_volumes(),

            ..BuildOptions::default()
        };
        Self::new(level, &old.header.profile, &options)
    }
}
