//! The orders for a drop or a jump between two sites, before any has been tried.

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;
use wayless_world::{Physics, Stance};

use crate::data::{Air, Area, Data, Launch, RunUp, Site, Traversal, TraversalKind};
use crate::tuning::{
    ARRIVAL, BESIDE, HAIR, LIFT, SAFE, SLOW, SPARE, STANDOFF, START_UP, STOREY, STRIDE,
};

/// The share of the room before a wall that an early take-off uses. The rest is for its run-up.
const EARLY: f32 = 0.7;
/// A jump is long if it takes this share of the range that the top speed gives it.
const LONG: f32 = 0.6;
/// A drop is tried if it seems to need up to this many times the top speed: it may land short.
const HOPEFUL: f32 = 1.2;
/// A jump is paced to be over its aim after this share of its time, so that it clears the edge.
const PROMPT: f32 = 0.85;

/// The ways to make one leap, the gentlest first.
pub type Leaps = SmallVec<[Traversal; 4]>;

/// Works out leaps over one floor, under one game's rules.
#[derive(Clone, Copy)]
pub struct Leaper<'a> {
    /// The floor.
    pub data: &'a Data,
    /// The rules.
    pub physics: Physics<'a>,
    /// For each stance, since they take a whole jump to work out.
    jump_heights: [f32; 2],
    ledge_heights: [f32; 2],
}

impl<'a> Leaper<'a> {
    /// For leaps under `physics`.
    pub fn new(data: &'a Data, physics: Physics<'a>) -> Self {
        let stances = [Stance::Standing, Stance::Crouched];
        let jump_heights = stances.map(|it| physics.jump_height(it));
        Self {
            data,
            physics,
            jump_heights,
            ledge_heights: stances.map(|it| physics.ledge_height(it)),
        }
    }

    /// As [`Physics::jump_height`].
    pub fn jump_height(&self, stance: Stance) -> f32 {
        self.jump_heights[stance as usize]
    }

    /// As [`Physics::ledge_height`].
    pub fn ledge_height(&self, stance: Stance) -> f32 {
        self.ledge_heights[stance as usize]
    }
    /// The time in the air of a jump that lands `rise` higher, if any jump gets that high.
    pub fn jump_seconds(&self, rise: f32) -> Option<f32> {
        let (physics, gravity) = (&self.physics, self.physics.gravity());
        let spare = self.ledge_height(Stance::Crouched) - rise;
        (spare >= 0.0).then(|| physics.jump_speed() / gravity + (2.0 * spare / gravity).sqrt())
    }

    /// Orders that run along `heading` to the first of `ends`, where the line `edge` is crossed.
    pub fn run_up(
        &self,
        kind: TraversalKind,
        [takeoff, to]: [Site; 2],
        [heading, edge]: [Vec2; 2],
        speed: f32,
    ) -> Traversal {
        // Beyond the way to its speed, it needs some in which to come on to its line.
        let length = ARRIVAL.of(&self.physics)
            + self.physics.run_up(speed)
            + STANDOFF.of(&self.physics) * speed * speed;
        let from = self.data.moved(takeoff, -heading * length, SAFE);
        let launch = match kind {
            TraversalKind::Drop => Launch::Step,
            TraversalKind::RocketJump => Launch::Rocket,
            _ => Launch::Jump,
        };
        let run_up = Some(RunUp { takeoff: takeoff.position, edge, launch });
        let tucks = kind == TraversalKind::CrouchJump;
        Traversal { run_up, speed, tucks, ..Traversal::new(kind, from, to) }
    }

    /// The ways to leap from `takeoff` to `point`. They are yet to be given an aim.
    pub fn towards(&self, takeoff: Site, point: Vec3, edge: Option<Vec2>) -> Leaps {
        let rise = point.z - takeoff.position.z;
        let heading = heading(takeoff.position, point, edge.unwrap_or(Vec2::X));
        let share =
            |seconds: f32| point.xy().distance(takeoff.position.xy()) / seconds / self.run_speed();
        let orders = |kind, seconds: f32| {
            // A crawl is slow enough, and any slower one is stopped by an edge's friction.
            let crawls = self.data.area_of(takeoff).contains(Area::CROUCH);
            let speed = if crawls { 1.0 } else { (SPARE * share(seconds)).clamp(SLOW, 1.0) };
            let orders = self.run_up(kind, [takeoff; 2], [heading, edge.unwrap_or(heading)], speed);
            Traversal { seconds: seconds + START_UP, ..orders }
        };
        let mut ways = SmallVec::new();
        let fall = (-2.0 * rise / self.physics.gravity()).sqrt();
        if share(fall) < HOPEFUL {
            ways.push(orders(TraversalKind::Drop, fall));
        }
        let Some(jump) = self.jump_seconds(rise - LIFT) else { return ways };
        let tuck = self.ledge_height(Stance::Crouched) - self.ledge_height(Stance::Standing);
        if let Some(plain) = self.jump_seconds(rise - LIFT + tuck) {
            ways.push(orders(TraversalKind::Jump, plain * PROMPT));
        }
        // Steering knows of no ceiling, so a jump that meets one is left to itself.
        if let Some(seconds) = self.seconds_under_ceiling(takeoff.position, rise) {
            ways.push(Traversal { air: Air::Free, ..orders(TraversalKind::Jump, seconds) });
        }
        if tuck > 0.0 {
            ways.push(orders(TraversalKind::CrouchJump, jump * PROMPT));
        }
        ways
    }

    /// The ways to leap between two sites. `edge` is the normal of the rim that it leaves from, if any.
    pub fn ways(&self, [from, to]: [Site; 2], edge: Option<Vec2>) -> Leaps {
        let heading = heading(from.position, to.position, edge.unwrap_or(Vec2::X));
        let to = self.data.landing(to, heading);
        // A jump up keeps its speed if it starts short of the wall.
        let gap = from.position.xy().distance(to.position.xy());
        let early = (edge.is_none() && gap < BESIDE.of(&self.physics))
            .then(|| self.data.moved(from, -heading * STRIDE.of(&self.physics), EARLY));
        // A long one is better begun before the edge's friction has slowed its run-up.
        let drag = self.physics.rules().ground.edge.filter(|it| edge.is_some() && it.with_hull);
        let is_long = self
            .jump_seconds(to.position.z - from.position.z)
            .is_some_and(|it| gap > LONG * it * self.run_speed());
        let before = drag.filter(|_| is_long).map(|it| {
            let lead = super::LEAD * self.physics.tick_length() * self.run_speed();
            self.data.moved(from, -heading * (it.ahead - lead), 1.0)
        });
        let takeoffs = early.into_iter().chain(before).chain([from]);
        let all = takeoffs.flat_map(|takeoff| self.towards(takeoff, to.position, edge));
        all.map(|orders| Traversal { to, ..orders }).collect()
    }

    /// Under low gravity, the time in the air of a jump that a ceiling cuts short.
    fn seconds_under_ceiling(&self, takeoff: Vec3, rise: f32) -> Option<f32> {
        let (physics, height) = (&self.physics, self.jump_height(Stance::Standing));
        (height > 2.0 * STOREY).then_some(())?;
        let share = physics
            .scene()
            .solids(Stance::Standing)
            .trace(takeoff, takeoff + Vec3::Z * height, 0.0)
            .fraction;
        let up = physics.jump_speed() / physics.gravity() * (1.0 - (1.0 - share).sqrt());
        let fall = share * height - rise;
        (share < SAFE && fall > 0.0).then(|| up + (2.0 * fall / physics.gravity()).sqrt())
    }

    fn run_speed(&self) -> f32 {
        self.physics.run_speed(Stance::Standing)
    }
}

/// The direction in plan from one position to another, or `fallback` if one is over the other.
pub fn heading(from: Vec3, to: Vec3, fallback: Vec2) -> Vec2 {
    Some((to - from).xy()).filter(|way| way.length() > HAIR).map_or(fallback, Vec2::normalize)
}
