//! What plays a round.

pub(crate) mod fighter;
pub(crate) mod roam;
pub(crate) mod tour;
