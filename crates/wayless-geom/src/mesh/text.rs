//! The text file of faces.

use super::decimal::{self, PER_UNIT};
use super::{FaceKind, Mesh, Outline, companions};
use crate::grid::RANGE;
use crate::rational::Vector;

const MAX_FACES: usize = 1_000_000;
const MAX_CORNERS: usize = 256;
/// An error quotes so many characters of a word.
const QUOTED: usize = 24;

/// Why a text file of faces cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
#[non_exhaustive]
pub struct TextError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub fault: Fault,
}

/// What is wrong with a line of a text file of faces.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The first word is no kind of face.
    #[error("{0:?} is no kind of face; begin with blocking, walkable or passable")]
    Kind(String),
    /// A word is not a number within the range.
    #[error("{0:?} is not a number between -{RANGE} and {RANGE}")]
    Number(String),
    /// The count of numbers is not that of a face.
    #[error("a face has 3 to {MAX_CORNERS} corners of three numbers each")]
    Corners,
    /// The face has no area, or too little for the grid.
    #[error("the face has no area; leave it out")]
    NoArea,
    /// A corner is too far from the face's plane.
    #[error("the corners are not in one plane; split the face into triangles")]
    NotFlat,
    /// The outline turns both ways, or repeats a corner.
    #[error("the face is not convex, or repeats a corner; split it into convex faces")]
    NotConvex,
    /// The file is too long.
    #[error("there are more than {MAX_FACES} faces")]
    TooManyFaces,
}

impl Mesh {
    /// Reads a text file of faces.
    ///
    /// A line is `blocking`, `walkable` or `passable`, then `x y z` for each corner of a convex
    /// face, anticlockwise from the free side. Commas count as spaces, and `#` begins a comment.
    /// Numbers are read to six decimal places, and faces are joined by those exact values.
    ///
    /// ```
    /// use wayless_geom::mesh::Mesh;
    ///
    /// let mesh = Mesh::from_text(
    ///     "blocking  0 0 0,    0 8 0,  8 0 0    # the underside
    ///      blocking  0 0 0,    8 0 0,  0 0 0.1
    ///      blocking  0 0 0,    0 0 0.1,  0 8 0
    ///      walkable  0 0 0.1,  8 0 0,  0 8 0",
    /// )?;
    /// assert!(mesh.report().is_well_behaved());
    /// # Ok::<(), wayless_geom::mesh::TextError>(())
    /// ```
    ///
    /// # Errors
    /// At the first line that is not a face.
    pub fn from_text(text: &str) -> Result<Self, TextError> {
        let (mut outlines, mut rounded) = (Vec::new(), false);
        for (content, line) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
            let content = content.split('#').next().unwrap_or_default();
            let words = content.split(|letter: char| letter.is_whitespace() || letter == ',');
            let mut words = words.filter(|word| !word.is_empty());
            let Some(kind) = words.next() else { continue };
            if outlines.len() == MAX_FACES {
                return Err(TextError { line, fault: Fault::TooManyFaces });
            }
            let (outline, exact) = face(kind, words).map_err(|fault| TextError { line, fault })?;
            outlines.push(outline);
            rounded |= !exact;
        }
        Ok(Self { rounded, ..companions::join(outlines.into_iter()) })
    }
}

fn face<'a>(kind: &str, words: impl Iterator<Item = &'a str>) -> Result<(Outline, bool), Fault> {
    let kind = match kind {
        "blocking" => FaceKind::Blocking,
        "walkable" => FaceKind::Walkable,
        "passable" => FaceKind::Passable,
        _ => return Err(Fault::Kind(quote(kind))),
    };
    let numbers = words.take(3 * MAX_CORNERS + 1).map(number).collect::<Result<Vec<_>, _>>()?;
    let corners: (&[Vector], _) = numbers.as_chunks();
    match corners {
        (corners @ [_, _, _, ..], []) => decimal::outline(corners, kind),
        _ => Err(Fault::Corners),
    }
}

fn number(word: &str) -> Result<i128, Fault> {
    let value = word.parse::<f64>().ok().filter(|value| value.abs() <= RANGE);
    value.map(|value| (value * PER_UNIT).round() as i128).ok_or_else(|| Fault::Number(quote(word)))
}

fn quote(word: &str) -> String {
    word.chars().take(QUOTED).collect()
}
