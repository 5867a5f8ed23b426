//! A route, from its start to its goal.

use glam::DVec3;

use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette;
use crate::picture::survey::Survey;
use crate::{Leg, LegKind, Route};

pub(super) fn draw(survey: &Survey, route: &Route, drawing: &mut Drawing) {
    let (Some(first), Some(last)) = (route.legs.first(), route.legs.last()) else { return };
    for leg in &route.legs {
        let points = match leg.kind {
            LegKind::Walk => along_the_floor(survey, leg),
            _ => vec![leg.from, leg.to],
        };
        let points: Vec<_> = points.into_iter().map(|point| survey.upright(point)).collect();
        drawing.trail(&points, Pen { colour: palette::ROUTE, width: 4.5 });
    }
    drawing.explain(Symbol::Dash, palette::ROUTE, "route");
    drawing.mark(survey.upright(first.from), Symbol::Ring, palette::ROUTE, "start");
    drawing.mark(survey.upright(last.to), Symbol::Target, palette::ROUTE, "goal");
}

/// A walk is straight only in plan: its height is the floor's.
fn along_the_floor(survey: &Survey, leg: &Leg) -> Vec<DVec3> {
    let way = leg.to - leg.from;
    let strides = (way.length() / survey.stature * 1.5).ceil().min(1000.0);
    let reach = |stride: u32| way * f64::from(stride) / strides;
    let between =
        (1..strides as u32).map(|it| survey.nav.probe_as(leg.stance, leg.from, reach(it)));
    let between = between.filter(|probe| probe.stop == crate::Stop::None).map(|probe| probe.end);
    [leg.from].into_iter().chain(between).chain([leg.to]).collect()
}
