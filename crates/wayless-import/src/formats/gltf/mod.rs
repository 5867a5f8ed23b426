//! glTF 2 scenes, as text or binary: every mesh of the default scene, where its nodes put it.

mod accessor;
mod buffers;
mod document;
mod primitive;

use glam::{DAffine3, DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::{Index, Node};
use wayless_world::Level;

use crate::Cause;
use crate::disk::files::Neighbours;
use crate::shapes::mesh::Mesh;
use buffers::Buffers;
use document::Root;

const INSTANCING: &str = "EXT_mesh_gpu_instancing";

pub(crate) fn read(bytes: &[u8], neighbours: &Neighbours) -> Result<Level, Cause> {
    let (json, chunk) = buffers::split(bytes)?;
    let root = document::parse(json)?;
    let (buffers, mut mesh) = (Buffers::new(&root, chunk, neighbours), Mesh::default());
    let mut seen = vec![false; root.nodes.len()];
    let mut pending: Vec<_> =
        tops(&root)?.into_iter().rev().map(|top| (top, DAffine3::IDENTITY)).collect();
    while let Some((index, parent)) = pending.pop() {
        let node = get(&root.nodes, index, "nodes")?;
        if std::mem::replace(&mut seen[index.value()], true) {
            return Err(Cause::Malformed(format!("node {} is reached twice", index.value())));
        }
        let pose = parent * transform(node);
        pending.extend(node.children.iter().flatten().rev().map(|&child| (child, pose)));
        if let Some(model) = node.mesh {
            // Joints place a skinned mesh, and its own node does not.
            let pose = if node.skin.is_some() { DAffine3::IDENTITY } else { pose };
            let poses: Vec<_> =
                instances(node, &buffers, &mesh)?.into_iter().map(|it| pose * it).collect();
            for primitive in &get(&root.meshes, model, "meshes")?.primitives {
                primitive::add(primitive, &poses, &buffers, &mut mesh)?;
            }
        }
    }
    mesh.level()
}

fn get<'a, T>(list: &'a [T], index: Index<T>, name: &str) -> Result<&'a T, Cause> {
    let (index, count) = (index.value(), list.len());
    let missing = || format!("number {index} of the {name} is used, but there are {count}");
    list.get(index).ok_or_else(|| Cause::Malformed(missing()))
}

/// The nodes of the default scene, or in a file with no scene, those with no parent.
fn tops(root: &Root) -> Result<Vec<Index<Node>>, Cause> {
    if !root.scenes.is_empty() {
        return Ok(get(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scenes")?.nodes.clone());
    }
    let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
    let children: std::collections::BTreeSet<_> = children.map(Index::value).collect();
    let orphans = (0..root.nodes.len()).filter(|index| !children.contains(index));
    Ok(orphans.map(|index| Index::new(index as u32)).collect())
}

fn transform(node: &Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        let matrix: DMat4 = Mat4::from_cols_array(matrix).as_dmat4();
        return DAffine3::from_mat4(matrix);
    }
    pose(
        node.translation.map_or(DVec3::ZERO, |it| Vec3::from(it).as_dvec3()),
        node.rotation.map_or(DQuat::IDENTITY, |it| Quat::from_array(it.0).as_dquat()),
        node.scale.map_or(DVec3::ONE, |it| Vec3::from(it).as_dvec3()),
    )
}

/// A rotation is stored in few bits, and would otherwise scale a little too.
fn pose(translation: DVec3, rotation: DQuat, scale: DVec3) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(scale, rotation.normalize(), translation)
}

/// Where each copy of a node's mesh is, within the node.
fn instances(node: &Node, buffers: &Buffers, mesh: &Mesh) -> Result<Vec<DAffine3>, Cause> {
    let extension = node.extensions.as_ref().and_then(|all| all.others.get(INSTANCING));
    let Some(attributes) = extension.map(|it| &it["attributes"]) else {
        return Ok(vec![DAffine3::IDENTITY]);
    };
    let index =
        |name: &str| attributes[name].as_u64().map(|it| Index::new(it.min(u32::MAX.into()) as u32));
    let budget = &mesh.budget;
    let vectors = |name| index(name).map(|it| accessor::read::<3>(it, buffers, budget)).transpose();
    let (moves, scales) =
        (vectors("TRANSLATION")?.unwrap_or_default(), vectors("SCALE")?.unwrap_or_default());
    let turns = index("ROTATION").map(|it| accessor::read::<4>(it, buffers, budget));
    let turns = turns.transpose()?.unwrap_or_default();
    let count = moves.len().max(turns.len()).max(scales.len());
    budget.spend_records(count)?;
    let instance = |at: usize| {
        pose(
            moves.get(at).map_or(DVec3::ZERO, |&it| it.into()),
            turns.get(at).map_or(DQuat::IDENTITY, |&it| DQuat::from_array(it)),
            scales.get(at).map_or(DVec3::ONE, |&it| it.into()),
        )
    };
    Ok((0..count).map(instance).collect())
}
