//! How an agent gets on an object, crosses it and gets off.

use glam::{DVec3, Vec3Swizzles};
use wayless_world::Stance;

use super::docks::{Gangway, Ride};
use super::{Agent, ObjectId, World};
use crate::steer::Resting;
use crate::{Area, Command, Observation, Progress, RouteError, Target};

/// How near the end of a gangway counts as there, in local units.
const NEAR: f32 = 8.0;

pub(super) struct Voyage {
    pub(super) object: ObjectId,
    on: Option<Gangway>,
    /// `None` if the goal is aboard.
    off: Option<Gangway>,
    pub(super) passage: Passage,
}

pub(super) enum Passage {
    /// The agent's own follower is taking it to the dock.
    Approach,
    Wait,
    Board,
    /// With a follower in the object's frame, once it has a route.
    Cross(Option<Box<Resting>>),
    Alight,
}

impl Voyage {
    pub(super) fn between(Ride { object, gangways: [on, off] }: Ride) -> Self {
        Self { object, on: Some(on), off: Some(off), passage: Passage::Wait }
    }

    /// Whether the gangways that it still needs are there.
    pub(super) fn is_possible(&self, world: &World) -> bool {
        let on = self
            .on
            .filter(|_| matches!(self.passage, Passage::Approach | Passage::Wait | Passage::Board));
        [on, self.off]
            .iter()
            .flatten()
            .all(|it| world.gangways(self.object).contains(it) && has_floor(world, it))
    }

    /// Where the agent must walk to first.
    pub(super) fn shore(&self, world: &World) -> Option<Target> {
        self.on.map(|gangway| shore_of(world, &gangway).into())
    }
}

fn has_floor(world: &World, gangway: &Gangway) -> bool {
    world.nav().data.footing_under(gangway.shore, Area::empty()).is_some()
}

fn shore_of(world: &World, gangway: &Gangway) -> DVec3 {
    world.nav().to_map(gangway.shore, Stance::Standing)
}

impl Agent {
    /// What must be done beside following a route, for a start or a goal that is on an object.
    pub(super) fn voyage_for(
        &self,
        world: &World,
        position: DVec3,
        (bound_for, target): (Option<ObjectId>, Target),
    ) -> Result<Option<Voyage>, RouteError> {
        let mut query = world.nav().query();
        let mut seconds =
            |from: DVec3, to: Target| Some(query.route(from, to, &self.filter).ok()?.seconds);
        let mut entry = |from: DVec3| match bound_for {
            Some(object) => quickest(world, object, |shore| seconds(from, shore.into()))
                .map(|it| (it.0, Some(it.1))),
            None => Some((seconds(from, target)?, None)),
        };
        let voyage = match (world.aboard(position).map(|(object, _)| object), bound_for) {
            (None, None) => return Ok(None),
            (None, Some(object)) => entry(position).map(|(_, on)| Voyage {
                object,
                on,
                off: None,
                passage: Passage::Approach,
            }),
            (Some(object), _) => {
                let off = (Some(object) != bound_for)
                    .then(|| quickest(world, object, |shore| Some(entry(shore)?.0)));
                let voyage = |off| Voyage { object, on: None, off, passage: Passage::Cross(None) };
                off.map_or(Some(voyage(None)), |off| Some(voyage(Some(off?.1))))
            }
        };
        voyage.map(Some).ok_or(RouteError::Unreachable)
    }

    /// The command for this tick, if a voyage is under way.
    pub(super) fn sail(&mut self, world: &World) -> Option<Command> {
        let voyage =
            self.voyage.as_mut().filter(|voyage| !matches!(voyage.passage, Passage::Approach))?;
        let (seen, object) = (self.seen, voyage.object);
        let position = world.nav().to_local(seen.position, seen.stance);
        let Some(place) = world.place_of(object) else { return self.land(world) };
        let is_aboard = world.deck_under(object, position).is_some();
        let is_in = |gangway: &Gangway| world.is_docked(object, gangway.dock);
        let deck =
            |gangway: Gangway| place.transform_point3(gangway.deck.position.into()).as_vec3();
        let is_at = |point: glam::Vec3| point.xy().distance(position.xy()) < NEAR;
        let point = match (&voyage.passage, voyage.on, voyage.off) {
            (Passage::Wait | Passage::Board, Some(on), _)
                if is_aboard && (is_at(deck(on)) || !is_in(&on)) =>
            {
                voyage.passage = Passage::Cross(None);
                return self.cross(world);
            }
            (Passage::Wait | Passage::Board, Some(on), _) => {
                voyage.passage = if is_in(&on) { Passage::Board } else { Passage::Wait };
                if is_in(&on) { deck(on) } else { on.shore }
            }
            (Passage::Alight, _, Some(off)) if is_at(off.shore) => return self.land(world),
            // If the object leaves too soon, it stays on for the next time.
            (Passage::Alight, _, Some(off))
                if is_in(&off) || !is_aboard || is_ashore(world, position) =>
            {
                off.shore
            }
            _ if is_aboard
                || world.settle(position).is_none_or(|it| it.height < position.z - NEAR) =>
            {
                return self.cross(world);
            }
            _ => return self.land(world),
        };
        Some(self.with_follower(world, |follower| follower.head_for(&seen, point)))
    }

    fn land(&mut self, world: &World) -> Option<Command> {
        self.voyage = None;
        // A failure shows in its progress.
        _ = self.plan(world);
        None
    }

    fn cross(&mut self, world: &World) -> Option<Command> {
        let (voyage, seen) = (self.voyage.as_mut()?, self.seen);
        let (nav, place) = (world.object(voyage.object)?.0.nav(), world.place_of(voyage.object)?);
        let (frames, back) = ([world.nav(), nav].map(|nav| nav.data.header.frame), place.inverse());
        let position =
            back.transform_point3(world.nav().to_local(seen.position, seen.stance).into());
        let velocity =
            frames[1].turn_to_map(back.transform_vector3(frames[0].turn_to_local(seen.velocity)));
        let aboard = Observation { position: nav.to_map(position, seen.stance), velocity, ..seen };
        let goal = voyage.off.map(|off| nav.to_map(off.deck.position, Stance::Standing).into());
        let goal: Target = goal.or(self.goal.map(|(_, target)| target))?;
        let mut follower = match std::mem::replace(&mut voyage.passage, Passage::Alight) {
            Passage::Cross(Some(follower)) => follower,
            _ => Box::new(Resting::new(nav, &aboard)),
        };
        let (command, progress) = follower.wake((nav, self.tick), |follower| {
            if follower.progress() == Progress::Idle
                && let Err(error) = follower.go_to(goal, &self.filter)
            {
                return (Command::default(), Progress::Lost(error));
            }
            (follower.steer(&aboard), follower.progress())
        });
        let may_leave = voyage.off.is_some_and(|off| world.is_docked(voyage.object, off.dock));
        if progress != Progress::Arrived || !may_leave {
            voyage.passage = Passage::Cross(Some(follower));
        }
        if voyage.off.is_none() || matches!(progress, Progress::Lost(_)) {
            self.progress = progress;
        }
        let turned =
            |way| frames[0].turn_to_map(place.transform_vector3(frames[1].turn_to_local(way)));
        let carried = |to| {
            world.nav().to_map(place.transform_point3(frames[1].to_local(to)), Stance::Standing)
        };
        let (rocket, carry_to) = (command.rocket.map(turned), command.carry_to.map(carried));
        Some(Command { wish: turned(command.wish), rocket, carry_to, shoot: None, ..command })
    }
}

fn is_ashore(world: &World, position: glam::Vec3) -> bool {
    world.level().data.footing_under(position, Area::UNSAFE).is_some()
}

/// The gangway of an object for whose shore `seconds` is least.
fn quickest(
    world: &World,
    object: ObjectId,
    mut seconds: impl FnMut(DVec3) -> Option<f64>,
) -> Option<(f64, Gangway)> {
    let timed = world
        .gangways(object)
        .iter()
        .filter(|it| has_floor(world, it))
        .filter_map(|it| Some((seconds(shore_of(world, it))?, *it)));
    timed.min_by(|a, b| a.0.total_cmp(&b.0))
}
