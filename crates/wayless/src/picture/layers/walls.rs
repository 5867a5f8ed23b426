//! Upright faces that make the floor look solid: stubs of walls, and the sides under ledges.

use glam::DVec3;

use crate::picture::drawing::Drawing;
use crate::picture::palette;
use crate::picture::survey::{Rank, Survey};
use crate::{Link, LinkFlags};

/// How thick a floor is drawn, and how high a wall, in hull heights.
const SLAB: f64 = 0.2;
const STUB: f64 = 0.45;
/// The most pieces that a ledge is cut into, each with a side of its own depth.
const MOST_PIECES: f64 = 64.0;

pub(super) fn draw(survey: &Survey, drawing: &mut Drawing) {
    for link in survey.nav.links().filter(|link| survey.rank(link.left()) > Rank::Remote) {
        let (flags, [from, to]) = (link.flags(), survey.ends(link));
        if flags.contains(LinkFlags::LEDGE) {
            ledge(survey, link, drawing);
        } else {
            upright([from, to], [from, to].map(|end| end.z - SLAB * survey.stature), drawing);
        }
        if flags.contains(LinkFlags::WALL_BASE) {
            let tops = [to, from].map(|end| end + DVec3::Z * STUB * survey.stature);
            upright(tops, [to.z, from.z], drawing);
        }
    }
}

/// The side of a ledge reaches the floor beyond it, unless that floor goes on underneath.
fn ledge(survey: &Survey, link: Link, drawing: &mut Drawing) {
    let ([from, to], offset) = (survey.ends(link), survey.stature / 32.0);
    let pieces = (2.0 * from.distance(to) / survey.stature).ceil().clamp(1.0, MOST_PIECES);
    for piece in (0..pieces as u32).map(f64::from) {
        let ends = [piece, piece + 1.0].map(|count| from.lerp(to, count / pieces));
        let [beyond, beneath] = [offset, -offset].map(|offset| survey.under_side(ends, offset));
        let foot = beyond.filter(|&(sector, height)| {
            survey.rank(sector) > Rank::Remote
                && beneath.is_none_or(|(_, under)| under < height - survey.stature / 2.0)
        });
        let slab = ends.map(|end| end.z - SLAB * survey.stature);
        upright(ends, slab.map(|slab| foot.map_or(slab, |(_, foot)| foot.min(slab))), drawing);
    }
}

/// A face that hangs from a line down to `feet`, and is seen from the line's right.
fn upright([from, to]: [DVec3; 2], feet: [f64; 2], drawing: &mut Drawing) {
    let light = 0.85 + 0.2 * (from - to).normalize_or_zero().y.abs() as f32;
    let corners = vec![from, from.with_z(feet[0]), to.with_z(feet[1]), to];
    drawing.face(corners, |_| (palette::WALL * light).with_w(1.0));
}
