//! The paths of simulated trips.

use glam::DVec3;

use crate::Ending;
use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette;
use crate::picture::survey::Survey;

pub(super) fn draw(survey: &Survey, ending: Ending, path: &[DVec3], drawing: &mut Drawing) {
    let points: Vec<_> = path.iter().map(|&point| survey.upright(point)).collect();
    let (colour, label) = match ending {
        Ending::Arrived => {
            let pen = Pen { colour: palette::TRIP.with_w(0.55), width: 1.2 };
            points.windows(2).for_each(|ends| drawing.line([ends[0], ends[1]], pen));
            return drawing.explain(Symbol::Dash, palette::TRIP, "arrived");
        }
        Ending::Died => (palette::ROUTE, "died"),
        _ => (palette::WARNING, "stuck"),
    };
    drawing.trail(&points, Pen { colour, width: 2.0 });
    if let Some(&end) = points.last() {
        drawing.mark(end, Symbol::Target, colour, label);
    }
}
