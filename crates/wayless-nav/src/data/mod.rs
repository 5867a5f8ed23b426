//! The arrays that a [`Nav`](crate::Nav) is made of, for the crates of Wayless that fill them.
//!
//! This module is no part of the public interface, and changes without notice.
//!
//! Everything here is in local coordinates, and a position in any stance is where the standing
//! hull's origin would be over the same feet.

mod atlas;
mod graph;
mod tables;
mod traversal;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec2};
use serde::{Deserialize, Serialize};
use wayless_geom::{Aabb, Bvh, Plane};
use wayless_world::{Frame, Light, Physics, Place, Profile, Provenance, Scene, Stance};

pub use atlas::*;
pub use graph::{Areas, Graph, Node, Role, Sightline};
pub use tables::*;
pub use traversal::{Site, Style, Traversal};

pub use crate::file::{Replacement, begins_as_wnav};
pub use crate::floor::Spot;
pub use crate::footing::Footing;
pub use crate::horizon::Region;
pub use crate::index::Index;
pub use crate::overlay::Overlay;
pub use crate::rim::Rim;
pub use crate::route::{Pace, QueryMemory, corners, make_graph, sightlines_from, views_from};
pub use crate::splice::{Rectangle, Scrap, column, joined};
pub use crate::steer::{Flight, Leaper, Outcome, Phase, Pilot, Stage, heading};
pub use crate::tread::Tread;
use crate::{Area, BoundKind, LinkFlags};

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
    pub header: Header,
    pub scene: Scene,
    pub floor: Floor,
    /// One for each stance of the profile, standing first.
    pub spaces: Vec<Space>,
    pub volumes: Volumes,
    pub traversals: Vec<Traversal>,
    /// For each place, the box that a hull must touch, once the place has dropped to the floor.
    pub place_boxes: Vec<Aabb>,
    pub graph: Graph,
    pub tables: Tables,
    /// Filled in by [`Nav::from_data`](crate::Nav::from_data).
    pub index: Index,
    /// Only in a [`World`](crate::World)'s working copy.
    pub overlay: Option<Box<Overlay>>,
}

/// What is small enough to be stored as text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub name: String,
    pub map_hash: u64,
    #[serde(default)]
    pub map_bytes: u64,
    #[serde(default)]
    pub map_checksum: Option<u32>,
    /// One more than the highest number of a map surface.
    #[serde(default)]
    pub map_surfaces: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provenance: Option<Provenance>,
    pub profile: Profile,
    pub frame: Frame,
    pub places: Vec<Place>,
    /// The name and the cost of each area that the user defined, in the order of their flags.
    pub areas: Vec<(String, f32)>,
    /// Whether it is an object whose sectors hold however it is turned.
    #[serde(default)]
    pub turns: bool,
    /// It has sections of its own.
    #[serde(skip)]
    pub light: Option<Light>,
}

/// A run of items in another array.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    /// Appends `items` to `array`, and gives their run.
    pub fn append<T>(array: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = array.len() as u32;
        array.extend(items);
        Self { start, end: array.len() as u32 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The sectors and their links.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Floor {
    pub sectors: Vec<Sector>,
    pub links: Vec<Link>,
    pub surfaces: Vec<u32>,
    pub bvh: Bvh,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Sector {
    /// Anticlockwise.
    pub links: Run,
    pub surfaces: Run,
    /// Its plane is `z = slope · (x, y) + height`.
    pub slope: Vec2,
    pub height: f32,
    /// The most that the real floor rises over the plane.
    pub bumps: f32,
    pub area: Area,
    /// The same for all sectors that links join.
    pub island: u32,
    /// 1 if a player can get there.
    pub reachable: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Link {
    pub from: Vec2,
    pub to: Vec2,
    pub left: u32,
    pub right: u32,
    /// The right sector's link that runs the other way.
    pub twin: u32,
    pub flags: LinkFlags,
}

/// One hull's volumes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Space {
    pub volumes: Run,
    /// Over that run of volumes.
    pub bvh: Bvh,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Volumes {
    pub volumes: Vec<Volume>,
    pub bounds: Vec<Bound>,
    /// An overlap of two ground volumes is a walk if they share space. For these pairs, which are
    /// sorted, it is the other way round.
    pub exceptions: Vec<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Volume {
    /// In a ground volume, the floor comes first.
    pub bounds: Run,
    pub extent: Aabb,
    /// How far over the first bound solid may rise.
    pub bumps: f32,
    pub kind: u32,
    pub area: Area,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Bound {
    /// The unit normal and the distance.
    pub equation: [f32; 4],
    pub offset: i64,
    pub normal: IVec3,
    pub kind: u32,
}

impl Bound {
    pub fn new(plane: Plane, kind: BoundKind) -> Self {
        let (normal, distance) = plane.equation();
        let equation = normal.extend(distance).as_vec4().to_array();
        Self { equation, offset: plane.offset(), normal: plane.normal(), kind: kind as u32 }
    }

    pub fn plane(&self) -> Option<Plane> {
        Plane::from_integers(self.normal, self.offset)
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

impl Volumes {
    pub fn get(&self, id: u32) -> (Volume, &[Bound]) {
        let volume = self.volumes[id as usize];
        (volume, &self.bounds[volume.bounds.range()])
    }

    /// Appends volumes, each with its bounds, whose run it fills in.
    pub fn append(
        &mut self,
        all: impl Iterator<Item = (Volume, impl Iterator<Item = Bound>)>,
    ) -> Run {
        let stored =
            |(volume, bounds)| Volume { bounds: Run::append(&mut self.bounds, bounds), ..volume };
        Run::append(&mut self.volumes, all.map(stored))
    }

    /// Appends all the volumes of one hull.
    pub fn add_space<'a>(&mut self, all: impl Iterator<Item = (Volume, &'a [Bound])>) -> Space {
        let volumes = self.append(all.map(|(volume, bounds)| (volume, bounds.iter().copied())));
        let extent = |volume: &Volume| volume.extent.grown(glam::Vec3::splat(TOLERANCE));
        Space { volumes, bvh: Bvh::new(self.volumes[volumes.range()].iter().map(extent)) }
    }
}

impl Data {
    /// With no traversals, nodes, tables or index yet.
    pub fn of_walks(
        header: Header,
        scene: Scene,
        floor: Floor,
        spaces: Vec<Space>,
        volumes: Volumes,
    ) -> Self {
        let (traversals, place_boxes, graph, tables, index, overlay) = Default::default();
        Self {
            header,
            scene,
            floor,
            spaces,
            volumes,
            traversals,
            place_boxes,
            graph,
            tables,
            index,
            overlay,
        }
    }

    /// Whether positions, and the indices of places, movers and triggers, mean the same in both.
    pub(crate) fn is_of_one_map_with(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|Self { header, scene, spaces, .. }| {
            let counts =
                [header.places.len(), header.areas.len(), scene.triggers.len(), spaces.len()];
            let ways: Vec<_> = scene.movers.iter().map(|mover| mover.activations.len()).collect();
            (&header.profile, header.frame, counts, ways)
        });
        own == other
    }

    pub(crate) fn physics(&self) -> Physics<'_> {
        Physics::new(&self.header.profile, &self.header.frame, &self.scene)
    }

    /// The space of `stance`, or the standing one in a game that lacks that stance.
    #[inline]
    pub fn space(&self, stance: Stance) -> &Space {
        self.spaces.get(stance as usize).unwrap_or(&self.spaces[0])
    }
}
