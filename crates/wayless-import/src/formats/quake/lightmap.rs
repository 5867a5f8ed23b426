//! The faces that look up, each with the light that is baked on to it.

use glam::{DVec2, DVec3};
use zerocopy::little_endian::{F32, I32, U16, U32};
use zerocopy::{FromBytes, Immutable, Unaligned};

use super::Engine;
use super::file::File;
use crate::Cause;
use crate::bytes::budget::Budget;
use crate::bytes::lump::{self, Lump, Vector};
use crate::disk::format::Layout;

/// A lightmap has a sample for every so many texels.
const TEXELS: f64 = 16.0;
/// Ends a face's list of styles, and stands for a face with no lightmap.
const NO_STYLE: u8 = 255;
/// Marks the sky and liquids, which are never lit.
const SPECIAL: u32 = 1;

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
struct Face<Index> {
    plane: Index,
    is_behind: Index,
    first_edge: U32,
    edges: Index,
    mapping: Index,
    styles: [u8; 4],
    /// Negative where no light falls.
    lightmap: I32,
}

/// How a texture lies on a face: for each of its axes, a direction and a shift.
#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
struct Mapping {
    axes: [Axis; 2],
    _texture: U32,
    flags: U32,
}

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C)]
struct Axis {
    direction: Vector,
    shift: F32,
}

/// A convex face of the world that can lie under a player.
pub(super) struct Floor<'a> {
    pub corners: Vec<DVec3>,
    normal: DVec3,
    /// Each gives a position's place in the lightmap, in samples.
    axes: [(DVec3, f64); 2],
    size: DVec2,
    channels: usize,
    /// One whole lightmap for each style.
    samples: &'a [u8],
}

/// Gives `visit` each of the world's floors.
pub(super) fn floors<'a>(
    file: &File<'a>,
    engine: Engine,
    budget: &Budget,
    visit: impl FnMut(Floor<'a>) -> Result<(), Cause>,
) -> Result<(), Cause> {
    let channels = if engine == Engine::HalfLife { 3 } else { 1 };
    match file.layout {
        Layout::Narrow => each::<U16>(file, channels, budget, visit),
        _ => each::<U32>(file, channels, budget, visit),
    }
}

fn each<'a, Index>(
    file: &File<'a>,
    channels: usize,
    budget: &Budget,
    mut visit: impl FnMut(Floor<'a>) -> Result<(), Cause>,
) -> Result<(), Cause>
where
    Index: FromBytes + Immutable + Unaligned + Copy + Into<u32> + 'a,
{
    let vertices: Lump<Vector> = file.lump(3, "vertices lump")?;
    let mappings: Lump<Mapping> = file.lump(6, "texture mappings lump")?;
    let faces: Lump<Face<Index>> = file.lump(7, "faces lump")?;
    let edges: Lump<[Index; 2]> = file.lump(12, "edges lump")?;
    let face_edges: Lump<I32> = file.lump(13, "face edges lump")?;
    // A negative number stands for the edge, backwards.
    let corner = |edge: &I32| {
        let end: u32 = edges.get(edge.get().unsigned_abs())?[usize::from(edge.get() < 0)].into();
        vertices.get(end)?.get("a vertex")
    };
    let [first, count] = file.models.get(0)?.faces.map(U32::get);
    for face in faces.slice(first, count)? {
        let [plane, is_behind, sides, mapping]: [u32; 4] =
            [face.plane, face.is_behind, face.edges, face.mapping].map(Into::into);
        let normal = file.planes.get(plane)?.plane.get()?.normal;
        let (normal, mapping) =
            (if is_behind == 0 { normal } else { -normal }, mappings.get(mapping)?);
        if normal.z <= 0.0 || sides < 3 || mapping.flags.get() & SPECIAL != 0 {
            continue;
        }
        budget.spend_steps(64 * sides as usize)?;
        let corners = face_edges.slice(face.first_edge.get(), sides)?.iter().map(corner);
        let corners = corners.collect::<Result<Vec<_>, _>>()?;
        let [across, down] = mapping.axes.each_ref().map(|axis| axis.over(&corners));
        let ((across, width), (down, height)) = (across?, down?);
        let styles = face.styles.iter().take_while(|&&style| style != NO_STYLE).count();
        let length = width * height * (styles * channels) as f64;
        let samples = match u32::try_from(face.lightmap.get()) {
            Ok(start) => file.light.slice(start, length as u32)?,
            Err(_) => &[],
        };
        let (axes, size) = ([across, down], DVec2::new(width, height));
        visit(Floor { corners, normal, axes, size, channels, samples })?;
    }
    Ok(())
}

impl Axis {
    /// The axis in samples from the first of a face with these corners, and how many that has.
    fn over(&self, corners: &[DVec3]) -> Result<((DVec3, f64), f64), Cause> {
        let what = "a texture's mapping";
        let (direction, shift) = (self.direction.get(what)?, lump::number(self.shift, what)?);
        // The compilers round to a float here, and that can decide a lightmap's width.
        let along = corners.iter().map(|&at| f64::from((direction.dot(at) + shift) as f32));
        let first = (along.clone().fold(f64::MAX, f64::min) / TEXELS).floor();
        let last = (along.fold(f64::MIN, f64::max) / TEXELS).ceil();
        Ok(((direction / TEXELS, shift / TEXELS - first), last - first + 1.0))
    }
}

impl Floor<'_> {
    /// The point of the face over or under `point`, if there is one.
    pub fn at(&self, point: DVec2) -> Option<DVec3> {
        let nexts = self.corners.iter().cycle().skip(1);
        let mut edges = self.corners.iter().zip(nexts).map(|(a, b)| (a.truncate(), b.truncate()));
        // Corners run clockwise, seen from the front.
        let is_within = edges.all(|(from, to)| (to - from).perp_dot(point - from) <= 0.0);
        let rise = self.normal.truncate().dot(self.corners[0].truncate() - point) / self.normal.z;
        is_within.then(|| point.extend(self.corners[0].z + rise))
    }

    /// The brightest colour of the nearest sample, with every light switched on.
    pub fn brightness(&self, point: DVec3) -> u32 {
        let place = DVec2::from(self.axes.map(|(direction, shift)| direction.dot(point) + shift));
        let place = place.round().clamp(DVec2::ZERO, self.size - 1.0);
        let channels = self.channels as f64;
        let start = ((place.y * self.size.x + place.x) * channels) as usize;
        let styles = self.samples.chunks_exact((self.size.element_product() * channels) as usize);
        let colour = |channel| styles.clone().map(|map| u32::from(map[start + channel])).sum();
        (0..self.channels).map(colour).max().unwrap_or(0)
    }
}
