//! Wavefront OBJ meshes. Only positions, faces and their names matter here.

mod statement;

use glam::DVec3;
use wayless_world::Level;

use crate::Cause;
use crate::limits::{MAX_FACE_CORNERS, MAX_VERTICES};
use crate::shapes::mesh::{self, Matches, Mesh, Selection};

/// A statement may put its faces in many groups. The rest are ignored.
const MAX_GROUPS: usize = 16;

/// The object, or the groups, that faces now belong to.
#[derive(Default)]
struct Heading {
    names: Vec<String>,
    first_face: u32,
    matches: Matches,
}

impl Heading {
    /// Ends this one, and starts another.
    fn change(
        &mut self,
        names: Vec<String>,
        mesh: &mut Mesh,
        selection: &mut Selection,
    ) -> Result<(), Cause> {
        self.end(mesh)?;
        let matches = selection.by_names(names.iter().map(String::as_str));
        *self = Self { names, first_face: mesh.faces, matches };
        Ok(())
    }

    fn end(&self, mesh: &mut Mesh) -> Result<(), Cause> {
        self.names.iter().try_for_each(|name| mesh.name(name, self.first_face..mesh.faces))
    }
}

pub(crate) fn read(bytes: &[u8], mut selection: Selection) -> Result<Level, Cause> {
    let text = crate::bytes::text::decode(bytes)?;
    let (mut mesh, mut vertices, mut corners) = (Mesh::default(), Vec::new(), Vec::new());
    let (mut object, mut groups) = (Heading::default(), Heading::default());
    let (mut material, mut matches) = (Matches::default(), Matches::default());
    let mut has_left_out = false;
    for (line, statement) in statement::split(&text) {
        let mut words = statement.split_whitespace();
        let syntax = |problem| Cause::Syntax { line, problem };
        match words.next() {
            Some("v") if vertices.len() == MAX_VERTICES => {
                return Err(Cause::TooLarge { what: "vertices", limit: MAX_VERTICES });
            }
            Some("v") => vertices.push(mesh::position(words).map_err(syntax)?),
            Some("f") if selection.keeps(&matches) => {
                read_corners(words, &vertices, &mut corners).map_err(syntax)?;
                let first = mesh.solids.len();
                mesh.add_face(&corners).map_err(|cause| cause.on_line(line))?;
                selection.label(&mesh.solids[first..], &matches);
            }
            Some("f") => {
                mesh.skip_faces(1);
                has_left_out = true;
            }
            Some(keyword @ ("o" | "g" | "usemtl")) => {
                mesh.budget.spend_steps(128)?;
                let name = statement.trim_start()[keyword.len()..].trim_start();
                match keyword {
                    "o" => {
                        groups.change(Vec::new(), &mut mesh, &mut selection)?;
                        object.change(vec![name.into()], &mut mesh, &mut selection)?;
                    }
                    "g" => groups.change(group_names(name), &mut mesh, &mut selection)?,
                    _ => material = selection.by_material(name),
                }
                matches = object.matches.and(&groups.matches).and(&material);
            }
            _ => {}
        }
    }
    object.end(&mut mesh)?;
    groups.end(&mut mesh)?;
    selection.level(mesh, has_left_out)
}

/// The format parts groups by spaces, but some exporters write one name that has spaces in it.
fn group_names(text: &str) -> Vec<String> {
    let words = text.split_whitespace().filter(|&word| word != text).take(MAX_GROUPS);
    words.chain([text]).map(str::to_owned).collect()
}

fn read_corners<'a>(
    words: impl Iterator<Item = &'a str>,
    vertices: &[DVec3],
    corners: &mut Vec<DVec3>,
) -> Result<(), String> {
    corners.clear();
    for word in words {
        if corners.len() == MAX_FACE_CORNERS {
            return Err(format!("a face has more than {MAX_FACE_CORNERS} corners"));
        }
        corners.push(corner(word, vertices)?);
    }
    Ok(())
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
