//! The sections that hold the scene.

use wayless_world::{Collision, Scene};

use super::FormatError;
use super::container::{Reader, Writer};

pub(super) fn write(scene: &Scene, out: &mut Writer) {
    for (collision, index) in scene.solids.iter().zip(0..) {
        let (solids, planes, bvh) = collision.parts();
        out.add(b"SOLI", index, solids);
        out.add(b"PLAN", index, planes);
        out.add(b"CBVH", index, bvh.nodes());
    }
}

pub(super) fn read(file: &Reader, stances: u32) -> Result<Scene, FormatError> {
    Ok(Scene {
        solids: (0..stances).map(|index| collision(file, index)).collect::<Result<_, _>>()?,
    })
}

fn collision(file: &Reader, index: u32) -> Result<Collision, FormatError> {
    let solids = file.get(b"SOLI", index)?;
    let bvh = file.bvh(b"CBVH", index, solids.len())?;
    Collision::from_parts(solids, file.get(b"PLAN", index)?, bvh)
        .ok_or_else(|| FormatError::Damaged("a solid names planes that are not there".into()))
}
