//! The bytes of protocol 71, which is Quake 3's 68 under another number.

pub(crate) mod adaptive;
pub(crate) mod bits;
pub(crate) mod channel;
pub(crate) mod delta;
mod huffman;
pub(crate) mod message;
pub(crate) mod text;
pub(crate) mod user_command;

/// A packet ends too soon, or holds what none can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Malformed;
