//! Caps on memory and time. Records can share what they point to, so a small file can ask for a
//! great deal of either.

use std::cell::Cell;

use crate::Cause;
use crate::limits::{MAX_PLANES, MAX_STEPS, MAX_UNPACKED_BYTES};

/// What one import has used so far.
#[derive(Default)]
pub(crate) struct Budget {
    planes: Cell<usize>,
    steps: Cell<usize>,
    unpacked: Cell<usize>,
}

impl Budget {
    pub fn spend_planes(&self, count: usize) -> Result<(), Cause> {
        spend(&self.planes, count, MAX_PLANES, "planes in its brushes and trees")
    }

    pub fn spend_unpacked(&self, bytes: usize) -> Result<(), Cause> {
        spend(&self.unpacked, bytes, MAX_UNPACKED_BYTES, "bytes to unpack or to read beside it")
    }

    /// Pays for records that are slow to find or that are kept, so that only millions can be had.
    pub fn spend_records(&self, count: usize) -> Result<(), Cause> {
        self.spend_steps(count.saturating_mul(512))
    }

    pub fn spend_steps(&self, count: usize) -> Result<(), Cause> {
        spend(&self.steps, count, MAX_STEPS, "steps of work in it")
    }
}

fn spend(used: &Cell<usize>, count: usize, limit: usize, what: &'static str) -> Result<(), Cause> {
    used.set(used.get().saturating_add(count));
    if used.get() > limit { Err(Cause::TooLarge { what, limit }) } else { Ok(()) }
}
