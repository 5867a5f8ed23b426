//! Sectors: the floor's many tiles, as a few convex polygons on the grid.
//!
//! Tiles are grouped into generalised floors and cut into triangles. Every vertex that the outline
//! does not need is then removed, and the triangles that are left are merged. Each change is local
//! and checked exactly, so the mesh is sound after every one.

mod band;
mod draft;
mod facets;
mod generalised_floor;
mod links;
mod merge;
mod mesh;
mod relief;
mod simplify;
mod snap;

use rayon::prelude::*;
use wayless_core::data;

pub(crate) use band::Band;
pub(crate) use draft::Draft;
pub(crate) use relief::Relief;

use crate::agent::Agent;

pub(crate) struct Sectors {
    pub(crate) floor: data::Floor,
    /// For each sector, what the later stages need and the file does not hold.
    pub(crate) details: Vec<Detail>,
    pub(crate) relief: Relief,
}

pub(crate) struct Detail {
    /// Anticlockwise, in ticks.
    pub(crate) corners: Vec<glam::IVec2>,
    /// Holds the real floor of the sector.
    pub(crate) band: Band,
    /// Holds the whole generalised floor that the sector is part of.
    pub(crate) whole: Band,
    /// On a carved floor, how far over its band the hull can rest. Any other floor is where it rests.
    pub(crate) hover: Option<f64>,
}

/// `drafts` has one for each region, or one for the whole level.
pub(crate) fn sectors(drafts: Vec<Draft>, agent: &Agent) -> Sectors {
    let Draft { mut mesh, floors, relief, .. } = Draft::stitched(drafts, agent);
    snap::to_grid(&mut mesh);
    let rings = merge::convex_rings(&mesh);
    let survey = |ring: &Vec<u32>| {
        let corners: Vec<_> = ring.iter().filter_map(|&edge| mesh.origin(edge).ticks()).collect();
        let whole = floors[mesh.floor_of(ring[0]) as usize].band;
        let (band, surfaces) = relief.survey(&corners, &whole, agent);
        (Detail { corners, band, whole, hover: None }, surfaces)
    };
    let (details, surfaces): (Vec<Detail>, Vec<Vec<u32>>) = rings.par_iter().map(survey).unzip();
    let floor = links::linked(&mesh, &rings, &floors, &details, surfaces);
    Sectors { floor, details, relief }
}
