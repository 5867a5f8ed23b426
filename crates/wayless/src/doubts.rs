//! Signs that a mesh is in other units, or has another up axis, than its agent.

use glam::DVec3;
use wayless_world::{Level, Profile, Shape, Up};

/// What is plainly wrong between a mesh and the agent of `profile`, with the flag that mends it.
///
/// These are guesses from the mesh's size and shape, so they never stop a build.
pub fn doubts(level: &Level, profile: &Profile) -> Vec<String> {
    let triangles = level.solids.iter().map(|solid| match solid.shape {
        Shape::Triangle(corners) => Some(corners),
        _ => None,
    });
    // A game's map is in that game's units.
    let Some(triangles) = triangles.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    else {
        return Vec::new();
    };
    let corners = || triangles.iter().flatten().copied();
    let size = corners().fold(DVec3::MIN, DVec3::max) - corners().fold(DVec3::MAX, DVec3::min);
    axis(&triangles, size, profile.up).into_iter().chain(units(&triangles, size, profile)).collect()
}

/// A level is wider than it is tall, and has at least as much floor as walls that face one way.
fn axis(triangles: &[[DVec3; 3]], size: DVec3, up: Up) -> Option<String> {
    let areas: DVec3 = triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a).abs()).sum();
    let (given, other, name) = if up == Up::Y { (1, 2, "z") } else { (2, 1, "y") };
    (size[given] > 2.0 * size[other] && areas[other] > 1.5 * areas[given]).then(|| {
        format!(
            "the mesh stands on its edge with {up:?} up\n  if {name} points up, give --up {name}"
        )
    })
}

fn units(triangles: &[[DVec3; 3]], size: DVec3, profile: &Profile) -> Option<String> {
    let (height, across) = (profile.standing.height, size.max_element());
    let shortest = |&[a, b, c]: &[DVec3; 3]| a.distance(b).min(b.distance(c)).min(c.distance(a));
    let mut edges: Vec<f64> = triangles.iter().map(shortest).filter(|&edge| edge > 0.0).collect();
    edges.sort_by(f64::total_cmp);
    // Nine faces in ten are far larger than the agent, in a level that takes minutes to cross.
    let is_huge =
        edges.len() > 2 && edges[edges.len() / 10] > 2.0 * height && across > 400.0 * height;
    (is_huge || across < 2.0 * height).then(|| {
        format!(
            "the mesh is {across:.2} units across, and the agent is {height} tall\n  \
             if their units differ, give --height in the mesh's: 1.8 in metres, 180 in centimetres"
        )
    })
}
