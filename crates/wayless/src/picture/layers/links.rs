//! The sectors' edges.

use crate::LinkFlags;
use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette::{self, Colour};
use crate::picture::survey::{Rank, Survey};

/// The first flag that a link has gives its colour.
const STYLES: [(LinkFlags, Colour, &str); 4] = [
    (LinkFlags::HAZARD, palette::HAZARD_EDGE, "hazard edge"),
    (LinkFlags::LEDGE, palette::LEDGE, "ledge"),
    (LinkFlags::WALL_BASE, palette::WALL_BASE, "wall base"),
    (LinkFlags::STEP, palette::STEP, "step"),
];

pub(super) fn draw(survey: &Survey, drawing: &mut Drawing) {
    for link in survey.nav.links() {
        let style = STYLES.iter().find(|(flag, ..)| link.flags().contains(*flag));
        let (colour, width, label) = match (survey.rank(link.left()), style) {
            (Rank::InPlay, Some(&(_, colour, label))) => (colour, 1.4, label),
            (Rank::Beside, Some(_)) => (palette::WALL_BASE.with_w(0.4), 1.0, "other island's edge"),
            (Rank::Remote, _) if link.right().is_some() => continue,
            (Rank::Remote, _) => (palette::MUTED.with_w(0.2), 0.8, "out of play"),
            (_, None) if link.right().is_some_and(|right| right.id() < link.left().id()) => {
                continue;
            }
            (_, None) => (palette::OPEN, 1.0, "between sectors"),
        };
        drawing.explain(Symbol::Dash, colour, label);
        drawing.line(survey.ends(link), Pen { colour, width });
    }
}
