//! Imports small maps that are written here, byte by byte.

mod bad_input;
mod compiler;
mod half_life;
mod obj;
mod quake;
mod quake3;
mod quake3_entities;

use glam::DVec3;
use wayless_world::{Activator, Mover, MoverKind, Shape, Slide};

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

fn slide(mover: &Mover) -> Slide {
    match mover.kind {
        MoverKind::Door(slide) | MoverKind::Lift(slide) | MoverKind::Button(slide) => slide,
        ref other => panic!("{other:?} does not slide"),
    }
}

fn activators(mover: &Mover) -> Vec<Activator> {
    mover.activations.iter().map(|activation| activation.by.clone()).collect()
}
