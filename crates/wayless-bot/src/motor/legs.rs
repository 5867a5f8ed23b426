//! Carries out a leaf's motion: along a route, or by safe steps.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use wayless_nav::{
    Agent, Area, Command, End, Filter, Observation, Progress, RouteError, Stance, Target,
};
use wayless_world::{Controls, GameState, Player};

use super::jam::Jam;
use crate::motor::footwork::Footwork;
use crate::terrain::Terrain;

/// How a [`Leaf`](crate::Leaf) moves the bot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// Along the route to the goal of [`Mind::go_to`](crate::Mind::go_to).
    Follow,
    /// In this direction, at a share of the top speed that is its length. The bot brakes before a
    /// ledge or a hazard.
    Step(DVec3),
    /// Not at all.
    Stand,
}

/// A goal to which no route led is not asked for again for so many seconds.
const DISCOURAGEMENT: f64 = 1.0;
/// A goal that has moved less than this is the same goal, and is followed.
const DRIFT: f32 = 160.0;
/// The share of its health that a bot spends on a route. It may have to fight at the end.
const DARING: f64 = 0.5;

/// What a second counts as where the map asks bots to keep out. It may have to get out of there.
const CLIPPED: f64 = 20.0;

pub(crate) struct Legs {
    pub agent: Agent,
    pub footwork: Footwork,
    pub filter: Filter,
    /// The goal, and the time by which it should long have been reached.
    goal: Option<(Target, f64)>,
    refused: Vec<(Target, f64, RouteError)>,
    /// Where it last stood on safe floor, with its head in the air.
    pub haven: Vec3,
    jam: Jam,
}

impl Legs {
    pub fn new(terrain: &Terrain, seed: u64) -> Self {
        let (agent, footwork) =
            (Agent::new(&terrain.nav, &Observation::default()), Footwork::default());
        let (mut filter, goal, refused, haven): (Filter, _, _, _) = Default::default();
        filter.variety = Some(seed);
        let is_clipped = terrain.nav.sectors().any(|it| it.area().contains(Area::BOT_CLIP));
        filter.costs.extend(is_clipped.then_some((Area::BOT_CLIP, CLIPPED)));
        Self { agent, footwork, filter, goal, refused, haven, jam: Jam::new(seed) }
    }

    pub fn game(&self) -> &GameState {
        self.agent.model().0
    }

    pub fn player(&self) -> &Player {
        self.agent.model().1
    }

    pub fn start(&self, terrain: &Terrain) -> DVec3 {
        terrain.in_map(self.player().position)
    }

    /// In the air, what is under it says little of where it will be.
    pub fn can_plan(&self) -> bool {
        let player = self.player();
        player.is_grounded() || player.is_swimming()
    }

    pub fn set_health(&mut self, terrain: &Terrain, health: f64) {
        (self.filter.health, self.filter.max_damage) = (health, health * DARING);
        self.agent.set_health(&terrain.nav, health);
    }

    pub fn set_top_speed(&mut self, speed: Option<f64>) {
        self.filter.top_speed = speed.unwrap_or(f64::INFINITY);
        self.agent.set_top_speed(self.filter.top_speed);
    }

    pub fn forget(&mut self, terrain: &Terrain) {
        self.agent.forget(&terrain.nav);
        self.jam.rest();
        self.goal = None;
    }

    /// Whether it has arrived.
    pub fn go_to(
        &mut self,
        terrain: &Terrain,
        target: Target,
        now: f64,
    ) -> Result<bool, RouteError> {
        self.refused.retain(|it| (now - it.1).abs() < DISCOURAGEMENT);
        if let Some(&(.., error)) = self.refused.iter().find(|it| it.0 == target) {
            return Err(error);
        }
        let outcome = self.aim_at(terrain, target, now);
        if let Err(error) = outcome {
            self.goal = None;
            if error == RouteError::OffMap(End::Start) && !self.can_plan() {
                return Ok(false);
            }
            self.refused.push((target, now, error));
        }
        outcome.map(|()| self.agent.progress() == Progress::Arrived)
    }

    fn aim_at(&mut self, terrain: &Terrain, target: Target, now: f64) -> Result<(), RouteError> {
        let is_point = |it: Target| it == it.position().into();
        let moved =
            |old: Target| old.position().distance(target.position()) as f32 * terrain.scale();
        if let Some((old, deadline)) = &mut self.goal
            && *deadline == f64::INFINITY
            && !self.agent.is_planning()
        {
            match self.agent.progress() {
                Progress::Lost(error) if *old == target => return Err(error),
                _ => *deadline = deadline_of(&self.agent, now),
            }
        }
        match (self.goal, self.agent.progress()) {
            (Some((old, deadline)), Progress::Going) if old == target && now > deadline => {
                Err(RouteError::Unreachable)
            }
            (Some((old, _)), Progress::Going | Progress::Arrived) if old == target => Ok(()),
            (Some((old, _)), Progress::Going)
                if is_point(old) && is_point(target) && moved(old) < DRIFT =>
            {
                if moved(old) > DRIFT / 8.0 {
                    self.goal = Some((target, now + 30.0));
                    self.agent.move_goal(&terrain.nav, target)?;
                }
                Ok(())
            }
            _ => {
                // Or it would take one line each time between the same two items.
                self.filter.variety = self.filter.variety.map(|seed| seed.wrapping_add(1));
                self.agent.go_to(&terrain.nav, target, &self.filter)?;
                self.goal = Some((target, deadline_of(&self.agent, now)));
                Ok(())
            }
        }
    }

    /// A traversal that is under way is seen through, whatever the leaf wants.
    pub fn command(
        &mut self,
        terrain: &Terrain,
        motion: Motion,
        seen: &Observation,
        now: f64,
    ) -> Command {
        let (player, is_traversing) = (*self.player(), self.agent.is_traversing());
        let is_dry = player.is_grounded() && player.liquid.is_none();
        if is_dry && player.position.distance_squared(self.haven) > 32.0 * 32.0 {
            self.haven = terrain.safe_floor_under(player.position).unwrap_or(self.haven);
        }
        let rescue = (!is_traversing && !self.agent.is_wading())
            .then(|| self.footwork.rescue(terrain, &player, self.haven, now))
            .flatten();
        let is_routed = motion == Motion::Follow && self.goal.is_some();
        let way_out = if is_routed && !is_traversing && self.agent.progress() == Progress::Going {
            let corner =
                self.agent.next_corner(&terrain.nav).map_or(DVec3::ZERO, |it| it - seen.position);
            let ahead = terrain.frame.turn_to_local(corner).as_vec3().xy() * terrain.scale();
            self.jam.way_out(player.position, now, ahead)
        } else {
            self.jam.rest();
            None
        };
        if is_traversing || is_routed && rescue.is_none() && way_out.is_none() {
            return self.agent.steer(&terrain.nav, seen);
        }
        let wish = match motion {
            Motion::Step(way) => terrain.frame.turn_to_local(way).as_vec3().xy(),
            _ => way_out.unwrap_or_default(),
        };
        let wish = if wish.is_finite() { wish.clamp_length_max(1.0) } else { Vec2::ZERO };
        let wish = rescue.unwrap_or_else(|| self.footwork.guard(terrain, &player, wish, now));
        let rise = if player.is_swimming() { 1.0 } else { 0.0 };
        let is_low = way_out.is_some() && player.stance == Stance::Crouched;
        let command =
            Command::of(&Controls::towards(wish).rising(rise).crouching(is_low), &terrain.frame);
        self.agent.overrule(&terrain.nav, seen, &command);
        self.goal = self.goal.filter(|_| way_out.is_some());
        command
    }
}

/// There is none yet while a search that has a budget goes on.
fn deadline_of(agent: &Agent, now: f64) -> f64 {
    let seconds = agent.route().map_or(0.0, |route| route.seconds);
    if agent.is_planning() { f64::INFINITY } else { now + 2.0 * seconds + 8.0 }
}
