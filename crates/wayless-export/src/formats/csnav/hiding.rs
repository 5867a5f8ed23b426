//! Hiding spots: the nooks between two walls, and the spots that tactics finds.

use std::iter::successors;

use glam::{Vec2, Vec3};
use wayless_core::data::Data;
use wayless_nav::Nav;

use super::DIRECTIONS;
use super::cells::{Cell, Cells};
use super::rectangles::Rectangle;
use crate::models::doors::is_by_a_door;
use crate::models::perils::STRAY;
use crate::models::spots::Spots;

const IN_COVER: u8 = 1;
const GOOD_FOR_SNIPING: u8 = 2;
const IDEAL_FOR_SNIPING: u8 = 4;
/// The range from which the game calls a sniping spot ideal.
const LONG_RANGE: f32 = 1500.0;
/// A spot is in cover if solids are this near in half of all directions.
const COVER_RANGE: f32 = 100.0;
const APART: f32 = 64.0;
/// In cells: two can pass each other on floor this wide.
const LANE: usize = 3;
/// The directions that meet at each of an area's corners.
const CORNERS: [[usize; 2]; 4] = [[0, 3], [0, 1], [2, 3], [2, 1]];

pub(super) fn place(nav: &Nav, cells: &Cells, area_of: &[usize], areas: &mut [Rectangle]) {
    let data = nav.data();
    let mut spots: Vec<(usize, u8)> = Vec::new();
    for camp in Spots::new(nav).camps {
        let flags = match camp.is_for_sniping {
            true if camp.position.distance(camp.watches) > LONG_RANGE => IDEAL_FOR_SNIPING,
            true => GOOD_FOR_SNIPING,
            false => IN_COVER,
        };
        spots.extend(cells.at(camp.position).map(|cell| (cell, flags)));
    }
    let tactical = spots.len();
    for (cell, directions) in
        areas.iter().flat_map(|area| area.corner_cells.into_iter().zip(CORNERS))
    {
        let position = cells.all[cell].position;
        if is_nook(data, &cells.all[cell], directions)
            && spots.iter().all(|it| cells.all[it.0].position.distance(position) > APART)
        {
            spots.push((cell, IN_COVER));
        }
    }
    for (index, (cell, flags)) in spots.into_iter().enumerate() {
        let (position, own) = (cells.all[cell].position, &mut areas[area_of[cell]].hiding_spots);
        let is_covered = index < tactical && is_in_cover(data, position);
        if own.len() < usize::from(u8::MAX) && !is_in_the_way(data, cells, cell) {
            own.push((position, flags | if is_covered { IN_COVER } else { 0 }));
        }
    }
}

/// One who hides there holds up all the others.
fn is_in_the_way(data: &Data, cells: &Cells, cell: usize) -> bool {
    let line = |direction: usize| {
        successors(Some(cell), move |&it| cells.all[it].next[direction].first().copied())
            .take(LANE)
            .count()
    };
    let (cell, is_lane) = (&cells.all[cell], (0..2).any(|it| line(it) + line(it + 2) <= LANE));
    is_lane
        || cell.is_low
        || cell.is_by_a_ladder
        || cell.clearance < STRAY
        || is_by_a_door(data, cell.position)
}

fn is_nook(data: &Data, cell: &Cell, directions: [usize; 2]) -> bool {
    let is_wall = |it: usize| {
        cell.next[it].is_empty() && is_hidden(data, cell.position, DIRECTIONS[it].as_vec2() * 40.0)
    };
    directions.into_iter().all(is_wall) && is_in_cover(data, cell.position)
}

fn is_in_cover(data: &Data, position: Vec3) -> bool {
    let turn = |step: u8| f32::from(step) * std::f32::consts::TAU / 16.0;
    let ways = (0..16).map(|step| Vec2::new(libm::cosf(turn(step)), libm::sinf(turn(step))));
    ways.filter(|&way| is_hidden(data, position, way * COVER_RANGE)).count() > 8
}

/// From the height of a crouched head.
fn is_hidden(data: &Data, position: Vec3, way: Vec2) -> bool {
    let head = position + Vec3::Z * (35.0 - data.header.profile.standing.origin_height as f32);
    data.scene.points.trace(head, head + way.extend(0.0), 0.0).fraction < 1.0
}
