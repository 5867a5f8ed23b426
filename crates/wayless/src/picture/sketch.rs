//! The layers one at a time, packed for the viewer's page, which draws them in 3D.

use glam::DVec3;
use serde::Serialize;

use super::drawing::{Drawing, Face, Line, Symbol};
use super::palette::{self, Colour};
use super::survey::Survey;
use super::{Layer, Options, layers};
use crate::{Nav, Stance, Volume};

/// Draws one level. All that it gives has z up.
pub struct Sketcher<'a>(Survey<'a>);

/// Shapes as `viewer/src/sketch.js` describes them.
pub struct Sketch {
    pub origin: DVec3,
    pub solid: Vec<u8>,
    pub glass: Vec<u8>,
    pub lines: Vec<u8>,
    pub trails: Vec<u8>,
    pub marks: Vec<u8>,
    pub legend: Vec<Key>,
}

/// An entry of the legend. A ramp has many colours, and may have a label before them too.
#[derive(Serialize)]
pub struct Key {
    symbol: &'static str,
    colours: Vec<[u8; 4]>,
    labels: [&'static str; 2],
}

impl<'a> Sketcher<'a> {
    pub fn new(nav: &'a Nav) -> Self {
        Self(Survey::new(nav, &Options::default()))
    }

    /// A box around the floor that is in play.
    pub fn bounds(&self) -> [DVec3; 2] {
        self.0.extent()
    }

    pub fn layer(&self, layer: Layer, stance: Stance) -> Sketch {
        self.sketch(|drawing| layers::draw_layer(&self.0, layer, stance, drawing))
    }

    /// With its portals.
    pub fn volume(&self, volume: Volume) -> Sketch {
        self.sketch(|drawing| layers::draw_volume(&self.0, volume, drawing))
    }

    /// The routes, trips and findings of `options`.
    pub fn extras(&self, options: &Options) -> Sketch {
        self.sketch(|drawing| layers::draw_extras(&self.0, options, drawing))
    }

    fn sketch(&self, draw: impl FnOnce(&mut Drawing)) -> Sketch {
        let mut drawing = Drawing::new(self.0.window);
        draw(&mut drawing);
        // Far from the map's origin, `f32` would be too coarse.
        let origin = self.0.of_local(DVec3::ZERO);
        let word = |number: f32| number.to_le_bytes();
        let point = |at: DVec3| (at - origin).as_vec3().to_array().map(word);
        let corner =
            |(at, colour): (DVec3, Colour)| point(at).into_iter().chain([palette::bytes(colour)]);
        let faces = |is_opaque: bool| {
            let faces = drawing.faces.iter().filter(|face| face.is_opaque() == is_opaque);
            faces.flat_map(triangles).flat_map(corner).flatten().collect()
        };
        let lines = |all: &[Line]| {
            let words = |&Line { ends: [from, to], pen }: &Line| {
                corner((from, pen.colour)).chain(point(to)).chain([word(pen.width)])
            };
            all.iter().flat_map(words).flatten().collect()
        };
        let marks = drawing.marks.iter().flat_map(|mark| {
            corner((mark.at, mark.colour)).chain([word(f32::from(mark.symbol as u8))])
        });
        let ramps = drawing.ramps.iter().map(|&(ramp, labels)| {
            let colours =
                (0..=8_u8).map(|nth| palette::bytes(ramp(f32::from(nth) / 8.0))).collect();
            Key { symbol: "ramp", colours, labels }
        });
        let keys = drawing
            .legend
            .iter()
            .filter(|key| drawing.ramps.iter().all(|it| !it.1.contains(&key.label)));
        let keys = keys.map(|key| Key {
            symbol: name(key.symbol),
            colours: vec![palette::bytes(key.colour)],
            labels: ["", key.label],
        });
        let legend = ramps.chain(keys);
        Sketch {
            origin,
            solid: faces(true),
            glass: faces(false),
            lines: lines(&drawing.lines),
            trails: lines(&drawing.trails),
            marks: marks.flatten().collect(),
            legend: legend.collect(),
        }
    }
}

fn triangles(Face { corners }: &Face) -> impl Iterator<Item = (DVec3, Colour)> {
    corners[1..].windows(2).flat_map(|pair| [corners[0], pair[0], pair[1]])
}

fn name(symbol: Symbol) -> &'static str {
    ["patch", "dash", "dot", "diamond", "triangle", "ring", "target"][symbol as usize]
}
