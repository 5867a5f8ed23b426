//! Paints trails and marks, which nothing hides.

use glam::{Vec2, Vec3Swizzles};
use tiny_skia::{FillRule, LineCap, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::camera::Camera;
use super::drawing::{Drawing, Pen, Symbol};
use super::palette::{self, Colour};

/// The dark rim that sets a trail or a mark off from any floor, in points.
const RIM: f32 = 2.5;

pub(super) fn paint(drawing: &Drawing, camera: &Camera, pixmap: &mut Pixmap) {
    let project = |position| camera.project(position).xy().as_vec2() / camera.point;
    let to_pixels = Transform::from_scale(camera.point, camera.point);
    let rim = |pen: Pen| Pen { colour: palette::BACKGROUND, width: pen.width + RIM };
    // Hairlines come in bundles, which their rims would blacken.
    let rims = drawing
        .trails
        .iter()
        .filter(|line| line.pen.width > 1.0)
        .map(|line| (line.ends, rim(line.pen)));
    for (ends, pen) in rims.chain(drawing.trails.iter().map(|line| (line.ends, line.pen))) {
        if let Some(path) = polygon(&ends.map(|end| project(end).into())) {
            stroke(pixmap, &path, pen, to_pixels);
        }
    }
    for mark in &drawing.marks {
        symbol(pixmap, mark.symbol, mark.colour, project(mark.at), camera.point);
    }
}

/// Paints a symbol with its middle `at` so many points from the top left.
pub(super) fn symbol(pixmap: &mut Pixmap, symbol: Symbol, colour: Colour, at: Vec2, point: f32) {
    let place = Transform::from_scale(point, point).pre_translate(at.x, at.y);
    let rim = Pen { colour: palette::BACKGROUND.with_w(colour.w), width: RIM };
    let mut fill = |path: Option<Path>, colour| {
        let Some(path) = path else { return };
        stroke(pixmap, &path, rim, place);
        pixmap.fill_path(&path, &palette::paint(colour), FillRule::Winding, place, None);
    };
    let disc = |radius| PathBuilder::from_circle(0.0, 0.0, radius);
    let bar = |x: f32, y: f32| polygon(&[[-x, -y], [x, -y], [x, y], [-x, y]]);
    let outline = match symbol {
        Symbol::Patch => bar(9.0, 7.0),
        Symbol::Dash => bar(10.0, 1.5),
        Symbol::Dot => disc(3.5),
        Symbol::Diamond => polygon(&[[0.0, -9.0], [7.0, 0.0], [0.0, 9.0], [-7.0, 0.0]]),
        Symbol::Triangle => polygon(&[[0.0, -7.0], [6.5, 4.5], [-6.5, 4.5]]),
        Symbol::Ring | Symbol::Target => disc(9.0),
    };
    fill(outline, colour);
    match symbol {
        Symbol::Ring => fill(disc(3.5), palette::BACKGROUND),
        Symbol::Target => fill(disc(4.0), palette::TEXT),
        _ => {}
    }
}

fn polygon(corners: &[[f32; 2]]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(corners[0][0], corners[0][1]);
    corners[1..].iter().for_each(|&[x, y]| path.line_to(x, y));
    if corners.len() > 2 {
        path.close();
    }
    path.finish()
}

fn stroke(pixmap: &mut Pixmap, path: &Path, pen: Pen, place: Transform) {
    let stroke = Stroke { width: pen.width, line_cap: LineCap::Round, ..Stroke::default() };
    pixmap.stroke_path(path, &palette::paint(pen.colour), &stroke, place, None);
}
