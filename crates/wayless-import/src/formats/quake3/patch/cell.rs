//! Makes each cell of a grid into one four-sided facet, or two triangular ones.
//!
//! A cell's corners are numbered round it, and side `n` runs from corner `n` to the next. The
//! diagonal from corner 0 to corner 2 parts it into half 0, with sides 0 and 1, and half 1.

use glam::Vec3;
use wayless_world::Shape;

use super::bevel;
use super::grid::Grid;
use super::plane::{ON_PLANE, Plane, Welder};
use crate::Cause;
use crate::bytes::budget::Budget;

/// About how often one cell searches the welder's planes.
const SEARCHES: usize = 16;

struct Cell {
    corners: [Vec3; 4],
    /// The plane of each half that has any area.
    halves: [Option<Plane>; 2],
}

pub(super) fn facets(grid: &Grid, budget: &Budget) -> Result<Vec<Shape>, Cause> {
    let [rows, columns] = grid.cells();
    let mut welder = Welder::default();
    let mut cells = Vec::new();
    for at in 0..rows * columns {
        budget.spend_steps(SEARCHES * (SEARCHES + welder.len()))?;
        cells.push(Cell::new(grid, at / columns, at % columns, &mut welder));
    }
    let mut facets = Vec::new();
    for (at, cell) in cells.iter().enumerate() {
        budget.spend_steps(SEARCHES * welder.len())?;
        let around = neighbours(grid, at / columns, at % columns);
        let across = std::array::from_fn(|side| cells[around[side]?].halves[1 - side / 2]);
        for planes in cell.brushes(across, &mut welder).into_iter().flatten() {
            budget.spend_planes(planes.len())?;
            facets.push(Shape::Brush(planes));
        }
    }
    Ok(facets)
}

/// The cell across each side.
fn neighbours(grid: &Grid, row: usize, column: usize) -> [Option<usize>; 4] {
    let size = grid.cells();
    let step = |axis: usize, from: usize, by: isize| {
        let (to, count) = (from as isize + by, size[axis] as isize);
        ((0..count).contains(&to) || grid.closed[axis]).then(|| to.rem_euclid(count) as usize)
    };
    [(0, -1), (1, 0), (0, 1), (-1, 0)]
        .map(|(down, right)| Some(step(0, row, down)? * size[1] + step(1, column, right)?))
}

impl Cell {
    fn new(grid: &Grid, row: usize, column: usize, welder: &mut Welder) -> Self {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(r, c)| grid.rows[row + r][column + c]);
        let [a, b, c, d] = corners;
        Self { corners, halves: [[a, b, c], [c, d, a]].map(|half| welder.spanning(half)) }
    }

    /// `across` holds the plane of the triangle beyond each side.
    fn brushes(&self, across: [Option<Plane>; 4], welder: &mut Welder) -> [Option<Planes>; 2] {
        let mut sides = [None; 4];
        // Earlier planes win a weld, so the order is the engine's.
        for side in [0, 2, 3, 1] {
            let fold = across[side].filter(|&plane| Some(plane) != self.halves[side / 2]);
            sides[side] = fold.or_else(|| self.upright(side / 2, side, (side + 1) % 4, welder));
        }
        if self.halves[0] == self.halves[1] {
            return [facet(self.halves[0], &sides, &self.corners, welder), None];
        }
        [0, 1].map(|half| {
            let (first, last) = (2 * half, 2 - 2 * half);
            let diagonal = self.halves[1 - half].or(sides[last]);
            let diagonal = diagonal.or_else(|| self.diagonal(half, welder));
            let corners = [first, first + 1, last].map(|corner| self.corners[corner]);
            facet(self.halves[half], &[sides[first], sides[first + 1], diagonal], &corners, welder)
        })
    }

    /// The border of a side that has no fold: a plane through it, square to the surface.
    fn upright(&self, half: usize, from: usize, to: usize, welder: &mut Welder) -> Option<Plane> {
        let foot = if half == 0 { from } else { to };
        self.raise(half, [from, to, foot], welder)
    }

    fn diagonal(&self, half: usize, welder: &mut Welder) -> Option<Plane> {
        self.raise(half, if half == 0 { [2, 0, 2] } else { [0, 2, 0] }, welder)
    }

    /// The plane through two corners and a point a little above a third.
    fn raise(&self, half: usize, corners: [usize; 3], welder: &mut Welder) -> Option<Plane> {
        let surface = self.halves[half].or(self.halves[1 - half])?;
        let [from, to, foot] = corners.map(|corner| self.corners[corner]);
        welder.spanning([from, to, foot + surface.normal * 4.0])
    }
}

type Planes = Vec<wayless_world::HalfSpace>;

fn facet(
    surface: Option<Plane>,
    borders: &[Option<Plane>],
    corners: &[Vec3],
    welder: &mut Welder,
) -> Option<Planes> {
    let borders: Option<Vec<_>> = borders.iter().map(|&b| facing_out(b?, corners)).collect();
    bevel::brush(surface?, &borders?, welder)
}

/// `None` if the whole facet lies on the border, which then bounds nothing.
fn facing_out(border: Plane, corners: &[Vec3]) -> Option<Plane> {
    let has_behind = |plane: &Plane| corners.iter().any(|&at| plane.height(at) < -ON_PLANE);
    [border, -border].into_iter().find(has_behind)
}
