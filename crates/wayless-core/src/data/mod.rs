//! The arrays that a compiled level is made of.

mod atlas;
mod cutter;
mod flags;
mod floor;
mod graph;
mod horizon;
pub mod index;
mod kinds;
mod network;
mod overlay;
mod squares;
mod tracts;
mod traversal;
mod tread;
mod volumes;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};
use wayless_geom::Aabb;
use wayless_world::{Frame, Light, Physics, Place, Profile, Provenance, Remarks, Scene, Stance};

pub use atlas::*;
pub use cutter::{Cutter, Cutters, Effect};
pub use flags::{Area, LinkFlags, MEDIA, named_area};
pub use floor::{Floor, Link, Sector};
pub use graph::{Areas, Graph, Node, Role};
pub use horizon::Region;
pub use kinds::{TraversalId, TraversalKind};
pub(crate) use network::{Cluster, Gate, Network, Seat, Stale, Stop, StopKind, Table, Views};
pub use network::{Networks, Purpose};
pub use overlay::{Overlay, Slot, Tract};
pub use squares::{SquareGrid, Squares, on_grid};

pub use traversal::{Air, Launch, Manoeuvre, Mover, Needs, Press, RunUp, Site, Touch, Traversal};
pub use tread::Tread;
pub use volumes::{Bound, BoundKind, Space, Volume, VolumeId, VolumeKind, Volumes};

use index::Index;
pub use index::LANES;

/// The run-time tolerance: a position this near a sector or a volume is in it.
pub const TOLERANCE: f32 = 3.0 / 16.0;

/// How far the positions that queries give keep from floors and walls: the widest gap that an
/// engine's trace leaves.
pub const CLEARANCE: f32 = 1.0 / 8.0;

/// A player starts with this much health, and all damage is out of it.
pub const HEALTH: f32 = 100.0;

/// An index that names nothing.
pub const NONE: u32 = u32::MAX;

/// All of a `Nav`.
#[derive(Clone, Debug, PartialEq)]
pub struct Data {
    /// Its game, its places and where it came from.
    pub header: Header,
    /// What players collide with.
    pub scene: Scene,
    /// Where they walk.
    pub floor: Floor,
    /// One for each stance of the profile, standing first.
    pub spaces: Vec<Space>,
    /// Those of all stances.
    pub volumes: Volumes,
    /// The moves that are not walks.
    pub traversals: Vec<Traversal>,
    /// For each place, the box that a hull must touch, once the place has dropped to the floor.
    pub place_boxes: Vec<Aabb>,
    /// Where routes turn, or change their manner.
    pub graph: Graph,
    /// For locating. A large level has an empty one.
    pub atlas: Atlas,
    /// Filled in by [`Data::indexed`].
    pub index: Index,
    /// Only in a `World`'s working copy.
    pub overlay: Option<Box<Overlay>>,
}

/// What is small enough to be stored as text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The map's.
    pub name: String,
    /// The XXH3 hash of the map's file.
    pub map_hash: u64,
    /// The length of that file.
    #[serde(default)]
    pub map_bytes: u64,
    /// The checksum by which a game's server knows it.
    #[serde(default)]
    pub map_checksum: Option<u32>,
    /// One more than the highest number of a map surface.
    #[serde(default)]
    pub map_surfaces: u32,
    /// What the level was read from, to tell when it is out of date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provenance: Option<Provenance>,
    /// The game that it was built for.
    pub profile: Profile,
    /// The name of that profile's hull, if it is not the first that its file has.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub hull: String,
    /// Between the map's coordinates and local ones.
    pub frame: Frame,
    /// In the map's coordinates.
    pub places: Vec<Place>,
    /// The name and the cost of each area that the user defined, in the order of their flags.
    pub areas: Vec<(String, f32)>,
    /// Whether it is an object whose sectors hold however it is turned.
    #[serde(default)]
    pub turns: bool,
    /// Whether it is a mesh that was built without its jumps and drops.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_jumps: bool,
    /// How far from clutter free space may be in no volume, in local units, and whether the floor may too.
    #[serde(default)]
    pub leeway: (f32, bool),
    /// If it is made of chunks, their grid, and the indices of those that it was joined from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub squares: Option<(SquareGrid, Vec<[i32; 2]>)>,
    /// What the importer saw that a check should know.
    #[serde(default, skip_serializing_if = "Remarks::is_empty")]
    pub remarks: Remarks,
    /// It has sections of its own.
    #[serde(skip)]
    pub light: Option<Light>,
}

/// A run of items in another array.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Run {
    /// The index of the first.
    pub start: u32,
    /// The index after the last.
    pub end: u32,
}

impl Run {
    /// Appends `items` to `array`, and gives their run.
    pub fn append<T>(array: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = array.len() as u32;
        array.extend(items);
        Self { start, end: array.len() as u32 }
    }

    /// Their indices.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Header {
    /// How far a stance's origin lies below the standing hull's, in local units.
    #[inline]
    pub fn sink(&self, stance: Stance) -> f64 {
        let standing = self.profile.standing;
        let hull = self.profile.hull(stance).unwrap_or(standing);
        (standing.origin_height - hull.origin_height) * self.frame.scale()
    }

    /// A length of the map's, in local units.
    #[inline]
    pub fn local(&self, length: f64) -> f32 {
        (length * self.frame.scale()) as f32
    }
}

impl Data {
    /// With no traversals, nodes, atlas or index yet. A carved floor's leanable arcs are flagged
    /// here, since the floor alone does not know their radius.
    pub fn of_walks(
        header: Header,
        scene: Scene,
        floor: Floor,
        spaces: Vec<Space>,
        volumes: Volumes,
    ) -> Self {
        let (traversals, place_boxes, graph, atlas, index, overlay) = Default::default();
        let mut data = Self {
            header,
            scene,
            floor,
            spaces,
            volumes,
            traversals,
            place_boxes,
            graph,
            atlas,
            index,
            overlay,
        };
        if let Some(radius) = data.arc_radius() {
            for sector in 0..data.floor.sectors.len() as u32 {
                data.floor.flag_leanable_arcs(sector, |_, _| true, radius);
            }
        }
        data
    }

    /// That of the arcs by which the floor goes round corners, if it was carved.
    pub fn arc_radius(&self) -> Option<f64> {
        let Header { profile, frame, .. } = &self.header;
        let radius = profile.crouched.unwrap_or(profile.standing).radius;
        self.scene.soup().map(|_| radius * frame.scale())
    }

    /// Whether it is for the same hull as `other`, and [the same map](Data::is_for_the_map_of).
    pub fn is_of_one_map_with(&self, other: &Self) -> bool {
        self.header.profile == other.header.profile
            && self.spaces.len() == other.spaces.len()
            && self.is_for_the_map_of(other)
    }

    /// Whether positions, and the indices of places, movers and triggers, mean the same in both.
    pub fn is_for_the_map_of(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|Self { header, scene, .. }| {
            let counts =
                [header.places.len(), header.areas.len(), scene.triggers.len(), scene.relays.len()];
            let ways: Vec<_> = scene.movers.iter().map(|mover| mover.activations.len()).collect();
            (header.frame, counts, ways)
        });
        own == other
    }

    /// From the origin of a stance's hull in the map's coordinates.
    #[inline]
    pub fn to_local(&self, position: DVec3, stance: Stance) -> Vec3 {
        let local = self.header.frame.to_local(position);
        local.with_z(local.z + self.index.sinks[stance as usize]).as_vec3()
    }

    /// To the origin of a stance's hull in the map's coordinates.
    #[inline]
    pub fn to_map(&self, position: impl Into<DVec3>, stance: Stance) -> DVec3 {
        let local: DVec3 = position.into();
        self.header.frame.to_map(local.with_z(local.z - self.index.sinks[stance as usize]))
    }

    /// The number of changes that a world has had, or 0 in a level.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.overlay.as_ref().map_or(0, |overlay| overlay.revision)
    }

    /// Whether it has volumes. A mesh is built without, unless they are asked for.
    #[inline]
    pub fn has_volumes(&self) -> bool {
        !self.volumes.volumes.is_empty()
            || self.overlay.as_ref().is_some_and(|it| !it.volume_runs.is_empty())
    }

    /// The game's movement in this level.
    pub fn physics(&self) -> Physics<'_> {
        Physics::new(&self.header.profile, &self.header.frame, &self.scene)
    }

    /// The space of `stance`, or the standing one in a game that lacks that stance.
    #[inline]
    pub fn space(&self, stance: Stance) -> &Space {
        self.spaces.get(stance as usize).unwrap_or(&self.spaces[0])
    }
}
