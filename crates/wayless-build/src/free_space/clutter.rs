//! Tells clutter from structure. Walls, floors and their openings face few ways, and a curve, a
//! terrain or a prop faces many in a small space.

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wayless_world::{HalfSpace, Shape, Solid};

/// A cell in which faces look more ways than this is cluttered. Two turned crates look five.
const FEW_WAYS: usize = 5;
/// Normals are told apart to one part in so many.
const FINENESS: f64 = 32.0;
/// The side of a cell, in ticks: 64 local units, or about the hull's height.
const CELL_BITS: u32 = 16;

/// For each face, given by its normal and its corners, whether most of those are in cluttered cells.
pub(super) fn of_faces<'a>(faces: impl Iterator<Item = (IVec3, &'a [IVec3])> + Clone) -> Vec<bool> {
    let mut cells = FxHashMap::<IVec3, SmallVec<[IVec3; FEW_WAYS + 1]>>::default();
    for (normal, corners) in faces.clone() {
        let way = (normal.as_dvec3().normalize() * FINENESS).round().as_ivec3();
        for &corner in corners {
            let ways = cells.entry(corner >> CELL_BITS).or_default();
            if ways.len() <= FEW_WAYS && !ways.contains(&way) && !ways.contains(&-way) {
                ways.push(way);
            }
        }
    }
    let is_cluttered = |corner: &&IVec3| cells[&(**corner >> CELL_BITS)].len() > FEW_WAYS;
    let is_oblique = |normal: IVec3| normal.abs().min_element() > 0;
    faces
        .map(|(normal, corners)| {
            is_oblique(normal) || 2 * corners.iter().filter(is_cluttered).count() >= corners.len()
        })
        .collect()
}

/// Whether a solid, which shares its map surface with so many, is a facet of a curve or a terrain.
pub(super) fn is_facet(solid: &Solid, sharers: usize) -> bool {
    let Shape::Brush(sides) = &solid.shape else { return false };
    let is_oblique = |side: &HalfSpace| side.normal.cmpne(DVec3::ZERO).all();
    sharers > 1 || sides.iter().any(is_oblique)
}
