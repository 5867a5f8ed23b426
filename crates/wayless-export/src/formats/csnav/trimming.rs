//! Leaves out the cells that the bot should keep off, since it aims for any part of an area.

use wayless_geom::Groups;

use super::cells::Cell;

/// A cell whose floor comes no nearer than this to its middle is a fringe.
const OFF_CENTRE: f64 = 2.0;
/// So is one that overhangs, or is this near to a peril.
const MARGIN: f32 = 40.0;
/// Floor that is nowhere farther than this from a peril is a parapet.
const PARAPET: f32 = 24.0;
/// In cells: how far to look for a way round a fringe.
const NEARBY: usize = 32;

pub(super) fn trimmed(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut is_kept = without_parapets(&cells);
    drop_fringes(&cells, &mut is_kept);
    let kept: Vec<usize> = (0..cells.len()).filter(|&it| is_kept[it]).collect();
    for next in cells.iter_mut().flat_map(|cell| &mut cell.next) {
        next.retain_mut(|cell| kept.binary_search(cell).map(|new| *cell = new).is_ok());
    }
    cells.into_iter().zip(is_kept).filter_map(|(cell, is_kept)| is_kept.then_some(cell)).collect()
}

/// Whether each cell stays. Of a parapet, only the safest lane to floor with no other way in does.
fn without_parapets(cells: &[Cell]) -> Vec<bool> {
    let mut steps: Vec<[usize; 2]> = (0..cells.len())
        .flat_map(|from| cells[from].next.iter().flatten().map(move |&to| [from, to]))
        .collect();
    let clearance = |step: &[usize; 2]| cells[step[0]].clearance.min(cells[step[1]].clearance);
    steps.sort_by(|a, b| clearance(b).total_cmp(&clearance(a)));
    // The tree of the safest steps, whose twigs on parapets are then cut off.
    let (mut groups, mut tree) = (Groups::new(cells.len()), vec![Vec::new(); cells.len()]);
    for [from, to] in steps {
        if groups.of(from as u32) != groups.of(to as u32) {
            groups.join([from as u32, to as u32]);
            tree[from].push(to);
            tree[to].push(from);
        }
    }
    let (mut is_kept, mut pending) = (vec![true; cells.len()], Vec::from_iter(0..cells.len()));
    while let Some(cell) = pending.pop() {
        let branches = tree[cell].iter().filter(|&&it| is_kept[it]).count();
        if is_kept[cell] && cells[cell].clearance < PARAPET && branches < 2 {
            is_kept[cell] = false;
            pending.extend(&tree[cell]);
        }
    }
    is_kept
}

/// A fringe stays if its neighbours are not joined nearby without it, or if no other floor is near.
fn drop_fringes(cells: &[Cell], is_kept: &mut [bool]) {
    let is_under_eaves = |cell: &Cell| {
        let is_open = |way: usize| cell.next[way].iter().any(|&it| !cells[it].is_low);
        cell.is_low && (0..4).any(|way| is_open(way) && cell.next[(way + 2) % 4].is_empty())
    };
    // In cells: how far from other floor each may be and still be a fringe of it.
    let depths: Vec<i32> = cells
        .iter()
        .map(|cell| match cell.clearance < MARGIN || cell.overhangs {
            true => 2,
            false => (cell.off_centre > OFF_CENTRE || is_under_eaves(cell)).into(),
        })
        .collect();
    let mut fringe = Vec::from_iter((0..cells.len()).filter(|&it| is_kept[it] && depths[it] > 0));
    let worth = |it: usize| f64::from(cells[it].clearance) - cells[it].off_centre;
    fringe.sort_by(|&a, &b| worth(a).total_cmp(&worth(b)));
    // What only joined other fringes goes in a later pass.
    for &cell in fringe.iter().cycle().take(3 * fringe.len()) {
        if !is_kept[cell] {
            continue;
        }
        let neighbours = |it: usize| {
            cells[it].next.iter().flatten().copied().filter(|&it| is_kept[it] && it != cell)
        };
        let (mut reached, mut done) = (Vec::from_iter(neighbours(cell).take(1)), 0);
        while done < reached.len() && done < NEARBY {
            let new: Vec<usize> =
                neighbours(reached[done]).filter(|it| !reached.contains(it)).collect();
            reached.extend(new);
            done += 1;
        }
        let is_beside_floor = reached.iter().any(|&it| {
            depths[it] == 0
                && (cells[it].square - cells[cell].square).abs().max_element() <= depths[cell]
        });
        is_kept[cell] = !is_beside_floor || neighbours(cell).any(|it| !reached.contains(&it));
    }
}
