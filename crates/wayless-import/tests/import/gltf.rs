use glam::DVec3;
use serde_json::{Value, json};
use wayless_import::{Cause, from_bytes, read};

use crate::compiler::{floats, ints};
use crate::{archives, at, normal, triangles};

/// A unit square, its six indices, and two offsets.
fn buffer() -> Vec<u8> {
    let square = floats(&[0., 0., 0., 0., 0., 1., 1., 0., 0., 1., 0., 1.]);
    [square, vec![0, 1, 2, 2, 1, 3, 0, 0], floats(&[0., 10., 0., 0., 20., 0.])].concat()
}

pub fn scene() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "buffers": [{ "byteLength": 80 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 80 }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 6, "type": "SCALAR" },
            { "bufferView": 0, "byteOffset": 56, "componentType": 5126, "count": 2, "type": "VEC3" },
        ],
    })
}

/// One with a tree of nodes, instances and a sparse accessor.
pub fn rich_scene() -> Value {
    let mut scene = scene();
    let instances = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 2 } } });
    scene["nodes"] = json!([
        { "children": [1, 2], "translation": [100, 0, 0], "rotation": [0, 0.70710677, 0, 0.70710677] },
        { "mesh": 0, "matrix": [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 3, 0, 0, 5, 0, 1] },
        { "mesh": 0, "scale": [1, -1, 1], "extensions": instances },
        { "mesh": 0, "name": "in no scene" },
    ]);
    scene["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": 0, "byteOffset": 48, "componentType": 5121 },
        "values": { "bufferView": 0, "byteOffset": 56 },
    });
    scene
}

pub fn glb(scene: &Value) -> Vec<u8> {
    glb_with(scene, &buffer())
}

pub fn glb_with(scene: &Value, buffer: &[u8]) -> Vec<u8> {
    let json = scene.to_string();
    let json = format!("{json:0$}", json.len().next_multiple_of(4));
    let sizes = [28 + json.len() + buffer.len(), json.len(), buffer.len()].map(|it| it as i32);
    let parts = [
        &b"glTF"[..],
        &ints([2, sizes[0], sizes[1]]),
        b"JSON",
        json.as_bytes(),
        &ints([sizes[2]]),
        b"BIN\0",
        buffer,
    ];
    parts.concat()
}

fn changed(pointer: &str, key: &str, value: Value) -> Vec<u8> {
    let mut scene = scene();
    scene.pointer_mut(pointer).unwrap()[key] = value;
    glb(&scene)
}

#[test]
fn nodes_place_their_meshes_and_instances() {
    let found = triangles("a.glb", &glb(&rich_scene()));
    let corners = |triangle: usize| found[triangle].1.map(DVec3::round);
    assert_eq!(found.len(), 6);
    assert_eq!(corners(0), [at(100, 15, 0), at(103, 5, 0), at(100, 5, -2)]);
    assert_eq!([corners(3)[1], corners(5)[1]], [at(101, -10, -1), at(101, -20, -1)]);
}

#[test]
fn a_buffer_may_be_a_chunk_in_the_text_or_at_any_relative_path() {
    use base64::Engine;
    let expected = triangles("a.glb", &glb(&scene()));
    let mut scene = scene();
    scene["buffers"][0]["uri"] =
        format!("data:;base64,{}", base64::prelude::BASE64_STANDARD.encode(buffer())).into();
    assert_eq!(triangles("A.GLTF", format!("\u{feff}{scene:#}").as_bytes()), expected);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a/b/yard.gltf");
    let mut with = |uri: &str| {
        scene["buffers"][0]["uri"] = uri.into();
        crate::write(&folder, "a/b/yard.gltf", scene.to_string());
        read(&path).map(|level| level.solids.len()).map_err(|error| error.cause)
    };
    assert!(matches!(with("my%20yard.bin"), Err(Cause::Needs(name)) if name == "my yard.bin"));
    crate::write(&folder, "a/b/my yard.bin", buffer());
    crate::write(&folder, "far.bin", buffer());
    assert_eq!(with("my%20yard.bin").unwrap(), 2);
    assert_eq!(with("../../far.bin").unwrap(), 2);
    assert_eq!(with("..\\b\\..\\..\\far.bin").unwrap(), 2);
    let absolute = folder.path().join("far.bin");
    for refused in [absolute.to_str().unwrap(), "file:far.bin", "C:/far.bin", "../b"] {
        assert!(matches!(with(refused), Err(Cause::Unfollowed { .. })), "{refused}");
    }
    assert!(read(&path).unwrap_err().to_string().contains("a plain file at a relative path"));
}

#[test]
fn a_buffer_is_found_in_another_folder_of_an_archive() {
    let (mut scene, folder) = (scene(), tempfile::tempdir().unwrap());
    scene["buffers"][0]["uri"] = "../../data/yard.bin".into();
    let text = scene.to_string();
    let files = [("a/b/yard.gltf", text.as_bytes()), ("data/yard.bin", &buffer())];
    crate::write(&folder, "all.zip", archives::zip(&files));
    assert_eq!(read(folder.path().join("all.zip/a/b/yard.gltf")).unwrap().solids.len(), 2);
}

#[test]
fn any_integer_may_be_written_with_a_point() {
    fn with_points(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(with_points),
            Value::Object(fields) => fields.values_mut().for_each(with_points),
            Value::Number(number) => *value = number.as_f64().into(),
            _ => {}
        }
    }
    let mut scene = rich_scene();
    scene["meshes"][0]["primitives"][0]["mode"] = 4.into();
    with_points(&mut scene);
    assert!(scene.to_string().contains(r#""count":6.0"#));
    assert_eq!(triangles("a.glb", &glb(&scene)), triangles("a.glb", &glb(&rich_scene())));
}

#[test]
fn morph_targets_take_the_weights_of_the_node_or_else_of_the_mesh() {
    let mut scene = scene();
    // The square is its own target, so a weight of 1 doubles it.
    scene["meshes"][0]["primitives"][0]["targets"] = json!([{ "NORMAL": 0 }, { "POSITION": 0 }]);
    let far_corner = |scene: &Value| triangles("a.glb", &glb(scene))[1].1[2];
    assert_eq!(far_corner(&scene), at(1, 0, 1));
    scene["meshes"][0]["weights"] = json!([5, 1]);
    assert_eq!(far_corner(&scene), at(2, 0, 2));
    scene["nodes"][0]["weights"] = json!([0, 3]);
    assert_eq!(far_corner(&scene), at(4, 0, 4));

    scene["meshes"][0]["primitives"][0]["targets"][1]["POSITION"] = 2.into();
    let message = from_bytes("a.glb", &glb(&scene)).unwrap_err().to_string();
    assert!(message.contains("a morph target has 2 vertices"), "{message}");
}

#[test]
fn a_nan_does_harm_only_in_a_vertex_that_is_used() {
    let mut buffer = buffer();
    buffer[36..40].copy_from_slice(&f32::NAN.to_le_bytes());
    let mut scene = scene();
    let cause = from_bytes("a.glb", &glb_with(&scene, &buffer)).unwrap_err().cause;
    assert!(matches!(cause, Cause::BadNumber { .. }));
    scene["accessors"][1]["count"] = 5.into();
    assert_eq!(triangles("a.glb", &glb_with(&scene, &buffer)).len(), 1);
}

#[test]
fn a_floor_faces_up_as_a_list_a_strip_or_a_fan_and_in_any_mirror() {
    let mut buffer = buffer();
    let shapes = [(4, &[0, 1, 2, 2, 1, 3][..]), (5, &[0, 1, 2, 3]), (6, &[0, 1, 3, 2])];
    for (mode, indices) in shapes {
        buffer[48..][..indices.len()].copy_from_slice(indices);
        let mut scene = scene();
        scene["meshes"][0]["primitives"][0]["mode"] = mode.into();
        scene["accessors"][1]["count"] = indices.len().into();
        for (x, z) in [(1, 1), (-1, 1), (1, -1), (-1, -1)] {
            scene["nodes"] =
                json!([{ "scale": [x, 1, 1], "children": [1] }, { "scale": [1, 1, z], "mesh": 0 }]);
            let found = triangles("a.glb", &glb_with(&scene, &buffer));
            let normals = Vec::from_iter(found.iter().map(|&(_, corners)| normal(corners)));
            assert_eq!(normals, [DVec3::Y; 2], "mode {mode}, scaled by {x} and {z}");
        }
    }
}

#[test]
fn an_empty_scene_or_a_faulty_material_changes_nothing() {
    let mut untidy = scene();
    untidy["scenes"] = json!([{ "name": "empty" }, { "nodes": [0] }]);
    (untidy["scene"], untidy["materials"]) = (json!(1), json!([{ "emissiveFactor": "red" }]));
    assert_eq!(triangles("a.glb", &glb(&untidy)), triangles("a.glb", &glb(&scene())));
}

#[test]
fn a_strip_is_the_same_as_its_list() {
    let strip =
        changed("/meshes/0", "primitives", json!([{ "attributes": { "POSITION": 0 }, "mode": 5 }]));
    let [(_, first), (_, second)] = triangles("a.glb", &strip)[..] else { panic!("two triangles") };
    assert_eq!(
        [first, second],
        [[at(0, 0, 0), at(0, 0, 1), at(1, 0, 0)], [at(0, 0, 1), at(1, 0, 1), at(1, 0, 0)]]
    );
}

#[test]
fn damage_is_named() {
    let draco = json!({ "bufferView": 0, "attributes": { "POSITION": 0 } });
    let draco = json!({ "KHR_draco_mesh_compression": draco });
    let meshopt = json!({ "buffer": 0, "byteLength": 80, "byteStride": 4, "count": 20, "mode": "ATTRIBUTES" });
    let meshopt = json!({ "EXT_meshopt_compression": meshopt });
    for (bytes, said) in [
        (changed("/nodes/0", "children", json!([0])), "reached twice"),
        (changed("/nodes/0", "mesh", json!(7)), "number 7 of the meshes"),
        (changed("/accessors/0", "count", json!(3)), "uses vertex 3"),
        (changed("/accessors/0", "count", json!(9)), "beyond buffer view 0"),
        (changed("/accessors/0", "count", json!(u64::MAX)), "more than"),
        (changed("/accessors/0", "type", json!("VEC2")), "wrong type"),
        (changed("/nodes/0", "scale", json!([1e30, 1, 1])), "a vertex has the value"),
        (changed("/accessors/0", "count", json!(3.5)), "floating point `3.5`"),
        (changed("/bufferViews/0", "byteLength", json!(99)), "beyond its buffer"),
        (changed("/meshes/0/primitives/0", "extensions", draco), "Draco mesh in buffer view 0"),
        (changed("/bufferViews/0", "extensions", meshopt), "meshopt data of buffer view 0"),
        (changed("/asset", "version", json!("1.0")), "glTF 2.0"),
        (changed("/asset", "version", json!(1)), "glTF 2.0"),
    ] {
        let message = from_bytes("a.glb", &bytes).unwrap_err().to_string();
        assert!(message.contains(said), "{message}");
    }
}
