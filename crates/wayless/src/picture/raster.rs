//! Paints faces and lines through a depth buffer, which `tiny-skia` lacks.

use glam::{DVec2, DVec3, Vec3Swizzles, Vec4};
use tiny_skia::{IntSize, Pixmap};

use super::camera::Camera;
use super::clip;
use super::drawing::{Drawing, Face, Line};
use super::palette::{self, Colour};

/// The most samples that a picture takes, which bounds its memory.
const MOST_SAMPLES: u32 = 1 << 24;
/// How far a floor's shadow falls on what is behind it, in points.
const SHADOW_REACH: f32 = 9.0;
const HIDDEN_OPACITY: f32 = 0.35;
/// Of two faces in one plane the later shows, though rounding puts it this many samples behind.
const TIE: f32 = 1.0 / 64.0;

struct Raster<'a> {
    camera: &'a Camera,
    /// Samples along each side of a pixel.
    fineness: usize,
    width: usize,
    colours: Vec<[u8; 4]>,
    nearness: Vec<f32>,
}

/// Also fades the marks and trails that lie more than `slack` behind a face.
pub(super) fn paint(drawing: &mut Drawing, camera: &Camera, size: [u32; 2], slack: f64) -> Pixmap {
    let mut raster = Raster::new(camera, size);
    let (opaque, clear): (Vec<_>, Vec<_>) = drawing.faces.iter().partition(|it| it.is_opaque());
    opaque.into_iter().for_each(|face| raster.face(face, true));
    raster.shadows();
    clear.into_iter().for_each(|face| raster.face(face, false));
    drawing.lines.iter().for_each(|line| raster.line(line));
    for mark in drawing.marks.iter_mut().filter(|mark| raster.hides(mark.at, slack)) {
        mark.colour.w = HIDDEN_OPACITY;
    }
    for line in &mut drawing.trails {
        // Darker, not clearer: its pieces overlap, and clear ones would look beaded.
        if raster.hides(line.ends[0].midpoint(line.ends[1]), slack) {
            line.pen.colour = palette::BACKGROUND.lerp(line.pen.colour, 0.5);
        }
    }
    raster.finish(size)
}

impl<'a> Raster<'a> {
    fn new(camera: &'a Camera, [width, height]: [u32; 2]) -> Self {
        let fineness = (MOST_SAMPLES / (width * height)).isqrt().clamp(1, 3) as usize;
        let [width, height] = [width, height].map(|side| side as usize * fineness);
        let colours = vec![palette::bytes(palette::BACKGROUND); width * height];
        Self { camera, fineness, width, colours, nearness: vec![f32::MIN; width * height] }
    }

    fn project(&self, position: DVec3) -> DVec3 {
        self.camera.project(position) * self.fineness as f64
    }

    /// Samples in a point.
    fn point(&self) -> f32 {
        self.camera.point * self.fineness as f32
    }

    fn hides(&self, position: DVec3, slack: f64) -> bool {
        let at = self.project(position);
        let nearness = self
            .nearness
            .get((at.y as usize).saturating_mul(self.width).saturating_add(at.x as usize));
        nearness.is_some_and(|&nearness| {
            f64::from(nearness) > at.z + self.camera.pixels(slack) * self.fineness as f64
        })
    }

    fn face(&mut self, face: &Face, opaque: bool) {
        // A clear face that lies on an opaque one must win.
        let lift = DVec3::Z * if opaque { 0.0 } else { f64::from(self.point()) };
        let corners: Vec<_> = face.corners.iter().map(|&(at, _)| self.project(at) + lift).collect();
        if !opaque || clip::area_vector(&corners).z < 0.0 {
            self.fill(&corners, |corner| face.corners[corner].1, opaque);
        }
    }

    fn line(&mut self, line: &Line) {
        let half = f64::from(line.pen.width * self.point()).max(1.0) / 2.0;
        // Lifted, or the floor that it lies on would hide half of its width.
        let [from, to] = line.ends.map(|end| self.project(end) + DVec3::Z * (3.0 * half + 2.0));
        let along = (to - from).xy().normalize_or(DVec2::X) * half;
        let (side, cap) = (along.perp().extend(0.0), along.extend(0.0) / 2.0);
        let corners = [from - cap - side, to + cap - side, to + cap + side, from - cap + side];
        self.fill(&corners, |_| line.pen.colour, false);
    }

    fn fill(&mut self, corners: &[DVec3], colour: impl Fn(usize) -> Colour, opaque: bool) {
        let heights = || corners.iter().map(|corner| corner.y);
        let (top, bottom) = (heights().fold(f64::MAX, f64::min), heights().fold(0.0, f64::max));
        for row in samples(top, bottom, self.colours.len() / self.width) {
            let level = row as f64 + 0.5;
            let mut crossings = (0..corners.len()).filter_map(|from| {
                let to = (from + 1) % corners.len();
                let (a, b) = (corners[from], corners[to]);
                let share =
                    ((a.y <= level) != (b.y <= level)).then(|| (level - a.y) / (b.y - a.y))?;
                Some((a.lerp(b, share), colour(from).lerp(colour(to), share as f32)))
            });
            if let (Some(a), Some(b)) = (crossings.next(), crossings.next_back()) {
                self.span(row, if a.0.x < b.0.x { [a, b] } else { [b, a] }, opaque);
            }
        }
    }

    fn span(&mut self, row: usize, [left, right]: [(DVec3, Colour); 2], opaque: bool) {
        for column in samples(left.0.x, right.0.x, self.width) {
            let share = (column as f64 + 0.5 - left.0.x) / (right.0.x - left.0.x);
            let (at, nearness) = (row * self.width + column, left.0.lerp(right.0, share).z as f32);
            if nearness + TIE >= self.nearness[at] {
                self.blend(at, left.1.lerp(right.1, share as f32));
                if opaque {
                    self.nearness[at] = nearness;
                }
            }
        }
    }

    fn blend(&mut self, at: usize, colour: Colour) {
        let mixed = unpack(self.colours[at]).lerp(colour.with_w(1.0), colour.w);
        self.colours[at] = palette::bytes(mixed);
    }

    /// Darkens what lies just behind an edge, which tells one storey from the next.
    fn shadows(&mut self) {
        let (reach, width) = (SHADOW_REACH * self.point(), self.width as isize);
        let tap = |index: u8| {
            // A sunflower's seeds cover a disc evenly.
            let radius = reach * ((f32::from(index) + 0.5) / 16.0).sqrt();
            let (sin, cos) = (f32::from(index) * 2.4).sin_cos();
            ((radius * sin) as isize * width + (radius * cos) as isize, 2.0 * radius + reach)
        };
        let taps: Vec<_> = (0..16).map(tap).collect();
        for at in 0..self.colours.len() {
            let own = self.nearness[at];
            let looms = |&&(offset, gap): &&(isize, f32)| {
                self.nearness.get(at.wrapping_add_signed(offset)).is_some_and(|&it| it > own + gap)
            };
            if own > f32::MIN {
                let shade = taps.iter().filter(looms).count() as f32 / taps.len() as f32;
                self.blend(at, palette::BACKGROUND.with_w(shade.min(0.6)));
            }
        }
    }

    fn finish(self, [width, height]: [u32; 2]) -> Pixmap {
        let mut bytes = Vec::with_capacity(4 * (width * height) as usize);
        for band in self.colours.chunks(self.width * self.fineness) {
            for left in (0..self.width).step_by(self.fineness) {
                let samples = band.chunks(self.width).flat_map(|row| &row[left..][..self.fineness]);
                let sum: Vec4 = samples.copied().map(unpack).sum();
                bytes.extend(palette::bytes(sum / self.fineness.pow(2) as f32));
            }
        }
        let pixmap = IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(bytes, size));
        pixmap.expect("`render` checks the size")
    }
}

/// Those of `count` samples whose middles lie from `low` to `high`.
fn samples(low: f64, high: f64, count: usize) -> std::ops::Range<usize> {
    (low - 0.5).ceil() as usize..((high - 0.5).ceil() as usize).min(count)
}

fn unpack(bytes: [u8; 4]) -> Colour {
    Vec4::from_array(bytes.map(f32::from)) / 255.0
}
