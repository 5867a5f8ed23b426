//! The command line, run as a user runs it.

mod bad_input;
mod batches;
mod building;
mod checks;
mod collections;
mod desk;
mod exports;
mod overwriting;
mod pictures;
mod pipes;
#[cfg(feature = "arena")]
mod playing;
mod routes;
mod stale;
mod trips;
