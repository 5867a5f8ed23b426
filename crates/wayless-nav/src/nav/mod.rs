//! A compiled map, and all that is read straight from it.

mod changes;
mod chunk;
mod corridor;
mod counted;
mod drawing;
mod exits;
mod extras;
mod file;
mod hulls;
mod local;
mod locate;
mod nearest;
mod outline;
mod overlap;
mod path;
mod ray;

mod sector;
mod source;
mod traversal;
mod volume;
mod waypoints;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use glam::{DVec3, Vec3};
use wayless_core::data::{Data, TOLERANCE, named_area};
use wayless_world::{Deed, Frame, Physics, Place, PlaceKind, Profile, Stance, Tag};

pub use changes::{AreaId, Change, CustomId, ObjectId, ObstacleId};
pub(crate) use changes::{Carrier, Changes, Footprint, Gangway, Ride, enters};
pub(crate) use chunk::Label;
pub use chunk::{Chunk, ChunkError};
pub use corridor::{Corridor, Passage};
pub use drawing::Drawing;
pub use exits::Opening;
pub use local::{Fan, Probe, Room, Standpoint, Stop, Wall};
pub use locate::Location;
pub use overlap::Overlap;
pub(crate) use path::Path;
pub use ray::RayHit;

pub use sector::{Link, LinkId, Sector, SectorId};
pub(crate) use source::{Latest, Source};
pub use traversal::Traversal;
pub use volume::{Bound, Volume};
pub use waypoints::Waypoint;

use crate::Area;
use local::Lottery;
use overlap::Adjacency;

/// Where an agent can be in one map, and how it gets around.
///
/// It never changes, so any number of threads can query it. Clones share its memory. Positions are
/// hull origins, in the map's own units and axes.
#[derive(Debug)]
pub struct Nav {
    pub(crate) data: Arc<Data>,
    pub(crate) annex: Arc<Annex>,
    /// In the one that a [`World`](crate::World) lends, where that world's later states are put.
    pub(crate) latest: Option<Latest>,
    /// The same level for other hulls.
    pub(crate) others: Option<Arc<[Nav]>>,
}

/// What a [`Nav`] has beside its arrays.
#[derive(Clone, Debug, Default)]
pub(crate) struct Annex {
    // Tables that few programs need are made on first use.
    adjacency: OnceLock<Adjacency>,
    pub(crate) lottery: OnceLock<Lottery>,
    /// In a world's working copy, the level as it was built.
    pub(crate) level: Option<Nav>,
    /// The chunks that a world has loaded, and the level that they make.
    pub(crate) chunks: BTreeMap<[i32; 2], Chunk>,
    joined: OnceLock<Option<Nav>>,
    pub(crate) changes: Changes,
}

impl Annex {
    /// For a world's working copy of `level`.
    pub(crate) fn of_world(level: &Nav) -> Self {
        Self { level: Some(level.clone()), ..Self::default() }
    }

    /// Puts a chunk in a square, or empties that.
    pub(crate) fn set_chunk(&mut self, index: [i32; 2], chunk: Option<Chunk>) {
        (self.adjacency, self.joined) = Default::default();
        match chunk {
            Some(chunk) => self.chunks.insert(index, chunk),
            None => self.chunks.remove(&index),
        };
    }
}

impl Clone for Nav {
    /// A clone of a [`World`](crate::World)'s stays as that world is now.
    fn clone(&self) -> Self {
        Self {
            data: self.data.clone(),
            annex: self.annex.clone(),
            latest: None,
            others: self.others.as_ref().map(|all| {
                if self.latest.is_some() { all.iter().cloned().collect() } else { all.clone() }
            }),
        }
    }
}

// How the builder hands over its work. `Data` is internal, so users are not shown this.
#[doc(hidden)]
impl From<Data> for Nav {
    fn from(data: Data) -> Self {
        Self { data: data.indexed().into(), annex: Arc::default(), latest: None, others: None }
    }
}

impl PartialEq for Nav {
    fn eq(&self, other: &Self) -> bool {
        self.data == other.data && self.others() == other.others()
    }
}

/// No place has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the map has no place {name:?}; {}", if *count == 0 {
    "it has none of that class".to_owned()
} else {
    format!("those of that class are numbered 0 to {}", count - 1)
})]
#[non_exhaustive]
pub struct PlaceError {
    /// The name.
    pub name: String,
    /// How many places of that class the map has.
    pub count: usize,
}

impl Nav {
    // The builder, the exporters and the bot work on the arrays of `wayless-core`, which is internal.
    #[doc(hidden)]
    pub fn data(&self) -> &Data {
        &self.data
    }

    // As above. It copies the arrays if they are shared.
    #[doc(hidden)]
    pub fn data_mut(&mut self) -> &mut Data {
        Arc::make_mut(&mut self.data)
    }

    /// Makes the tables that routes read, so that the first does not wait for them.
    pub(crate) fn prepared(self) -> Self {
        self.data.preparations(false).iter().for_each(|prepare| prepare());
        self
    }

    /// Itself or, if it is a [`World`](crate::World)'s, the level as it was built.
    ///
    /// For a world of chunks, the first call after one has come or gone [joins](Nav::join) them.
    pub fn as_built(&self) -> &Self {
        let Annex { level: Some(level), chunks, joined, .. } = &*self.annex else { return self };
        let joined =
            (!chunks.is_empty()).then(|| joined.get_or_init(|| Self::join(chunks.values()).ok()));
        joined.and_then(Option::as_ref).unwrap_or(level)
    }

    /// The name of the map that it was built from.
    pub fn name(&self) -> &str {
        &self.data.header.name
    }

    /// The XXH3 hash of that map's file.
    pub fn map_hash(&self) -> u64 {
        self.data.header.map_hash
    }

    /// The game that it was built for.
    pub fn profile(&self) -> &Profile {
        &self.data.header.profile
    }

    /// Between the map's coordinates and the local ones that [`Nav::physics`] works in.
    pub fn frame(&self) -> &Frame {
        &self.data.header.frame
    }

    /// The game's movement in this level.
    pub fn physics(&self) -> Physics<'_> {
        self.data.physics()
    }

    /// The same, with ticks of so many seconds in place of the profile's, if any are given.
    pub(crate) fn physics_with(&self, tick: Option<f32>) -> Physics<'_> {
        tick.into_iter().fold(self.physics(), Physics::with_tick)
    }

    /// How far outside a sector or volume a position may be and still count as in it.
    ///
    /// It is 3/16 of a unit for a hull of Quake's size, and scales with the hull.
    pub fn tolerance(&self) -> f64 {
        f64::from(TOLERANCE) / self.data.header.frame.scale()
    }

    /// The map's spawns, items and objectives.
    pub fn places(&self) -> &[Place] {
        &self.data.header.places
    }

    /// Finds a place by name: a class such as `weapon_railgun`, or `spawn`, `item`, `objective`,
    /// `zone` or `exit`.
    ///
    /// A suffix such as `:2` picks among several, counting from 0 in the map's order.
    pub fn place(&self, name: &str) -> Result<&Place, PlaceError> {
        let (class, number) = name.rsplit_once(':').unwrap_or((name, "0"));
        let kind = match class {
            "spawn" => Some(PlaceKind::Spawn),
            "item" => Some(PlaceKind::Item),
            "objective" => Some(PlaceKind::Objective),
            "zone" => Some(PlaceKind::Zone),
            "exit" => Some(PlaceKind::Exit),
            _ => None,
        };
        let matches = |place: &&Place| Some(place.kind) == kind || place.class == class;
        let all = || self.places().iter().filter(matches);
        let found = number.parse().ok().and_then(|number| all().nth(number));
        found.ok_or_else(|| PlaceError { name: name.to_owned(), count: all().count() })
    }

    /// For each of the places, a name that [`Nav::place`] takes.
    pub fn place_names(&self) -> impl Iterator<Item = String> {
        let mut counts = std::collections::BTreeMap::new();
        self.places().iter().map(move |place| {
            let class = if place.kind == PlaceKind::Spawn { "spawn" } else { &place.class };
            let number = counts.entry(class).and_modify(|count| *count += 1).or_insert(0);
            format!("{class}:{number}")
        })
    }

    /// The entity that a deed is done to, if the level came from a game's map.
    pub fn tag_of(&self, deed: Deed) -> Option<&Tag> {
        match deed {
            Deed::Mover(index) => self.data.scene.movers.get(index as usize)?.tag.as_ref(),
            Deed::Trigger(index) => self.data.scene.triggers.get(index as usize)?.tag.as_ref(),
            Deed::Pickup(index) => self.places().get(index as usize)?.tag.as_ref(),
            _ => None,
        }
    }

    /// The deed that is done to the entity with this [number](Tag::number), if it is a mover, a
    /// trigger or a place.
    pub fn deed_on(&self, number: u32) -> Option<Deed> {
        let (scene, places) = (&self.data.scene, self.places().len());
        let movers = (0..scene.movers.len() as u32).map(Deed::Mover);
        let triggers = (0..scene.triggers.len() as u32).map(Deed::Trigger);
        let mut all = movers.chain(triggers).chain((0..places as u32).map(Deed::Pickup));
        all.find(|&deed| self.tag_of(deed).is_some_and(|tag| tag.number == number))
    }

    /// The flag of an area, for [`Filter::costs`](crate::Filter::costs): one that the user defined
    /// under `name`, or else `water`, `crouch`, `door` or `bot-clip`.
    pub fn area(&self, name: &str) -> Option<Area> {
        let own = self.data.header.areas.iter().take(16).position(|(known, _)| known == name);
        own.map(named_area).or(match name {
            "water" => Some(Area::WATER),
            "crouch" => Some(Area::CROUCH),
            "door" => Some(Area::DOOR),
            "bot-clip" => Some(Area::BOT_CLIP),
            _ => None,
        })
    }

    #[inline]
    pub(crate) fn to_local(&self, position: DVec3, stance: Stance) -> Vec3 {
        self.data.to_local(position, stance)
    }

    #[inline]
    pub(crate) fn to_map(&self, position: impl Into<DVec3>, stance: Stance) -> DVec3 {
        self.data.to_map(position, stance)
    }
}
