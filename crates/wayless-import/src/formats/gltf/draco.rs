//! Primitives that `KHR_draco_mesh_compression` has compressed.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf::json::mesh::Primitive;
use gltf::json::{Accessor, Index};

use super::accessor;
use super::buffers::Buffers;
use super::document::{self, get};
use super::primitive::Triangles;
use crate::Cause;
use crate::bytes::budget::Budget;
use crate::limits::{MAX_TRIANGLES, MAX_UNPACKED_BYTES, MAX_VERTICES};

/// Its triangles, if it is compressed.
pub(super) fn decode(
    primitive: &Primitive,
    positions: Index<Accessor>,
    buffers: &Buffers,
    budget: &Budget,
) -> Result<Option<Triangles>, Cause> {
    let extensions = primitive.extensions.as_ref();
    let Some(extension) = extensions.and_then(|all| all.others.get("KHR_draco_mesh_compression"))
    else {
        return Ok(None);
    };
    let (Some(view), Some(attribute)) = (
        document::index(&extension["bufferView"]),
        document::integer(&extension["attributes"]["POSITION"]),
    ) else {
        return Err(Cause::Malformed("a Draco mesh lacks its buffer view or its positions".into()));
    };
    let fault = |why: &str| {
        let view = view.value();
        Cause::Malformed(format!("the Draco mesh in buffer view {view} cannot be read: {why:.200}"))
    };
    let (bytes, mut mesh) = (buffers.view(view, budget)?, Mesh::new());
    let limits = DecodeLimits::default()
        .with_max_faces(MAX_TRIANGLES as u64)
        .with_max_points(MAX_VERTICES as u64)
        .with_max_decoded_bytes(MAX_UNPACKED_BYTES as u64);
    MeshDecoder::new()
        .decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh)
        .map_err(|error| fault(error.message()))?;

    // Many nodes may share the mesh, and it is decoded for each.
    let attributes = (0..mesh.num_attributes()).map(|number| mesh.attribute(number));
    let decoded: usize = attributes.map(|it| it.buffer().data().len()).sum();
    let count = mesh.num_points();
    budget.spend_steps(4096 + bytes.len() + decoded + 16 * (mesh.num_faces() + count))?;
    if count > MAX_VERTICES {
        return Err(Cause::TooLarge { what: "vertices", limit: MAX_VERTICES });
    }

    let attribute = u32::try_from(attribute).ok().and_then(|id| mesh.attribute_by_unique_id(id));
    let attribute = attribute.filter(|it| it.num_components() == 3);
    let numbers = attribute.ok_or_else(|| fault("it has no positions"))?.read_f32s(count, 3);
    let mut vertices = Vec::from_iter(numbers.as_chunks().0.iter().map(|at| at.map(f64::from)));
    accessor::normalise(get(&buffers.root.accessors, positions, "accessors")?, &mut vertices);
    let corners = mesh.faces().iter().map(|face| face.map(|point| point.0)).collect();
    Ok(Some(Triangles { vertices, corners }))
}
