//! Sills, rails and the like. The game would join ladders to them, and send bots to hide on them.

use std::mem::take;

use super::cells::Cells;
use super::crossing::leads;
use super::rectangles::Rectangle;

/// In connections: a perch stays if the way round it is longer.
const DETOUR: usize = 12;

/// Leaves out the areas with no firm cell, unless they lead somewhere.
pub(super) fn drop_needless(cells: &Cells, area_of: &[usize], areas: &mut Vec<Rectangle>) {
    let mut is_perch = vec![true; areas.len()];
    for (cell, &area) in cells.all.iter().zip(area_of) {
        is_perch[area] &= cell.overhangs;
    }
    let mut sources = vec![Vec::new(); areas.len()];
    for (from, area) in areas.iter().enumerate() {
        area.connections.iter().flatten().for_each(|&to| sources[to].push(from));
    }
    let mut is_kept = vec![true; areas.len()];
    let mut pending = Vec::from_iter((0..areas.len()).filter(|&it| is_perch[it]));
    while let Some(perch) = pending.pop() {
        if !is_kept[perch] {
            continue;
        }
        let connections = take(&mut areas[perch].connections);
        let ends = || connections.iter().flatten().filter(|&&it| is_kept[it]);
        let starts = || sources[perch].iter().filter(|&&it| is_kept[it]);
        if starts().all(|&from| ends().all(|&to| leads(areas, [from, to], DETOUR))) {
            pending.extend(starts().chain(ends()).filter(|&&it| is_perch[it]));
            is_kept[perch] = false;
        } else {
            areas[perch].connections = connections;
        }
    }
    let kept = Vec::from_iter((0..areas.len()).filter(|&it| is_kept[it]));
    let mut verdicts = is_kept.into_iter();
    areas.retain(|_| verdicts.next() == Some(true));
    for others in areas.iter_mut().flat_map(|area| &mut area.connections) {
        others.retain_mut(|area| kept.binary_search(area).map(|new| *area = new).is_ok());
    }
}
