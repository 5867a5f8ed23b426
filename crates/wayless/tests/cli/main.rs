//! The command line, run as a user runs it.

mod bad_input;
mod batches;
mod building;
mod checks;
mod desk;
mod pictures;
mod routes;
mod trips;
