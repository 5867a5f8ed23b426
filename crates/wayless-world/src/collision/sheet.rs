//! A ray against a solid with no inside: a mesh's face, a patch's facet or a flat obstacle.
//!
//! Its first two planes are its sides, inside out: nothing is behind both, and the face lies between
//! them. The rest go round its edges. Every plane is moved out by more than it can have been rounded,
//! so the sheets of a mesh cover all of it, and a ray finds no crack where two of them meet.

use glam::{DVec4, Vec3, Vec4, Vec4Swizzles};
use wayless_geom::{Aabb, grid};

use super::sweep::is_outside;

/// Snapping moves a corner by under a tick, and an object's corners are snapped again as it is placed.
const SNAPPING: f64 = 2.0 / grid::TICKS;
/// Bounds what `f32` has lost of a plane, as a share of the largest coordinate of a point on it:
/// 2⁻²⁴ of the normal's part, which is at most √3 of that, and as much again of the distance.
const STORING: f64 = 1.0 / (1 << 22) as f64;

pub(super) struct Sheet<'a> {
    /// The plane midway between its sides.
    middle: DVec4,
    /// How far from that plane the face may be.
    reach: f64,
    edges: &'a [[f32; 4]],
    /// How far beyond those planes the face may be.
    rounding: f64,
}

/// Where a segment goes through a sheet.
pub(super) struct Crossing {
    /// The share of the way.
    pub(super) share: f32,
    /// The side that it came from.
    pub(super) normal: Vec3,
    /// How far the whole way goes along that normal.
    pub(super) depth: f32,
}

impl<'a> Sheet<'a> {
    /// `None` if the solid behind `planes` has an inside.
    #[inline]
    pub(super) fn of(bounds: &Aabb, planes: &'a [[f32; 4]]) -> Option<Self> {
        let (&[front, back], edges) = planes.split_first_chunk()?;
        are_sides(front, back).then_some(())?;
        let [front, back] = [front, back].map(|side| Vec4::from(side).as_dvec4());
        let farthest = bounds.min.abs().max(bounds.max.abs()).max_element();
        let rounding = SNAPPING + STORING * f64::from(farthest);
        let reach = rounding - front.w.midpoint(back.w);
        Some(Self { middle: front.with_w(front.w.midpoint(-back.w)), reach, edges, rounding })
    }

    pub(super) fn crossing(&self, from: Vec3, to: Vec3) -> Option<Crossing> {
        let heights =
            |plane: DVec4| [from, to].map(|end| plane.xyz().dot(end.as_dvec3()) - plane.w);
        let [start, end] = heights(self.middle);
        let sides = [[start, end], [-start, -end]].map(|own| own.map(|it| it - self.reach));
        let edges = self.edges.iter().map(|&edge| heights(Vec4::from(edge).as_dvec4()));
        let edges = edges.map(|own| own.map(|it| it - self.rounding));
        let [enter, leave] = share_behind(sides.into_iter().chain(edges))?;

        // An end that is on the face is on one side of it, so what lies on a floor can be seen. A ray
        // that only dips in on its way may have met the real face, unless it runs along it.
        let middle = self.middle.as_vec4();
        let [is_before, ends_before] = [start, end].map(|it| is_outside(middle, it as f32));
        let dips = enter > 0.0 && leave < 1.0 && start.abs().max(end.abs()) > self.reach;
        (is_before != ends_before || dips).then(|| Crossing {
            share: (start / (start - end)).max(enter).min(leave) as f32,
            normal: if is_before { middle.xyz() } else { -middle.xyz() },
            depth: (start - end).abs() as f32,
        })
    }
}

/// Puts a sheet's second side after its first. A patch's facet comes with its edges between them.
pub(super) fn put_sides_first(planes: &mut [[f32; 4]]) {
    let Some((&mut front, rest)) = planes.split_first_mut() else { return };
    if let Some(back) = rest.iter().position(|&back| are_sides(front, back)) {
        rest[..=back].rotate_right(1);
    }
}

#[inline]
fn are_sides(front: [f32; 4], back: [f32; 4]) -> bool {
    let (front, back) = (Vec4::from(front), Vec4::from(back));
    front.xyz() == -back.xyz() && front.w <= -back.w
}

/// The first and the last share of a segment that is behind all of some planes, given the heights of
/// its ends over each.
fn share_behind(heights: impl Iterator<Item = [f64; 2]>) -> Option<[f64; 2]> {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for [start, end] in heights {
        match (start > 0.0, end > 0.0) {
            (true, true) => return None,
            (true, false) => enter = enter.max(start / (start - end)),
            (false, true) => leave = leave.min(start / (start - end)),
            (false, false) => {}
        }
    }
    (enter <= leave).then_some([enter, leave])
}
