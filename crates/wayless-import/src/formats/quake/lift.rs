//! `func_plat`, which Half-Life took over from Quake.

use glam::DVec3;
use wayless_world::{MoverKind, Reset, Slide};

use super::Engine;
use crate::entity::{Body, Role};

/// In Quake, the lift is called only from the bottom. In Half-Life, it moves only when fired.
const SPECIAL: u32 = 1;

pub(super) fn role(body: Body, engine: Engine) -> Role {
    let entity = body.entity;
    let height = entity.nonzero("height").unwrap_or(body.size().z - 8.0);
    let speed = entity.positive("speed").unwrap_or(150.0);
    let toggles = entity.has_flag(SPECIAL) && engine == Engine::HalfLife;
    let reset = if toggles { Reset::Toggle } else { Reset::After(3.0) };
    let slide = Slide::new(DVec3::NEG_Z * height, DVec3::ZERO, speed, reset);
    let bottom = body.bounds()[1].z - height;
    let top = bottom + 8.0 + if entity.has_flag(SPECIAL) { 0.0 } else { height };
    let call = (!toggles).then(|| body.lift_call(25.0, [bottom.min(top), top.max(bottom)]));
    body.mover(MoverKind::Lift(slide), call, 1.0).with(|lift| {
        lift.yields = true;
        lift.parked = entity.name().is_some();
    })
}
