//! What an agent would do in this tick if it were alone.

use glam::{DVec2, Vec3Swizzles};
use wayless_core::data::{CLEARANCE, Manoeuvre, NONE, Site};
use wayless_core::route::Router;
use wayless_world::Stance;

use super::body::{Body, Hull, Need, Turn};
use super::claims::{Berth, Claims};
use super::flight::Recordings;
use super::rank::Tickets;
use super::way::THERE;
use crate::{Nav, Progress, RouteError, TraversalId};

/// Within so many hull widths of a turn, it looks for the next.
const LOOK_AHEAD: f64 = 3.0;
/// So many hull widths from a traversal that is taken, it waits.
const QUEUE: f64 = 3.0;
/// After so many turns that lead back to its route, a new route is likely to be shorter.
const MOST_DETOURS: u32 = 3;
/// One who gets nowhere for this long, with no better rank in its way, lets the others try.
const STALL: f64 = 1.0;

/// It then stands for this long, so that those whom it has pushed into a corner can push back.
const PAUSE: f64 = 0.5;

pub(super) struct Aim<'a> {
    pub nav: &'a Nav,
    pub hull: Hull,
    pub now: f64,
    pub seconds: f64,
    pub claims: &'a mut Claims,
    pub recordings: &'a mut Recordings,
    pub tickets: &'a mut Tickets,
    pub decks: &'a mut Router,
}

impl Aim<'_> {
    /// Sets the wish of the body with this index, or starts or ends its flight.
    pub fn take(&mut self, index: u32, body: &mut Body) {
        (body.wish, body.is_direct, body.turn) = (DVec2::ZERO, true, Turn::ToCome);
        body.is_called = false;
        let has_room = body.leap.take().map(|(_, has_room)| has_room);
        body.loan = body.loan.filter(|loan| self.now < loan.until);
        if let Some(to) = body.flight.landing() {
            return self.fly(body, to);
        }
        body.has_claim = false;
        if self.now < body.pause || body.is_giving_way() || body.speed == 0.0 {
            return body.way.watch_afresh();
        }

        if !body.way.is_set {
            return;
        }
        if !self.gives_up_rank(body) {
            self.follow(index, body, has_room == Some(true));
        } else if let Some(step) =
            body.way.steps().first().filter(|step| has_room.is_some() && step.traversal != NONE)
        {
            body.jams.push(TraversalId(step.traversal));
        }
    }

    /// Two who are stuck in a dead end change places only if the one behind backs out.
    fn gives_up_rank(&mut self, body: &mut Body) -> bool {
        body.way.watch(body.at, self.hull.width / 4.0, self.seconds);
        let is_stalled =
            !body.is_outranked && body.way.stalled > STALL + self.hull.width / body.speed;
        if is_stalled {
            (body.ticket, body.loan, body.need) = (self.tickets.next(), None, Need::Search);
            body.pause = self.now + PAUSE;
            body.way.watch_afresh();
        }
        is_stalled
    }

    fn follow(&mut self, index: u32, body: &mut Body, has_room: bool) {
        let data = &self.nav.data;
        if body.is_on_foot() {
            let (footing, barred) = (body.footing(), body.shunned(data));
            body.way.keep_in_sight(data, footing, barred, LOOK_AHEAD * self.hull.width);
        }
        if body.way.detours > MOST_DETOURS {
            body.need = Need::Search;
        }
        let Some(turn) = body.way.turn(data, 0) else { return self.finish(body) };
        let traversal = body.way.steps()[0].traversal;
        let way = turn.position.as_dvec3() - body.at;
        if !self.may_go_on(index, body) {
            body.wait();
        } else if turn.is_afloat() || !body.is_on_foot() {
            if traversal != NONE && way.length() < self.hull.width / 8.0 {
                return self.take_off(index, body, traversal);
            }
            let seconds = way.length() * f64::from(data.index.paces[2]);
            body.flight.glide(body.at.as_vec3(), turn, NONE, seconds);
            body.sector = NONE;
            if traversal == NONE {
                body.way.pass();
            }
        } else if way.xy().length() >= THERE {
            body.wish = way.xy().clamp_length_max(body.pace(data) * self.seconds);
        } else if traversal != NONE && !has_room {
            body.leap = Some((body.way.steps()[0].to.position.into(), false));
        } else if traversal != NONE {
            self.take_off(index, body, traversal);
        } else if body.way.steps().len() == 1 {
            self.finish(body);
        }
    }

    fn finish(&self, body: &mut Body) {
        // Otherwise this was the way to an earlier goal.
        if body.need != Need::Nothing {
            body.start_again();
        } else if body.way.is_partial {
            body.halt(Progress::Lost(RouteError::Unreachable));
        } else {
            body.arrive(self.hull.width / 4.0);
        }
    }

    /// `false` if it has come near a traversal that is another's for now.
    fn may_go_on(&mut self, index: u32, body: &mut Body) -> bool {
        let (mut at, mut left) = (body.at.as_vec3(), (QUEUE * self.hull.width) as f32);
        for step in body.way.steps() {
            let orders = self.nav.data.traversals.get(step.traversal as usize);
            let turn = orders.map_or(step.to, |orders| orders.from).position;
            (left, at) = (left - at.distance(turn), turn);
            if left < 0.0 {
                break;
            }
            if orders.is_some() {
                let Some(berth) = Berth::of(self.nav, step.traversal) else { break };
                let nearness = QUEUE * self.hull.width - f64::from(left);
                body.has_claim = self.claims.ask(index, berth, nearness, self.hull);
                return body.has_claim;
            }
        }
        true
    }

    fn take_off(&mut self, index: u32, body: &mut Body, id: u32) {
        let orders = &self.nav.data.traversals[id as usize];
        if let Some(ride) =
            (orders.manoeuvre == Manoeuvre::Voyage).then(|| self.nav.ride(id)).flatten()
        {
            if !self.nav.carrier(ride.object).is_some_and(|it| it.is_docked(ride.gangways[0].dock))
            {
                body.leap = Some((orders.to.position.into(), false));
                return body.wait();
            }
            body.flight.glide(body.at.as_vec3(), orders.to, id, self.seconds);
            body.flight.carry(body.at.as_vec3(), self.seconds);
            body.riding.begin(ride);
            body.way.pass();
            (body.sector, body.loan) = (NONE, None);
        } else if body.flight.begin(self.nav, id, self.recordings) {
            self.claims.begin(index, orders);
            body.has_claim &= !matches!(Berth::of(self.nav, id), Some(Berth::Start(_)));
            body.way.pass();
            (body.sector, body.loan) = (NONE, None);
        } else {
            body.filter.forbidden.push(TraversalId(id));
            body.start_again();
        }
    }

    fn fly(&mut self, body: &mut Body, to: Site) {
        let (data, here) = (&self.nav.data, body.at.as_vec3());
        let is_solid = |(point, is_crouched)| {
            let stance = if is_crouched { Stance::Crouched } else { Stance::Standing };
            data.is_in_solid(stance, point, CLEARANCE / 4.0)
        };
        let is_blocked = if body.riding.is_under_way() {
            match body.riding.sail(self.nav, here, body.speed * self.seconds, self.decks) {
                Some(next) => return body.flight.carry(next, self.seconds),
                None => here.distance(to.position) > 1.0,
            }
        } else if body.flight.is_in_doubt
            && (is_solid((here, body.is_crouched)) || is_solid(body.flight.pose_in(self.seconds)))
        {
            true
        } else if body.flight.left() > 0.0 {
            return;
        } else {
            false
        };
        body.flight.end();
        body.way.watch_afresh();
        body.has_claim = false;
        if to.is_afloat() && !is_blocked {
            return;
        }
        if let Some(footing) = self.nav.settle(here).or_else(|| self.nav.settle(to.position)) {
            body.stand(data, footing);
        }
        if is_blocked && body.progress == Progress::Going {
            body.start_again();
        } else if body.way.is_set && body.is_on_foot() {
            // A flight ends as soon as a straight walk leads to where its traversal does.
            body.way.go_by(to);
        }
    }
}
