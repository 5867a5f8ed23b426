//! From a patch's control points to a coarse grid of points on its surface.

use glam::Vec3;

use crate::Cause;
use crate::bytes::budget::Budget;
use crate::limits::MAX_PATCH_SIDE;

/// A curve that strays less than this from its chord is replaced by the chord.
const FLATNESS: f32 = 16.0;
/// Points this close on every axis are one point.
const SAME_POINT: f32 = 0.1;
/// What handling one point costs, in the budget's steps.
const POINT_STEPS: usize = 16;

type Line = Vec<Vec3>;

pub(super) struct Grid {
    /// The points, by row and then column.
    pub rows: Vec<Line>,
    /// Whether the last row meets the first, and the last column the first.
    pub closed: [bool; 2],
}

impl Grid {
    pub fn flatten(points: &[Vec3], width: usize, budget: &Budget) -> Result<Self, Cause> {
        let rows: Vec<Line> = points.chunks(width).map(<[_]>::to_vec).collect();
        let (columns, columns_close) = flatten_across(&transpose(&rows), budget)?;
        let (rows, rows_close) = flatten_across(&transpose(&columns), budget)?;
        Ok(Self { rows, closed: [rows_close, columns_close] })
    }

    /// The number of cells down and across.
    pub fn cells(&self) -> [usize; 2] {
        [self.rows.len() - 1, self.rows[0].len() - 1]
    }
}

fn transpose(lines: &[Line]) -> Vec<Line> {
    (0..lines[0].len()).map(|at| lines.iter().map(|line| line[at]).collect()).collect()
}

/// Flattens the curves that run across `lines`, and says whether they are loops.
fn flatten_across(lines: &[Line], budget: &Budget) -> Result<(Vec<Line>, bool), Cause> {
    let mut flat = vec![lines[0].clone()];
    for span in lines.windows(3).step_by(2) {
        bisect([&span[0], &span[1], &span[2]], &mut flat)?;
    }
    budget.spend_steps(POINT_STEPS * flat.len() * lines[0].len())?;
    flat.dedup_by(|next, kept| coincide(next, kept));
    Ok((flat, coincide(&lines[0], &lines[lines.len() - 1])))
}

/// Appends the lines after `start`. If one curve of the span needs halving, all are halved.
fn bisect([start, control, end]: [&Line; 3], flat: &mut Vec<Line>) -> Result<(), Cause> {
    let (early, late) = (midway(start, control), midway(control, end));
    let middle = midway(&early, &late);
    if middle.iter().zip(midway(start, end)).any(|(on, chord)| on.distance(chord) >= FLATNESS) {
        bisect([start, &early, &middle], flat)?;
        return bisect([&middle, &late, end], flat);
    }
    if flat.len() == MAX_PATCH_SIDE {
        return Err(Cause::TooLarge { what: "points along a patch", limit: MAX_PATCH_SIDE });
    }
    flat.push(end.clone());
    Ok(())
}

fn midway(a: &Line, b: &Line) -> Line {
    a.iter().zip(b).map(|(&a, &b)| (a + b) * 0.5).collect()
}

fn coincide(a: &Line, b: &Line) -> bool {
    a.iter().zip(b).all(|(a, &b)| a.abs_diff_eq(b, SAME_POINT))
}
