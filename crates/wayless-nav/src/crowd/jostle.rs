//! Moves the agents one at a time. Whoever is in the way, and has not moved yet, makes way first.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_core::data::Data;
use wayless_core::floor::Footing;

use super::body::{Body, Hull, Turn};
use super::giving_way::Lane;
use super::lookout::Lookout;
use super::slide::{fend_off, slide};
use crate::Area;

pub(super) struct Jostle<'a> {
    pub data: &'a Data,
    pub bodies: &'a mut [Body],
    pub lookout: &'a Lookout,
    pub hull: Hull,
    pub now: f64,
    pub seconds: f64,
}

/// How a move went.
#[derive(Default)]
pub(super) struct Outcome {
    pub is_made: bool,
    /// Whether one of those who are waiting for it to move is in its way.
    pub is_hemmed_in: bool,
}

impl Jostle<'_> {
    pub fn take_turn(&mut self, index: u32) {
        let body = &mut self.bodies[index as usize];
        if body.turn != Turn::ToCome {
            return;
        }
        body.turn = Turn::Pressing;
        if body.flight.traversal().is_some() {
            self.fly(index);
        } else if let Some((landing, _)) = body.leap {
            self.prepare_leap(index, landing);
        } else if body.wish != DVec2::ZERO {
            self.go_on(index, 0.0, 0);
        }
        self.bodies[index as usize].turn = Turn::Over;
    }

    pub fn go_on(&mut self, index: u32, least: f64, depth: u32) -> Outcome {
        let body = &self.bodies[index as usize];
        let allowed = if body.is_direct { body.way.allowed } else { Area::empty() };
        self.press(index, (body.wish, body.shunned(self.data) - allowed), least, depth)
    }

    /// Has others make way, and makes as much of a move as it then can, if that is at `least` a share.
    pub fn press(
        &mut self,
        index: u32,
        (way, barred): (DVec2, Area),
        least: f64,
        depth: u32,
    ) -> Outcome {
        let (from, rank) = (self.bodies[index as usize].spot(), self.bodies[index as usize].rank());
        let free = self.data.footing_at(slide(&self.data.floor, (from, way), barred, |end| end));
        let (contacts, wanted) = (self.lookout.contacts(index), position_of(free));
        let gain = |end: &Footing| (end.spot.point - from.point).dot(way) / way.length_squared();
        let (mut outcome, mut is_outranked) = (Outcome::default(), false);
        let (heading, mut is_blocked) = ((wanted.xy() - from.point).normalize_or_zero(), false);
        for &other in contacts {
            if self.blocks(other, index, wanted) {
                self.make_way(other, Lane { of: index, origin: from.point, heading, depth });
                is_blocked = true;
                is_outranked |= self.bodies[other as usize].rank() < rank;
                outcome.is_hemmed_in |= self.bodies[other as usize].turn == Turn::Pressing;
            }
        }
        let end = if is_blocked { self.squeeze(index, way, barred) } else { Some(free) };
        let body = &mut self.bodies[index as usize];
        body.is_outranked = is_outranked;
        if let Some(end) = end.filter(|end| gain(end) > least) {
            if !body.is_direct || end.spot.point.distance_squared(from.point + body.wish) > 1e-12 {
                body.way.stray_from(body.site());
            }
            body.travelled += position_of(end) - body.at;
            body.stand(self.data, end);
            outcome.is_made = true;
        }
        outcome
    }

    /// Where a move ends that slides along the others where they stand.
    fn squeeze(&self, index: u32, way: DVec2, barred: Area) -> Option<Footing> {
        let (body, hull) = (&self.bodies[index as usize], self.hull);
        let others = self.lookout.contacts(index).iter().map(|&other| &self.bodies[other as usize]);
        let reach = hull.width + way.abs().max_element() + 1.0;
        let is_near = |other: &&Body| {
            (other.at - body.at).xy().abs().max_element() < reach
                && hull.is_level(body, body.at.z, other)
        };
        let near: SmallVec<[DVec2; 16]> =
            others.clone().filter(is_near).map(|other| other.at.xy()).collect();
        let fend = |end| {
            near.iter().fold(end, |end, &other| fend_off(body.at.xy(), end, other, hull.width))
        };
        let end =
            self.data.footing_at(slide(&self.data.floor, (body.spot(), way), barred, |end| {
                fend(fend(end))
            }));
        // A slide round one may end in another, and a step may lead down on to a head.
        let is_new = |other: &Body| {
            hull.meets(body, position_of(end), other) && !hull.meets(body, body.at, other)
        };
        (!others.into_iter().any(is_new)).then_some(end)
    }

    /// Whether `other` is in the way of a move to `end`. One who is moved away from is not.
    #[inline]
    fn blocks(&self, other: u32, index: u32, end: DVec3) -> bool {
        let [body, other] = [index, other].map(|index| &self.bodies[index as usize]);
        let gap = |at: DVec3| (at - other.at).xy().abs().max_element();
        gap(end) < self.hull.width
            && self.hull.is_level(body, end.z, other)
            && (gap(end) < gap(body.at) || !self.hull.is_level(body, body.at.z, other))
    }
}

fn position_of(footing: Footing) -> DVec3 {
    footing.spot.point.extend(footing.position().z.into())
}
