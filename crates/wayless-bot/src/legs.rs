//! Carries out a leaf's motion: by the follower, or by safe steps.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use wayless_nav::{Command, End, Filter, Follower, Observation, Progress, RouteError, Target};
use wayless_world::{Controls, Game, Player};

use crate::Motion;
use crate::footwork::Footwork;
use crate::terrain::Terrain;

/// A goal to which no route led is not asked for again for so many seconds.
const DISCOURAGEMENT: f64 = 1.0;
/// A goal that has moved less than this is the same goal, and is followed.
const DRIFT: f32 = 160.0;
/// The share of its health that a bot spends on a route. It may have to fight at the end.
const DARING: f64 = 0.5;

pub(crate) struct Legs<'a> {
    terrain: Terrain<'a>,
    pub follower: Follower<'a>,
    pub footwork: Footwork<'a>,
    pub filter: Filter,
    /// The goal, and the time by which it should long have been reached.
    goal: Option<(Target, f64)>,
    refused: Vec<(Target, f64, RouteError)>,
    /// Where it last stood on safe floor, with its head in the air.
    pub haven: Vec3,
}

impl<'a> Legs<'a> {
    pub fn new(terrain: Terrain<'a>) -> Self {
        let (follower, footwork) =
            (terrain.nav.follower(&Observation::default()), Footwork::new(terrain));
        let (filter, goal, refused, haven) = Default::default();
        Self { terrain, follower, footwork, filter, goal, refused, haven }
    }

    pub fn game(&self) -> &Game<'a> {
        self.follower.model().0
    }

    pub fn player(&self) -> &Player {
        self.follower.model().1
    }

    pub fn start(&self) -> DVec3 {
        self.terrain.in_map(self.player().position)
    }

    /// In the air, what is under it says little of where it will be.
    pub fn can_plan(&self) -> bool {
        let player = self.player();
        player.is_grounded() || player.is_swimming()
    }

    pub fn set_health(&mut self, health: f64) {
        (self.filter.health, self.filter.max_damage) = (health, health * DARING);
        self.follower.set_health(health);
    }

    pub fn forget(&mut self) {
        self.follower.forget();
        self.goal = None;
    }

    /// Whether it has arrived.
    pub fn go_to(&mut self, target: Target, now: f64) -> Result<bool, RouteError> {
        self.refused.retain(|it| (now - it.1).abs() < DISCOURAGEMENT);
        if let Some(&(.., error)) = self.refused.iter().find(|it| it.0 == target) {
            return Err(error);
        }
        let outcome = self.aim_at(target, now);
        if let Err(error) = outcome {
            self.goal = None;
            if error == RouteError::OffMap(End::Start) && !self.can_plan() {
                return Ok(false);
            }
            self.refused.push((target, now, error));
        }
        outcome.map(|()| self.follower.progress() == Progress::Arrived)
    }

    fn aim_at(&mut self, target: Target, now: f64) -> Result<(), RouteError> {
        let is_point = |it: Target| it == it.position().into();
        let moved =
            |old: Target| old.position().distance(target.position()) as f32 * self.terrain.scale();
        match (self.goal, self.follower.progress()) {
            (Some((old, deadline)), Progress::Going) if old == target && now > deadline => {
                Err(RouteError::Unreachable)
            }
            (Some((old, _)), Progress::Going | Progress::Arrived) if old == target => Ok(()),
            (Some((old, _)), Progress::Going)
                if is_point(old) && is_point(target) && moved(old) < DRIFT =>
            {
                if moved(old) > DRIFT / 8.0 {
                    self.goal = Some((target, now + 30.0));
                    self.follower.move_goal(target)?;
                }
                Ok(())
            }
            _ => {
                let seconds = self.follower.go_to(target, &self.filter)?.seconds;
                self.goal = Some((target, now + 2.0 * seconds + 8.0));
                Ok(())
            }
        }
    }

    /// A traversal that is under way is seen through, whatever the leaf wants.
    pub fn command(&mut self, motion: Motion, agent: &Observation, now: f64) -> Command {
        let (player, is_traversing) = (*self.player(), self.follower.is_traversing());
        let is_dry = player.is_grounded() && player.liquid.is_none();
        if is_dry && player.position.distance_squared(self.haven) > 32.0 * 32.0 {
            self.haven = self.terrain.safe_floor_under(player.position).unwrap_or(self.haven);
        }
        let rescue = (!is_traversing && !self.follower.is_wading())
            .then(|| self.footwork.rescue(&player, self.haven, now))
            .flatten();
        let is_routed = motion == Motion::Follow && self.goal.is_some();
        if is_traversing || is_routed && rescue.is_none() {
            return self.follower.steer(agent);
        }
        let wish = match motion {
            Motion::Step(way) => self.terrain.frame.turn_to_local(way).as_vec3().xy(),
            _ => Vec2::ZERO,
        };
        let wish = if wish.is_finite() { wish.clamp_length_max(1.0) } else { Vec2::ZERO };
        let wish = rescue.unwrap_or_else(|| self.footwork.guard(&player, wish, now));
        let rise = if player.is_swimming() { 1.0 } else { 0.0 };
        let command = Command::of(&Controls::towards(wish).rising(rise), self.terrain.frame);
        self.follower.overrule(agent, &command);
        self.goal = None;
        command
    }
}
