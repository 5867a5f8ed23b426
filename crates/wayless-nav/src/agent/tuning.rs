//! The times and lengths that several parts of an agent's steering share.

pub(super) use wayless_core::tuning::*;

/// The longest wait for a mover to come round, in seconds. Few trains take longer.
pub(super) const PATIENCE: f32 = 20.0;
/// A walk that gets nowhere for so many seconds is planned again. A door takes less to open.
pub(super) const STALL: f32 = 1.5;
