//! Writes a mesh as a modelling program would: in floats, with z up, under a node that turns it.

use std::f64::consts::FRAC_1_SQRT_2;

use serde_json::json;
use wayless_world::{Level, Shape};

const FLOAT: u32 = 5126;

/// The triangles of `level`, as a GLB file.
pub(super) fn of(level: &Level) -> Vec<u8> {
    let corners = level.solids.iter().flat_map(|solid| match &solid.shape {
        Shape::Triangle(corners) => &corners[..],
        _ => &[],
    });
    let numbers = corners.flat_map(|corner| [corner.x, -corner.z, corner.y]);
    let binary: Vec<u8> = numbers.flat_map(|number| (number as f32).to_le_bytes()).collect();
    let length = binary.len();
    let scene = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0, "rotation": [-FRAC_1_SQRT_2, 0, 0, FRAC_1_SQRT_2] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [
            { "bufferView": 0, "componentType": FLOAT, "type": "VEC3", "count": length / 12 },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": length }],
        "buffers": [{ "byteLength": length }],
    });
    let mut text = scene.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let heading = [*b"glTF", word(2), word(28 + text.len() + length), word(text.len()), *b"JSON"];
    [heading.concat(), text, [word(length), *b"BIN\0"].concat(), binary].concat()
}
