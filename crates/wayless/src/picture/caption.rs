//! The title above a picture and the legend below it. Lengths are in points.

use glam::{DVec2, UVec2, Vec2};
use tiny_skia::Pixmap;

use super::drawing::Key;
use super::{Options, camera, overlay, palette, text};
use crate::Nav;

const MARGIN: f32 = 40.0;
const TITLE_SIZE: f32 = 40.0;
const TEXT_SIZE: f32 = 20.0;
const ROW: f32 = 30.0;

pub(super) struct Caption {
    title: String,
    figures: String,
    /// Each key, with where its symbol goes.
    keys: Vec<(Key, Vec2)>,
    size: Vec2,
    point: f32,
}

impl Caption {
    pub(super) fn new(nav: &Nav, options: &Options, legend: &[Key]) -> Self {
        let point = camera::point(options.size);
        let size = UVec2::from(options.size).as_vec2() / point;
        let title = nav.name().chars().filter(|letter| !letter.is_control()).take(60).collect();
        Self { title, figures: figures(nav, options), keys: lay_out(legend, size), size, point }
    }

    /// The corners of what is left for the map, in pixels.
    pub(super) fn room(&self) -> [DVec2; 2] {
        let bottom = self.keys.first().map_or(self.size.y, |(_, at)| at.y) - MARGIN;
        let corners =
            [Vec2::new(MARGIN, 2.0 * MARGIN + ROW), Vec2::new(self.size.x - MARGIN, bottom)];
        corners.map(|corner| (corner * self.point).as_dvec2())
    }

    pub(super) fn paint(&self, pixmap: &mut Pixmap) {
        let mut write = |words: &str, at: Vec2, size: f32, colour| {
            text::write(pixmap, words, at * self.point, size * self.point, colour);
        };
        let start = Vec2::new(MARGIN, MARGIN + TITLE_SIZE / 2.0);
        write(&self.title, start, TITLE_SIZE, palette::TEXT);
        write(&self.figures, start + Vec2::Y * ROW, TEXT_SIZE, palette::FAINT_TEXT);
        for (key, at) in &self.keys {
            write(key.label, at + Vec2::new(18.0, 6.0), TEXT_SIZE, palette::FAINT_TEXT);
        }
        for &(key, at) in &self.keys {
            overlay::symbol(pixmap, key.symbol, key.colour, at, self.point);
        }
    }
}

fn figures(nav: &Nav, options: &Options) -> String {
    let mut counts = format!("{} sectors", nav.sectors().len());
    if nav.has_volumes() {
        counts += &format!(" · {} volumes", nav.volumes().len());
    }
    match &options.routes[..] {
        [route] => format!("{counts} · a route of {:.1} s", route.seconds),
        _ => counts,
    }
}

/// Sets the keys in rows, the last of which is at the bottom of a picture of `size`.
fn lay_out(legend: &[Key], size: Vec2) -> Vec<(Key, Vec2)> {
    let mut keys = legend.to_vec();
    keys.sort_by_key(|key| key.symbol as u8);
    let (left, mut laid) = (MARGIN + 10.0, Vec::new());
    let mut next = Vec2::new(left, 0.0);
    for key in keys {
        let width = text::width(key.label, TEXT_SIZE) + 50.0;
        if next.x + width > size.x {
            next = Vec2::new(left, next.y + ROW);
        }
        laid.push((key, next));
        next.x += width;
    }
    laid.into_iter().map(|(key, at)| (key, at + Vec2::Y * (size.y - MARGIN - next.y))).collect()
}
