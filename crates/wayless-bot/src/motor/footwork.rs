//! Steps that take the bot into no hazard and over no ledge.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayless_nav::Stop;
use wayless_world::{Controls, Physics, Player, Scratch};

use crate::terrain::Terrain;

const DIRECTIONS: usize = 16;
/// How far each is probed, and how much of the way to a ledge or a hazard does not count as room.
pub(crate) const REACH: f32 = 192.0;
const MARGIN: f32 = 48.0;
/// The seconds in a step of a rehearsal, for which its verdict also stands.
const STEP: f32 = 0.04;
/// The most steps in a rehearsal of braking, and of a flight.
const BRAKING: usize = 12;
const FLIGHT: usize = 60;

/// One direction from where the bot stands.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    pub direction: Vec2,
    /// How far it may safely go.
    pub room: f32,
    /// Whether a ledge or a hazard ends it.
    pub is_perilous: bool,
}

pub(crate) struct Footwork {
    /// The wish that was last rehearsed, when, and whether it was safe.
    guarded: (Vec2, f64, bool),
    /// When a flight was last rehearsed, and the steering that it needed.
    rescued: (f64, Option<Vec2>),
}

impl Default for Footwork {
    fn default() -> Self {
        Self { guarded: (Vec2::ZERO, f64::MIN, true), rescued: (f64::MIN, None) }
    }
}

impl Footwork {
    /// Whether the bot has had to brake for the wish that it last had.
    pub fn is_braking(&self) -> bool {
        !self.guarded.2
    }

    /// `wish`, if the bot could still stop safely after it. If not, the brake.
    pub fn guard(&mut self, terrain: &Terrain, player: &Player, wish: Vec2, now: f64) -> Vec2 {
        if !player.is_grounded() || wish == Vec2::ZERO && player.velocity.length_squared() < 1.0 {
            return wish;
        }
        let (old, then, _) = self.guarded;
        if old.distance_squared(wish) > 0.1 || (now - then).abs() >= STEP.into() {
            self.guarded = (wish, now, can_stop_after(terrain, *player, wish));
        }
        if self.guarded.2 { wish } else { brake(&terrain.physics(), player) }
    }

    /// For a bot that has been thrown and would land badly, the steering that lands it best.
    pub fn rescue(
        &mut self,
        terrain: &Terrain,
        player: &Player,
        haven: Vec3,
        now: f64,
    ) -> Option<Vec2> {
        if player.is_grounded() || player.is_swimming() || player.ladder.is_some() {
            self.rescued = (f64::MIN, None);
        } else if (now - self.rescued.0).abs() >= 0.1 {
            let kept = self.rescued.1.unwrap_or_default();
            if !lands_well(terrain, *player, kept) {
                let back = (haven - player.position).xy().normalize_or(Vec2::X);
                let turns = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0];
                let mut all =
                    turns.into_iter().map(|turn| Vec2::from_angle(TAU * turn / 8.0).rotate(back));
                self.rescued.1 =
                    Some(all.find(|&wish| lands_well(terrain, *player, wish)).unwrap_or(back));
            }
            self.rescued.0 = now;
        }
        self.rescued.1
    }
}

/// All round, with the first along `first`. `None` where there is no floor.
pub(crate) fn ways(terrain: &Terrain, position: Vec3, first: Vec2) -> Option<[Way; DIRECTIONS]> {
    let first = first.normalize_or(Vec2::X);
    let here = terrain.nav.standpoint(terrain.in_map(position))?;
    Some(std::array::from_fn(|turn| {
        let direction = Vec2::from_angle(TAU * turn as f32 / DIRECTIONS as f32).rotate(first);
        let probe = here.probe(terrain.way_in_map(direction.extend(0.0) * REACH));
        let is_perilous = matches!(probe.stop, Stop::Ledge | Stop::Hazard);
        let free = terrain.local(probe.end).xy().distance(position.xy());
        Way { direction, room: (free - f32::from(is_perilous) * MARGIN).max(0.0), is_perilous }
    }))
}

fn brake(physics: &Physics, player: &Player) -> Vec2 {
    (-4.0 * player.velocity.xy() / physics.run_speed(player.stance)).clamp_length_max(1.0)
}

fn can_stop_after(terrain: &Terrain, mut player: Player, wish: Vec2) -> bool {
    let (physics, scratch) = (&terrain.physics().with_tick(STEP), &mut Scratch::default());
    let start = player.position;
    for step in 0..BRAKING {
        let wish = if step < 2 { wish } else { brake(physics, &player) };
        let events = physics.tick(&mut player, &Controls::towards(wish), scratch);
        if events.in_hazard || events.teleported.or(events.pushed).is_some() {
            return false;
        }
        if step >= 2 && player.velocity.xy().length() < 40.0 {
            break;
        }
    }
    // Down stairs it may fly, but no more steeply than they go.
    let fall = physics.step_height() + player.position.xy().distance(start.xy());
    terrain.safe_floor_under(player.position).is_some_and(|floor| floor.z >= start.z - fall)
}

fn lands_well(terrain: &Terrain, mut player: Player, wish: Vec2) -> bool {
    let (physics, scratch) = (&terrain.physics().with_tick(STEP), &mut Scratch::default());
    for _ in 0..FLIGHT {
        let events = physics.tick(&mut player, &Controls::towards(wish), scratch);
        if events.in_hazard {
            return false;
        }
        if player.is_grounded() || player.is_swimming() || events.teleported.is_some() {
            return true;
        }
    }
    false
}
