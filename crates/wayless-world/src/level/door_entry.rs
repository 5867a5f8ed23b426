//! The `[[door]]` entries of annotations, and the solids that they take from a level.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::Deserialize;

use super::annotations::AnnotationError;
use super::doorway::fault;
use super::leaf;
use crate::{Doorway, Level, Part, Shape};

/// The doors of one file of annotations.
const MAX_DOORS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DoorEntry {
    name: Option<String>,
    corners: Option<[DVec3; 2]>,
    node: Option<String>,
    automatic: Option<bool>,
    slide: Option<DVec3>,
    seconds: Option<f64>,
}

impl DoorEntry {
    fn doorway(&self) -> Result<Doorway, AnnotationError> {
        let name = self.name.as_ref().or(self.node.as_ref());
        let mut door = Doorway::new(name.ok_or(AnnotationError("a door needs a `name`".into()))?);
        door.automatic = self.automatic.unwrap_or(door.automatic);
        (door.slide, door.seconds) = (self.slide, self.seconds.unwrap_or(door.seconds));
        Ok(door)
    }
}

impl Level {
    /// The solids of a door's node become that door. If any entry is wrong, nothing changes.
    pub(super) fn add_doors(&mut self, entries: &[DoorEntry]) -> Result<(), AnnotationError> {
        if entries.is_empty() {
            return Ok(());
        }
        if entries.len() > MAX_DOORS {
            return Err(AnnotationError("there may be 4,096 doors at most".into()));
        }
        let claims = Claims::new(self, entries)?;
        let mut movers = self.movers.clone();
        for (entry, of_node) in entries.iter().zip(claims.leaves(self, entries.len())) {
            let door = entry.doorway()?;
            let leaves = match (entry.corners, &entry.node) {
                (Some([a, b]), None) if (a + b).is_finite() => {
                    vec![Shape::cuboid(a.min(b), a.max(b))]
                }
                (Some(_), None) => return Err(fault(&door.name, "needs finite `corners`")),
                (None, Some(node)) if of_node.is_empty() => {
                    return Err(fault(&door.name, &self.lacks(node)));
                }
                (None, Some(_)) => of_node,
                _ => return Err(fault(&door.name, "needs either `corners` or `node`")),
            };
            movers.push(door.mover(leaves, &movers)?);
        }
        self.movers = movers;
        self.solids.retain(|solid| claims.holding(solid.surface).is_none());
        Ok(())
    }

    fn lacks(&self, node: &str) -> String {
        // A level has many nodes, and the one that was meant most likely starts the same way.
        let shared = |part: &&Part| {
            let letters = part.name.bytes().zip(node.bytes());
            letters.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
        };
        let nearest = self.parts.iter().rev().filter(|it| it.name != node).max_by_key(shared);
        let hint = nearest.map(|part| format!("; the nearest name is `{:.60}`", part.name));
        format!("needs a node {node:?} that blocks{}", hint.unwrap_or_default())
    }
}

/// The runs of surfaces that doors take: for the start of each, its end and its door.
struct Claims(BTreeMap<u32, (u32, usize)>);

impl Claims {
    fn new(level: &Level, entries: &[DoorEntry]) -> Result<Self, AnnotationError> {
        let shared = |node: &str| AnnotationError(format!("the node {node:?} is in two doors"));
        let mut doors = BTreeMap::new();
        for (door, entry) in entries.iter().enumerate() {
            if let Some(node) = entry.node.as_ref().filter(|&it| doors.insert(it, door).is_some()) {
                return Err(shared(node));
            }
        }
        let mut parts =
            Vec::from_iter(level.parts.iter().filter(|it| doors.contains_key(&it.name)));
        parts.sort_by_key(|part| (part.surfaces.start, std::cmp::Reverse(part.surfaces.end)));
        let mut claims = Self(BTreeMap::new());
        for part in parts {
            let (door, surfaces) = (doors[&part.name], &part.surfaces);
            let start = claims.holding(surfaces.start).unwrap_or(surfaces.start);
            let (end, owner) = claims.0.entry(start).or_insert((surfaces.end, door));
            if *owner != door {
                return Err(shared(&part.name));
            }
            *end = surfaces.end.max(*end);
        }
        Ok(claims)
    }

    /// The start of the run that `surface` is in.
    fn holding(&self, surface: u32) -> Option<u32> {
        let (&start, &(end, _)) = self.0.range(..=surface).next_back()?;
        (surface < end).then_some(start)
    }

    /// For each door, its runs' convex solids as they are, and a slab round each one's triangles.
    fn leaves(&self, level: &Level, doors: usize) -> Vec<Vec<Shape>> {
        let (mut leaves, mut triangles) = (vec![Vec::new(); doors], BTreeMap::<_, Vec<_>>::new());
        for solid in &level.solids {
            match (self.holding(solid.surface), &solid.shape) {
                (None, _) => {}
                (Some(run), &Shape::Triangle(corners)) => {
                    triangles.entry(run).or_default().push(corners);
                }
                (Some(run), convex) => leaves[self.0[&run].1].push(convex.clone()),
            }
        }
        for (run, triangles) in triangles {
            leaves[self.0[&run].1].extend(leaf::around(&triangles));
        }
        leaves
    }
}
