//! How the bot crosses from one area to the next. It knows only the rectangles, not their cells.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use wayless_core::data::Data;
use wayless_core::search::Paths;
use wayless_nav::Area;

use super::DIRECTIONS;
use super::rectangles::Rectangle;
use crate::models::runner::{Jump, Runner};

/// How far the bot keeps from an area's edge.
const INSET: f32 = 8.0;
/// The run that it has at a gap, if the area is that deep.
const RUN_UP: f32 = 64.0;
/// A walk that the bot fails at is left out if it can go round in this many connections.
const DETOUR: usize = 6;

/// An area, a direction, and the area that it leads to.
pub(super) type Connection = (usize, usize, usize);

/// Whether it gets over the middle of the edge that the two areas share, from two starts.
pub(super) fn is_crossed(
    runner: &mut Runner,
    data: &Data,
    areas: &[Rectangle],
    (from, direction, to): Connection,
    is_gap: bool,
) -> bool {
    let (from, to, way) = (&areas[from], &areas[to], DIRECTIONS[direction].as_vec2());
    let ([a, .., b], [c, .., d]) = (from.corners, to.corners);
    let middle = a.max(c).midpoint(b.min(d)).xy();
    let edge = within(from, middle + way * a.distance(b));
    let is_down = within(to, edge.xy()).z < edge.z - data.header.profile.step_height as f32;
    let end = within(to, edge.xy() + way * INSET * if is_down { 4.0 } else { 2.0 });
    let (back, jump) =
        if is_gap { (RUN_UP, Jump::AtGap) } else { (0.0, Jump::Blocked { tucks: true }) };
    [back, back + INSET].into_iter().all(|back| {
        let ends = [within(from, edge.xy() - way * back), end].map(|it| origin_at(data, it));
        let [Some(start), Some(end)] = ends else { return false };
        runner.run([start, end], from.is_low || to.is_low, jump).is_some()
    })
}

/// Leaves out the walks that the floor allows but that the bot does better to go round.
pub(super) fn drop_awkward_walks(data: &Data, areas: &mut [Rectangle]) {
    let mut walks: Vec<Connection> = Vec::new();
    for (from, area) in areas.iter().enumerate() {
        for (direction, others) in area.connections.iter().enumerate() {
            walks.extend(others.iter().map(|&to| (from, direction, to)));
        }
    }
    let fails = |runner: &mut Runner, walk: Connection| {
        (!is_crossed(runner, data, areas, walk, false)).then_some(walk)
    };
    let awkward: Vec<Connection> =
        walks.into_par_iter().map_init(|| Runner::new(data), fails).flatten_iter().collect();
    for &(from, direction, to) in &awkward {
        areas[from].connections[direction].retain(|&it| it != to);
    }
    for (from, direction, to) in awkward {
        if !leads(areas, [from, to], DETOUR) {
            areas[from].connections[direction].push(to);
        }
    }
}

/// Whether no more than `most` connections lead from one area to the other.
pub(super) fn leads(areas: &[Rectangle], [from, to]: [usize; 2], most: usize) -> bool {
    let mut paths = Paths::new(areas.len());
    paths.offer([from; 2], 0.0, 0.0);
    while let Some(area) =
        paths.settle().filter(|&it| paths.costs[to].is_infinite() && paths.costs[it] < most as f32)
    {
        for &next in areas[area].connections.iter().flatten() {
            paths.offer([area, next], paths.costs[area] + 1.0, 0.0);
        }
    }
    paths.costs[to].is_finite()
}

/// The nearest point to `point` that is well inside `area`, at the height that the game gives it.
fn within(area: &Rectangle, point: Vec2) -> Vec3 {
    let [a, b, c, d] = area.corners;
    let point = point.max(a.xy() + INSET).min(d.xy() - INSET);
    let share = (point - a.xy()) / (d - a).xy();
    point.extend(a.lerp(b, share.x).lerp(c.lerp(d, share.x), share.y).z)
}

/// Where a bot that makes for `point` comes to stand.
fn origin_at(data: &Data, point: Vec3) -> Option<Vec3> {
    let step = data.header.profile.step_height as f32;
    let under = |lift: f32| data.footing_under(point + Vec3::Z * lift, Area::empty());
    let footing = [step / 2.0, 0.0, step].into_iter().find_map(under);
    let footing = footing.or_else(|| data.footing_touching(point, Area::empty()))?;
    Some(data.footing_at(data.clear_of_walls(footing.spot, Area::empty())).position())
}
