//! A level of faces, as every mesh format gathers it.

mod selection;
mod triangulate;

use std::ops::Range;

use glam::DVec3;
use wayless_world::{Level, NamedArea, Part, Shape, Solid};

use super::convex::{self, Brush};
use crate::bytes::budget::Budget;
use crate::limits::{MAX_FACE_CORNERS, MAX_MESH_COORDINATE, MAX_TRIANGLES};
use crate::{Cause, entity};
pub(crate) use selection::{Matches, Selection, listed};

#[derive(Default)]
pub(crate) struct Mesh {
    pub solids: Vec<Solid>,
    /// The surface number of the next face.
    pub faces: u32,
    pub budget: Budget,
    parts: Vec<Part>,
    /// How many faces had fewer than three corners.
    lines: usize,
}

impl Mesh {
    pub fn add_face(&mut self, corners: &[DVec3]) -> Result<(), Cause> {
        if corners.len() < 3 {
            self.lines += 1;
            self.skip_faces(1);
            return Ok(());
        }
        if corners.len() > MAX_FACE_CORNERS {
            return Err(Cause::Malformed(format!("a face has {} corners", corners.len())));
        }
        corners.iter().try_for_each(|&corner| check(corner))?;
        self.reserve(corners.len() - 2)?;
        self.budget.spend_steps(corners.len() * corners.len())?;
        triangulate::face(corners, |triangle| {
            self.solids.push(Solid::new(Shape::Triangle(triangle), self.faces));
        });
        self.skip_faces(1);
        Ok(())
    }

    pub fn add_brush(&mut self, brush: Brush) {
        self.solids.push(Solid::new(Shape::Brush(brush.planes), self.faces));
        self.skip_faces(1);
    }

    /// Uses up the numbers of so many faces.
    pub fn skip_faces(&mut self, count: u32) {
        self.faces = self.faces.saturating_add(count);
    }

    /// Lets annotations refer to these faces.
    pub fn name(&mut self, name: &str, surfaces: Range<u32>) -> Result<(), Cause> {
        if !name.is_empty() && !surfaces.is_empty() {
            self.budget.spend_steps(256 + 4 * name.len())?;
            self.parts.push(Part::new(name, surfaces));
        }
        Ok(())
    }

    /// Refuses so many more triangles before any is made, if they would be too many.
    pub fn reserve(&self, triangles: usize) -> Result<(), Cause> {
        if self.solids.len().saturating_add(triangles) > MAX_TRIANGLES {
            return Err(Cause::TooLarge { what: "triangles", limit: MAX_TRIANGLES });
        }
        Ok(())
    }

    pub fn level(self) -> Result<Level, Cause> {
        if self.solids.is_empty() {
            return Err(Cause::NoFaces);
        }
        let mut level = Level::default();
        (level.game, level.solids) = (Some("person".to_owned()), self.solids);
        level.parts = self.parts;
        if self.lines > 0 {
            level
                .warnings
                .push(format!("faces of under three corners are skipped: {}", self.lines));
        }
        Ok(level)
    }
}

/// An area that is on no floor until [`cover`] gives it some.
pub(crate) fn empty_area(name: &str, cost: f64) -> NamedArea {
    NamedArea::new(name, entity::union([]), cost)
}

/// Adds the floor on `solids` to `area`.
pub(crate) fn cover(area: &mut NamedArea, solids: &[Solid]) {
    let bounds = |solid: &Solid| match &solid.shape {
        Shape::Triangle(corners) => entity::union(corners.map(|corner| [corner; 2])),
        brush => convex::axial_box(brush).unwrap_or_default(),
    };
    area.corners = entity::union(solids.iter().map(bounds).chain([area.corners]));
    area.shapes.extend(solids.iter().map(|solid| solid.shape.clone()));
}

pub(crate) fn check(corner: DVec3) -> Result<(), Cause> {
    let wrong =
        corner.to_array().into_iter().find(|it| it.is_nan() || it.abs() > MAX_MESH_COORDINATE);
    wrong.map_or(Ok(()), |value| Err(Cause::BadNumber { what: "a vertex", value }))
}

/// Three coordinates in a text. Other words may follow them.
pub(crate) fn position<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<DVec3, String> {
    let mut next = || coordinate(words.next().ok_or("a vertex needs three coordinates")?);
    Ok(DVec3::new(next()?, next()?, next()?))
}

/// It may be NaN or far too large, which does no harm until a face uses it.
fn coordinate(word: &str) -> Result<f64, String> {
    // C's libraries add a reason, as in `-nan(ind)`.
    let with_reason = || word.split_once('(')?.0.parse().ok().filter(|it: &f64| it.is_nan());
    let value = word.parse().ok().or_else(with_reason);
    value.ok_or_else(|| format!("`{word:.40}` is not a number such as -12.5"))
}
