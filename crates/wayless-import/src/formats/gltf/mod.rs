//! glTF 2 scenes, as text or binary: what blocks in the default scene, where its nodes put it.

mod accessor;
mod buffers;
mod choice;
mod document;
mod draco;
mod meshopt;
mod naming;
mod nodes;
mod primitive;

use glam::{DAffine3, DVec3};
use wayless_world::Level;

use crate::disk::files::Neighbours;
use crate::shapes::convex;
use crate::shapes::mesh::{self, Matches, Mesh, Selection};
use crate::{Cause, Proxies};
use buffers::Buffers;
use choice::Chosen;
use naming::Role;
use nodes::Placed;
use primitive::Triangles;

pub(crate) fn read(
    bytes: &[u8],
    neighbours: &Neighbours,
    mut selection: Selection,
    proxies: Proxies,
) -> Result<Level, Cause> {
    let (json, chunk) = buffers::split(bytes)?;
    let root = document::parse(json)?;
    let (buffers, mut mesh) = (Buffers::new(&root, chunk, neighbours), Mesh::default());
    let placed = nodes::place(&root)?;
    let roles = naming::roles(&placed, proxies);
    let choice = choice::Choice::new(&root, &placed, &roles, &mut selection, &mesh.budget)?;

    let mut first_faces = Vec::with_capacity(placed.len() + 1);
    let mut has_left_out = false;
    for (number, node) in placed.iter().enumerate() {
        first_faces.push(mesh.faces);
        let chosen = choice.primitives(number, &selection);
        has_left_out |= node.mesh.is_some() && chosen.is_empty();
        if !chosen.is_empty() {
            add(node, roles[number].is_convex, &chosen, &buffers, &mut mesh, &mut selection)?;
        }
    }
    first_faces.push(mesh.faces);
    name_parts(&placed, &roles, &first_faces, &mut mesh)?;

    let mut level = selection.level(mesh, has_left_out)?;
    level.warnings.extend(naming::warning(&placed, &roles));
    Ok(level)
}

/// Adds each copy of a node's mesh.
fn add(
    node: &Placed,
    is_convex: bool,
    chosen: &[Chosen],
    buffers: &Buffers,
    mesh: &mut Mesh,
    selection: &mut Selection,
) -> Result<(), Cause> {
    let mut poses = nodes::instances(node.node, buffers, &mesh.budget)?;
    poses.iter_mut().for_each(|pose| *pose = node.pose * *pose);
    if is_convex {
        let (mut points, mut matches) = (Vec::new(), Matches::default());
        for Chosen { primitive, matches: own } in chosen {
            let triangles = Triangles::read(primitive, node.weights(), buffers, &mesh.budget)?;
            points.extend(triangles.used_vertices());
            mesh.reserve(points.len())?;
            matches = matches.and(own);
        }
        // Every face repeats its corners, for the sake of their normals.
        points.sort_unstable_by_key(|point| point.to_array().map(f64::to_bits));
        points.dedup();
        let first = mesh.solids.len();
        poses = add_hulls(&points, poses, mesh)?;
        selection.label(&mesh.solids[first..], &matches);
        if poses.is_empty() {
            return Ok(());
        }
    }
    for Chosen { primitive, matches } in chosen {
        let first = mesh.solids.len();
        Triangles::read(primitive, node.weights(), buffers, &mesh.budget)?.add(&poses, mesh)?;
        selection.label(&mesh.solids[first..], matches);
    }
    Ok(())
}

/// Gives back the poses at which the points are flat, and so must block as triangles.
fn add_hulls(
    points: &[DVec3],
    poses: Vec<DAffine3>,
    mesh: &mut Mesh,
) -> Result<Vec<DAffine3>, Cause> {
    let mut flat = Vec::new();
    for pose in poses {
        let points = Vec::from_iter(points.iter().map(|&point| pose.transform_point3(point)));
        points.iter().try_for_each(|&point| mesh::check(point))?;
        match convex::around_many(&points, &mesh.budget)? {
            Some(brush) => mesh.add_brush(brush),
            None => flat.push(pose),
        }
    }
    Ok(flat)
}

/// A node's part holds all below it, and a proxy also goes by the name of the mesh that it replaces.
fn name_parts(
    placed: &[Placed],
    roles: &[Role],
    first_faces: &[u32],
    mesh: &mut Mesh,
) -> Result<(), Cause> {
    let mut ends = first_faces[1..].to_vec();
    for (number, node) in placed.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            ends[parent] = ends[parent].max(ends[number]);
        }
    }
    for (number, node) in placed.iter().enumerate() {
        mesh.name(node.name, first_faces[number]..ends[number])?;
        if let Some(replaced) = roles[number].replaces {
            mesh.name(placed[replaced].name, first_faces[number]..first_faces[number + 1])?;
        }
    }
    Ok(())
}
