//! Shares the threads among the plots and hulls that are being covered at once.
//!
//! A volume that is grown ahead of its turn may be thrown away, so that is worth doing only on a
//! thread that would be idle. It never changes the result.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Default)]
pub(super) struct Crew {
    jobs: AtomicUsize,
}

/// Counts as a job until it is dropped.
pub(super) struct Job<'a>(&'a Crew);

impl Crew {
    pub(super) fn join(&self) -> Job<'_> {
        self.jobs.fetch_add(1, Relaxed);
        Job(self)
    }

    /// The threads that one job has to itself.
    pub(super) fn share(&self) -> usize {
        rayon::current_num_threads().div_ceil(self.jobs.load(Relaxed).max(1))
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.0.jobs.fetch_sub(1, Relaxed);
    }
}
