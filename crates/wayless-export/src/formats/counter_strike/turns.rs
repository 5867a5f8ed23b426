//! YaPB turns for its next waypoint well before it gets to one. Where would that go wrong?

use glam::Vec2;
use rayon::prelude::*;
use wayless_core::data::Data;
use wayless_core::floor::Footing as Stand;
use wayless_nav::Area;

use crate::models::doors::is_by_a_door;
use crate::models::graph::{Footing, Graph, Link, Manner};
use crate::models::runner::{Jump, Runner};

/// How far short of a waypoint it turns, whatever the radius.
const EARLY: f32 = 48.0;
/// It may slide along a wall, if that takes no more seconds than this longer than a clear run.
const DELAY: f32 = 0.5;

/// The waypoints that it must go right up to.
pub(super) fn tight(data: &Data, graph: &Graph) -> Vec<usize> {
    let all = &graph.waypoints;
    let walks =
        all.iter().enumerate().flat_map(|(from, it)| it.links.iter().map(move |link| (from, link)));
    let walks: Vec<[usize; 2]> = walks
        .filter(|it| it.1.manner == Manner::Walk)
        .map(|(from, link)| [from, link.to])
        .collect();
    let is_tight = |runner: &mut Runner, [from, at]: [usize; 2]| {
        let (before, here) = (all[from].position, all[at].position);
        let footing =
            data.footing_under(here, Area::UNSAFE).filter(|_| all[at].footing == Footing::Floor)?;
        let back = (before - here).truncate();
        let is_early = |way: Vec2| {
            let turn = data.footing_along(footing.spot, way, Area::UNSAFE);
            all[at]
                .links
                .iter()
                .any(|link| link.to != from && misses(data, graph, runner, turn, (at, link)))
        };
        // After a short link it may come from some way to the side, since it turned early before that too.
        let sides: &[f32] = if back.length() < 2.0 * EARLY { &[0.0, -0.6, 0.6] } else { &[0.0] };
        let mut ways =
            sides.iter().map(|&side| (back + back.perp() * side).normalize_or_zero() * EARLY);
        let fails = is_by_a_door(data, here) || ways.any(is_early);
        fails.then_some(at)
    };
    walks.into_par_iter().map_init(|| Runner::new(data), is_tight).flatten_iter().collect()
}

/// Whether it goes wrong for a bot that sets out on a waypoint's link from `turn`.
fn misses(
    data: &Data,
    graph: &Graph,
    runner: &mut Runner,
    turn: Stand,
    (at, link): (usize, &Link),
) -> bool {
    let (start, next) = (turn.position(), &graph.waypoints[link.to]);
    let mut run = || runner.run([start, next.position], next.is_low, Jump::Never);
    match link.manner {
        Manner::Walk => {
            let clearance = |from| graph.perils.clearance_between(from, next.position);
            let goal = data.footing_under(next.position, Area::UNSAFE);
            let is_seen = goal.is_some_and(|it| data.sees(turn, it.site(), Area::UNSAFE));
            let speed = data.header.profile.run_speed as f32 / if next.is_low { 3.0 } else { 1.0 };
            let is_late = |seconds: f32| seconds > start.distance(next.position) / speed + DELAY;
            clearance(start) < 0.6 * clearance(graph.waypoints[at].position)
                || !is_seen && run().is_none_or(is_late)
        }
        Manner::Leap => run().is_none(),
        Manner::Known | Manner::Awkward => true,
    }
}
