//! The floor, exactly: convex tiles, and how their edges meet.

mod areas;
mod bevels;
mod overhangs;
mod regions;
mod risers;
mod seams;
mod span;
mod surfaces;
mod verges;

use glam::{DVec2, DVec3, IVec2, Vec3};
use rayon::prelude::*;
use wayless_core::data::Region;
use wayless_core::search::Flood;
use wayless_geom::{Aabb, Plane, plan};
use wayless_nav::Area;
use wayless_world::Level;

pub(crate) use regions::{cells, regions};
pub(crate) use seams::{Beyond, Seams};
pub(crate) use surfaces::name_surfaces;
pub(crate) use verges::Verges;

use crate::agent::Agent;
use crate::boundary;
use crate::free_space::FreeSpace;

/// A convex piece of the boundary that faces up.
#[derive(Clone)]
pub(crate) struct Tile {
    pub(crate) polygon: plan::Polygon,
    pub(crate) plane: Plane,
    pub(crate) area: Area,
    /// How far the real floor may stray under and over the plane.
    pub(crate) roughness: [f32; 2],
    /// The solid that it lies on, until [`name_surfaces`] gives the map's numbers for it.
    pub(crate) surface: u32,
    /// Too steep to stand on.
    steep: bool,
    /// Whether its solid may be undercut at one of its edges.
    overhangs: bool,
}

impl Tile {
    /// One that can be stood on, and lies on no solid.
    pub(crate) fn new(
        polygon: plan::Polygon,
        plane: Plane,
        area: Area,
        roughness: [f32; 2],
    ) -> Self {
        Self { polygon, plane, area, roughness, surface: 0, steep: false, overhangs: false }
    }

    pub(crate) fn lift(&self, point: DVec2) -> DVec3 {
        point.extend(self.plane.height_at(point))
    }

    pub(crate) fn corners(&self) -> impl ExactSizeIterator<Item = DVec3> + Clone {
        self.polygon.corners().map(|corner| self.lift(corner))
    }

    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::around(self.corners())
    }

    pub(crate) fn with(&self, polygon: plan::Polygon) -> Self {
        Self { polygon, ..*self }
    }
}

/// All that the agent can walk on. No two tiles within a step of each other overlap in plan.
pub(crate) struct Floor {
    pub(crate) tiles: Vec<Tile>,
    pub(crate) seams: Seams,
    /// For each tile, whether it is joined to floor inside the map's walls, and in the region.
    pub(crate) inside: Vec<bool>,
}

/// How much of a level's floor is made at once.
#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Whole,
    Region(Region),
    /// A rectangle, in ticks, round an edit. The map's walls cannot tell all that is inside there, so
    /// `is_known` tells of more.
    Edited {
        within: [IVec2; 2],
        is_known: &'a (dyn Fn(Vec3) -> bool + Sync),
    },
}

pub(crate) fn floor(level: &Level, space: &FreeSpace, part: Part, agent: &Agent) -> Floor {
    let looks_up = |plane: &Plane| plane.normal().z > 0;
    let faces = match part {
        Part::Region(region) => regions::cells(region, agent)
            .flat_map(|cell| boundary::faces_in(space.lowest(), cell, looks_up))
            .collect(),
        Part::Whole => boundary::faces(space.lowest(), looks_up),
        Part::Edited { within, .. } => boundary::faces_in(space.lowest(), within, looks_up),
    };
    let faces = faces.into_par_iter().with_max_len(256);
    let tiles = faces.flat_map_iter(|face| areas::tiles(face, space, agent)).collect();
    let tiles = overhangs::trim(tiles, agent);
    let mut tiles = bevels::keep_walkable(tiles, space.lowest(), agent);
    let mut seams = seams::all(&tiles, space.lowest(), agent);
    if let [standing, _] = &space.solids[..]
        && risers::mark_low(&mut tiles, &seams, standing)
    {
        seams = seams::all(&tiles, space.lowest(), agent);
    }
    let inside = match part {
        Part::Region(region) => tiles.iter().map(|tile| regions::holds(region, tile)).collect(),
        Part::Whole => inside(level, &tiles, &seams, &|_| false, agent),
        Part::Edited { is_known, .. } => inside(level, &tiles, &seams, is_known, agent),
    };
    Floor { tiles, seams, inside }
}

/// Joins tiles that keep clear of all walls. An edge at one of `verges` is a ledge.
pub(crate) fn of_carved(
    tiles: Vec<Tile>,
    verges: &Verges,
    region: Option<Region>,
    agent: &Agent,
) -> Floor {
    let mut seams = seams::of_carved(&tiles, agent);
    verges.flag_ledges(&mut seams, &tiles, agent);
    let is_inside = |tile: &Tile| region.is_none_or(|region| regions::holds(region, tile));
    Floor { inside: tiles.iter().map(is_inside).collect(), tiles, seams }
}

fn inside(
    level: &Level,
    tiles: &[Tile],
    seams: &Seams,
    is_known: &dyn Fn(Vec3) -> bool,
    agent: &Agent,
) -> Vec<bool> {
    let Some(interior) = &level.interior else { return vec![true; tiles.len()] };
    let mut inside = Flood::default();
    for (index, tile) in tiles.iter().enumerate() {
        // A hull's origin may be at its very feet, so look a little higher.
        let centre = || tile.corners().sum::<DVec3>() / tile.corners().len() as f64 + DVec3::Z;
        let is_within =
            |at: DVec3| is_known(at.as_vec3()) || interior.contains(agent.frame.to_map(at));
        if !inside.has(index) && is_within(centre()) {
            inside.spread([index], |tile| seams.neighbours(tile).map(|(_, other)| other));
        }
    }
    (0..tiles.len()).map(|tile| inside.has(tile)).collect()
}
