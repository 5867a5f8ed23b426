//! What a check found wrong.

use crate::Report;
use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette;
use crate::picture::survey::Survey;

pub(super) fn draw(survey: &Survey, report: &Report, drawing: &mut Drawing) {
    for trap in &report.traps {
        let links =
            trap.sectors.iter().filter_map(|&id| survey.nav.sector(id)).flat_map(|it| it.links());
        for link in links.filter(|link| link.right().is_none()) {
            drawing.trail(&survey.ends(link), Pen { colour: palette::WARNING, width: 2.5 });
        }
        drawing.mark(survey.upright(trap.position), Symbol::Ring, palette::WARNING, "trap");
    }
    for item in &report.unreachable {
        let ends = [item.nearest, item.place.origin].map(|end| survey.upright(end));
        drawing.trail(&ends, Pen { colour: palette::ROUTE, width: 2.0 });
        drawing.explain(Symbol::Dash, palette::ROUTE, "from the nearest one gets");
        drawing.mark(ends[1], Symbol::Target, palette::ROUTE, "unreachable");
    }
    for spawn in &report.spawns {
        let at = survey.upright(spawn.place.origin);
        drawing.mark(at, Symbol::Target, palette::HAZARD, "bad spawn");
    }
    for gap in &report.gaps {
        drawing.mark(survey.upright(gap.position), Symbol::Ring, palette::LEAK, "narrow gap");
    }
    for leak in &report.leaks {
        let path: Vec<_> = leak.path.iter().map(|&point| survey.upright(point)).collect();
        drawing.trail(&path, Pen { colour: palette::LEAK, width: 3.5 });
        drawing.explain(Symbol::Dash, palette::LEAK, "leak");
    }
}
