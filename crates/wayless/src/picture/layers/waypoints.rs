//! The waypoints that the overlaps give, and the walks between them.

use super::route::along_the_floor;
use crate::Stance;
use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette;
use crate::picture::survey::{Rank, Survey};

pub(super) fn draw(survey: &Survey, stance: Stance, drawing: &mut Drawing) {
    let (nav, pen) = (survey.nav, Pen { colour: palette::WAYPOINT.with_w(0.6), width: 1.0 });
    let Ok(waypoints) = nav.waypoints(stance) else { return };
    for (index, waypoint) in waypoints.iter().enumerate() {
        let sector = nav.locate_as(stance, waypoint.position).sector();
        if sector.and_then(|id| nav.sector(id)).is_some_and(|it| survey.rank(it) == Rank::Remote) {
            continue;
        }
        for &other in waypoint.neighbours.iter().filter(|&&other| other > index) {
            let ends = [waypoint.position, waypoints[other].position];
            drawing.explain(Symbol::Dash, palette::WAYPOINT, "straight walk");
            for pair in along_the_floor(survey, stance, ends).windows(2) {
                drawing.line([pair[0], pair[1]].map(|end| survey.upright(end)), pen);
            }
        }
        drawing.mark(survey.upright(waypoint.position), Symbol::Dot, palette::WAYPOINT, "waypoint");
    }
}
