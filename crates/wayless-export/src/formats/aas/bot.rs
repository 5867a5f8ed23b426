//! How the game's bots carry out a reachability, to see beforehand whether they can.
//!
//! They are far clumsier than Wayless's own pilot: they steer ten times a second, and jump early.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_core::pilot::Stage;
use wayless_world::{Controls, Player};

use super::areas::Areas;
use super::reach::{Reach, Travel};

const THINK: f32 = 0.1;
const PATIENCE: f32 = 8.0;
/// Bots name speeds on a scale on which this is a full run.
const FULL: f32 = 400.0;
const LONGEST_RUN_UP: u8 = 8;

#[derive(Clone, Copy, Debug)]
pub(super) enum Outcome {
    /// On its feet, in water, or in a trigger.
    Landed(Landing),
    /// It never left the ground.
    Stalled,
    Died,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub area: usize,
    pub position: Vec3,
    /// From leaving the ground.
    pub seconds: f32,
    pub damage: f32,
}

pub(super) struct Bot<'a> {
    areas: &'a Areas<'a>,
    stage: Stage<'a>,
}

/// What a bot remembers within one reachability.
struct Attempt<'a> {
    reach: &'a Reach,
    run_start: Vec2,
    gravity: f32,
    is_committed: bool,
    jumps_next: bool,
}

impl<'a> Bot<'a> {
    pub fn new(areas: &'a Areas<'a>) -> Self {
        Self { areas, stage: Stage::new(areas.data) }
    }

    /// Lets the game do what it will with a bot that does nothing.
    pub fn drift(&mut self, area: usize, position: Vec3) -> Outcome {
        self.run(area, (position, Vec2::ZERO), |_| Controls::default())
    }

    pub fn attempt(&mut self, reach: &Reach, position: Vec3, velocity: Vec2) -> Outcome {
        let back = (reach.start - reach.end).xy().normalize_or_zero();
        let is_in_area = |stride: &u8| {
            let point = reach.start + (back * f32::from(*stride) * 10.0).extend(2.0);
            self.areas.at(point) == reach.from
        };
        let strides = (1..=LONGEST_RUN_UP).take_while(is_in_area).count();
        let mut attempt = Attempt {
            reach,
            run_start: reach.start.xy() + back * strides as f32 * 10.0,
            gravity: self.areas.data.scene.gravity,
            is_committed: false,
            jumps_next: false,
        };
        self.run(reach.from, (position, velocity), |player| attempt.think(player))
    }

    fn run(
        &mut self,
        home: usize,
        (position, velocity): (Vec3, Vec2),
        mut think: impl FnMut(&Player) -> Controls,
    ) -> Outcome {
        let (tick, mut player) = (self.stage.physics.tick_length(), self.stage.place(position));
        player.velocity = velocity.extend(0.0);
        let per_thought = (THINK / tick).round().max(1.0) as usize;
        let (mut controls, mut damage, mut aloft) = (Controls::default(), 0.0, 0.0);
        for ticks in 0..((PATIENCE / tick) as usize).min(4096) {
            if ticks % per_thought == 0 {
                controls = think(&player);
            }
            let before = player.position;
            let events = self.stage.tick(None, &mut player, &controls);
            (damage, controls.rocket) = (damage + events.damage, None);
            if events.in_hazard || events.stuck || damage >= 100.0 {
                return Outcome::Died;
            }
            let landed = |area, position| Landing { area, position, seconds: aloft, damage };
            let trigger = events.teleported.or(events.pushed).map(|it| it as usize);
            let trigger =
                trigger.and_then(|it| self.areas.of_kind(super::areas::Kind::Trigger(it)));
            if let Some(area) = trigger.filter(|&area| area != home || aloft > 0.5) {
                return Outcome::Landed(landed(area, before));
            }
            let is_down = player.is_grounded() || player.is_swimming();
            // A stumble down a step is no flight.
            if is_down
                && (aloft > 0.2 || self.areas.is_trigger(home) && trigger.is_none() && ticks > 0)
            {
                return match self.areas.near(player.position) {
                    Some(area) if self.stops(player) => {
                        Outcome::Landed(landed(area, player.position))
                    }
                    Some(_) => Outcome::Died,
                    None => Outcome::Stalled,
                };
            }
            aloft = if is_down { 0.0 } else { aloft + tick };
        }
        if aloft > 1.0 { Outcome::Died } else { Outcome::Stalled }
    }

    /// Whether a bot that has just landed, and turns back at its next thought, stays out of harm.
    fn stops(&mut self, mut player: Player) -> bool {
        let (tick, landing) = (self.stage.physics.tick_length(), player.position);
        for ticks in 0..((0.6 / tick) as usize).min(256) {
            let back = (landing - player.position).xy().normalize_or_zero();
            let wish = if ticks as f32 * tick < THINK / 2.0 { Vec2::ZERO } else { back };
            let events = self.stage.tick(None, &mut player, &Controls::towards(wish));
            if events.in_hazard {
                return false;
            }
            if player.is_swimming() || events.teleported.or(events.pushed).is_some() {
                return true;
            }
        }
        player.is_grounded() || self.areas.data.is_safe(player.position) || {
            let below = self.areas.data.footing_below(player.position, wayless_nav::Area::HAZARD);
            below.is_some()
        }
    }
}

impl Attempt<'_> {
    fn think(&mut self, player: &Player) -> Controls {
        let &Reach { travel, start, end, .. } = self.reach;
        let here = player.position.xy();
        let (to_start, to_end) = (start.xy() - here, end.xy() - here);
        let jumps_now = std::mem::take(&mut self.jumps_next);
        let controls = match (travel, player.is_grounded()) {
            (Travel::Drop, true) => {
                let span = start.xy().distance(end.xy());
                let speed = span / (2.0 * (start.z - end.z) / self.gravity).sqrt();
                match (to_start.length() < 48.0, span < 20.0) {
                    (true, true) => go(to_end, 100.0),
                    (true, false) => go(to_end, if speed <= 320.0 { speed } else { FULL }),
                    (false, true) => go(to_start, 144.0 + 4.0 * to_start.length()),
                    (false, false) => go(to_start, FULL),
                }
            }
            (Travel::Drop, false) => {
                let is_far = to_end.length() > 16.0;
                let beyond = if is_far { to_end.normalize() * 16.0 } else { Vec2::ZERO };
                self.glide(player, end + beyond.extend(0.0))
            }
            (Travel::BarrierJump, true) if to_start.length() < 9.0 => {
                Controls::default().jumping(true)
            }
            (Travel::BarrierJump, true) => go(to_start, 6.0 * to_start.length().min(60.0)),
            (Travel::BarrierJump, false) if player.velocity.z < 250.0 => go(to_end, FULL),
            (Travel::Jump, true) => {
                let to_run = self.run_start - here;
                let is_between =
                    to_start.normalize_or_zero().dot(to_run.normalize_or_zero()) < -0.8;
                if is_between || to_run.length() < 5.0 {
                    self.is_committed = true;
                    self.jumps_next = (24.0..32.0).contains(&to_start.length());
                    go(to_end, FULL).jumping(to_start.length() < 24.0)
                } else {
                    go(to_run, 5.0 * to_run.length())
                }
            }
            (Travel::Jump, false) if self.is_committed => {
                let is_past =
                    to_end.normalize_or_zero().dot((end - start).xy().normalize_or_zero()) < -0.5;
                go(to_end, if is_past && to_end.length() < 24.0 { 0.0 } else { FULL })
            }
            (Travel::RocketJump, true) if to_start.length() < 5.0 => {
                let mut controls = go(to_end, FULL).jumping(true);
                (self.is_committed, controls.rocket) = (true, Some(Vec3::NEG_Z));
                controls
            }
            (Travel::RocketJump, true) => go(to_start, 5.0 * to_start.length()),
            (Travel::RocketJump, false) if self.is_committed => self.glide(player, end),
            (Travel::Pad, true) => go(to_start, FULL),
            (Travel::Pad, false) => self.glide(player, end),
            _ => Controls::default(),
        };
        controls.jumping(controls.jump || jumps_now)
    }

    /// Steers so as to come down on `goal`.
    fn glide(&self, player: &Player, goal: Vec3) -> Controls {
        let (mut point, mut stride) = (player.position, player.velocity * THINK);
        for _ in 0..50 {
            stride.z -= self.gravity * THINK * THINK;
            if stride.z < 0.0 && point.z + stride.z < goal.z {
                let miss = (goal - point - stride * ((goal.z - point.z) / stride.z)).xy();
                return go(miss, 13.0 * miss.length());
            }
            point += stride;
        }
        go((goal - player.position).xy(), FULL)
    }
}

fn go(way: Vec2, speed: f32) -> Controls {
    Controls::towards(way.normalize_or_zero() * (speed / FULL).min(1.0))
}
