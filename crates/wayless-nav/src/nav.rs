//! A compiled map.

use std::sync::OnceLock;

use glam::{DVec3, Vec3};
use wayless_world::{Frame, Physics, Place, PlaceKind, Profile, Stance};

use crate::Area;
use crate::data::{Data, Index, TOLERANCE};
use crate::local::Lottery;
use crate::overlap::Adjacency;

/// Where an agent can be in one map, and how it gets around.
///
/// It never changes, so any number of threads can query it. Positions are hull origins, in the
/// map's own units and axes.
#[derive(Clone, Debug)]
pub struct Nav {
    pub(crate) data: Data,
    // Tables that few programs need are made on first use.
    pub(crate) adjacency: OnceLock<Adjacency>,
    pub(crate) lottery: OnceLock<Lottery>,
}

impl PartialEq for Nav {
    fn eq(&self, other: &Self) -> bool {
        self.data == other.data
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
    #[doc(hidden)]
    pub fn from_data(mut data: Data) -> Self {
        Index::add_to(&mut data);
        Self::with_index(data)
    }

    pub(crate) fn with_index(data: Data) -> Self {
        Self { data, adjacency: OnceLock::new(), lottery: OnceLock::new() }
    }

    #[doc(hidden)]
    pub fn data(&self) -> &Data {
        &self.data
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

    /// Finds a place by name: a class such as `weapon_railgun`, or `spawn`, `item`, `objective` or
    /// `zone`.
    ///
    /// A suffix such as `:2` picks among several, counting from 0 in the map's order.
    pub fn place(&self, name: &str) -> Result<&Place, PlaceError> {
        let (class, number) = name.rsplit_once(':').unwrap_or((name, "0"));
        let kind = match class {
            "spawn" => Some(PlaceKind::Spawn),
            "item" => Some(PlaceKind::Item),
            "objective" => Some(PlaceKind::Objective),
            "zone" => Some(PlaceKind::Zone),
            _ => None,
        };
        let matches = |place: &&Place| Some(place.kind) == kind || place.class == class;
        let all = || self.places().iter().filter(matches);
        let found = number.parse().ok().and_then(|number| all().nth(number));
        found.ok_or_else(|| PlaceError { name: name.to_owned(), count: all().count() })
    }

    /// The flag of an area, for [`Filter::costs`](crate::Filter::costs): one that the user defined
    /// under `name`, or else `water`, `crouch` or `door`.
    pub fn area(&self, name: &str) -> Option<Area> {
        let own = self.data.header.areas.iter().take(16).position(|(known, _)| known == name);
        own.map(Area::named).or(match name {
            "water" => Some(Area::WATER),
            "crouch" => Some(Area::CROUCH),
            "door" => Some(Area::DOOR),
            _ => None,
        })
    }

    #[doc(hidden)]
    pub fn data_mut(&mut self) -> &mut Data {
        &mut self.data
    }

    #[inline]
    pub(crate) fn to_local(&self, position: DVec3, stance: Stance) -> Vec3 {
        let local = self.data.header.frame.to_local(position);
        local.with_z(local.z + self.data.index.sinks[stance as usize]).as_vec3()
    }

    #[inline]
    pub(crate) fn to_map(&self, position: impl Into<DVec3>, stance: Stance) -> DVec3 {
        let local: DVec3 = position.into();
        self.data
            .header
            .frame
            .to_map(local.with_z(local.z - self.data.index.sinks[stance as usize]))
    }
}
