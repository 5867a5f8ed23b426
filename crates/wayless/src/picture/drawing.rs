//! What the layers put in a picture: shapes in the map's units, with z up.
//!
//! Widths are in points: pixels of a picture 1600 by 1000.

use glam::DVec3;

use super::clip::{self, Window};
use super::palette::{self, Colour};
use crate::TraversalKind;

pub(super) struct Drawing {
    window: Window,
    pub(super) faces: Vec<Face>,
    pub(super) lines: Vec<Line>,
    /// Nothing hides these.
    pub(super) trails: Vec<Line>,
    pub(super) marks: Vec<Mark>,
    pub(super) legend: Vec<Key>,
    pub(super) ramps: Vec<Ramp>,
}

/// A convex polygon. An opaque one is seen only from its front, and hides what is behind it.
pub(super) struct Face {
    pub(super) corners: Vec<(DVec3, Colour)>,
}

pub(super) struct Line {
    pub(super) ends: [DVec3; 2],
    pub(super) pen: Pen,
}

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) colour: Colour,
    pub(super) width: f32,
}

pub(super) struct Mark {
    pub(super) at: DVec3,
    pub(super) symbol: Symbol,
    pub(super) colour: Colour,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Patch,
    Dash,
    Dot,
    Diamond,
    Triangle,
    Ring,
    Target,
}

/// An entry of the legend.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key {
    pub(super) symbol: Symbol,
    pub(super) colour: Colour,
    pub(super) label: &'static str,
}

/// A range of colours, from 0 to 1, and the labels of its ends. The first is empty if the colours only tell things apart.
pub(super) type Ramp = (fn(f32) -> Colour, [&'static str; 2]);

/// A teleport is drawn with so many dashes.
const DASHES: u32 = 12;

impl Face {
    pub(super) fn is_opaque(&self) -> bool {
        self.corners[0].1.w >= 1.0
    }
}

impl Drawing {
    pub(super) fn new(window: Window) -> Self {
        let (faces, lines, trails, marks, legend, ramps) = Default::default();
        Self { window, faces, lines, trails, marks, legend, ramps }
    }

    pub(super) fn face(&mut self, corners: Vec<DVec3>, colour: impl Fn(DVec3) -> Colour) {
        let corners = self.window.polygon(corners);
        if corners.len() >= 3 {
            let corners = corners.into_iter().map(|corner| (corner, colour(corner))).collect();
            self.faces.push(Face { corners });
        }
    }

    pub(super) fn line(&mut self, ends: [DVec3; 2], pen: Pen) {
        self.lines.extend(self.window.line(ends).map(|ends| Line { ends, pen }));
    }

    pub(super) fn outline(&mut self, corners: &[DVec3], pen: Pen) {
        clip::edges(corners).for_each(|ends| self.line(ends, pen));
    }

    /// The edges that run one way. Over all faces of a polytope, that is each edge once.
    pub(super) fn half_outline(&mut self, corners: &[DVec3], pen: Pen) {
        let edges = clip::edges(corners).filter(|[from, to]| from.to_array() < to.to_array());
        edges.for_each(|ends| self.line(ends, pen));
    }

    pub(super) fn trail(&mut self, points: &[DVec3], pen: Pen) {
        let shown = points.windows(2).filter_map(|ends| self.window.line([ends[0], ends[1]]));
        self.trails.extend(shown.map(|ends| Line { ends, pen }));
    }

    pub(super) fn mark(&mut self, at: DVec3, symbol: Symbol, colour: Colour, label: &'static str) {
        if self.window.contains(at) {
            self.marks.push(Mark { at, symbol, colour });
            self.explain(symbol, colour, label);
        }
    }

    /// From where one vanishes to where one appears.
    pub(super) fn teleport(&mut self, [from, to]: [DVec3; 2]) {
        let colour = palette::traversal(TraversalKind::Teleport);
        for dash in 0..DASHES {
            let ends =
                [0.25, 0.75].map(|it| from.lerp(to, (f64::from(dash) + it) / f64::from(DASHES)));
            self.trail(&ends, Pen { colour, width: 1.5 });
        }
        [from, to].into_iter().for_each(|at| self.mark(at, Symbol::Diamond, colour, "teleport"));
    }

    /// Adds its ends to the legend, once.
    pub(super) fn explain_ramp(&mut self, symbol: Symbol, ramp: Ramp) {
        if self.ramps.iter().all(|known| known.1 != ramp.1) {
            self.ramps.push(ramp);
            let ends = [0.0, 1.0].into_iter().zip(ramp.1).filter(|it| !it.1.is_empty());
            ends.for_each(|(share, label)| self.explain(symbol, ramp.0(share), label));
        }
    }

    /// Adds an entry to the legend, once.
    pub(super) fn explain(&mut self, symbol: Symbol, colour: Colour, label: &'static str) {
        if self.legend.iter().all(|key| key.label != label) {
            self.legend.push(Key { symbol, colour, label });
        }
    }
}
