//! The paths of simulated trips.

use glam::DVec3;

use super::traversals::between_teleports;
use crate::Ending;
use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette;
use crate::picture::survey::Survey;

/// In hull heights: nobody flies this far from one point of a path to the next.
const LONGEST_STRIDE: f64 = 6.0;

pub(super) fn draw(survey: &Survey, ending: Ending, path: &[DVec3], drawing: &mut Drawing) {
    let points: Vec<_> = path.iter().map(|&point| survey.upright(point)).collect();
    let parts = between_teleports(&points, LONGEST_STRIDE * survey.stature, drawing);
    let (colour, label) = match ending {
        Ending::Arrived => {
            let pen = Pen { colour: palette::TRIP.with_w(0.55), width: 1.2 };
            parts
                .iter()
                .flat_map(|it| it.windows(2))
                .for_each(|ends| drawing.line([ends[0], ends[1]], pen));
            return drawing.explain(Symbol::Dash, palette::TRIP, "arrived");
        }
        Ending::Died => (palette::ROUTE, "died"),
        _ => (palette::WARNING, "stuck"),
    };
    parts.iter().for_each(|part| drawing.trail(part, Pen { colour, width: 2.0 }));
    if let Some(&end) = points.last() {
        drawing.mark(end, Symbol::Target, colour, label);
    }
}
