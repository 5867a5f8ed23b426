//! What it chooses to do.

pub(crate) mod gunner;
pub(crate) mod leaves;
pub(crate) mod mind;
pub(crate) mod tree;
pub(crate) mod trigger;
pub(crate) mod wants;
