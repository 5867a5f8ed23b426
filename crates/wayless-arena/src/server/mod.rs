//! Joining a server, and keeping in step with it.

pub(crate) mod connection;
pub(crate) mod handshake;
pub(crate) mod link;
pub(crate) mod maps;
pub(crate) mod paks;
pub(crate) mod rules;
