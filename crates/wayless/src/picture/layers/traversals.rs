//! The traversals, along their real paths.

use glam::DVec3;

use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette;
use crate::picture::survey::Survey;
use crate::{SectorId, Traversal, TraversalKind};

/// In hull heights: nobody flies this far in a tick.
const LONGEST_TICK: f64 = 3.0;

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
        for part in parts(survey, kind, &path(survey, traversal), drawing) {
            part.windows(2).for_each(|ends| drawing.line([ends[0], ends[1]], pen));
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

/// Draws the teleports of a traversal's path, and gives the parts between them.
pub(super) fn parts<'p>(
    survey: &Survey,
    kind: TraversalKind,
    path: &'p [DVec3],
    drawing: &mut Drawing,
) -> Vec<&'p [DVec3]> {
    let longest = path.windows(2).map(|it| it[0].distance(it[1])).fold(0.0, f64::max);
    let least = match kind {
        TraversalKind::Teleport => longest.min(LONGEST_TICK * survey.stature),
        TraversalKind::Pad => LONGEST_TICK * survey.stature,
        _ => f64::INFINITY,
    };
    between_teleports(path, least, drawing)
}

/// The same for any path, in which a stride of `least` or more is one.
pub(super) fn between_teleports<'p>(
    path: &'p [DVec3],
    least: f64,
    drawing: &mut Drawing,
) -> Vec<&'p [DVec3]> {
    let parts = Vec::from_iter(path.chunk_by(|from, to| from.distance(*to) < least));
    parts.windows(2).for_each(|pair| drawing.teleport([pair[0][pair[0].len() - 1], pair[1][0]]));
    parts
}
