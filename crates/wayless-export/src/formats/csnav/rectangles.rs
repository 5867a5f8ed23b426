//! Joins cells into the file's areas.

use glam::{Vec2, Vec3};

use super::cells::Cells;
use crate::models::perils::WIDE_BERTH;

const EAST: usize = 1;
const SOUTH: usize = 2;
/// The most that a cell's height may differ from its area's.
const UNEVENNESS: f32 = 6.0;
/// In cells. The bot measures its routes between the middles of areas, so none is large.
const LONGEST: usize = 20;
/// It counts nothing for the walk to a ladder from an area's middle, and too little for the end of a crawl.
const LONGEST_SLOW: usize = 5;

pub(super) struct Rectangle {
    /// North-west, north-east, south-west and south-east, at the height of an origin.
    pub corners: [Vec3; 4],
    /// The cells at those corners.
    pub corner_cells: [usize; 4],
    pub is_low: bool,
    /// It is beside a peril, and no jump starts in it.
    pub bars_jumps: bool,
    /// For each direction, the areas that it leads to.
    pub connections: [Vec<usize>; 4],
    /// Origins, with the file's flags.
    pub hiding_spots: Vec<(Vec3, u8)>,
}

/// Cells, row by row.
type Block = Vec<Vec<usize>>;

/// The areas with their walks, and the area of each cell.
pub(super) fn rectangles(cells: &Cells) -> (Vec<Rectangle>, Vec<usize>) {
    let (mut areas, mut area_of) = (Vec::new(), vec![usize::MAX; cells.all.len()]);
    // Large ones go first, or the ragged edge of a room would cut all of it into strips.
    for least in [12, 6, 3, 2, 1] {
        for seed in 0..cells.all.len() {
            if area_of[seed] != usize::MAX {
                continue;
            }
            let block = grown(cells, seed, least, |cell| area_of[cell] == usize::MAX);
            if block.len().min(block[0].len()) >= least {
                block.iter().flatten().for_each(|&cell| area_of[cell] = areas.len());
                areas.push(rectangle(cells, &block));
            }
        }
    }
    for (cell, &area) in cells.all.iter().zip(&area_of) {
        for (next, others) in cell.next.iter().zip(&mut areas[area].connections) {
            others.extend(next.iter().map(|&it| area_of[it]).filter(|&it| it != area));
        }
    }
    for others in areas.iter_mut().flat_map(|area| &mut area.connections) {
        others.sort_unstable();
        others.dedup();
    }
    (areas, area_of)
}

/// Grows east and south by turns. It gives up as soon as a side must stay shorter than `least`.
fn grown(cells: &Cells, seed: usize, least: usize, is_free: impl Fn(usize) -> bool) -> Block {
    // The line of cells beyond `edge`, if they are free and joined to each other.
    let beyond = |edge: Vec<usize>, direction: usize| {
        let fits =
            |cell: &usize| is_free(*cell) && cells.all[*cell].is_low == cells.all[seed].is_low;
        let next = |cell: &usize| cells.all[*cell].next[direction].iter().copied().find(fits);
        let line: Vec<usize> = edge.iter().map(next).collect::<Option<_>>()?;
        let along = EAST + SOUTH - direction;
        line.windows(2)
            .all(|pair| cells.all[pair[0]].next[along].contains(&pair[1]))
            .then_some(line)
    };

    let (mut block, mut may_grow) = (vec![vec![seed]], vec![EAST, SOUTH]);
    while !may_grow.is_empty() {
        let (direction, mut larger) = (may_grow.remove(0), block.clone());
        let length = if direction == EAST { block[0].len() } else { block.len() };
        if direction == SOUTH {
            larger.extend(beyond(block[length - 1].clone(), SOUTH));
        } else if let Some(line) = beyond(block.iter().map(|row| row[length - 1]).collect(), EAST) {
            larger.iter_mut().zip(line).for_each(|(row, cell)| row.push(cell));
        }
        let is_slow =
            larger.iter().flatten().any(|&it| cells.all[it].is_low || cells.all[it].is_by_a_ladder);
        let longest = if is_slow { LONGEST_SLOW } else { LONGEST };
        if larger != block
            && larger.len().max(larger[0].len()) <= longest
            && is_even(cells, &larger)
        {
            block = larger;
            may_grow.push(direction);
        } else if length < least {
            break;
        }
    }
    block
}

fn corner_cells(block: &Block) -> [usize; 4] {
    let (north, south) = (&block[0], &block[block.len() - 1]);
    [north[0], north[north.len() - 1], south[0], south[south.len() - 1]]
}

/// The height that the game works out from the corners, at a column and a row.
fn height_at(cells: &Cells, block: &Block, at: Vec2) -> f32 {
    let [a, b, c, d] = corner_cells(block).map(|cell| cells.all[cell].height);
    let share =
        at / Vec2::new(block[0].len() as f32 - 1.0, block.len() as f32 - 1.0).max(Vec2::ONE);
    let (north, south) = (a + (b - a) * share.x, c + (d - c) * share.x);
    north + (south - north) * share.y
}

fn is_even(cells: &Cells, block: &Block) -> bool {
    let mut all = block
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, it)| (x, y, *it)));
    // A step within two cells would be taken for a slope, and carried on beyond them.
    let is_pair = |length: usize, a: usize, b: usize| {
        length == 2 && (cells.all[a].height - cells.all[b].height).abs() > cells.size
    };
    let [a, b, c, _] = corner_cells(block);
    !is_pair(block[0].len(), a, b)
        && !is_pair(block.len(), a, c)
        && all.all(|(x, y, cell)| {
            (height_at(cells, block, Vec2::new(x as f32, y as f32)) - cells.all[cell].height).abs()
                <= UNEVENNESS
        })
}

fn rectangle(cells: &Cells, block: &Block) -> Rectangle {
    let (first, size) =
        (&cells.all[block[0][0]], Vec2::new(block[0].len() as f32, block.len() as f32));
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
        let at = corner * size - 0.5;
        ((first.square.as_vec2() + at) * cells.size).extend(height_at(cells, block, at))
    });
    let (connections, hiding_spots) = Default::default();
    let corner_cells = corner_cells(block);
    let bars_jumps = block.iter().flatten().any(|&it| cells.all[it].clearance < WIDE_BERTH);
    Rectangle { corners, corner_cells, is_low: first.is_low, bars_jumps, connections, hiding_spots }
}
