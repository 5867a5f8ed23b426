//! Connections that are drops and jumps. The bot sees for itself which a connection is.

use std::collections::BTreeMap;

use glam::Vec3;
use rayon::prelude::*;
use wayless_nav::data::Data;

use super::DIRECTIONS;
use super::cells::Cells;
use super::rectangles::Rectangle;
use crate::runner::{Jump, Runner};

/// The highest ledge that the bot jumps on to, and the deepest that it goes down from.
const HIGHEST: f32 = 58.0;
const DEEPEST: f32 = 200.0;
/// In cells: the widest gap between two areas.
const WIDEST: i32 = 3;

/// Gives how many it added.
pub(super) fn connect(
    data: &Data,
    cells: &Cells,
    area_of: &[usize],
    areas: &mut [Rectangle],
) -> usize {
    let mut proposals: BTreeMap<(usize, usize, usize), Vec<[usize; 2]>> = BTreeMap::new();
    for (index, cell) in cells.all.iter().enumerate() {
        for direction in (0..4).filter(|&it| cell.next[it].is_empty()) {
            let is_in_reach = |other: &&usize| {
                let rise = cells.all[**other].position.z - cell.position.z;
                (-DEEPEST..=HIGHEST).contains(&rise)
                    && rise.abs() > data.header.profile.step_height as f32
            };
            let ahead =
                (1..=WIDEST).map(|far| cells.in_square(cell.square + DIRECTIONS[direction] * far));
            let mut ahead = ahead.map(|it| {
                it.iter().filter(is_in_reach).max_by_key(|&&it| cells.all[it].position.z as i32)
            });
            if let Some(&other) = ahead.find_map(|it| it) {
                let (from, to) = (area_of[index], area_of[other]);
                if !areas[from].connections.iter().any(|others| others.contains(&to)) {
                    proposals.entry((from, direction, to)).or_default().push([index, other]);
                }
            }
        }
    }
    // The bot may cross anywhere along the two areas' common edge, so its ends and middle are tried.
    let is_proven = |runner: &mut Runner, pairs: &[[usize; 2]]| {
        [0, pairs.len() / 2, pairs.len() - 1].into_iter().all(|pair| {
            let ends: [Vec3; 2] = pairs[pair].map(|it| cells.all[it].position);
            let jump =
                if ends[1].z > ends[0].z { Jump::Blocked { tucks: true } } else { Jump::Never };
            runner
                .run(ends, cells.all[pairs[pair][1]].is_low && jump == Jump::Never, jump)
                .is_some()
        })
    };
    let proven: Vec<(usize, usize, usize)> = Vec::from_iter(proposals)
        .into_par_iter()
        .map_init(
            || Runner::new(data),
            |runner, (key, pairs)| is_proven(runner, &pairs).then_some(key),
        )
        .flatten_iter()
        .collect();
    proven.iter().for_each(|&(from, direction, to)| areas[from].connections[direction].push(to));
    proven.len()
}
