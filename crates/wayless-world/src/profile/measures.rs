//! The numbers in a [`Movement`], listed once, to be checked and to be scaled.

use super::movement::Movement;
use super::{ProfileError, require};

/// What a number measures, which settles its range and whether it scales with the map.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    /// A length, speed or acceleration that may be zero.
    Length,
    /// One that may not.
    Extent,
    /// A time, factor or damage.
    Plain,
}

use Measure::{Extent, Length, Plain};

/// Visits each number in `$numbers`, an array or an option, under its key in TOML.
macro_rules! list {
    ($visit:ident, $measure:ident: $($key:literal => $numbers:expr),+ $(,)?) => {
        $(IntoIterator::into_iter($numbers).for_each(|number| {
            $visit(concat!("movement.", $key), $measure, number);
        });)+
    };
}

/// It is not `dyn`, so that scaling, which every `Physics` begins with, becomes plain arithmetic.
trait Visit: FnMut(&'static str, Measure, &mut f32) {}

impl<F: FnMut(&'static str, Measure, &mut f32)> Visit for F {}

impl Movement {
    /// The same rules where lengths are `scale` times as large.
    #[must_use]
    pub fn scaled(mut self, scale: f32) -> Self {
        self.each_number(&mut |_, measure, number: &mut f32| {
            if measure != Plain {
                *number *= scale;
            }
        });
        self
    }

    pub(super) fn validate(mut self) -> Result<(), ProfileError> {
        let mut ranges = Ok(());
        self.each_number(&mut |field, measure, number: &mut f32| {
            let (least, rule) = match measure {
                Extent => (1e-6, "between 0.000001 and 1,000,000"),
                Length | Plain => (0.0, "between 0 and 1,000,000"),
            };
            if ranges.is_ok() {
                ranges = require((least..=1e6).contains(number), field, rule);
            }
        });
        ranges?;
        require((0.001..=1.0).contains(&self.tick), "movement.tick", "between 0.001 and 1")?;
        let overclip = self.slide.overclip.is_none_or(|factor| factor > 1.0 && factor <= 2.0);
        require(overclip, "movement.slide.overclip", "above 1, and at most 2")?;
        let fatigue = self.jump.fatigue * self.jump.fatigue_time;
        require(fatigue < 1.0, "movement.jump.fatigue", "less than 1 over `fatigue_time`")
    }

    fn each_number(&mut self, visit: &mut impl Visit) {
        list!(visit, Extent:
            "gravity" => &mut self.gravity,
            "velocity_limit" => &mut self.velocity_limit,
            "velocity_snap" => &mut self.velocity_snap,
            "eye_height" => &mut self.eye_height,
            "slide.skin" => &mut self.slide.skin,
            "crouch.eye_height" => &mut self.crouch.eye_height,
            "crouch.swim_depth" => &mut self.crouch.swim_depth,
            "ladder.speed" => &mut self.ladder.speed,
        );
        list!(visit, Length:
            "air.wish_cap" => &mut self.air.wish_cap,
            "jump.speed" => &mut self.jump.speed,
            "jump.brake" => self.jump.brake.iter_mut().flatten(),
            "crouch.tuck" => [&mut self.crouch.tuck],
            "ladder.jump_speed" => &mut self.ladder.jump_speed,
        );
        list!(visit, Plain:
            "air.acceleration" => &mut self.air.acceleration,
            "jump.fatigue_time" => [&mut self.jump.fatigue_time],
            "jump.fatigue" => [&mut self.jump.fatigue],
            "crouch.time" => [&mut self.crouch.time],
        );
        self.each_of_ground(visit);
        self.each_of_water(visit);
        self.each_of_fall(visit);
        self.each_of_rocket(visit);
    }

    fn each_of_ground(&mut self, visit: &mut impl Visit) {
        let ground = &mut self.ground;
        list!(visit, Extent: "ground.reach" => &mut ground.reach);
        list!(visit, Length:
            "ground.leave_speed" => [&mut ground.leave_speed],
            "ground.stop_speed" => [&mut ground.stop_speed],
            "ground.landing_speed" => [&mut ground.landing_speed],
        );
        list!(visit, Plain:
            "ground.acceleration" => &mut ground.acceleration,
            "ground.friction" => [&mut ground.friction],
            "ground.landing_time" => [&mut ground.landing_time],
            "ground.teleport_skid" => [&mut ground.teleport_skid],
        );
        if let Some(edge) = &mut ground.edge {
            list!(visit, Length: "ground.edge" => [&mut edge.ahead, &mut edge.depth]);
            list!(visit, Plain: "ground.edge.factor" => [&mut edge.factor]);
        }
    }

    fn each_of_water(&mut self, visit: &mut impl Visit) {
        let water = &mut self.water;
        list!(visit, Length:
            "water.sink_speed" => [&mut water.sink_speed],
            "water.wading_speed" => &mut water.wading_speed,
            "water.paddle_speeds" => water.paddle_speeds.iter_mut().flatten(),
        );
        list!(visit, Plain:
            "water.acceleration" => &mut water.acceleration,
            "water.friction" => [&mut water.friction],
            "water.drag" => [&mut water.drag],
            "water.breath" => &mut water.breath,
            "water.slime" => [&mut water.slime.damage, &mut water.slime.interval],
            "water.lava" => [&mut water.lava.damage, &mut water.lava.interval],
            "water.drowning" => [&mut water.drowning.damage, &mut water.drowning.interval],
        );
        if let Some(exit) = &mut water.exit {
            list!(visit, Length:
                "water.exit" => [&mut exit.reach, &mut exit.low, &mut exit.high],
                "water.exit" => [&mut exit.forward_speed, &mut exit.up_speed],
            );
        }
    }

    fn each_of_fall(&mut self, visit: &mut impl Visit) {
        let Some(fall) = &mut self.fall else { return };
        list!(visit, Extent: "fall.safe_speed" => [&mut fall.safe_speed]);
        list!(visit, Plain:
            "fall.damage" => [&mut fall.damage],
            "fall.damage_per_speed" => [&mut fall.damage_per_speed],
            "fall.crouched" => [&mut fall.crouched],
            "fall.wet" => &mut fall.wet,
        );
        if let Some(damage) = &mut fall.in_deathmatch {
            list!(visit, Plain: "fall.in_deathmatch" => [damage]);
        }
        if let Some([speed, damage]) = &mut fall.hard {
            list!(visit, Length: "fall.hard" => [speed]);
            list!(visit, Plain: "fall.hard" => [damage]);
        }
    }

    fn each_of_rocket(&mut self, visit: &mut impl Visit) {
        let Some(rocket) = &mut self.rocket else { return };
        list!(visit, Extent:
            "rocket.speed" => [&mut rocket.speed],
            "rocket.radius" => [&mut rocket.radius],
        );
        list!(visit, Length:
            "rocket.muzzle_height" => [&mut rocket.muzzle_height],
            "rocket.head_start" => [&mut rocket.head_start],
            "rocket.knockback" => [&mut rocket.knockback],
            "rocket.lift" => [&mut rocket.lift],
        );
        list!(visit, Plain:
            "rocket.damage" => [&mut rocket.damage],
            "rocket.skid" => [&mut rocket.skid],
        );
    }
}
