//! What the level's shape means for a fight.

use crate::Post;
use crate::picture::drawing::{Drawing, Pen, Symbol};
use crate::picture::palette;
use crate::picture::survey::Survey;

pub(super) fn draw(survey: &Survey, drawing: &mut Drawing) {
    let tactics = survey.tactics();
    for corner in tactics.leanable_corners() {
        let ends = [corner.hidden, corner.out].map(|end| survey.upright(end));
        drawing.line(ends, Pen { colour: palette::CORNER, width: 3.0 });
        drawing.explain(Symbol::Dash, palette::CORNER, "leanable corner");
    }
    for choke in tactics.choke_points() {
        let ends = choke.ends.map(|end| survey.upright(end));
        drawing.trail(&ends, Pen { colour: palette::ROUTE, width: 4.0 });
        let at = survey.upright(choke.position);
        drawing.mark(at, Symbol::Diamond, palette::ROUTE, "choke point");
    }
    let kinds = [
        (tactics.sniping_spots(), Symbol::Target, palette::WARNING, "sniping spot"),
        (tactics.ambush_spots(), Symbol::Ring, palette::LEAK, "ambush spot"),
    ];
    for (spots, symbol, colour, label) in kinds {
        for spot in spots {
            let ends = [spot.position, spot.watches].map(|end| survey.upright(end));
            drawing.line(ends, Pen { colour, width: 1.0 });
            drawing.mark(ends[0], symbol, colour, label);
        }
    }
    for meeting in tactics.first_meetings() {
        drawing.mark(survey.upright(meeting.position), Symbol::Ring, palette::TEXT, "teams meet");
    }
}

/// Each post, coloured by its `value` as a share of the highest.
pub(super) fn draw_posts(
    survey: &Survey,
    value: impl Fn(&Post) -> f64,
    [low, high]: [&'static str; 2],
    drawing: &mut Drawing,
) {
    let tactics = survey.tactics();
    let most = tactics.posts().map(|post| value(&post)).fold(f64::MIN_POSITIVE, f64::max);
    drawing.explain_ramp(Symbol::Dot, (palette::heat, [low, high]));
    for post in tactics.posts() {
        let colour = palette::heat((value(&post) / most) as f32);
        drawing.mark(survey.upright(post.position), Symbol::Dot, colour, low);
    }
}
