//! Wavefront OBJ meshes. Only positions and faces matter here.

mod statement;

use glam::DVec3;
use wayless_world::Level;

use crate::Cause;
use crate::limits::{MAX_FACE_CORNERS, MAX_VERTICES};
use crate::shapes::mesh::{self, Mesh};

pub(crate) fn read(bytes: &[u8]) -> Result<Level, Cause> {
    let text = crate::bytes::text::decode(bytes)?;
    let (mut mesh, mut vertices) = (Mesh::default(), Vec::new());
    for (line, statement) in statement::split(&text) {
        let mut words = statement.split_whitespace();
        let syntax = |problem| Cause::Syntax { line, problem };
        match words.next() {
            Some("v") if vertices.len() == MAX_VERTICES => {
                return Err(Cause::TooLarge { what: "vertices", limit: MAX_VERTICES });
            }
            Some("v") => vertices.push(mesh::position(words).map_err(syntax)?),
            Some("f") => mesh.add_face(&corners(words, &vertices).map_err(syntax)?)?,
            _ => {}
        }
    }
    mesh.level()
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
