//! Matches between bots, and tuning by them.

pub(crate) mod matches;
pub(crate) mod tune;
