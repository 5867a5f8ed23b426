//! What a level's shape means: its faults, its tactics, and whether its volumes keep their contracts.

pub(crate) mod check;
pub(crate) mod tactics;
pub(crate) mod verify;
