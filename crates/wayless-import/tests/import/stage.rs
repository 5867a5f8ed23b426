//! glTF scenes of named cubes.

use glam::DVec3;
use serde_json::{Value, json};
use wayless_import::{ReadOptions, from_bytes_with};
use wayless_world::{Level, Shape};

use crate::compiler::floats;
use crate::gltf::glb_with;
use crate::meets;

const FACES: [[u8; 4]; 6] =
    [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
/// So many cubes fit in a row.
const SLOTS: i32 = 10;

pub fn corners() -> [DVec3; 8] {
    std::array::from_fn(|at| DVec3::from([1, 2, 4].map(|bit| f64::from(at & bit != 0))))
}

/// A node with a unit cube of stone, at x = 10 × `slot`.
pub fn cube(name: &str, slot: i32) -> Value {
    json!({ "name": name, "mesh": 0, "translation": [10 * slot, 0, 0] })
}

pub fn group(name: &str, children: &[usize]) -> Value {
    json!({ "name": name, "children": children })
}

pub fn with(mut node: Value, key: &str, value: impl Into<Value>) -> Value {
    node[key] = value.into();
    node
}

/// Mesh 0 is a cube of stone, mesh 1 a cube of mud, and mesh 2 one side of a cube.
pub fn stage(nodes: &[Value]) -> Vec<u8> {
    let positions = corners().map(|corner| corner.to_array());
    let indices = FACES.map(|[a, b, c, d]| [a, b, c, a, c, d]);
    let mesh = |name: &str, indices: u32, material: u32| {
        let part =
            json!({ "attributes": { "POSITION": 0 }, "indices": indices, "material": material });
        json!({ "name": name, "primitives": [part] })
    };
    let scene = json!({
        "asset": { "version": "2.0" },
        "nodes": nodes,
        "meshes": [mesh("Block", 1, 0), mesh("Heap-col", 1, 1), mesh("Sheet", 2, 0)],
        "materials": [{ "name": "Stone" }, { "name": "Mud.001" }],
        "buffers": [{ "byteLength": 132 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 132 }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 96, "componentType": 5121, "count": 36, "type": "SCALAR" },
            { "bufferView": 0, "byteOffset": 96, "componentType": 5121, "count": 6, "type": "SCALAR" },
        ],
    });
    glb_with(&scene, &[floats(positions.as_flattened()), indices.concat()].concat())
}

pub fn read(nodes: &[Value], options: &ReadOptions) -> Level {
    from_bytes_with("stage.glb", &stage(nodes), options).unwrap()
}

pub fn blocking(level: &Level) -> String {
    row(level.solids.iter().map(|solid| &solid.shape))
}

/// A letter for each slot up to the last that is filled: `t` for triangles, `B` for a brush.
pub fn row<'a>(shapes: impl Iterator<Item = &'a Shape> + Clone) -> String {
    let letter = |slot: i32| {
        let middle = DVec3::new(10.0 * f64::from(slot), 0.0, 0.0) + 0.5;
        let mut letters = shapes.clone().filter_map(|shape| match shape {
            Shape::Triangle([corner, ..]) => (corner.distance(middle) < 5.0).then_some('t'),
            brush => meets(brush, middle, 0.0).then_some('B'),
        });
        letters.next().unwrap_or('.')
    };
    String::from_iter((0..SLOTS).map(letter)).trim_end_matches('.').into()
}
