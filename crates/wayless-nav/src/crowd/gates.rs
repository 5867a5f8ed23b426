//! Turns at the narrows in which agents have got in each other's way.
//!
//! A gate lets one way through at a time, nearest first and in single file. It only tells agents
//! to wait: one who waits can still be pushed aside, so no two gates can lock each other.

use glam::DVec2;
use wayless_core::data::Data;

use super::body::{Body, Hull};
use super::narrows::{Narrows, Passing};

/// So many hull widths before a gate, an agent is in its queue.
const QUEUE: f64 = 8.0;
/// The hull widths between one and the next of those who are let in.
const HEADWAY: f64 = 1.2;
/// The seconds for which one way is let through while the other waits.
const LONGEST_TURN: f64 = 4.0;
/// One who is in it goes first, and for so many hull widths beyond.
const EXIT: f64 = 3.0;
/// A gate that nobody has come to for this long is forgotten.
const LONGEST_IDLE: f64 = 2.0;

struct Gate {
    narrows: Narrows,
    /// The way that is let through, and since when the other has waited.
    way: usize,
    since: f64,
    used_at: f64,
    /// For each way, whether someone comes to it, and whether someone is in it.
    is_wanted: [bool; 2],
    is_taken: [bool; 2],
}

/// One who comes to a gate, and enters it `after` a distance.
#[derive(Clone, Copy)]
struct Comer {
    gate: usize,
    way: usize,
    after: f32,
    body: u32,
}

#[derive(Default)]
pub(super) struct Gates {
    gates: Vec<Gate>,
    queue: Vec<Comer>,
}

impl Gates {
    /// Puts up a gate where `body` had to push past another, if it is narrow there.
    pub fn note_quarrel(&mut self, data: &Data, body: &Body, hull: Hull, now: f64) {
        let is_near = |Gate { narrows, .. }: &Gate| {
            narrows.middle.distance(body.at.as_vec3()) < narrows.radius + hull.width as f32
        };
        let Some(turn) = body.way.turn(data, 0).filter(|_| !self.gates.iter().any(is_near)) else {
            return;
        };
        let heading = (turn.position.as_dvec3() - body.at).truncate().try_normalize();
        let narrows = heading.and_then(|heading| Narrows::at(data, body.spot(), heading, hull));
        self.gates.extend(narrows.map(|narrows| Gate::new(narrows, now)));
    }

    pub fn revise(&mut self, data: &Data, hull: Hull) {
        self.gates.retain(|gate| gate.narrows.is_still_there(data, hull));
    }

    /// Takes away the wishes of those who must wait.
    pub fn regulate(&mut self, data: &Data, bodies: &mut [Body], hull: Hull, now: f64) {
        self.gates.retain(|gate| now - gate.used_at < LONGEST_IDLE);
        self.gates.iter_mut().for_each(|gate| (gate.is_wanted, gate.is_taken) = Default::default());
        self.queue.clear();
        for (index, body) in (0..).zip(&mut *bodies) {
            if body.wish != DVec2::ZERO || body.is_giving_way() && body.way.is_set {
                self.enlist(data, (index, body), hull, now);
            }
        }
        self.gates.iter_mut().for_each(|gate| gate.choose_way(now));
        self.queue.sort_unstable_by_key(|it| (it.gate, it.way, it.after.to_bits(), it.body));
        for queue in self.queue.chunk_by(|a, b| (a.gate, a.way) == (b.gate, b.way)) {
            let mut ahead = f32::MIN;
            for &Comer { gate, way, after, body } in queue {
                let is_open = self.gates[gate].way == way && !self.gates[gate].is_taken[1 - way];
                if !is_open || f64::from(after - ahead) < HEADWAY * hull.width {
                    bodies[body as usize].wait();
                }
                ahead = after;
            }
        }
    }

    /// An agent heeds only the first gate on its way, and none while it is in one.
    fn enlist(&mut self, data: &Data, (index, body): (u32, &mut Body), hull: Hull, now: f64) {
        let (at, reach) = (body.at.as_vec3(), (QUEUE * hull.width) as f32);
        let (mut first, mut is_inside) = (None::<Comer>, false);
        for (gate, Gate { narrows, is_taken, .. }) in self.gates.iter_mut().enumerate() {
            let range = narrows.radius + reach;
            if at.distance_squared(narrows.middle) > range * range {
                continue;
            }
            match narrows.passing(data, body, reach, hull) {
                Some(Passing::Leaves { way }) => (is_taken[way], is_inside) = (true, true),
                Some(Passing::Enters { way, after }) if first.is_none_or(|it| after < it.after) => {
                    first = Some(Comer { gate, way, after, body: index });
                }
                _ => {}
            }
        }
        if is_inside {
            body.precedence = now + (EXIT * hull.width / body.speed).min(LONGEST_IDLE);
        } else if let Some(comer) = first {
            self.gates[comer.gate].is_wanted[comer.way] = true;
            self.queue.push(comer);
        }
        body.is_called |= now < body.precedence;
    }
}

impl Gate {
    fn new(narrows: Narrows, now: f64) -> Self {
        let (is_wanted, is_taken) = Default::default();
        Self { narrows, way: 0, since: now, used_at: now, is_wanted, is_taken }
    }

    fn choose_way(&mut self, now: f64) {
        let (own, other) = (self.way, 1 - self.way);
        if self.is_wanted != [false; 2] || self.is_taken != [false; 2] {
            self.used_at = now;
        }
        // A turn begins when the last of the other way is out.
        if !self.is_wanted[other] || self.is_taken[other] && self.is_wanted[own] {
            self.since = now;
        } else if !(self.is_wanted[own] || self.is_taken[own]) || now - self.since > LONGEST_TURN {
            (self.way, self.since) = (other, now);
        }
    }
}
