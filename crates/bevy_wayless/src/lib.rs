//! Navigation for Bevy. Add [`WaylessPlugin`], mark the level with [`LevelMesh`], and give an
//! [`Agent`] a [`Target`].
//!
#![doc = include_str!("../GUIDE.md")]

mod agents;
mod asset;
mod building;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod navigation;
mod things;

use bevy::prelude::*;
use bevy::transform::TransformSystems;
use wayless::{BuildOptions, Profile};

pub use agents::{Agent, Motion, Target, Traversing};
pub use asset::{NavAsset, NavFile};
pub use building::LevelMesh;
pub use events::{
    Arrived, AtDoor, BuildFailed, Built, Failed, Failure, TraversalBegan, TraversalEnded,
};
#[cfg(feature = "gizmos")]
pub use gizmos::{NavGizmos, WaylessGizmosPlugin};
pub use navigation::Navigation;
pub use things::{Door, Obstacle, Platform};
pub use wayless;

/// Builds the level, keeps it up to date, and moves the agents. It needs Bevy's `AssetPlugin`.
///
/// The settings are for a level that is built from meshes. A [`NavFile`] brings its own.
#[derive(Clone, Resource)]
pub struct WaylessPlugin {
    /// The usual agent's size and movement. By default, a person's in metres.
    pub profile: Profile,
    /// Those of other agents, by the name in [`Agent::hull`].
    pub hulls: Vec<(String, Profile)>,
    /// Whether there are jumps and volumes, for one.
    pub options: BuildOptions,
    /// The level is built in squares this wide, and only those near a change are built again.
    pub chunk_size: f64,
}

/// The plug-in's systems, in `PostUpdate`. Agents move before transforms are propagated, and the level is read after.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WaylessSystems;

impl Default for WaylessPlugin {
    fn default() -> Self {
        let profile = Profile::built_in("person").expect("it is built in");
        Self { profile, hulls: Vec::new(), options: BuildOptions::default(), chunk_size: 32.0 }
    }
}

impl WaylessPlugin {
    /// Adds a size of agent.
    #[must_use]
    pub fn with_hull(mut self, name: &str, height: f64, radius: f64) -> Self {
        let mut profile = self.profile.clone();
        profile.scale_to_height(height);
        profile.set_radius(radius);
        self.hulls.push((name.into(), profile));
        self
    }

    /// Lets agents jump and drop, as the profile allows.
    #[must_use]
    pub fn with_jumps(mut self) -> Self {
        self.options.jumps = true;
        self
    }
}

impl Plugin for WaylessPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.clone()).init_resource::<building::Site>();
        app.init_asset::<NavAsset>().register_asset_loader(asset::Loader);
        let has_level = resource_exists::<Navigation>;
        let moves =
            (agents::enrol, agents::steer, things::announce_doors).chain().run_if(has_level);
        let reads = (
            building::build.run_if(not(resource_exists::<NavFile>)),
            asset::adopt.run_if(resource_exists::<NavFile>),
            (
                things::follow::<Obstacle>,
                things::follow::<Door>,
                things::follow::<Platform>,
                things::find_jumps,
            )
                .chain()
                .run_if(has_level),
        );
        let systems = (
            moves.before(TransformSystems::Propagate),
            reads.chain().after(TransformSystems::Propagate),
        );
        app.add_systems(PostUpdate, systems.in_set(WaylessSystems));
    }
}
