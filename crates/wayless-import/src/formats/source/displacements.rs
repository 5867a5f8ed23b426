//! Terrain: four-sided faces, cut into a grid whose points are moved.

use glam::DVec3;
use wayless_world::{Level, Shape, Solid};
use zerocopy::little_endian::{F32, I32, U16, U32};
use zerocopy::{FromBytes, Immutable, Unaligned};

use super::file::File;
use crate::Cause;
use crate::bytes::budget::Budget;
use crate::bytes::lump::{self, Lump, Vector};
use crate::shapes::catalogue::Matter;

/// With the top bit set, `flags` are flags. The other lets hulls through.
const PASSABLE: u32 = 0x8000_0004;

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
struct Displacement {
    /// Near the corner at which the grid starts.
    start: Vector,
    first_point: U32,
    _first_triangle: U32,
    power: U32,
    flags: U32,
    _smoothing: F32,
    contents: U32,
    face: U16,
    _light_and_neighbours: [u8; 138],
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
struct Point {
    direction: Vector,
    distance: F32,
    _alpha: F32,
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
struct Face {
    _plane: [u8; 4],
    first_edge: U32,
    edges: U16,
    _drawing: [u8; 46],
}

/// Adds the triangles that a hull meets. They are numbered from `surface`, and the next is given.
pub(super) fn add(
    file: &File,
    surface: u32,
    budget: &Budget,
    level: &mut Level,
) -> Result<u32, Cause> {
    let all: Lump<Displacement> = file.lump(26, "displacements lump")?;
    for (surface, displacement) in (surface..).zip(all.records) {
        let matter = super::matter(displacement.contents.get());
        let passable = displacement.flags.get() & PASSABLE == PASSABLE;
        if passable || !matches!(matter, Matter::Solid | Matter::Clip) {
            continue;
        }
        let (points, side) = grid(displacement, file)?;
        budget.spend_planes(2 * points.len())?;
        for at in (0..side - 1).flat_map(|row| (0..side - 1).map(move |cell| row * side + cell)) {
            let [a, b, c, d] = [at, at + side, at + side + 1, at + 1].map(|index| points[index]);
            // The diagonals alternate, as on a chessboard.
            let halves = if at % 2 == 0 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [d, b, c]] };
            level.solids.extend(halves.map(|half| Solid::new(Shape::Triangle(half), surface)));
        }
    }
    Ok(surface + all.len() as u32)
}

/// The points, row after row, and how many make a row.
fn grid(displacement: &Displacement, file: &File) -> Result<(Vec<DVec3>, usize), Cause> {
    let power = displacement.power.get();
    if !(1..=4).contains(&power) {
        return Err(Cause::BadNumber { what: "a displacement's power", value: power.into() });
    }
    let (cells, [a, b, c, d]) = (1_u32 << power, corners(displacement, file)?);
    let side = cells + 1;
    let points: Lump<Point> = file.lump(33, "displacement points lump")?;
    let points = points.slice(displacement.first_point.get(), side * side)?;
    let place = |(index, point): (u32, &Point)| {
        let [down, across] = [index / side, index % side].map(|n| f64::from(n) / f64::from(cells));
        let what = "a displacement's point";
        let shift = point.direction.get(what)? * lump::number(point.distance, what)?;
        Ok(a.lerp(b, down).lerp(d.lerp(c, down), across) + shift)
    };
    Ok(((0..).zip(points).map(place).collect::<Result<_, Cause>>()?, side as usize))
}

/// The corners of its face, from the one at which the grid starts.
fn corners(displacement: &Displacement, file: &File) -> Result<[DVec3; 4], Cause> {
    let vertices: Lump<Vector> = file.lump(3, "vertices lump")?;
    let edges: Lump<[U16; 2]> = file.lump(12, "edges lump")?;
    let face_edges: Lump<I32> = file.lump(13, "face edges lump")?;
    let faces: Lump<Face> = file.lump(7, "faces lump")?;
    let face = faces.get(displacement.face.get())?;
    let Ok(ring) =
        <[I32; 4]>::try_from(face_edges.slice(face.first_edge.get(), face.edges.get().into())?)
    else {
        return Err(Cause::Malformed(format!("a displacement has {} sides", face.edges)));
    };
    // A negative number stands for the edge, backwards.
    let [a, b, c, d] = ring.map(|edge| {
        let ends = edges.get(edge.get().unsigned_abs())?;
        vertices.get(ends[usize::from(edge.get() < 0)].get())?.get("a vertex")
    });
    let (mut corners, start) = ([a?, b?, c?, d?], displacement.start.get("a displacement")?);
    let distance = |&index: &usize| corners[index].distance_squared(start);
    let first = (0..4).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
    corners.rotate_left(first);
    Ok(corners)
}
