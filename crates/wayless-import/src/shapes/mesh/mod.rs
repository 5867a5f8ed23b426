//! A level of faces, as every mesh format gathers it.

mod triangulate;

use glam::DVec3;
use wayless_world::{Level, Shape, Solid};

use crate::Cause;
use crate::bytes::budget::Budget;
use crate::limits::{MAX_FACE_CORNERS, MAX_MESH_COORDINATE, MAX_TRIANGLES};

#[derive(Default)]
pub(crate) struct Mesh {
    pub solids: Vec<Solid>,
    /// The surface number of the next face.
    pub faces: u32,
    pub budget: Budget,
}

impl Mesh {
    pub fn add_face(&mut self, corners: &[DVec3]) -> Result<(), Cause> {
        if !(3..=MAX_FACE_CORNERS).contains(&corners.len()) {
            return Err(Cause::Malformed(format!("a face has {} corners", corners.len())));
        }
        corners.iter().try_for_each(|&corner| check(corner))?;
        self.reserve(corners.len() - 2)?;
        self.budget.spend_steps(corners.len() * corners.len())?;
        triangulate::face(corners, |triangle| {
            self.solids.push(Solid::new(Shape::Triangle(triangle), self.faces));
        });
        self.faces += 1;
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
        Ok(level)
    }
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

fn coordinate(word: &str) -> Result<f64, String> {
    match word.parse::<f64>() {
        Ok(value) if value.abs() <= MAX_MESH_COORDINATE => Ok(value),
        Ok(_) => Err(format!("{word:.40} is not a coordinate within {MAX_MESH_COORDINATE} of 0")),
        Err(_) => Err(format!("`{word:.40}` is not a number such as -12.5")),
    }
}
