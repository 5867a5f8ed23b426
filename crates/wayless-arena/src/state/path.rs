//! Where an entity is at a given time.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::wire::delta::{EntityState, entity};

const SAMPLED: u32 = 1;
const STRAIGHT: u32 = 2;
const STRAIGHT_THEN_STILL: u32 = 3;
const SINE: u32 = 4;
const FALLING: u32 = 5;
/// Grenades and items fall at this rate, whatever the server's gravity.
const GRAVITY: DVec3 = DVec3::new(0.0, 0.0, -800.0);

/// Its position and its velocity at `time`.
pub(crate) fn at(state: &EntityState, time: i64) -> [DVec3; 2] {
    let [base, delta] = [entity::BASE, entity::DELTA].map(|it| state.vector(it).as_dvec3());
    let (age, duration) = (age(state, time), state.time(entity::DURATION) as f64 / 1000.0);
    match state[entity::PATH] {
        SAMPLED => [base, delta],
        STRAIGHT => [base + delta * age, delta],
        STRAIGHT_THEN_STILL if age >= duration => [base + delta * duration, DVec3::ZERO],
        STRAIGHT_THEN_STILL => [base + delta * age.max(0.0), delta],
        SINE if duration > 0.0 => {
            let (sine, cosine) = (TAU * age / duration).sin_cos();
            [base + delta * sine, delta * cosine * TAU / duration]
        }
        FALLING => [base + (delta + GRAVITY * age / 2.0) * age, delta + GRAVITY * age],
        _ => [base, DVec3::ZERO],
    }
}

/// The seconds since it began its present path, or stopped.
pub(crate) fn age(state: &EntityState, time: i64) -> f64 {
    (time - state.time(entity::START_TIME)) as f64 / 1000.0
}
