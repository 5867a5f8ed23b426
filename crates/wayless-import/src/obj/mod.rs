//! Wavefront OBJ meshes. Only positions and faces matter here.

mod statement;
mod triangulate;

use glam::DVec3;
use wayless_world::{Level, Shape, Solid};

use crate::Cause;
use crate::budget::Budget;
use crate::limits::{MAX_FACE_CORNERS, MAX_MESH_COORDINATE, MAX_TRIANGLES, MAX_VERTICES};

pub(crate) fn read(bytes: &[u8]) -> Result<Level, Cause> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut mesh = Mesh::default();
    for (line, statement) in statement::split(&text) {
        let mut words = statement.split_whitespace();
        let syntax = |problem| Cause::Syntax { line, problem };
        match words.next() {
            Some("v") => mesh.add_vertex(position(words).map_err(syntax)?)?,
            Some("f") => mesh.add_face(&corners(words, &mesh.vertices).map_err(syntax)?)?,
            _ => {}
        }
    }
    if mesh.solids.is_empty() {
        return Err(Cause::NoFaces);
    }
    let mut level = Level::default();
    level.game = Some("person".to_owned());
    level.solids = mesh.solids;
    Ok(level)
}

#[derive(Default)]
struct Mesh {
    vertices: Vec<DVec3>,
    solids: Vec<Solid>,
    faces: u32,
    budget: Budget,
}

impl Mesh {
    fn add_vertex(&mut self, position: DVec3) -> Result<(), Cause> {
        if self.vertices.len() == MAX_VERTICES {
            return Err(Cause::TooLarge { what: "vertices", limit: MAX_VERTICES });
        }
        self.vertices.push(position);
        Ok(())
    }

    fn add_face(&mut self, corners: &[DVec3]) -> Result<(), Cause> {
        if self.solids.len() + corners.len() - 2 > MAX_TRIANGLES {
            return Err(Cause::TooLarge { what: "triangles", limit: MAX_TRIANGLES });
        }
        self.budget.spend_steps(corners.len() * corners.len())?;
        triangulate::face(corners, |triangle| {
            self.solids.push(Solid::new(Shape::Triangle(triangle), self.faces));
        });
        self.faces += 1;
        Ok(())
    }
}

/// A weight or a colour may follow the three coordinates.
fn position<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<DVec3, String> {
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

fn corners<'a>(
    words: impl Iterator<Item = &'a str>,
    vertices: &[DVec3],
) -> Result<Vec<DVec3>, String> {
    let corners = words.take(MAX_FACE_CORNERS + 1).map(|word| corner(word, vertices));
    let corners = corners.collect::<Result<Vec<_>, _>>()?;
    if !(3..=MAX_FACE_CORNERS).contains(&corners.len()) {
        return Err(format!("a face needs from 3 to {MAX_FACE_CORNERS} corners"));
    }
    Ok(corners)
}

/// Vertices count from 1, or back from the latest.
fn corner(word: &str, vertices: &[DVec3]) -> Result<DVec3, String> {
    let number = word.split('/').next().and_then(|number| number.parse::<isize>().ok());
    let number = number.ok_or_else(|| format!("`{word:.40}` is not a vertex's number"))?;
    let count = vertices.len();
    let index = if number < 0 {
        count.checked_add_signed(number)
    } else {
        (number as usize).checked_sub(1)
    };
    let vertex = index.and_then(|index| vertices.get(index).copied());
    vertex
        .ok_or_else(|| format!("a face uses vertex {number}, but those before it are 1 to {count}"))
}
