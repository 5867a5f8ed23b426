//! The floor.

use glam::DVec3;

use crate::Area;
use crate::picture::clip;
use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette::{self, Colour};
use crate::picture::survey::{Rank, Survey};

const TINTS: [(Area, Colour, &str); 3] = [
    (Area::HAZARD, palette::HAZARD, "hazard"),
    (Area::CROUCH, palette::CROUCH, "crouch"),
    (Area::WATER, palette::WATER, "water"),
];

const MOST_CONTOURS: f64 = 64.0;

/// Towards the light.
const LIGHT: DVec3 = DVec3::new(-0.5, -0.3, 0.8);

pub(super) fn draw(survey: &Survey, drawing: &mut Drawing) {
    let ([low, high], step) = (heights(survey), survey.nav.profile().step_height);
    drawing.explain_ramp(Symbol::Patch, (palette::height, ["low", "high"]));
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
        if rank == Rank::InPlay && sector.bumps() > step / 4.0 {
            contours(corners, step, drawing);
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

/// Level lines across a generalised floor, which tell stairs from a ramp.
fn contours(corners: &[DVec3], step: f64, drawing: &mut Drawing) {
    let heights = || corners.iter().map(|corner| corner.z);
    let (low, high) = (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
    let count = ((high - low) / step).round().min(MOST_CONTOURS);
    for level in (1..count as u32).map(|index| low + (high - low) * f64::from(index) / count) {
        let crossing = |[from, to]: [DVec3; 2]| {
            let crosses = (from.z <= level) != (to.z <= level);
            crosses.then(|| from.lerp(to, (level - from.z) / (to.z - from.z)))
        };
        if let [from, to] = clip::edges(corners).filter_map(crossing).collect::<Vec<_>>()[..] {
            drawing.line([from, to], Pen { colour: palette::OPEN, width: 3.0 });
            drawing.explain(Symbol::Dash, palette::OPEN, "a step's rise");
        }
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
