//! What the bot senses, remembers and foresees.

pub(crate) mod forecast;
pub(crate) mod memory;
pub(crate) mod senses;
