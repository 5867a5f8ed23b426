//! The floor.

use glam::DVec3;

use crate::Area;
use crate::picture::clip;
use crate::picture::drawing::{Drawing, Symbol};
use crate::picture::palette::{self, Colour};
use crate::picture::survey::{Rank, Survey};

const TINTS: [(Area, Colour, &str); 3] = [
    (Area::HAZARD, palette::HAZARD, "hazard"),
    (Area::CROUCH, palette::CROUCH, "crouch"),
    (Area::WATER, palette::WATER, "water"),
];

/// Towards the light.
const LIGHT: DVec3 = DVec3::new(-0.5, -0.3, 0.8);

pub(super) fn draw(survey: &Survey, drawing: &mut Drawing) {
    let [low, high] = heights(survey);
    drawing.explain(Symbol::Patch, palette::height(0.0), "low");
    drawing.explain(Symbol::Patch, palette::height(1.0), "high");
    for (sector, corners) in survey.floors() {
        let rank = survey.rank(*sector);
        let tint = TINTS.iter().find(|(area, ..)| sector.area().contains(*area));
        match tint {
            Some(&(_, colour, label)) if rank > Rank::Remote => {
                drawing.explain(Symbol::Patch, colour, label);
            }
            _ if rank < Rank::InPlay => {
                drawing.explain(Symbol::Patch, palette::MUTED, "other island")
            }
            _ => {}
        }
        let facing = clip::area_vector(corners).normalize_or(DVec3::Z).dot(LIGHT) - LIGHT.z;
        drawing.face(corners.clone(), |corner| {
            let by_height = palette::height(((corner.z - low) / (high - low)) as f32);
            let plain = if rank == Rank::InPlay { by_height } else { palette::MUTED };
            let colour = tint.map_or(plain, |&(_, tint, _)| plain.lerp(tint, 0.75));
            match rank {
                Rank::Remote => palette::MUTED.lerp(colour, 0.3).with_w(0.1),
                _ => (colour * (1.0 + 0.5 * facing as f32)).with_w(1.0),
            }
        });
    }
}

/// The heights that the ends of the colour scale stand for.
fn heights(survey: &Survey) -> [f64; 2] {
    let in_play = survey.floors().iter().filter(|(sector, _)| survey.rank(*sector) == Rank::InPlay);
    let shown = in_play.flat_map(|(_, corners)| survey.window.polygon(corners.clone()));
    let (low, high) =
        shown.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at.z), high.max(at.z)));
    [low, high.max(low + survey.stature)]
}
