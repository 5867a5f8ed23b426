//! The integer grid that all exact geometry is measured on.

use glam::{DVec3, IVec3};

/// Ticks in one unit.
pub const TICKS: f64 = 1024.0;

/// Geometry lies within this many units of the origin on each axis.
pub const RANGE: f64 = 131_072.0;

/// The grid point nearest to `point`, in ticks. A point beyond [`RANGE`] moves on to its edge.
#[inline]
pub fn snap(point: DVec3) -> IVec3 {
    let ticks = point.clamp(DVec3::splat(-RANGE), DVec3::splat(RANGE)) * TICKS;
    // The same as `round`, which is a call to a library on the oldest processors.
    (ticks + DVec3::splat(0.5_f64.next_down()).copysign(ticks)).as_ivec3()
}

/// The position of a grid point, in units.
#[inline]
pub fn position(ticks: IVec3) -> DVec3 {
    ticks.as_dvec3() / TICKS
}

/// `value` within two rounding errors, several times as fast as `as f64`.
#[inline]
pub(crate) fn approximate(value: i128) -> f64 {
    const WORD: f64 = (1u64 << 63) as f64;
    let size = value.unsigned_abs();
    debug_assert!(size >> 126 == 0);
    let (high, low) = ((size >> 63) as i64, size as i64 & i64::MAX);
    let size = high as f64 * WORD + low as f64;
    if value < 0 { -size } else { size }
}
