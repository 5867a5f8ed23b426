//! A point's straight move against convex solids, one at a time and in any order.

use std::ops::ControlFlow;

use glam::{Vec3, Vec4, Vec4Swizzles};
use wayless_geom::Aabb;

use super::sheet::{Crossing, Sheet};
use super::slabs::{Four, Slabs};
use super::{Contact, Trace, height_over};

pub(crate) struct Sweep {
    from: Vec3,
    to: Vec3,
    skin: f32,
    /// The share of the way at which the nearest solid so far is met.
    met: f32,
    fraction: f32,
    normal: Vec3,
    started_solid: bool,
}

impl Sweep {
    /// More than floats lose across a large triangle.
    const SHIELD: f32 = 1.0 / 128.0;
    #[inline]
    pub(crate) fn new(from: Vec3, to: Vec3, skin: f32) -> Self {
        let (met, fraction, normal) = (f32::INFINITY, 1.0, Vec3::ZERO);
        Self { from, to, skin, met, fraction, normal, started_solid: false }
    }

    /// Stops at the solid behind `planes`. Returns a plane that keeps the move off it, if any does.
    #[inline]
    pub(crate) fn clip(
        &mut self,
        (bounds, planes): (&Aabb, &[[f32; 4]]),
        contact: Contact,
    ) -> Option<Vec4> {
        match contact {
            Contact::Skin => self.clip_to_skin(planes),
            Contact::Surface => self.clip_to_surface(planes.iter().copied().map(Vec4::from)),
            Contact::Ray => self.clip_ray(bounds, planes),
        }
    }

    /// Whether the move stays clear of `plane`, and so of any solid that it bounds.
    #[inline]
    pub(crate) fn clears(&self, plane: Vec4) -> bool {
        let (start, end) = (height_over(plane, self.from), height_over(plane, self.to));
        start > 0.0 && end > 0.0 && (end >= self.skin || end >= start)
    }

    /// The share of the way beyond which no solid matters any more. It allows for rounding.
    #[inline]
    pub(crate) fn horizon(&self) -> f32 {
        if self.started_solid { 0.0 } else { self.met * 1.001 + 1e-5 }
    }

    #[inline]
    pub(crate) fn finish(&self) -> Trace {
        let Self { from, to, started_solid, .. } = *self;
        let (fraction, normal) =
            if started_solid { (0.0, Vec3::ZERO) } else { (self.fraction, self.normal) };
        let end = if fraction < 1.0 { from + (to - from) * fraction } else { to };
        Trace { started_solid, fraction, end, normal }
    }

    fn clip_ray(&mut self, bounds: &Aabb, planes: &[[f32; 4]]) -> Option<Vec4> {
        let Some(sheet) = Sheet::of(bounds, planes) else {
            return self.clip((bounds, planes), Contact::Surface);
        };
        let Crossing { share, normal, depth } = sheet.crossing(self.from, self.to)?;
        self.meet(share, (share - self.skin / depth).max(0.0), normal);
        None
    }

    fn clip_to_skin(&mut self, planes: &[[f32; 4]]) -> Option<Vec4> {
        let (mut enter, mut leave, mut normal) = (-1.0, 1.0_f32, None);
        for &plane in planes {
            let plane = Vec4::from(plane);
            let (start, end) = (height_over(plane, self.from), height_over(plane, self.to));
            if start > 0.0 {
                if end >= self.skin || end >= start {
                    return Some(plane);
                }
                let fraction = ((start - self.skin) / (start - end)).max(0.0);
                if fraction > enter {
                    (enter, normal) = (fraction, Some(plane.xyz()));
                }
            } else if end > 0.0 {
                leave = leave.min((start + self.skin) / (start - end));
            }
        }
        match normal {
            None => self.started_solid = true,
            Some(normal) if enter < leave => self.meet(enter, enter, normal),
            Some(_) => {}
        }
        None
    }

    #[inline]
    fn clip_to_surface(&mut self, planes: impl Iterator<Item = Vec4>) -> Option<Vec4> {
        let (mut enter, mut leave, mut face) = (-1.0, 1.0_f32, None);
        for plane in planes {
            let (start, end) = (height_over(plane, self.from), height_over(plane, self.to));
            match (is_outside(plane, start), is_outside(plane, end)) {
                (true, true) => return Some(plane),
                (true, false) if start / (start - end) > enter => {
                    enter = start / (start - end);
                    face = Some((plane.xyz(), (start - self.skin) / (start - end)));
                }
                (false, true) => leave = leave.min(start / (start - end)),
                _ => {}
            }
        }
        match face {
            None => self.started_solid = true,
            Some((normal, stop)) if enter <= leave => self.meet(enter, stop.max(0.0), normal),
            Some(_) => {}
        }
        None
    }

    /// As [`Sweep::clip_to_surface`] does.
    #[inline]
    pub(super) fn clip_to_slabs(&mut self, slabs: &Slabs) -> Option<Vec4> {
        let (from, to) = (slabs.relative(self.from), slabs.relative(self.to));
        let (mut enter, mut leave, mut face) = (-1.0, 1.0_f32, None);
        let cross = |four: &Four| {
            let (starts, ends) = (four.heights(from), four.heights(to));
            for (side, is_high) in [(1, true), (0, false)] {
                let mut lanes =
                    starts[side].max(ends[side]).cmpge(Vec4::ZERO).bitmask() & four.lanes();
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize % 4;
                    lanes &= lanes - 1;
                    let (start, end, normal) =
                        (starts[side][lane], ends[side][lane], four.normal(lane, is_high));
                    match [start, end].map(|height| is_outside(normal.extend(0.0), height)) {
                        [true, true] => {
                            return ControlFlow::Break(slabs.plane(four, lane, is_high));
                        }
                        [true, false] if start / (start - end) > enter => {
                            (enter, face) = (start / (start - end), Some((normal, start - end)));
                        }
                        [false, true] => leave = leave.min(start / (start - end)),
                        _ => {}
                    }
                }
            }
            if enter > leave.min(self.met) {
                ControlFlow::Break(None)
            } else {
                ControlFlow::Continue(())
            }
        };
        if let ControlFlow::Break(shield) = slabs.each(cross) {
            // It is rounded otherwise than the slab is, and must never be the nearer of the two.
            let margin = Self::SHIELD + self.from.abs().max_element() * 8.0 * f32::EPSILON;
            return shield.map(|plane| plane + Vec4::W * margin);
        }
        match face {
            None => self.started_solid = true,
            Some((normal, closing)) => {
                let (normal, length) = normal.normalize_and_length();
                self.meet(enter, (enter - self.skin * length / closing).max(0.0), normal);
            }
        }
        None
    }

    fn meet(&mut self, met: f32, fraction: f32, normal: Vec3) {
        // A tie goes to the face that is met least squarely, since the other may be a seam. It
        // never goes to the solid that happened to come first.
        let way = self.to - self.from;
        let rank = |met: f32, fraction: f32, normal: Vec3| {
            [met, -normal.dot(way), normal.z, normal.x, normal.y, fraction]
        };
        if rank(met, fraction, normal) < rank(self.met, self.fraction, self.normal) {
            (self.met, self.fraction, self.normal) = (met, fraction, normal);
        }
    }
}

/// A point on a plane belongs to just one side, so two solids that share it leave no crack.
#[inline]
pub(super) fn is_outside(plane: Vec4, height: f32) -> bool {
    height > 0.0 || height == 0.0 && [plane.z, plane.x, plane.y] > [0.0; 3]
}
