//! Spawns, items and objectives.

use crate::picture::drawing::{Drawing, Symbol};
use crate::picture::palette;
use crate::picture::survey::Survey;
use crate::world::PlaceKind;

pub(super) fn draw(survey: &Survey, drawing: &mut Drawing) {
    for place in survey.nav.places().iter().rev() {
        let (symbol, colour, label) = match place.kind {
            PlaceKind::Spawn => (Symbol::Triangle, palette::SPAWN, "spawn"),
            PlaceKind::Item => (Symbol::Dot, palette::ITEM, "item"),
            PlaceKind::Exit => (Symbol::Ring, palette::OBJECTIVE, "exit"),
            _ => (Symbol::Diamond, palette::OBJECTIVE, "objective"),
        };
        drawing.mark(survey.upright(place.origin), symbol, colour, label);
    }
}
