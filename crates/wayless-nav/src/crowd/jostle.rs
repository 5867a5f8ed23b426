//! Moves the agents one at a time. Whoever is in the way, and has not moved yet, makes way first.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::body::{Body, Hull, Turn};
use super::lookout::Lookout;
use super::rank::Loan;
use super::slide::{fend_off, has_room, slide};
use crate::Area;
use crate::data::{Data, Footing};

/// The longest chain of agents that make way for each other.
const LONGEST_CHAIN: u32 = 48;
/// A move that gets less than this share of the way is not worth making, for one who has others.
const WORTHWHILE: f64 = 0.25;
/// One who has given way to one who comes the other way stands while that one goes so many hull widths.
const PASSING: f64 = 0.5;

/// At so many points of each stride, one who backs away looks for room at the side.
const GLANCES: u32 = 4;
/// The seconds before a landing at which its place is cleared.
const WARNING: f64 = 0.3;
/// A flight waits this long for others to get out of its way, and then goes through them.
const PATIENCE: f64 = 1.5;

pub(super) struct Jostle<'a> {
    pub data: &'a Data,
    pub bodies: &'a mut [Body],
    pub lookout: &'a Lookout,
    pub hull: Hull,
    pub now: f64,
    pub seconds: f64,
}

/// The strip that an agent wants to pass along.
#[derive(Clone, Copy)]
struct Lane {
    of: u32,
    origin: DVec2,
    heading: DVec2,
    /// How many others are waiting for it to move.
    depth: u32,
}

/// What kept a move short.
#[derive(Default)]
struct Outcome {
    is_made: bool,
    /// One of those who are waiting for it to move.
    is_hemmed_in: bool,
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
        } else if body.wish != DVec2::ZERO {
            self.go_on(index, 0.0, 0);
        }
        self.bodies[index as usize].turn = Turn::Over;
    }

    fn go_on(&mut self, index: u32, least: f64, depth: u32) -> Outcome {
        let body = &self.bodies[index as usize];
        let allowed = if body.is_direct { body.way.allowed } else { Area::empty() };
        self.press(index, (body.wish, body.shunned(self.data) - allowed), least, depth)
    }

    /// Has others make way, and makes as much of a move as it then can, if that is at `least` a share.
    fn press(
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

    fn make_way(&mut self, index: u32, lane: Lane) {
        let body = &mut self.bodies[index as usize];
        if body.turn != Turn::ToCome
            || !body.is_on_foot()
            || body.speed == 0.0
            || lane.depth >= LONGEST_CHAIN
        {
            return;
        }
        body.turn = Turn::Pressing;
        let own = body.wish.normalize_or_zero();
        let leads = own.dot(lane.heading) > 0.3 && own.dot(body.at.xy() - lane.origin) > 0.0;
        // One who is only held up by the queue keeps its place in it.
        let must_yield = !leads || {
            let outcome = self.go_on(index, WORTHWHILE, lane.depth + 1);
            !outcome.is_made && outcome.is_hemmed_in
        };
        if must_yield {
            self.lend(index, lane);
            self.give_way(index, lane);
        }
        self.bodies[index as usize].turn = Turn::Over;
    }

    /// One who would step straight back into the lane must stand until the other has come up.
    fn lend(&mut self, index: u32, lane: Lane) {
        let Ok([body, pusher]) = self.bodies.get_disjoint_mut([index as usize, lane.of as usize])
        else {
            return;
        };
        let own = body.way.turn(self.data, 0).map(|turn| (turn.position.as_dvec3() - body.at).xy());
        let opposes = own.is_some_and(|own| own.normalize_or_zero().dot(lane.heading) < -0.5);
        let passing = if opposes { PASSING * self.hull.width / pusher.speed } else { 0.0 };
        let until = self.now + passing.min(PATIENCE) + self.seconds / 2.0;
        let aside = body.loan.map_or(DVec2::ZERO, |loan| loan.aside);
        (body.loan, body.is_direct) = (Some(Loan { rank: pusher.rank(), until, aside }), false);
        pusher.has_pushed |= own.is_some() && pusher.is_on_foot() && !pusher.is_giving_way();
    }

    /// Steps out of a lane on the nearer side that has room, or else backs away along it.
    fn give_way(&mut self, index: u32, lane: Lane) {
        let (data, body) = (self.data, &self.bodies[index as usize]);
        let last = body.loan.map_or(DVec2::ZERO, |loan| loan.aside);
        let (from, barred, stride) =
            (body.spot(), body.shunned(data), body.pace(data) * self.seconds);
        let (left, offset) = (lane.heading.perp(), from.point - lane.origin);
        // It keeps to the side that it chose, or it would dither between the two.
        let whim = whim(body, &self.bodies[lane.of as usize]);
        let lean = offset.dot(left) + (last.dot(left) + whim) * self.hull.width / 2.0;
        let sides = if lean > 0.0 { [left, -left] } else { [-left, left] };
        let across = self.hull.across(left) + 0.25;
        let need = |point: DVec2, side: DVec2| across - (point - lane.origin).dot(side);
        let mut is_narrow = true;
        for side in sides {
            let length = need(from.point, side).max(0.25);
            if has_room(&data.floor, from, side, length, barred) {
                is_narrow = false;
                if self.step(index, side, length.min(stride), barred, lane) {
                    return;
                }
            }
        }
        // It stops at a niche, however small, rather than stride past.
        let opens = |&length: &f64| {
            let spot = slide(&data.floor, (from, lane.heading * length), barred, |end| end);
            sides
                .iter()
                .any(|&side| has_room(&data.floor, spot, side, need(spot.point, side), barred))
        };
        let mut glances =
            (1..GLANCES).map(|glance| stride * f64::from(glance) / f64::from(GLANCES));
        let length = is_narrow.then(|| glances.find(opens)).flatten().unwrap_or(stride);
        _ = self.step(index, lane.heading, length, barred, lane)
            || self.step(index, offset.normalize_or_zero(), stride, barred, lane);
    }

    fn step(
        &mut self,
        index: u32,
        direction: DVec2,
        length: f64,
        barred: Area,
        lane: Lane,
    ) -> bool {
        let is_made =
            self.press(index, (direction * length, barred), WORTHWHILE, lane.depth + 1).is_made;
        if let Some(loan) = self.bodies[index as usize].loan.as_mut().filter(|_| is_made) {
            loan.aside = direction;
        }
        is_made
    }

    fn fly(&mut self, index: u32) {
        let body = &self.bodies[index as usize];
        let (next, is_crouched) = body.flight.pose_in(self.seconds);
        let is_heeded = !body.is_afloat() && body.flight.held < PATIENCE;
        let soon = body.flight.pose_in(WARNING.min(body.flight.left())).0;
        let is_blocked = is_heeded && self.clear(index, next.into());
        if is_heeded && self.bodies[index as usize].flight.left() < WARNING {
            self.clear(index, soon.into());
        }
        let body = &mut self.bodies[index as usize];
        if is_blocked {
            body.flight.held += self.seconds;
            return;
        }
        body.flight.elapsed += self.seconds;
        body.travelled += next.as_dvec3() - body.at;
        (body.at, body.is_crouched) = (next.into(), is_crouched);
    }

    /// Has others make way for a flight at `point`. `true` if one is still there.
    fn clear(&mut self, index: u32, point: DVec3) -> bool {
        let (lookout, hull, mut is_blocked) = (self.lookout, self.hull, false);
        let reach = DVec2::splat(2.0 * hull.width).extend(2.0 * hull.height(false));
        lookout.grid.near(point.as_vec3(), reach.as_vec3(), |near| {
            let meets = |bodies: &[Body]| {
                let [body, other] = [index, near].map(|index| &bodies[index as usize]);
                // Of two flights that cross, the one that has moved goes on.
                let counts =
                    other.is_on_foot() || other.turn == Turn::Over || other.flight.held == 0.0;
                near != index
                    && counts
                    && hull.meets(body, point, other)
                    && !hull.meets(body, body.at, other)
            };
            if meets(self.bodies) {
                let offset = (self.bodies[near as usize].at - point).xy();
                // Sideways to this heading is the shortest way out of the hull.
                let heading = DVec2::AXES[offset.abs().min_position()];
                let heading = heading * 1f64.copysign(offset.dot(heading));
                self.make_way(near, Lane { of: index, origin: point.xy(), heading, depth: 0 });
                is_blocked |= meets(self.bodies);
            }
        });
        is_blocked
    }
}

/// From -0.25 to 0.25, and new whenever either has a new ticket. Without it, a few agents can push each
/// other round the same steps for ever.
fn whim(body: &Body, pusher: &Body) -> f64 {
    let hash = xxh3_64(&(body.ticket << 32 ^ pusher.ticket).to_le_bytes());
    f64::from(hash as i32) / f64::from(i32::MAX) / 4.0
}

fn position_of(footing: Footing) -> DVec3 {
    footing.spot.point.extend(footing.position().z.into())
}
