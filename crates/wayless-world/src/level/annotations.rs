//! What a user adds to a map: places, traversals, areas, doors and bans.

use glam::DVec3;
use serde::Deserialize;

use super::door_entry::DoorEntry;
use crate::{Level, Place, PlaceKind, Shape, Team};

/// A level's own areas have this many names at most.
const MAX_AREAS: usize = 16;

/// What a user adds to a map, in its own units and axes. `docs/annotations.md` has the file's form.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Annotations {
    /// Moves that the game carries out by itself.
    #[serde(rename = "traversal")]
    pub traversals: Vec<CustomTraversal>,
    /// Floor that costs more or less, or is forbidden.
    #[serde(rename = "area")]
    pub areas: Vec<NamedArea>,
    /// Traversals that are not to be made.
    #[serde(rename = "ban")]
    pub bans: Vec<Ban>,
    #[serde(rename = "place")]
    places: Vec<PlaceEntry>,
    #[serde(rename = "door")]
    doors: Vec<DoorEntry>,
}

/// A move of any length that the game carries out by itself, such as a zipline.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CustomTraversal {
    /// Where it starts. It drops to the floor.
    pub from: DVec3,
    /// Where it ends, likewise.
    pub to: DVec3,
    /// The time that it takes.
    pub seconds: f64,
    /// Whether it also leads back.
    #[serde(default)]
    pub both_ways: bool,
}

impl CustomTraversal {
    /// One that leads one way.
    pub fn new(from: DVec3, to: DVec3, seconds: f64) -> Self {
        Self { from, to, seconds, both_ways: false }
    }
}

/// The floor in a box. Boxes of one name are one area, with the first one's cost.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NamedArea {
    /// What filters call it.
    pub name: String,
    /// Two opposite corners of the box.
    pub corners: [DVec3; 2],
    /// What a second in it counts as. Infinity forbids it: no walk enters it, and no traversal
    /// starts or ends there.
    #[serde(default = "plain_cost")]
    pub cost: f64,
    /// If there are any, the area is the floor on these shapes, and the box only lies round them.
    #[serde(skip)]
    pub shapes: Vec<Shape>,
}

fn plain_cost() -> f64 {
    1.0
}

impl NamedArea {
    /// The area `name`, or one more box of it.
    pub fn new(name: impl Into<String>, corners: [DVec3; 2], cost: f64) -> Self {
        Self { name: name.into(), corners, cost, shapes: Vec::new() }
    }
}

/// Forbids the traversals that start or end with the feet in a box, but for the user's own.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ban {
    /// Two opposite corners of the box.
    pub corners: [DVec3; 2],
    /// The names of the kinds, such as `jump`. With none, it is all of them.
    #[serde(default)]
    pub kinds: Vec<String>,
}

impl Ban {
    /// A ban on `kinds`, or on all if there are none.
    pub fn new(corners: [DVec3; 2], kinds: Vec<String>) -> Self {
        Self { corners, kinds }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlaceEntry {
    kind: PlaceKind,
    class: String,
    origin: DVec3,
    team: Option<Team>,
}

/// Why [`Annotations`] cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AnnotationError(pub(super) String);

impl Annotations {
    /// The names of the areas that are not forbidden, each once, with their costs.
    pub fn area_costs(&self) -> Vec<(&str, f64)> {
        let mut seen = std::collections::BTreeSet::new();
        let firsts = self.areas.iter().filter(|area| seen.insert(&area.name));
        firsts.filter(|area| area.cost.is_finite()).map(|area| (&*area.name, area.cost)).collect()
    }

    /// Checks that the numbers make sense.
    pub fn validate(&self) -> Result<(), AnnotationError> {
        let require = |holds: bool, rule: &str| {
            if holds { Ok(()) } else { Err(AnnotationError(rule.into())) }
        };
        let bans = self.bans.iter().map(|ban| ban.corners);
        let boxes = self.areas.iter().map(|area| area.corners).chain(bans);
        let ends = self.traversals.iter().map(|traversal| [traversal.from, traversal.to]);
        let mut points =
            boxes.chain(ends).flatten().chain(self.places.iter().map(|place| place.origin));
        require(points.all(DVec3::is_finite), "every coordinate must be a finite number")?;
        require(
            self.traversals.iter().all(|traversal| (0.0..=3600.0).contains(&traversal.seconds)),
            "a traversal's `seconds` must be between 0 and 3,600",
        )?;
        let mut costs = self.areas.iter().map(|area| area.cost);
        require(
            costs.all(|cost| (0.001..=1e6).contains(&cost) || cost == f64::INFINITY),
            "an area's `cost` must be between 0.001 and 1,000,000, or `inf`",
        )?;
        require(
            self.area_costs().len() <= MAX_AREAS,
            "areas that have a cost may have 16 names at most",
        )
    }
}

impl Level {
    /// Adds what the TOML of an annotation file gives.
    ///
    /// ```
    /// let mut level = wayless_world::Level::default();
    /// level.annotate("place = [{ kind = 'spawn', class = 'gate', origin = [0, 0, 4] }]")?;
    /// assert_eq!(level.places[0].class, "gate");
    /// # Ok::<(), wayless_world::AnnotationError>(())
    /// ```
    pub fn annotate(&mut self, toml: &str) -> Result<(), AnnotationError> {
        let added: Annotations = crate::triples::from_toml(toml).map_err(AnnotationError)?;
        added.validate()?;
        self.add_doors(&added.doors)?;
        let place = |entry: PlaceEntry| Place {
            team: entry.team,
            ..Place::new(entry.kind, entry.class, entry.origin)
        };
        self.places.extend(added.places.into_iter().map(place));
        self.annotations.traversals.extend(added.traversals);
        self.annotations.areas.extend(added.areas);
        self.annotations.bans.extend(added.bans);
        Ok(())
    }
}
