//! Connections that are drops and jumps. The bot sees for itself which a connection is.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rayon::prelude::*;
use wayless_core::data::Data;

use super::DIRECTIONS;
use super::cells::{Cell, Cells};
use super::crossing::{is_crossed, leads};
use super::rectangles::Rectangle;
use crate::models::perils::WIDE_BERTH;
use crate::models::runner::{Jump, Runner};

/// The highest ledge that the bot jumps on to, and the deepest that it goes down from.
const HIGHEST: f32 = 58.0;
const DEEPEST: f32 = 200.0;
/// In cells: the widest gap between two areas.
const WIDEST: i32 = 4;
/// The same, for a gap that is jumped.
const WIDEST_JUMP: i32 = 12;

/// Whether it is across a gap, and then an area, a direction and another area.
type Leap = (bool, usize, usize, usize);

/// Gives how many it added.
pub(super) fn connect(
    data: &Data,
    cells: &Cells,
    area_of: &[usize],
    areas: &mut [Rectangle],
) -> usize {
    let mut proposals: BTreeMap<Leap, Vec<[usize; 2]>> = BTreeMap::new();
    let step = data.header.profile.step_height as f32;
    for (index, cell) in cells.all.iter().enumerate() {
        for direction in (0..4).filter(|&it| cell.next[it].is_empty()) {
            let first_ahead = |range: RangeInclusive<i32>, fits: &dyn Fn(f32) -> bool| {
                let height = |other: &usize| cells.all[*other].position.z;
                range.into_iter().find_map(|far| {
                    let others =
                        cells.in_square(cell.square + DIRECTIONS[direction] * far).iter().copied();
                    others
                        .filter(|it| fits(height(it) - cell.position.z))
                        .max_by_key(|it| height(it) as i32)
                })
            };
            let near = first_ahead(1..=WIDEST, &|rise| {
                (-DEEPEST..=HIGHEST).contains(&rise) && rise.abs() > step
            });
            let far = first_ahead(2..=WIDEST_JUMP, &|rise| rise.abs() <= HIGHEST);
            for (is_gap, other) in [(false, near), (true, far)] {
                if let Some(other) = other
                    && let (from, to) = (area_of[index], area_of[other])
                    && !areas[from].connections.iter().any(|others| others.contains(&to))
                {
                    proposals
                        .entry((is_gap, from, direction, to))
                        .or_default()
                        .push([index, other]);
                }
            }
        }
    }
    let prove = |runner: &mut Runner, (connection, pairs): (Leap, Vec<[usize; 2]>)| {
        let (is_gap, from, direction, to) = connection;
        // The bot may cross anywhere along the two areas' common edge, so its ends and middle are tried.
        let [[a, _, _, b], [c, _, _, d]] = [from, to].map(|it| areas[it].corners);
        let (middle, axis) = (a.max(c).midpoint(b.min(d)), direction % 2);
        let is_central = |pair: &&[usize; 2]| {
            (cells.all[pair[0]].square[axis] as f32 * cells.size - middle[axis]).abs() < cells.size
        };
        let mut tried: Vec<[usize; 2]> = pairs.iter().filter(is_central).copied().collect();
        tried.first()?;
        tried.extend([pairs[0], pairs[pairs.len() - 1]]);
        let is_sure = is_proven(runner, cells, is_gap, &tried)
            && is_crossed(runner, data, areas, (from, direction, to), is_gap);
        is_sure.then_some((connection, tried[0]))
    };
    let proposals = Vec::from_iter(proposals).into_par_iter();
    let mut proven: Vec<(Leap, [usize; 2])> =
        proposals.map_init(|| Runner::new(data), prove).flatten_iter().collect();
    // The bot takes any leap for a plain walk when it plans, so it gets a risky one only if it must.
    let is_risky = |it: &(Leap, [usize; 2])| {
        it.0.0 || it.1.iter().any(|&it| cells.all[it].clearance < WIDE_BERTH)
    };
    proven.sort_by_key(is_risky);
    proven.retain(|leap| {
        let ((is_gap, from, direction, to), ends) = *leap;
        let is_kept = !is_risky(leap) || !leads(areas, [from, to], usize::MAX);
        areas[from].connections[direction].extend(is_kept.then_some(to));
        let [start, end] = ends.map(|it| cells.all[it].position.z);
        areas[from].bars_jumps &= !(is_kept && (is_gap || end > start));
        is_kept
    });
    proven.len()
}

fn is_proven(runner: &mut Runner, cells: &Cells, is_gap: bool, pairs: &[[usize; 2]]) -> bool {
    pairs.iter().all(|pair| {
        let [from, to] = pair.map(|it| &cells.all[it]);
        let jump = match is_gap {
            true => Jump::AtGap,
            false if to.position.z > from.position.z => Jump::Blocked { tucks: true },
            false => Jump::Never,
        };
        // It comes to a gap at a run, if there is room for one.
        let back = (0..4)
            .find(|&it| (from.square - to.square).signum() == DIRECTIONS[it])
            .filter(|_| is_gap);
        let behind = |it: &&Cell| Some(&cells.all[*it.next[back?].first()?]);
        let start = std::iter::successors(Some(from), behind).take(5).last().unwrap_or(from);
        runner.run([start.position, to.position], to.is_low && jump == Jump::Never, jump).is_some()
    })
}
