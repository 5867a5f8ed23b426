//! Runs properties on the same cases every time, and shrinks a case that fails.

use std::cell::RefCell;

use glam::DVec3;
use proptest::array::{uniform, uniform3};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use wayless_nav::Nav;

/// `check` panics on a case that is wrong. It may keep count of what it has met.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, inputs: S, check: impl FnMut(S::Value)) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), ..Config::default() };
    let mut runner = TestRunner::new(Config { failure_persistence: None, ..config });
    let check = RefCell::new(check);
    let outcome = runner.run(&inputs, |input| {
        check.borrow_mut()(input);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// No part of one is beyond `size`.
pub fn vectors(size: f64) -> impl Strategy<Value = DVec3> + Clone {
    uniform3(-size..size).prop_map(DVec3::from)
}

pub fn directions() -> impl Strategy<Value = DVec3> + Clone {
    vectors(1.0).prop_filter_map("it has no length", DVec3::try_normalize)
}

/// Spread evenly over the safe floor.
pub fn positions(nav: &Nav) -> impl Strategy<Value = DVec3> + Clone {
    uniform(0.0..1.0).prop_filter_map("it is not on the floor", |draws: [f64; 16]| {
        let mut draws = draws.into_iter().cycle();
        nav.random_position(|| draws.next().unwrap())
    })
}
