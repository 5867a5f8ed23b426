//! The tree of a scene's nodes, and where it puts each.

use glam::{DAffine3, DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::{Index, Mesh, Node};
use serde_json::Value;

use super::accessor;
use super::buffers::Buffers;
use super::document::{self, Root, get};
use crate::Cause;
use crate::bytes::budget::Budget;

pub(super) struct Placed<'a> {
    pub node: &'a Node,
    pub mesh: Option<&'a Mesh>,
    /// An index among the placed nodes.
    pub parent: Option<usize>,
    /// Of its mesh.
    pub pose: DAffine3,
    /// Empty if it has none.
    pub name: &'a str,
    /// Whether it is, or any node above it.
    pub is_hidden: bool,
}

impl<'a> Placed<'a> {
    pub fn mesh_name(&self) -> &'a str {
        self.mesh.and_then(|mesh| mesh.name.as_deref()).unwrap_or_default()
    }

    /// How much of each morph target is applied.
    pub fn weights(&self) -> &'a [f32] {
        let of_mesh = || self.mesh?.weights.as_deref();
        self.node.weights.as_deref().or_else(of_mesh).unwrap_or_default()
    }
}

/// The nodes of the default scene. Each is followed at once by all that lie below it.
pub(super) fn place(root: &Root) -> Result<Vec<Placed<'_>>, Cause> {
    let (mut seen, mut placed) = (vec![false; root.nodes.len()], Vec::<Placed>::new());
    let mut pending: Vec<_> =
        tops(root)?.into_iter().rev().map(|top| (top, None, DAffine3::IDENTITY)).collect();
    while let Some((index, parent, base)) = pending.pop() {
        let node = get(&root.nodes, index, "nodes")?;
        if std::mem::replace(&mut seen[index.value()], true) {
            return Err(Cause::Malformed(format!("node {} is reached twice", index.value())));
        }
        let (own, pose) = (Some(placed.len()), base * transform(node));
        pending.extend(node.children.iter().flatten().rev().map(|&child| (child, own, pose)));
        let mesh = node.mesh.map(|mesh| get(&root.meshes, mesh, "meshes")).transpose()?;
        // Joints place a skinned mesh, and its own node does not.
        let pose = if node.skin.is_some() { DAffine3::IDENTITY } else { pose };
        let above = parent.map(|parent: usize| &placed[parent]);
        let is_hidden = above.is_some_and(|it| it.is_hidden)
            || extension(node, "KHR_node_visibility").is_some_and(|it| it["visible"] == false);
        placed.push(Placed { node, mesh, parent, pose, name: name(node, mesh, above), is_hidden });
    }
    Ok(placed)
}

/// A tool that quantises a mesh moves it to a nameless child, which then goes by its parent's name.
fn name<'a>(node: &'a Node, mesh: Option<&'a Mesh>, parent: Option<&Placed<'a>>) -> &'a str {
    let holder = parent.filter(|parent| parent.mesh.is_none() && mesh.is_some());
    let borrowed = || holder?.node.name.as_deref();
    node.name.as_deref().or_else(borrowed).or_else(|| mesh?.name.as_deref()).unwrap_or_default()
}

fn extension<'a>(node: &'a Node, name: &str) -> Option<&'a Value> {
    node.extensions.as_ref()?.others.get(name)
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
pub(super) fn instances(
    node: &Node,
    buffers: &Buffers,
    budget: &Budget,
) -> Result<Vec<DAffine3>, Cause> {
    let Some(attributes) = extension(node, "EXT_mesh_gpu_instancing").map(|it| &it["attributes"])
    else {
        return Ok(vec![DAffine3::IDENTITY]);
    };
    let index = |name: &str| document::index(&attributes[name]);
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
