//! A ride on an object: when to get on, cross it and get off. Agents and crowds both go by it.

use glam::{Vec3, Vec3Swizzles};
use wayless_world::Stance;

use super::tuning::SHIN;
use crate::nav::{Gangway, Ride};
use crate::{Area, Nav, ObjectId, Target};

#[derive(Clone, Copy)]
pub(crate) struct Voyage {
    pub(crate) object: ObjectId,
    /// `None` if it began aboard.
    pub(crate) on: Option<Gangway>,
    /// `None` if the goal is aboard.
    pub(crate) off: Option<Gangway>,
    pub(crate) passage: Passage,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Passage {
    /// A route is taking the rider to the dock.
    Approach,
    Wait,
    Board,
    Cross,
    Alight,
}

/// What a rider must do in one tick.
pub(crate) enum Order {
    /// Go straight to this point of the world, and stop there.
    HeadFor(Vec3),
    /// Walk the deck, in the object's frame, and then call [`Voyage::has_crossed`].
    Cross,
    /// The voyage is over, at the far dock or short of it.
    Land,
}

impl Voyage {
    /// For one who is at the first dock.
    pub(crate) fn between(Ride { object, gangways: [on, off] }: Ride) -> Self {
        Self { object, on: Some(on), off: Some(off), passage: Passage::Wait }
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.passage != Passage::Approach
    }

    /// Whether the gangways that it still needs are there.
    pub(super) fn is_possible(&self, nav: &Nav) -> bool {
        let on = self.on.filter(|_| self.passage <= Passage::Board);
        [on, self.off].iter().flatten().all(|it| gangways(nav, self.object).any(|own| own == *it))
    }

    /// Where the rider must walk to first.
    pub(super) fn shore(&self, nav: &Nav) -> Option<Target> {
        self.on.map(|gangway| nav.to_map(gangway.shore, Stance::Standing).into())
    }

    /// For a rider at `position`, who has reached a point once it is `near` it in plan.
    pub(crate) fn order(&mut self, nav: &Nav, position: Vec3, near: f32) -> Order {
        let Some(carrier) = nav.carrier(self.object) else { return Order::Land };
        let is_aboard = carrier.deck_under(position).is_some();
        let is_in = |gangway: Gangway| carrier.is_docked(gangway.dock);
        let is_at = |point: Vec3| point.xy().distance(position.xy()) < near;
        let is_ashore = || {
            nav.data
                .level_at(position)
                .is_some_and(|level| level.footing_under(position, Area::UNSAFE).is_some())
        };
        let is_over_a_fall = || nav.settle(position).is_none_or(|it| it.height < position.z - SHIN);
        match (self.passage, self.on, self.off) {
            (Passage::Wait | Passage::Board, Some(on), _) => {
                let deck = carrier.carried(on.deck.position);
                let order;
                (self.passage, order) = match is_in(on) {
                    is_in if is_aboard && (is_at(deck) || !is_in) => (Passage::Cross, Order::Cross),
                    true => (Passage::Board, Order::HeadFor(deck)),
                    false => (Passage::Wait, Order::HeadFor(on.shore)),
                };
                order
            }
            (Passage::Alight, _, Some(off)) if is_at(off.shore) => Order::Land,
            (Passage::Alight, _, Some(off)) if is_in(off) || !is_aboard || is_ashore() => {
                Order::HeadFor(off.shore)
            }
            // If the object leaves too soon, the rider stays on for the next time.
            _ if is_aboard || is_over_a_fall() => {
                self.passage = Passage::Cross;
                Order::Cross
            }
            _ => Order::Land,
        }
    }

    /// The rider is at the far gangway. `true` if it may get off now.
    pub(crate) fn has_crossed(&mut self, nav: &Nav) -> bool {
        let mut both = self.off.zip(nav.carrier(self.object)).into_iter();
        let is_in = both.any(|(off, carrier)| carrier.is_docked(off.dock));
        self.passage = if is_in { Passage::Alight } else { Passage::Cross };
        is_in
    }
}

/// Those of an object's gangways that still have floor on the shore.
pub(super) fn gangways(nav: &Nav, object: ObjectId) -> impl Iterator<Item = Gangway> {
    let all = nav.carrier(object).into_iter().flat_map(|carrier| &carrier.gangways);
    all.copied().filter(|it| nav.data.footing_under(it.shore, Area::empty()).is_some())
}
