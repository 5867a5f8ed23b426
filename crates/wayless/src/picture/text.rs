//! Lettering, in the Hack typeface (MIT and Bitstream Vera licences), whose letters are all as wide.

use ab_glyph::{Font, FontRef};
use glam::Vec2;
use tiny_skia::Pixmap;

use super::palette::{self, Colour};

/// A letter's width, for a size of 1.
const ADVANCE: f32 = 0.52;

pub(super) fn width(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * ADVANCE * size
}

/// Writes `text` with its baseline starting at `start`. Both that and `size` are in pixels.
pub(super) fn write(pixmap: &mut Pixmap, text: &str, start: Vec2, size: f32, colour: Colour) {
    let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR);
    let font = font.expect("the embedded font is sound");
    for (index, letter) in text.chars().enumerate() {
        let position = (start.x + index as f32 * ADVANCE * size, start.y.round());
        let glyph = font.glyph_id(letter).with_scale_and_position(size, position);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, cover| {
            let (x, y) = (corner.x + x as f32, corner.y + y as f32);
            blend(pixmap, x as u32, y as u32, colour, cover.min(1.0));
        });
    }
}

fn blend(pixmap: &mut Pixmap, x: u32, y: u32, colour: Colour, cover: f32) {
    if x < pixmap.width() && y < pixmap.height() {
        let at = 4 * (y * pixmap.width() + x) as usize;
        for (old, new) in pixmap.data_mut()[at..][..3].iter_mut().zip(palette::bytes(colour)) {
            *old = (f32::from(*old) * (1.0 - cover) + f32::from(new) * cover).round() as u8;
        }
    }
}
