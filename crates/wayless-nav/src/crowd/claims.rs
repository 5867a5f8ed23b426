//! Turns at traversals. Ladders, movers and objects hold one agent, and so does any other's start.

use glam::{Vec2, Vec3Swizzles};
use wayless_core::data::{Manoeuvre, NONE, Traversal};

use super::body::{Body, Hull};
use crate::{Nav, ObjectId};

/// What a traversal takes up. The ways up and down share it.
#[derive(Clone, Copy)]
pub(super) enum Berth {
    /// Only the start of this traversal, which all would press to reach.
    Start(u32),
    Mover(u32),
    Object(ObjectId),
    Ladder {
        at: Vec2,
        heights: [f32; 2],
    },
}

impl Berth {
    pub fn of(nav: &Nav, id: u32) -> Option<Self> {
        let orders = &nav.data.traversals[id as usize];
        if orders.manoeuvre == Manoeuvre::Voyage {
            return nav.ride(id).map(|ride| Self::Object(ride.object));
        }
        let [from, to] = [orders.from, orders.to].map(|end| end.position.z);
        if let Manoeuvre::Climb { rung } = orders.manoeuvre {
            return Some(Self::Ladder { at: rung.xy(), heights: [from.min(to), from.max(to)] });
        }
        Some(orders.mover().map_or(Self::Start(id), Self::Mover))
    }

    fn is(self, other: Self, hull: Hull) -> bool {
        match (self, other) {
            (Self::Start(a), Self::Start(b)) | (Self::Mover(a), Self::Mover(b)) => a == b,
            (Self::Object(a), Self::Object(b)) => a == b,
            (Self::Ladder { at, heights: a }, Self::Ladder { at: other, heights: b }) => {
                f64::from(at.distance(other)) < 1.5 * hull.width && a[0] < b[1] && b[0] < a[1]
            }
            _ => false,
        }
    }
}

struct Claim {
    berth: Berth,
    /// `NONE` once it has been let go.
    holder: u32,
    /// How far the holder has to go.
    distance: f64,
    /// How long it stays taken after that, and so until when.
    lingers: f64,
    until: f64,
}

#[derive(Default)]
pub(super) struct Claims(Vec<Claim>);

impl Claims {
    pub fn expire(&mut self, bodies: &[Body], now: f64) {
        self.0.retain_mut(|claim| {
            if bodies.get(claim.holder as usize).is_some_and(|holder| !holder.has_claim) {
                (claim.holder, claim.until) = (NONE, now + claim.lingers);
            }
            claim.holder != NONE || now < claim.until
        });
    }

    /// Whether it is the turn of the body with this index. It gives up any other.
    pub fn ask(&mut self, index: u32, berth: Berth, distance: f64, hull: Hull) -> bool {
        if let Some(claim) = self.0.iter_mut().find(|claim| claim.berth.is(berth, hull)) {
            // In a full room, one from the back could never get to the start.
            let is_nearer =
                matches!(berth, Berth::Start(_)) && distance + hull.width / 4.0 < claim.distance;
            if is_nearer || claim.holder == index {
                (claim.holder, claim.distance) = (index, distance);
            }
            return claim.holder == index;
        }
        self.0
            .iter_mut()
            .filter(|claim| claim.holder == index)
            .for_each(|claim| claim.holder = NONE);
        self.0.push(Claim { berth, holder: index, distance, lingers: 0.0, until: 0.0 });
        true
    }

    /// A mover that is ridden needs as long again to come back.
    pub fn begin(&mut self, index: u32, orders: &Traversal) {
        let lingers = if orders.rides() { orders.own_seconds() } else { 0.0 };
        let held = self.0.iter_mut().filter(|claim| claim.holder == index);
        held.for_each(|claim| claim.lingers = lingers.into());
    }
}
