//! Carries out a leaf's motion: along a route, or by safe steps.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use wayless_nav::{Agent, Area, Command, End, Filter, Observation, Progress, RouteError, Target};
use wayless_world::{Controls, GameState, Player};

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
}

impl Legs {
    pub fn new(terrain: &Terrain, seed: u64) -> Self {
        let (agent, footwork) =
            (Agent::new(&terrain.nav, &Observation::default()), Footwork::default());
        let (mut filter, goal, refused, haven): (Filter, _, _, _) = Default::default();
        filter.variety = Some(seed);
        let is_clipped = terrain.nav.sectors().any(|it| it.area().contains(Area::BOT_CLIP));
        filter.costs.extend(is_clipped.then_some((Area::BOT_CLIP, CLIPPED)));
        Self { agent, footwork, filter, goal, refused, haven }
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

    pub fn forget(&mut self, terrain: &Terrain) {
        self.agent.forget(&terrain.nav);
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
                let seconds = self.agent.route().map_or(0.0, |route| route.seconds);
                self.goal = Some((target, now + 2.0 * seconds + 8.0));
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
        if is_traversing || is_routed && rescue.is_none() {
            return self.agent.steer(&terrain.nav, seen);
        }
        let wish = match motion {
            Motion::Step(way) => terrain.frame.turn_to_local(way).as_vec3().xy(),
            _ => Vec2::ZERO,
        };
        let wish = if wish.is_finite() { wish.clamp_length_max(1.0) } else { Vec2::ZERO };
        let wish = rescue.unwrap_or_else(|| self.footwork.guard(terrain, &player, wish, now));
        let rise = if player.is_swimming() { 1.0 } else { 0.0 };
        let command = Command::of(&Controls::towards(wish).rising(rise), &terrain.frame);
        self.agent.overrule(&terrain.nav, seen, &command);
        self.goal = None;
        command
    }
}
