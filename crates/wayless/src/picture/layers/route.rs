//! A route, from its start to its goal.

use glam::DVec3;

use super::{traversals, volumes};
use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette;
use crate::picture::survey::Survey;
use crate::{Corridor, LegKind, Route, Stance};

pub(super) fn draw(survey: &Survey, route: &Route, drawing: &mut Drawing) {
    let (Some(first), Some(last)) = (route.legs.first(), route.legs.last()) else { return };
    trace(survey, route, Pen { colour: palette::ROUTE, width: 4.5 }, drawing);
    drawing.explain(Symbol::Dash, palette::ROUTE, "route");
    drawing.mark(survey.upright(first.from), Symbol::Ring, palette::ROUTE, "start");
    if !route.is_partial {
        drawing.mark(survey.upright(last.to), Symbol::Target, palette::ROUTE, "goal");
    }
}

pub(super) fn draw_varied(survey: &Survey, route: &Route, drawing: &mut Drawing) {
    let pen = Pen { colour: palette::TRIP.with_w(0.45), width: 1.0 };
    trace(survey, route, pen, drawing);
    drawing.explain(Symbol::Dash, palette::TRIP, "varied route");
}

fn trace(survey: &Survey, route: &Route, pen: Pen, drawing: &mut Drawing) {
    for (leg, path) in route.legs.iter().zip(paths(survey, route)) {
        let parts = match leg.kind {
            LegKind::Traversal(kind) => traversals::parts(survey, kind, &path, drawing),
            _ => vec![&path[..]],
        };
        parts.into_iter().for_each(|part| drawing.trail(part, pen));
    }
}

fn paths(survey: &Survey, route: &Route) -> impl Iterator<Item = Vec<DVec3>> {
    route.legs.iter().map(|leg| {
        let upright = |points: &[DVec3]| points.iter().map(|&it| survey.upright(it)).collect();
        match leg.traversal.and_then(|id| survey.nav.traversal(id)) {
            Some(traversal) => until(traversals::path(survey, traversal), survey.upright(leg.to)),
            None if leg.kind == LegKind::Walk => {
                upright(&along_the_floor(survey, leg.stance, [leg.from, leg.to]))
            }
            None => upright(&[leg.from, leg.to]),
        }
    })
}

pub(super) fn draw_corridor(survey: &Survey, corridor: &Corridor, drawing: &mut Drawing) {
    let upright = |corners: &[DVec3]| corners.iter().map(|&it| survey.upright(it)).collect();
    for passage in corridor.passages() {
        drawing.explain(Symbol::Patch, palette::AIR, "corridor");
        if !passage.floor.is_empty() {
            volumes::pane(upright(&passage.floor), palette::AIR, [0.25, 0.9], drawing);
            if !passage.overlap.is_empty() {
                drawing.explain(Symbol::Patch, palette::OVERLAP, "overlap");
                volumes::pane(upright(&passage.overlap), palette::OVERLAP, [0.5, 1.0], drawing);
            }
        } else if let Some(volume) = survey.nav.volume(passage.volume) {
            volumes::draw_whole(survey, volume, palette::AIR, drawing);
        }
    }
}

/// Two ends that no route joins, and the gap that the `nearest` leaves.
pub(super) fn draw_miss(
    survey: &Survey,
    ends: [DVec3; 2],
    nearest: Option<&Route>,
    drawing: &mut Drawing,
) {
    let [from, to] = ends.map(|end| survey.upright(end));
    let last = nearest.filter(|route| route.is_partial).and_then(|route| route.legs.last());
    if let Some(last) = last {
        drawing.trail(&[survey.upright(last.to), to], Pen { colour: palette::WARNING, width: 2.0 });
        drawing.explain(Symbol::Dash, palette::WARNING, "gap");
    } else {
        drawing.mark(from, Symbol::Ring, palette::ROUTE, "start");
    }
    drawing.mark(to, Symbol::Target, palette::WARNING, "missed goal");
}

/// A leg may end before its traversal does, where it touches the goal.
fn until(mut path: Vec<DVec3>, end: DVec3) -> Vec<DVec3> {
    let nearest = (1..path.len()).rev().min_by_key(|&index| path[index].distance(end).to_bits());
    path.truncate(nearest.unwrap_or(1));
    path.push(end);
    path
}

/// A walk is straight only in plan: its height is the floor's.
pub(super) fn along_the_floor(
    survey: &Survey,
    stance: Stance,
    [from, to]: [DVec3; 2],
) -> Vec<DVec3> {
    let way = to - from;
    let strides = (way.length() / survey.stature * 1.5).ceil().min(1000.0);
    let reach = |stride: u32| way * f64::from(stride) / strides;
    let between = (1..strides as u32).map(|it| survey.nav.probe_as(stance, from, reach(it)));
    let between = between.filter(|probe| probe.stop == crate::Stop::None).map(|probe| probe.end);
    [from].into_iter().chain(between).chain([to]).collect()
}
