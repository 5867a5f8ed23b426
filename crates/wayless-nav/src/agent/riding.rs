//! How an agent chooses a voyage, and steers through one.

use glam::{DVec3, Vec3Swizzles};
use wayless_core::pilot::control;
use wayless_core::route::Router;
use wayless_world::{Controls, Stance};

use super::tuning::ARRIVAL;
use super::voyage::{Order, Passage, Voyage, gangways};
use super::{Agent, Command, Observation, Progress, Setting};
use crate::nav::Gangway;
use crate::{End, Nav, ObjectId, RouteError, Target};

impl Agent {
    /// What must be done beside following a route, for a start or a goal that is on an object.
    pub(super) fn voyage_for(
        &self,
        at: &Setting,
        (bound_for, target): (Option<ObjectId>, Target),
    ) -> Result<Option<Voyage>, RouteError> {
        let (nav, mut router) = (at.nav, Router::default());
        if bound_for.is_some_and(|object| nav.carrier(object).is_none()) {
            return Err(RouteError::OffMap(End::Goal));
        }
        let mut seconds = |from: DVec3, to: Target| {
            Some(router.route(at.data, [from.into(), to], &self.filter).ok()?.seconds)
        };
        // The time from a position ashore to the goal or to its object, with the way on to that.
        let mut onwards = |from: DVec3| match bound_for {
            Some(object) => quickest(nav, object, |shore| seconds(from, shore.into()))
                .map(|it| (it.0, Some(it.1))),
            None => Some((seconds(from, target)?, None)),
        };
        let across = |object, off| Voyage { object, on: None, off, passage: Passage::Cross };
        let voyage = match (nav.carrier_under(self.player.position).map(|it| it.0), bound_for) {
            (None, None) => return Ok(None),
            (None, Some(object)) => onwards(nav.to_map(self.player.position, Stance::Standing))
                .map(|(_, on)| Voyage { object, on, off: None, passage: Passage::Approach }),
            (Some(object), _) if Some(object) == bound_for => Some(across(object, None)),
            (Some(object), _) => quickest(nav, object, |shore| Some(onwards(shore)?.0))
                .map(|(_, off)| across(object, Some(off))),
        };
        voyage.map(Some).ok_or(RouteError::Unreachable)
    }

    /// The command for this tick, if a voyage is under way.
    pub(super) fn sail(&mut self, at: &Setting) -> Option<Command> {
        let voyage = self.voyage.as_mut().filter(|voyage| voyage.is_under_way())?;
        // It need not stop at a gangway's end, as it does at a goal.
        match voyage.order(at.nav, self.player.position, 2.0 * ARRIVAL.of(&at.physics)) {
            Order::HeadFor(point) => {
                let wish = control::stop_at(&at.physics, &self.player, point.xy(), 1.0);
                Some(self.obey(at, Controls::towards(wish), None))
            }
            Order::Cross => self.cross(at.nav),
            Order::Land => {
                self.voyage = None;
                // A failure shows in its progress.
                _ = self.set_out(at);
                None
            }
        }
    }

    fn cross(&mut self, nav: &Nav) -> Option<Command> {
        let voyage = self.voyage.as_mut()?;
        let carrier = nav.carrier(voyage.object)?;
        let (deck, place, mut player) = (&carrier.deck, carrier.place, self.player);
        player.position = carrier.own(player.position).as_vec3();
        let velocity = place.inverse().transform_vector3(player.velocity.into());
        player.velocity = velocity.as_vec3();
        let seen = Observation::of(&player, deck);
        let goal = voyage.off.map(|off| deck.to_map(off.deck.position, Stance::Standing).into());
        let goal: Target = goal.or(self.target.map(|(_, target)| target))?;
        let aboard = self.aboard.get_or_insert_with(|| {
            let mut aboard = Box::new(Self { tick: self.tick, ..Self::new(deck, &seen) });
            // A failure shows in its progress.
            _ = aboard.go_to(deck, goal, &self.filter);
            aboard
        });
        let (command, progress) = (aboard.steer(deck, &seen), aboard.progress);
        if voyage.off.is_none() || matches!(progress, Progress::Lost(_)) {
            self.progress = progress;
        } else if progress == Progress::Arrived && voyage.has_crossed(nav) {
            self.aboard = None;
        }
        let turned =
            |way| nav.frame().turn_to_map(place.transform_vector3(deck.frame().turn_to_local(way)));
        let carried =
            |to| nav.to_map(place.transform_point3(deck.frame().to_local(to)), Stance::Standing);
        let (rocket, carry_to) = (command.rocket.map(turned), command.carry_to.map(carried));
        Some(Command { wish: turned(command.wish), rocket, carry_to, shoot: None, ..command })
    }
}

/// The gangway of an object for whose shore `seconds` is least.
fn quickest(
    nav: &Nav,
    object: ObjectId,
    mut seconds: impl FnMut(DVec3) -> Option<f64>,
) -> Option<(f64, Gangway)> {
    let timed = |it: Gangway| Some((seconds(nav.to_map(it.shore, Stance::Standing))?, it));
    gangways(nav, object).filter_map(timed).min_by(|a, b| a.0.total_cmp(&b.0))
}
