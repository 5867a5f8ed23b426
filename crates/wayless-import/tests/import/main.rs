//! Imports small maps that are written here, byte by byte.

mod archives;
mod bad_input;
mod brushes;
mod compiler;
mod compressed;
mod doors;
mod editor;
mod geometry;
mod gltf;
mod half_life;
mod mutation;
mod obj;
mod proxies;
mod quake;
mod quake2;
mod quake3;
mod quake3_entities;
mod selection;
mod source;
mod stage;
mod stl;

use std::path::Path;

use glam::DVec3;
use wayless_world::{Activator, Mover, MoverKind, Shape, Slide, Solid};

fn at(x: i32, y: i32, z: i32) -> DVec3 {
    DVec3::new(x.into(), y.into(), z.into())
}

/// Whether a cube of half-width `radius` at `point` meets `shape`, as the builder grows brushes.
fn meets(shape: &Shape, point: DVec3, radius: f64) -> bool {
    match shape {
        Shape::Brush(planes) => planes.iter().all(|plane| {
            plane.normal.dot(point) <= plane.distance + plane.normal.abs().element_sum() * radius
        }),
        Shape::ClipHulls(hulls) => hulls.point.contains(point),
        other => panic!("no BSP file has {other:?}"),
    }
}

/// Each triangle of a mesh, with its surface.
fn triangles(name: &str, bytes: &[u8]) -> Vec<(u32, [DVec3; 3])> {
    let solids = wayless_import::from_bytes(name, bytes).unwrap().solids.into_iter();
    let corners = |solid: Solid| match solid.shape {
        Shape::Triangle(corners) => (solid.surface, corners),
        other => panic!("{other:?} is not a triangle"),
    };
    solids.map(corners).collect()
}

/// Square to a triangle's front, and twice as long as its area.
fn normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

fn write(folder: impl AsRef<Path>, name: &str, contents: impl AsRef<[u8]>) {
    let path = folder.as_ref().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, contents).unwrap();
}

fn slide(mover: &Mover) -> Slide {
    match mover.kind {
        MoverKind::Door(slide) | MoverKind::Lift(slide) | MoverKind::Button(slide) => slide,
        ref other => panic!("{other:?} does not slide"),
    }
}

fn activators(mover: &Mover) -> Vec<Activator> {
    mover.activations.iter().map(|activation| activation.by.clone()).collect()
}
