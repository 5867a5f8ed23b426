//! Every colour of a picture.

use glam::{Vec3, Vec4};

use crate::TraversalKind;

/// Red, green, blue and opacity, each from 0 to 1.
pub(super) type Colour = Vec4;

const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec4::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0)
}

pub(super) const BACKGROUND: Colour = rgb(0x10141c);
pub(super) const TEXT: Colour = rgb(0xe8edf4);
pub(super) const FAINT_TEXT: Colour = rgb(0x94a0b3);
pub(super) const WALL: Colour = rgb(0x414c61);
pub(super) const SOLID: Colour = rgb(0x4c566b);
pub(super) const MOVER: Colour = rgb(0x8c7a58);
pub(super) const MUTED: Colour = rgb(0x6b7486);

pub(super) const CROUCH: Colour = rgb(0xb07be8);
pub(super) const WATER: Colour = rgb(0x2196ff);
pub(super) const HAZARD: Colour = rgb(0xe5432e);

pub(super) const OPEN: Colour = Vec4::new(0.04, 0.1, 0.15, 0.3);
pub(super) const WALL_BASE: Colour = rgb(0xdde6f2);
pub(super) const LEDGE: Colour = rgb(0xffa73d);
pub(super) const STEP: Colour = rgb(0x7df5e4);
pub(super) const HAZARD_EDGE: Colour = rgb(0xff6b57);

pub(super) const GRAVITY: Colour = rgb(0xff7ad9);
pub(super) const AIR: Colour = rgb(0xb9d4ff);
pub(super) const OVERLAP: Colour = rgb(0xfff07a);
pub(super) const PORTAL: Colour = rgb(0xfffbe6);

pub(super) const SPAWN: Colour = rgb(0x6ef08a);
pub(super) const ITEM: Colour = rgb(0xffe066);
pub(super) const OBJECTIVE: Colour = rgb(0xff8ad8);
pub(super) const ROUTE: Colour = rgb(0xff3d7f);
pub(super) const WAYPOINT: Colour = rgb(0xffffff);
pub(super) const TRIP: Colour = rgb(0xfff3c4);
pub(super) const LEAK: Colour = rgb(0xe45cff);
pub(super) const WARNING: Colour = rgb(0xff9420);

pub(super) const CORNER: Colour = rgb(0xa6ff3d);

const HEAT: [Colour; 4] = [rgb(0x2a1a5e), rgb(0xb5367a), rgb(0xfb8761), rgb(0xfcfdbf)];
const HEIGHTS: [Colour; 4] = [rgb(0x35549a), rgb(0x2b7ba3), rgb(0x35a098), rgb(0x7fc28e)];

/// The floor's colour, from 0 at the lowest to 1 at the highest.
pub(super) fn height(share: f32) -> Colour {
    blend(HEIGHTS, share)
}

/// The colour of a measure, from 0 to 1.
pub(super) fn heat(share: f32) -> Colour {
    blend(HEAT, share)
}

fn blend(colours: [Colour; 4], share: f32) -> Colour {
    let along = share.clamp(0.0, 1.0) * (colours.len() - 1) as f32;
    let band = (along as usize).min(colours.len() - 2);
    colours[band].lerp(colours[band + 1], along - band as f32)
}

pub(super) fn traversal(kind: TraversalKind) -> Colour {
    rgb(match kind {
        TraversalKind::Drop => 0xff8f6b,
        TraversalKind::Jump => 0xfff07a,
        TraversalKind::CrouchJump => 0xd9b3ff,
        TraversalKind::Ladder => 0xc8a06a,
        TraversalKind::Swim => 0x8fd0ff,
        TraversalKind::WaterExit => 0x3dfff0,
        TraversalKind::Teleport => 0xe45cff,
        TraversalKind::Pad => 0xa6ff3d,
        TraversalKind::Lift | TraversalKind::Train => 0x7d8cff,
        TraversalKind::Door | TraversalKind::Breakable => 0xff5c5c,
        TraversalKind::Errand => 0xffb347,
        _ => 0xffffff,
    })
}

/// A colour unlike those of the numbers near `number`.
pub(super) fn distinct(number: u32) -> Colour {
    // Steps of the golden ratio round the circle of hues never bunch.
    hue((f64::from(number) * 0.618_033_988_75).fract() as f32)
}

/// All that [`distinct`] gives, from 0 to 1.
pub(super) fn hue(share: f32) -> Colour {
    let phases = (Vec3::new(0.0, 1.0, 2.0) / 3.0 + share) * std::f32::consts::TAU;
    (phases.map(f32::cos) * 0.3 + 0.68).extend(1.0)
}

pub(super) fn paint(colour: Colour) -> tiny_skia::Paint<'static> {
    let [red, green, blue, opacity] = bytes(colour);
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

pub(super) fn bytes(colour: Colour) -> [u8; 4] {
    (colour * 255.0 + 0.5).to_array().map(|channel| channel as u8)
}
