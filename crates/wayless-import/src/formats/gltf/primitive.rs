//! The triangles of one part of a mesh.

use glam::{DAffine3, DVec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;

use super::accessor;
use super::buffers::Buffers;
use crate::Cause;
use crate::shapes::mesh::Mesh;

/// Adds a copy at each of `poses`. Points and lines block nothing.
pub(super) fn add(
    primitive: &Primitive,
    poses: &[DAffine3],
    buffers: &Buffers,
    mesh: &mut Mesh,
) -> Result<(), Cause> {
    mesh.budget.spend_steps(64 + poses.len())?;
    let corners_of: fn(usize) -> [usize; 3] = match primitive.mode {
        Checked::Valid(Mode::Triangles) => |at| [3 * at, 3 * at + 1, 3 * at + 2],
        Checked::Valid(Mode::TriangleStrip) => |at| [at, at + 1 + at % 2, at + 2 - at % 2],
        Checked::Valid(Mode::TriangleFan) => |at| [at + 1, at + 2, 0],
        _ => return Ok(()),
    };
    let Some(&positions) = primitive.attributes.get(&Checked::Valid(Semantic::Positions)) else {
        return Ok(());
    };
    let vertices = accessor::read::<3>(positions, buffers, &mesh.budget)?;
    let indices =
        primitive.indices.map(|it| accessor::read::<1>(it, buffers, &mesh.budget)).transpose()?;
    let length = indices.as_ref().map_or(vertices.len(), Vec::len);
    let is_list = primitive.mode == Checked::Valid(Mode::Triangles);
    let count = if is_list { length / 3 } else { length.saturating_sub(2) };
    mesh.reserve(count.saturating_mul(poses.len()))?;
    let vertex = |at: usize| {
        let index = indices.as_ref().map_or(at as f64, |indices| indices[at][0]);
        let found = vertices.get(index as usize).filter(|_| index >= 0.0);
        let missing =
            || format!("a triangle uses vertex {index}, but there are {}", vertices.len());
        found.map(|&it| DVec3::from(it)).ok_or_else(|| Cause::Malformed(missing()))
    };
    for pose in poses {
        for triangle in 0..count {
            let [a, b, c] = corners_of(triangle).map(vertex);
            mesh.add_face(&[a?, b?, c?].map(|corner| pose.transform_point3(corner)))?;
        }
    }
    Ok(())
}
