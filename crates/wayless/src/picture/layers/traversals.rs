//! The traversals, along their real paths.

use glam::DVec3;

use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette;
use crate::picture::survey::Survey;
use crate::{SectorId, Traversal, TraversalKind};

/// Leaves out rocket jumps and what no player gets to, which would hide the rest.
pub(super) fn draw(survey: &Survey, drawing: &mut Drawing) {
    let is_reachable = |id: SectorId| survey.nav.sector(id).is_some_and(|it| it.is_reachable());
    for traversal in survey.nav.traversals() {
        let kind = traversal.kind();
        if kind == TraversalKind::RocketJump || !traversal.sectors()[0].is_none_or(is_reachable) {
            continue;
        }
        let is_common = matches!(
            kind,
            TraversalKind::Drop
                | TraversalKind::Jump
                | TraversalKind::CrouchJump
                | TraversalKind::Swim
        );
        let colour = palette::traversal(kind);
        let pen = Pen { colour, width: if is_common { 1.1 } else { 2.6 } };
        for ends in path(survey, traversal).windows(2) {
            drawing.line([ends[0], ends[1]], pen);
        }
        drawing.explain(Symbol::Dash, colour, kind.name());
    }
}

/// With z up.
pub(super) fn path(survey: &Survey, traversal: Traversal) -> Vec<DVec3> {
    let [from, to] = traversal.ends();
    let points = [from].into_iter().chain(traversal.path()).chain([to]);
    let mut points: Vec<_> = points.map(|point| survey.upright(point)).collect();
    points.dedup_by(|next, kept| next.distance(*kept) < survey.stature / 8.0);
    points
}
