//! The triangles of one part of a mesh.

use glam::{DAffine3, DVec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;

use super::buffers::Buffers;
use super::{accessor, draco};
use crate::Cause;
use crate::bytes::budget::Budget;
use crate::limits::MAX_TRIANGLES;
use crate::shapes::mesh::Mesh;

#[derive(Default)]
pub(super) struct Triangles {
    pub vertices: Vec<[f64; 3]>,
    /// Anticlockwise, seen from the front.
    pub corners: Vec<[u32; 3]>,
}

impl Triangles {
    /// `weights` are those of its morph targets. Points and lines have no triangles.
    pub fn read(
        primitive: &Primitive,
        weights: &[f32],
        buffers: &Buffers,
        budget: &Budget,
    ) -> Result<Self, Cause> {
        let positions = primitive.attributes.get(&Checked::Valid(Semantic::Positions));
        let (
            Checked::Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)),
            Some(&positions),
        ) = (primitive.mode, positions)
        else {
            return Ok(Self::default());
        };
        let mut triangles = match draco::decode(primitive, positions, buffers, budget)? {
            Some(decoded) => decoded,
            None => {
                let vertices = accessor::read(positions, buffers, budget)?;
                let indices = primitive.indices.map(|it| accessor::read(it, buffers, budget));
                let corners = corners(mode, indices.transpose()?.as_deref(), vertices.len())?;
                Self { vertices, corners }
            }
        };
        let count = triangles.vertices.len();
        if let Some(index) = triangles.corners.iter().flatten().find(|&&it| it as usize >= count) {
            let problem = format!("a triangle uses vertex {index}, but there are {count}");
            return Err(Cause::Malformed(problem));
        }
        for (target, &weight) in primitive.targets.iter().flatten().zip(weights) {
            budget.spend_steps(4)?;
            if let Some(offsets) = target.positions.filter(|_| weight != 0.0) {
                triangles.morph(&accessor::read(offsets, buffers, budget)?, weight.into())?;
            }
        }
        Ok(triangles)
    }

    /// Adds a copy at each of `poses`.
    pub fn add(&self, poses: &[DAffine3], mesh: &mut Mesh) -> Result<(), Cause> {
        mesh.budget.spend_steps(poses.len())?;
        let count = self.corners.len().saturating_mul(poses.len());
        mesh.reserve(count)?;
        mesh.solids.reserve(count);
        for pose in poses {
            // A mirror image would otherwise be inside out.
            let is_mirrored = pose.matrix3.determinant() < 0.0;
            let placed = |index: u32| pose.transform_point3(self.vertices[index as usize].into());
            for &[a, b, c] in &self.corners {
                mesh.add_face(&if is_mirrored { [a, c, b] } else { [a, b, c] }.map(placed))?;
            }
        }
        Ok(())
    }

    pub fn used_vertices(&self) -> impl Iterator<Item = DVec3> {
        let mut is_used = vec![false; self.vertices.len()];
        self.corners.iter().flatten().for_each(|&index| is_used[index as usize] = true);
        self.vertices.iter().zip(is_used).filter_map(|(&at, is_used)| is_used.then_some(at.into()))
    }

    fn morph(&mut self, offsets: &[[f64; 3]], weight: f64) -> Result<(), Cause> {
        let (found, wanted) = (offsets.len(), self.vertices.len());
        if found != wanted {
            let problem = format!("a morph target has {found} vertices, but its mesh has {wanted}");
            return Err(Cause::Malformed(problem));
        }
        let numbers = self.vertices.iter_mut().flatten().zip(offsets.iter().flatten());
        numbers.for_each(|(number, offset)| *number += weight * offset);
        Ok(())
    }
}

/// Without `indices`, the `vertices` are taken in order.
fn corners(
    mode: Mode,
    indices: Option<&[[f64; 1]]>,
    vertices: usize,
) -> Result<Vec<[u32; 3]>, Cause> {
    let length = indices.map_or(vertices, <[_]>::len);
    let count = if mode == Mode::Triangles { length / 3 } else { length.saturating_sub(2) };
    if count > MAX_TRIANGLES {
        return Err(Cause::TooLarge { what: "triangles", limit: MAX_TRIANGLES });
    }
    let places = |at: usize| match mode {
        Mode::TriangleStrip => [at, at + 1 + at % 2, at + 2 - at % 2],
        Mode::TriangleFan => [at + 1, at + 2, 0],
        _ => [3 * at, 3 * at + 1, 3 * at + 2],
    };
    let index = |at: usize| match indices.map(|indices| indices[at][0]) {
        None => at as u32,
        Some(index) if index >= 0.0 => index as u32,
        Some(_) => u32::MAX,
    };
    Ok((0..count).map(|triangle| places(triangle).map(index)).collect())
}
