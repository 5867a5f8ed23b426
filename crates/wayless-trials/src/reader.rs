//! Reads a mesh's triangles with other people's code, and none of the importer's.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gltf::buffer::Source;
use gltf::{Gltf, Node};
use parry3d_f64::glamx::{DMat4, Mat4, Vec3};
use parry3d_f64::math::Vector;
use parry3d_f64::shape::TriMesh;

pub(crate) fn read(path: &Path) -> Result<TriMesh> {
    let is_obj = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("obj"));
    let corners = if is_obj { of_obj(path)? } else { of_gltf(path)? };
    // Exporters leave triangles with no area, which are no faces.
    let has_area = |[a, b, c]: &&[Vector; 3]| (b - a).cross(c - a) != Vector::ZERO;
    let corners: Vec<Vector> =
        corners.as_chunks().0.iter().filter(has_area).flatten().copied().collect();
    let triangles = (0..corners.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    Ok(TriMesh::new(corners, triangles)?)
}

fn of_obj(path: &Path) -> Result<Vec<Vector>> {
    let mut corners = Vec::new();
    for tobj::Model { mesh, .. } in tobj::load_obj(path, &Default::default())?.0 {
        let positions = mesh.positions.as_chunks().0;
        let mut rest = mesh.indices.iter().map(|&index| Vector::from(positions[index as usize]));
        for &count in &mesh.face_arities {
            clip_ears(rest.by_ref().take(count as usize).collect(), &mut corners);
        }
        // Where all faces are triangles, none is counted.
        corners.extend(rest);
    }
    Ok(corners)
}

/// A convex face becomes a fan, as is usual. `tobj` would make a fan of a concave one too.
fn clip_ears(mut ring: Vec<Vector>, corners: &mut Vec<Vector>) {
    let normal: Vector = ring.windows(2).map(|it| (it[0] - ring[0]).cross(it[1] - ring[0])).sum();
    let turn = |a: Vector, b: Vector, c: Vector| (b - a).cross(c - a).dot(normal);
    while ring.len() > 2 {
        let ear = |at: usize| [0, 1, 2].map(|step| ring[(at + step) % ring.len()]);
        let is_ear = |&at: &usize| {
            let [a, b, c] = ear(at);
            let holds = |&it: &Vector| turn(a, b, it).min(turn(b, c, it)).min(turn(c, a, it)) > 0.0;
            turn(a, b, c) >= 0.0 && !ring.iter().filter(|it| ![a, b, c].contains(it)).any(holds)
        };
        let at = (0..ring.len()).find(is_ear).unwrap_or(0);
        corners.extend(ear(at));
        ring.remove((at + 1) % ring.len());
    }
}

fn of_gltf(path: &Path) -> Result<Vec<Vector>> {
    let file = Gltf::from_slice_without_validation(&std::fs::read(path)?)?;
    let contents = |buffer: gltf::Buffer| match buffer.source() {
        Source::Bin => file.blob.clone().context("the binary chunk is missing"),
        Source::Uri(name) => Ok(std::fs::read(path.with_file_name(name))?),
    };
    let buffers = file.buffers().map(contents).collect::<Result<Vec<_>>>()?;
    let scene = file.default_scene().or(file.scenes().next()).context("there is no scene")?;
    let mut corners = Vec::new();
    scene.nodes().try_for_each(|node| add(&node, DMat4::IDENTITY, &buffers, &mut corners))?;
    Ok(corners)
}

fn add(node: &Node, parent: DMat4, buffers: &[Vec<u8>], corners: &mut Vec<Vector>) -> Result<()> {
    let pose = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
    for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
        ensure!(primitive.mode() == gltf::mesh::Mode::Triangles, "a primitive is not of triangles");
        let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()][..]));
        let positions = reader.read_positions().context("a primitive has no positions")?;
        let positions: Vec<Vector> =
            positions.map(|at| pose.transform_point3(Vec3::from(at).as_dvec3())).collect();
        match reader.read_indices() {
            Some(indices) => corners.extend(indices.into_u32().map(|it| positions[it as usize])),
            None => corners.extend(positions),
        }
    }
    node.children().try_for_each(|child| add(&child, pose, buffers, corners))
}

/// The corners of each triangle.
pub(crate) fn triangles(mesh: &TriMesh) -> Vec<[glam::DVec3; 3]> {
    mesh.triangles().map(|it| it.vertices().map(|at| at.to_array().into())).collect()
}
