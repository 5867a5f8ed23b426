//! The numbers that several kinds of proposal share, beside those of steering.

pub(super) use wayless_core::tuning::*;

/// So far into a trigger or back from a ladder, a hull is well in it or well clear of it.
pub(super) const WELL: Widths = Widths(0.5);
/// About the height of a waist: floor that is within it can still be reached.
pub(super) const WAIST: f32 = 3.0 * SHIN;
/// Two things this near are in contact, once each has been kept clear of the other.
pub(super) const CONTACT: f32 = 2.0 * LIFT;
/// A thread takes at most this many cheap trials at once, so that all threads end together.
pub(super) const BATCH: usize = 16;
