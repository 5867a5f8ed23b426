//! A command as the buttons and angles that Half-Life's and Quake's engines take.

use glam::{DVec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use wayless_core::pilot::Phase;
use wayless_world::{Activator, Controls};

use super::{Agent, Command, Mode, Setting};
use crate::{TraversalKind, Vector};

/// No game lets a player look straight up or down.
const STEEPEST: f64 = 89.0;
/// It turns to a mover that it is about to use from this far, in local units.
const READY: f32 = 112.0;

bitflags::bitflags! {
    /// The bits are those of Half-Life's `usercmd_t`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Buttons: u16 {
        /// Fires the weapon.
        const ATTACK = 1;
        /// Jumps, or swims up.
        const JUMP = 2;
        /// Crouches.
        const DUCK = 4;
        /// A ladder goes by this and the other three directions, and not by the moves.
        const FORWARD = 8;
        /// See [`Buttons::FORWARD`].
        const BACK = 16;
        /// Uses what is in front.
        const USE = 32;
        /// See [`Buttons::FORWARD`].
        const LEFT = 512;
        /// See [`Buttons::FORWARD`].
        const RIGHT = 1024;
        /// The weapon's second function.
        const ATTACK2 = 2048;
        /// Reloads.
        const RELOAD = 8192;
    }
}

/// What a player's client sends for one tick, in a game in which z is up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Keys {
    /// In degrees down from level.
    pub pitch: f64,
    /// In degrees anticlockwise from x.
    pub yaw: f64,
    /// In units a second.
    pub forward: f64,
    /// The same, to the right.
    pub side: f64,
    /// The same, upwards.
    pub up: f64,
    /// What is held down.
    pub buttons: Buttons,
}

impl Command {
    /// The keys that carry it out for a player who looks along `facing`, whichever way that is.
    /// Give [`Command::facing`] if it has one.
    ///
    /// `top_speed` is the player's own at a run. A swimmer's pitch steers it, and a walker's does not.
    pub fn keys<A>(&self, facing: impl Vector<A>, top_speed: f64, is_swimming: bool) -> Keys {
        let facing = facing.to_dvec3();
        let (yaw, rise) =
            (libm::atan2(facing.y, facing.x), libm::atan2(facing.z, facing.xy().length()));
        let pitch = (-rise.to_degrees()).clamp(-STEEPEST, STEEPEST);
        let [ahead, tilt] =
            [yaw, -pitch.to_radians()].map(|angle| DVec2::from(libm::sincos(angle)).yx());
        let (view, right) = ((ahead * tilt.x).extend(tilt.y), -ahead.perp().extend(0.0));
        let (mut forward, side, mut up) = (self.wish.xy().dot(ahead), self.wish.dot(right), 0.0);
        if is_swimming {
            forward /= tilt.x.max(0.25);
            up = self.wish.z - forward * tilt.y;
        }
        let along = [(view, Buttons::FORWARD), (-view, Buttons::BACK), Default::default()];
        let across = [(right, Buttons::RIGHT), (-right, Buttons::LEFT), Default::default()];
        let choices = along.into_iter().flat_map(|(way, key)| {
            across.map(|(aside, other)| {
                ((way + aside).normalize_or_zero().dot(self.wish), key | other)
            })
        });
        // The last of equals is to hold none.
        let mut buttons = choices
            .max_by(|a, b| (a.0 + 0.0).total_cmp(&(b.0 + 0.0)))
            .map_or_else(Buttons::empty, |it| it.1);
        buttons.set(Buttons::JUMP, self.jump);
        buttons.set(Buttons::DUCK, self.crouch);
        buttons.set(Buttons::USE, self.use_key);
        buttons.set(Buttons::ATTACK, self.shoot.is_some());
        let [forward, side, up] = [forward, side, up].map(|share| share * top_speed);
        Keys { pitch, yaw: yaw.to_degrees(), forward, side, up, buttons }
    }
}

impl Agent {
    /// The way that it must look for `controls` to work, if that matters.
    pub(super) fn facing(&self, at: &Setting, controls: &Controls) -> Option<Vec3> {
        let (player, movers) = (&self.player, &at.data.scene.movers);
        let flown = match self.mode {
            Mode::Fly(pilot, id) => Some((pilot.phase, at.orders(id))),
            _ => None,
        };
        let bounds = |mover: u32| {
            let offset = (*self.game.offsets().get(mover as usize)?)?;
            Some(movers[mover as usize].body.points().bounds().translated(offset))
        };
        let eyes = at.physics.eyes_at(player.position, player.stance);
        if let Some(target) = controls.shoot.and_then(bounds) {
            let nearest = eyes.clamp(target.min, target.max).lerp(target.centre(), 0.3);
            return (flown.and_then(|it| it.1.aim()).unwrap_or(nearest) - eyes).try_normalize();
        }
        let is_usable = |&mover: &u32| {
            movers[mover as usize].activations.iter().any(|it| it.by == Activator::Use)
                && self.game.phase(mover as usize) != wayless_world::Phase::Going
        };
        let opener = flown.filter(|it| it.0 != Phase::Done).and_then(|it| it.1.opener());
        let touched = self.events.touched.filter(|_| controls.use_key);
        let mut used = opener.into_iter().chain(touched).filter(is_usable).filter_map(|mover| {
            let (own, turn) = (bounds(mover)?, self.game.turns()[mover as usize]);
            let middle = turn.map_or(own.centre(), |turn| turn.apply(own.centre()));
            (own.distance_squared(player.position) < READY * READY).then_some(middle - eyes)
        });
        let climbs = flown.is_some_and(|it| {
            matches!(it.1.kind, TraversalKind::Ladder | TraversalKind::WaterExit)
        });
        let is_steered =
            climbs || player.ladder.is_some() || player.is_swimming() && flown.is_some();
        let wish = is_steered.then(|| controls.wish.extend(controls.rise));
        wish.filter(|&wish| wish != Vec3::ZERO).or_else(|| used.next())?.try_normalize()
    }
}
