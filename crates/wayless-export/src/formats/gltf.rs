//! A glTF 2.0 scene in one file. It keeps the map's units, and its root turns the map so that y is up.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3;
use serde_json::{Value, json};
use wayless_nav::Nav;
use wayless_world::Up;

use crate::bytes::Bytes;
use crate::models::figures::{Figure, counts, figures};
use crate::{Export, Options};

const FLOAT: u32 = 5126;
const VERTEX_BUFFER: u32 = 34962;
const LINES: u32 = 1;
const TRIANGLES: u32 = 4;

pub(crate) fn export(nav: &Nav, options: &Options) -> Export {
    let mut buffer = Bytes::default();
    let [mut nodes, mut meshes, mut materials, mut accessors, mut views]: [Vec<Value>; 5] =
        Default::default();
    for (index, figure) in figures(nav, options.volumes).iter().enumerate() {
        let (name, vertices) = (&figure.name, vertices(figure));
        let bound = |pick: fn(Vec3, Vec3) -> Vec3| vertices.iter().copied().reduce(pick);
        let (min, max) = (bound(Vec3::min), bound(Vec3::max));
        let (start, count) = (buffer.0.len(), vertices.len());
        views.push(json!({"buffer": 0, "byteOffset": start, "byteLength": 12 * count, "target": VERTEX_BUFFER}));
        accessors.push(json!({"bufferView": index, "componentType": FLOAT, "type": "VEC3", "count": count, "min": min, "max": max}));
        let surface = json!({"baseColorFactor": figure.colour, "metallicFactor": 0});
        let blending = if figure.colour[3] < 1.0 { "BLEND" } else { "OPAQUE" };
        materials.push(json!({"name": name, "pbrMetallicRoughness": surface, "alphaMode": blending, "doubleSided": true}));
        let mode = if figure.is_lines { LINES } else { TRIANGLES };
        let primitive = json!({"attributes": {"POSITION": index}, "material": index, "mode": mode});
        meshes.push(json!({"name": name, "primitives": [primitive]}));
        nodes.push(json!({"name": name, "mesh": index}));
        buffer.put_all(vertices);
    }
    nodes.extend(
        nav.places().iter().map(|place| json!({"name": place.class, "translation": place.origin})),
    );
    let half = if nav.profile().up == Up::Z { std::f64::consts::FRAC_1_SQRT_2 } else { 0.0 };
    let rotation = [-half, 0.0, 0.0, (1.0 - half * half).sqrt()];
    nodes.push(json!({"name": nav.name(), "rotation": rotation, "children": Vec::from_iter(0..nodes.len())}));
    let mut scene = json!({
        "asset": {"version": "2.0", "generator": "Wayless"},
        "scene": 0,
        "scenes": [{"nodes": [nodes.len() - 1]}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": buffer.0.len()}],
    });
    if options.binary {
        return Export::new(container(scene.to_string().into(), buffer.0), &counts(nav));
    }
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer.0));
    scene["buffers"][0]["uri"] = uri.into();
    Export::new(scene.to_string().into(), &counts(nav))
}

/// Each triangle or segment has its own.
fn vertices(figure: &Figure) -> Vec<Vec3> {
    let mut vertices = Vec::new();
    for part in &figure.parts {
        for pair in part.windows(2).skip(usize::from(!figure.is_lines)) {
            vertices.extend((!figure.is_lines).then(|| part[0].as_vec3()));
            vertices.extend(pair.iter().map(|it| it.as_vec3()));
        }
    }
    vertices
}

fn container(mut scene: Vec<u8>, buffer: Vec<u8>) -> Vec<u8> {
    scene.resize(scene.len().next_multiple_of(4), b' ');
    let mut file = Bytes::default();
    file.put(*b"glTF").put([2, (28 + scene.len() + buffer.len()) as u32]);
    file.put(scene.len() as u32).put(*b"JSON").put_all(scene);
    file.put(buffer.len() as u32).put(*b"BIN\0").put_all(buffer);
    file.0
}
